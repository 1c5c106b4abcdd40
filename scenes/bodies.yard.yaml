version: 1
about: A wall that shields, a pusher, sleepers that are woken, locks, forces, edits and a refused blast.
duration: 1.5
bodies:
  gravity: [0.05, -10, 0.03]
  slices: 3
  sleep_after: 0.2
  max_speed: 12
  neighbours: 3
  list:
    - {type: static, position: [0, -0.5, 0], shapes: [{kind: box, half_extents: [40, 0.5, 30]}]}
    - type: static # 1: a wall and a post
      position: [1.5, 0, 0.2]
      rotation: [0, 0.1, 0, 0.995]
      shapes:
        - {kind: box, center: [0, 0.8, 0], half_extents: [0.1, 0.8, 0.9]}
        - {kind: capsule, center1: [-1.4, 0, 1.5], center2: [-1.5, 1.6, 1.6], radius: 0.3}
    - position: [2.6, 0.3, 0.1] # 2 to 4: a stack behind the wall
      copies: [1, 3, 1]
      spacing: [0.03, 0.6, 0.02]
      tumble: [0, 40, 0]
      shapes: [&crate {kind: box, half_extents: [0.4, 0.3, 0.35], density: 20}]
    - {position: [0.1, 0.3, 3], asleep: true, shapes: [*crate]} # 5: behind the post
    - position: [-2, 0.2, -2] # 6 to 8: logs side by side
      copies: [3, 1, 1]
      spacing: [0.4, 0, 0.15]
      angular_damping: 2
      shapes: [&log {kind: capsule, center1: [0, 0, -0.6], center2: [0, 0, 0.6], radius: 0.2, density: 30}]
    - type: kinematic # 9
      position: [-3.4, 0.3, -1.8]
      velocity: [1.2, 0, 0.1]
      angular_velocity: [0, 0.3, 0]
      shapes: [{kind: box, half_extents: [0.2, 0.25, 0.8]}]
    - {position: [2.7, 2.6, 0], rotation: [0.02, 0.6, 0, 0.8], shapes: [*log]} # 10
    - position: [-1.5, 0.9, 1] # 11
      rotation: [0.3, 0.2, 0.1, 0.927]
      rotation_locks: [x, z]
      linear_damping: 0.5
      shapes:
        - {kind: hull, density: 15, points: [[0, 0, 0], [0.9, 0, 0], [0, 0.7, 0], [0, 0, 0.6], [0.9, 0, 0.6], [0, 0.7, 0.6]]}
        - {kind: sphere, center: [0.2, 0.8, 0.1], radius: 0.3, density: 0, sensor: true, category: 2}
    - position: [-3, 0.6, 2.5] # 12 to 19: born in a knot, with more neighbours than slots
      copies: [2, 2, 2]
      spacing: [0.25, 0.25, 0.25]
      jitter: [0.1, 0.1, 0.1]
      tumble: [180, 180, 180]
      rotation_locks: [y]
      shapes: [{kind: box, half_extents: [0.2, 0.15, 0.25], density: 10}]
    - {position: [-3, 0.7, 2.6], copies: [2, 1, 1], shapes: [{kind: sphere, radius: 0.1, density: 40}]} # 20, 21
    - {position: [-2.9, 0.7, 2.5], rotation: [0.5, 0.1, 0.3, 0.8], shapes: [*log]} # 22
    - {position: [0, 1, -1], enabled: false, shapes: [*crate]} # 23
    - {position: [4, 3, 3], angular_velocity: [60, 20, -30], shapes: [{kind: box, half_extents: [0.01, 0.01, 0.02], density: 1}]} # 24
  edits:
    - {time: 0.1, body: 11, force: [300, 200, -100], torque: [10, 40, -20]}
    - {time: 0.1, body: 11, force: [-50, 20, 10]}
    - {time: 0.2, body: 10, torque: [20, -30, 10]}
    - {time: 0.3, body: 22, position: [4, 0.2, -3], rotation: [0, 0.6, 0, 0.8], asleep: true}
    - {time: 0.7, body: 20, position: [4.1, 1.6, -2.9], velocity: [-0.5, -9, 0.2], angular_velocity: [1, 2, 3]}
    - {time: 1, body: 9, velocity: [0, 0, 0], angular_velocity: [0, 0, 0]}
    - {time: 1.2, body: 1, position: [1.4, 0, 0.3]}
  blasts:
    - {time: 0, position: [-1.5, 0.9, 1], radius: 0, impulse_per_area: 2, mask: 2}
    - {time: 0.05, position: [-3, 0.7, 2.6], radius: 0.1, falloff: 1, impulse_per_area: 1}
    - {time: 0.4, position: [0, 1, 0], radius: 20, impulse_per_area: 1e9} # too much for body 24
    - {time: 0.6, position: [0.1, 0.4, 0.1], radius: 2.5, falloff: 1.5, impulse_per_area: 12, shielding: true}
    - {time: 1.1, position: [3.6, 0.1, 0.4], radius: 0.65, impulse_per_area: 0}
    - {time: 1.3, position: [0.2, 0.35, 3.1], radius: 1, impulse_per_area: 200}
