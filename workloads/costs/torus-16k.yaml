name: torus-16k
description: a 3D torus with its links widened to the dragonfly's bisection
topology: {kind: torus, shape: [32, 32, 16], parallel_links: [4, 4, 2]}
links: {bandwidth: 10 Gb/s}
