name: butterfly-16k
description: a flattened butterfly of 64-port switches
topology: {kind: hyperx, shape: [16, 16, 4], parallel_links: [1, 1, 4], nodes_per_router: 16}
links: {bandwidth: 10 Gb/s}
