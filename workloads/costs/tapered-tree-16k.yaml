name: tapered-tree-16k
description: the fat-tree with half the links up from each leaf
topology: {kind: fat-tree, children: [32, 32, 16], parents: [1, 32, 8], parallel_links: [1, 1, 4], taper: 2}
links: {bandwidth: 10 Gb/s}
