version: 1
about: A patch is repaired in a crater far from the world's origin.
crater:
  world: {size: [80, 40, 72], terrain: {ground: 30, relief: 2}}
  max_radius: 0
  spare_bricks: 0
  spare_states: 0
  blasts:
    - {position: [48, 31, 44], radius: 26}
  repairs:
    - {time: 0.1, min: [35, 19, 29], max: [59, 31, 53]}
