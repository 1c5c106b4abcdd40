version: 1
about: A thousand crates fall into a heap, and a blast goes off under it.
duration: 4
suite: full
bodies:
  list:
    - {type: static, position: [0, -0.5, 0], shapes: [{kind: box, half_extents: [200, 0.5, 200]}]}
    - position: [-7.2, 1, -7.2]
      copies: [10, 10, 10]
      spacing: [1.6, 1.6, 1.6]
      jitter: [0.1, 0.1, 0.1]
      tumble: [20, 180, 20]
      shapes: [{kind: box, half_extents: [0.5, 0.5, 0.5], density: 1}]
  blasts:
    - {time: 3, position: [0, 0.2, 0], radius: 4, falloff: 6, impulse_per_area: 20}
  picture: {zoom: 0.7}
