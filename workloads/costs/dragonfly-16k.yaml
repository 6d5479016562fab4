name: dragonfly-16k
description: a balanced dragonfly of 64-port switches
topology: {kind: dragonfly, groups: 32, routers_per_group: 32, nodes_per_router: 16, links_per_group_pair: 16}
links: {bandwidth: 10 Gb/s}
