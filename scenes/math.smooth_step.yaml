version: 1
about: The smooth step, on its slope and past both ends.
math: {probe: smooth_step}
