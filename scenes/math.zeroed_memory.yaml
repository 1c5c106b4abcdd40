version: 1
about: Shared memory that must start as zeros.
math: {probe: zeroed_memory, substeps: 8}
