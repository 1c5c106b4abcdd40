version: 1
about: A fill and a copy that end inside a work group.
math: {probe: stores, substeps: 16}
