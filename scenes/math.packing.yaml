version: 1
about: Unpacks 8-bit and 16-bit numbers to floats, and packs them in another order.
math: {probe: packing, substeps: 8}
