version: 1
about: Single additions, subtractions, multiplications and conversions, to show how they round.
math: {probe: rounding}
