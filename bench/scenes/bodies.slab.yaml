version: 1
about: The crates of world.terrain, on one static box.
duration: 6
bodies:
  sleep_after: 1000
  list:
    - position: [-27, 7, -27]
      copies: [25, 1, 20]
      spacing: [2.2, 0, 2.8]
      tumble: [180, 180, 180]
      shapes: [{kind: box, half_extents: [0.5, 0.5, 0.5], density: 1}]
    - {type: static, position: [0, -6, 0], shapes: [{kind: box, half_extents: [64, 6, 64]}]}
  blasts:
    - {time: 3, position: [0, -12, 0], radius: 60, impulse_per_area: 6}
