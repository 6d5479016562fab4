# Two jobs on nodes of their own choosing, the second starting late, among traffic that never stops.
jobs:
  - name: stencil
    generate: {pattern: halo3d, ranks: 64, iterations: 10, bytes: 64 KiB}
    nodes: 0-63
  - name: transpose
    generate: {pattern: fft, ranks: 64, iterations: 2, bytes: 64 KiB}
    placement: random
    start: 50 us
  - name: noise
    generate: {pattern: random-pairs, ranks: 256, iterations: 4, bytes: 256 KiB}
    placement: random
    background: true
