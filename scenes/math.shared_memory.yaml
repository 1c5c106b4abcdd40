version: 1
about: A scan and an atomic maximum in each work group's shared memory.
math: {probe: shared_memory}
