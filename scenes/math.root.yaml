version: 1
about: The square root, from 0 to 2^60.
math: {probe: root}
