# A solver that sends little, beside an FFT that sends much. Together they fill 768 nodes.
# Neither names a placement, so --placement decides for both.
jobs:
  - name: light
    generate: {pattern: solver, ranks: 256, iterations: 10, bytes: 8 KiB, compute: 10 us}
  - name: heavy
    generate: {pattern: fft, ranks: 512, iterations: 1, bytes: 64 KiB}
