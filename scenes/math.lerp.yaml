version: 1
about: Linear interpolation.
math: {probe: lerp}
