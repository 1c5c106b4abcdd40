version: 1
about: A burst among a cliff, a roof, a bunker, a hut and a pond, to compare the generations on.
suite: full
crater:
  world: {size: [160, 112, 160], terrain: {ground: 56, relief: 8}}
  boxes:
    - {min: [100, 48, 70], max: [118, 68, 90], block: obsidian}
    - {min: [101, 49, 71], max: [117, 67, 89], block: wool}
    - {min: [48, 52, 72], max: [60, 64, 88], block: planks}
    - {min: [46, 64, 70], max: [62, 65, 90], block: obsidian}
    - {min: [66, 50, 112], max: [96, 70, 134], block: air}
    - {min: [66, 46, 112], max: [96, 53, 134], block: water}
    - {min: [72, 50, 30], max: [88, 68, 44], block: planks}
    - {min: [0, 50, 66], max: [34, 104, 94], block: sandstone}
  blasts:
    - {position: [80, 61, 80], radius: 64, algorithm: mk6}
