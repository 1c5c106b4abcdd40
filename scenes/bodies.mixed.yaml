version: 1
about: 216 spheres, capsules, boxes and hulls rain on a mound, between an implosion and a blast.
duration: 0.8
bodies:
  list:
    - {type: static, position: [0, -0.5, 0], shapes: [{kind: box, half_extents: [100, 0.5, 100]}]}
    - {type: static, position: [0.3, -2.8, 0.2], shapes: [{kind: sphere, radius: 3}]}
    - &layer
      position: [-2.5, 0.7, -2.5]
      copies: [6, 1, 6]
      spacing: [1, 0, 1]
      jitter: [0.08, 0.05, 0.08]
      tumble: [180, 180, 180]
      velocity: [0.2, -3, -0.1]
      shapes: [{kind: box, half_extents: [0.35, 0.2, 0.25], density: 300}]
    - <<: *layer
      position: [-2.4, 1.5, -2.5]
      shapes: [{kind: capsule, center1: [-0.25, 0, 0], center2: [0.25, 0.05, 0], radius: 0.18}]
    - <<: *layer
      position: [-2.5, 2.3, -2.4]
      shapes:
        - kind: hull
          density: 500
          points: [[0.4, 0, 0.05], [-0.3, 0.1, 0], [0, 0.35, 0], [0.05, -0.3, 0.1], [0, 0, 0.35], [0.1, 0.1, -0.3]]
    - <<: *layer
      position: [-2.6, 3.1, -2.5]
      shapes: [{kind: sphere, radius: 0.3, density: 400, friction: 0.3}]
    - <<: *layer
      position: [-2.5, 3.9, -2.6]
      shapes:
        - {kind: box, center: [0.1, 0, 0], half_extents: [0.25, 0.1, 0.15], density: 700}
        - {kind: sphere, center: [-0.2, 0.1, 0.05], radius: 0.15}
  blasts:
    - {time: 0.1, position: [0.1, 2.3, 0.2], radius: 1, falloff: 4, impulse_per_area: -150}
    - {time: 0.7, position: [1.4, 0.4, 1.6], radius: 1.5, falloff: 2, impulse_per_area: 600}
