version: 1
about: Arithmetic on 64-bit integers.
math: {probe: wide, substeps: 8}
