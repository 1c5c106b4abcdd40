version: 1
about: Signed and unsigned quotients and remainders, by variables and by constants.
math: {probe: remainders, substeps: 8}
