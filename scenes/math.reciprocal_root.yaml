version: 1
about: The reciprocal square root, from 2^-60 to 2^60.
math: {probe: reciprocal_root}
