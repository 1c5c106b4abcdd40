version: 1
about: A blast a substep over 100,000 spheres, capsules and boxes, with no stepping.
duration: 0.04
bodies:
  frozen: true
  substep: 0.01
  list:
    - &layer
      position: [0, 0, 0]
      copies: [183, 1, 183]
      spacing: [2, 0, 2]
      tumble: [180, 180, 180]
      shapes: [{kind: sphere, radius: 0.5}]
    - <<: *layer
      position: [0, 2, 0]
      shapes: [{kind: capsule, center1: [0, -0.4, 0], center2: [0, 0.4, 0], radius: 0.3}]
    - <<: *layer
      position: [0, 4, 0]
      shapes: [{kind: box, half_extents: [0.5, 0.4, 0.3]}]
  blasts:
    - &blast {time: 0.01, position: [1, 1, 1], radius: 500, falloff: 500, impulse_per_area: 6}
    - {<<: *blast, time: 0.02}
    - {<<: *blast, time: 0.03}
    - {<<: *blast, time: 0.04}
