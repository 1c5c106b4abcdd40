version: 1
about: Rounding to fixed point, up to its limit.
math: {probe: to_fixed}
