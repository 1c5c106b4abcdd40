version: 1
about: Stores, loads and atomics on storage images of two formats.
math: {probe: images, substeps: 8}
