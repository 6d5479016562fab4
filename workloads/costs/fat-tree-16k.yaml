name: fat-tree-16k
description: a non-blocking folded Clos of 64-port switches
topology: {kind: fat-tree, children: [32, 32, 16], parents: [1, 32, 8], parallel_links: [1, 1, 4]}
links: {bandwidth: 10 Gb/s}
