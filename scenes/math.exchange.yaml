version: 1
about: Atomic exchange and compare-exchange, alone and in contended loops.
math: {probe: exchange, substeps: 8}
