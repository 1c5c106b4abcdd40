version: 1
about: Sums, differences, multiples and dot products of vectors.
math: {probe: vectors}
