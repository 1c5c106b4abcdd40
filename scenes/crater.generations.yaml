version: 1
about: All seven generations in turn, overlapping, among hills, roofs, a wall and a pond; and a repair.
crater:
  world: {size: [90, 44, 61], terrain: {ground: 16, relief: 6}}
  budget: 100000
  max_radius: 0
  spare_bricks: 0
  spare_states: 0
  boxes:
    - {min: [4, 15, 40], max: [40, 23, 46], block: planks}
    - {min: [4, 23, 38], max: [40, 24, 48], block: obsidian}
    - {min: [62, 8, 4], max: [63, 28, 50], block: obsidian}
    - {min: [66, 10, 20], max: [80, 20, 40], block: water}
  blasts:
    - {position: [56, 21, 42], radius: 34, algorithm: mk6}
    - {position: [8, 16, 10], radius: 11, algorithm: mk0}
    - {position: [30, 14, 12], radius: 13, algorithm: mk1}
    - {position: [8, 17, 44], radius: 20, algorithm: mk2}
    - {position: [30, 29, 52], radius: 20, algorithm: mk3}
    - {position: [57, 19, 5], radius: 18, algorithm: mk4}
    - {position: [78, 20, 22], radius: 18, algorithm: mk5}
    - {time: 0.1, position: [54, 23, 42], radius: 16, algorithm: mk3}
    - {time: 0.1, position: [62, 33, 30], radius: 9, algorithm: mk3}
    - {time: 0.1, position: [43, 11, 33], radius: 12, algorithm: mk6}
  repairs:
    - {time: 0.05, min: [5, 9, 6], max: [61, 26, 42]}
