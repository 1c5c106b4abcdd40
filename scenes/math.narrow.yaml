version: 1
about: Arithmetic on 8-bit and 16-bit integers, alone, in vectors and in shared memory.
math: {probe: narrow, substeps: 8}
