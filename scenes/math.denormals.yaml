version: 1
about: Products of denormals and zeros, to show what a driver keeps and that none is stored.
math: {probe: denormals, substeps: 16}
