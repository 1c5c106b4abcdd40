version: 1
about: A radius-100 Mk6 beside an obsidian bunker, whose wool survives.
suite: full
crater:
  world: {size: [256, 128, 256]}
  boxes:
    - {min: [0, 0, 0], max: [256, 64, 256], block: stone}
    - {min: [140, 64, 120], max: [150, 70, 130], block: obsidian}
    - {min: [141, 65, 121], max: [149, 69, 129], block: wool}
  blasts:
    - {position: [128, 66, 128], radius: 100}
