version: 1
about: Twelve crates drop, fall asleep, are scattered by a blast, and sleep again.
duration: 9
bodies:
  list:
    - {type: static, position: [0, -0.5, 0], shapes: [{kind: box, half_extents: [100, 0.5, 100]}]}
    - position: [0, 2.8, 0]
      copies: [1, 12, 1]
      spacing: [0, 0.8, 0]
      jitter: [1.5, 0, 1.5]
      tumble: [0, 180, 0]
      shapes: [{kind: box, half_extents: [0.5, 0.5, 0.5], density: 1}]
  blasts:
    - {time: 5, position: [0, 0, 0], radius: 4, impulse_per_area: 6}
  picture: {zoom: 0.8}
