version: 1
about: Extracts, inserts, counts and reverses bits.
math: {probe: bit_fields, substeps: 8}
