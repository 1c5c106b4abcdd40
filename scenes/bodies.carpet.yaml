version: 1
about: A carpet of 306 balls falls asleep; a blast wakes some, and moving the floor the rest.
duration: 0.25
bodies:
  sleep_after: 0.1
  list:
    - {type: static, position: [0, -0.5, 0], shapes: [{kind: box, half_extents: [100, 0.5, 100]}]}
    - position: [0, 0.1, 0]
      copies: [18, 1, 17]
      spacing: [0.5, 0, 0.5]
      shapes: [{kind: sphere, radius: 0.1}]
  edits:
    - {time: 0.22, body: 0, position: [0, -0.51, 0]}
  blasts:
    - {time: 0.17, position: [8.2, 0.05, 7.7], radius: 3, impulse_per_area: 300}
