version: 1
about: Cosine and sine over a whole turn.
math: {probe: direction}
