name: tapered-tree-16k
description: the same tree with half its top level
topology: {kind: fat-tree, children: [32, 32, 16], parents: [1, 32, 4], parallel_links: [1, 1, 4]}
links: {bandwidth: 10 Gb/s}
