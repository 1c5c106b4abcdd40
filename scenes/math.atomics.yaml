version: 1
about: Atomic add, max and or, into bins both crowded and quiet.
math: {probe: atomics}
