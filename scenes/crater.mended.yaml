version: 1
about: Away from the origin, a crater is repaired over more bricks than one work group takes.
crater:
  world: {size: [80, 40, 72], terrain: {ground: 30, relief: 2}}
  max_radius: 0
  spare_bricks: 0
  spare_states: 0
  blasts:
    - {position: [48, 31, 44], radius: 26}
  repairs:
    - {time: 0.1, min: [11, 9, 10], max: [77, 31, 69]}
