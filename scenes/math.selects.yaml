version: 1
about: The functions that only compare and choose, over all normal floats.
math: {probe: selects}
