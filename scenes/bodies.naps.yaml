version: 1
about: Islands sleep, are woken and parted, and sleep again, while spinning bodies land on tiles.
duration: 1.1
bodies:
  spare: {bodies: 0, shapes: 0, hulls: 0, blasts: 1}
  slices: 3
  sleep_after: 0.1
  list:
    - type: static # 0 to 23: tiles
      position: [-1, -0.5, -1]
      copies: [6, 1, 4]
      spacing: [1, 0, 1]
      shapes: [{kind: box, half_extents: [0.5, 0.5, 0.5]}]
    - position: [-1, 0.2, -1] # 24 to 29: two stacks
      copies: [2, 3, 1]
      spacing: [0.9, 0.4, 0]
      shapes: [&crate {kind: box, half_extents: [0.2, 0.2, 0.2], density: 20}]
    - position: [1.1, 0.7, -0.6] # 30 to 33
      copies: [1, 1, 4]
      spacing: [0, 0, 0.7]
      tumble: [30, 180, 30]
      velocity: [9, -14, 1]
      angular_velocity: [14, 5, -30]
      linear_damping: 6
      shapes: [{kind: box, center: [0.05, 0, 0.03], half_extents: [0.25, 0.1, 0.15], density: 20}]
    - position: [0.6, 0.8, 0.1] # 34 and 35
      copies: [1, 1, 2]
      spacing: [0, 0, 1.4]
      velocity: [12, -11, -1]
      angular_velocity: [-9, 20, 25]
      linear_damping: 6
      shapes: [{kind: hull, points: [[0.3, 0, 0], [0, 0.2, 0.1], [0, -0.1, 0.25], [0, -0.1, -0.2], [-0.2, 0, 0]]}]
  edits:
    - {time: 0.4, body: 28, position: [-0.1, 1.402, -1]}
    - {time: 0.4, body: 26, position: [-1, 0.2, 0.5]}
    - {time: 0.9, body: 26, velocity: [0, 1, 0]}
    - {time: 0.95, body: 25, velocity: [0.3, 0, 0]}
