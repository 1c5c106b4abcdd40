version: 1
about: Stores to single components of vectors, in variables and in shared memory.
math: {probe: components, substeps: 8}
