version: 1
about: The exponential, to beyond its clamp on both sides.
math: {probe: exponential}
