version: 1
about: A row of 150 touching balls, the longest of islands, falls asleep as one.
duration: 0.25
bodies:
  sleep_after: 0.1
  list:
    - {type: static, position: [0, -0.5, 0], shapes: [{kind: box, half_extents: [100, 0.5, 100]}]}
    - position: [-15, 0.1, 0]
      copies: [150, 1, 1]
      spacing: [0.2, 0, 0]
      shapes: [{kind: sphere, radius: 0.1}]
