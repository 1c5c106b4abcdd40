version: 1
about: Bursts above, below and beside the world, in bedrock, in an ocean, and of radius 0 and 1.
crater:
  world: {size: [48, 30, 48]}
  budget: 300000
  max_radius: 0
  spare_bricks: 0
  spare_states: 0
  boxes:
    - {min: [0, 0, 0], max: [48, 8, 48], block: sand}
    - {min: [0, 8, 0], max: [32, 22, 32], block: water}
    - {min: [38, 0, 38], max: [46, 7, 46], block: bedrock}
  blasts:
    - {position: [16, 16, 16], radius: 10}
    - {position: [36, 38, 8], radius: 33}
    - {position: [8, -5, 40], radius: 9}
    - {position: [0, 8, 47], radius: 6}
    - {position: [42, 3, 42], radius: 5}
    - {position: [34, 3, 34], radius: 0}
    - {position: [34, 3, 38], radius: 1}
    - {position: [42, 3, 42], radius: 4, algorithm: mk5}
    - {position: [-4, 6, 24], radius: 10, algorithm: mk5}
    - {position: [24, -3, 44], radius: 8, algorithm: mk4}
    - {position: [51, 5, 24], radius: 8, algorithm: mk3}
    - {position: [4, 29, 4], radius: 10, algorithm: mk0}
    - {position: [24, 3, 34], radius: 1, algorithm: mk1}
