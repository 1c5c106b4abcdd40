version: 1
about: The integer hashes behind random numbers.
math: {probe: random}
