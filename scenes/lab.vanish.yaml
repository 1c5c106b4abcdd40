version: 1
about: A burning slab, of more particles than one work group takes, is removed as it lands on a block.
duration: 0.05
lab:
  cells: [20, 16]
  objects:
    - {name: block, material: tinder, box: {min: [0.25, 0], max: [0.39, 0.1]}}
    - {name: slab, material: tinder, box: {min: [0.13, 0.12], max: [0.53, 0.32]},
       temperature: 500, velocity: [0.1, -1], stop: 0.035}
