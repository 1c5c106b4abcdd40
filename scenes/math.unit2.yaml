version: 1
about: Vectors scaled to length 1, from nothing to 2^24.
math: {probe: unit2}
