version: 1
about: A level of 512 x 192 cells with one speck in it; the cost of a world in which nothing happens.
duration: 1
lab:
  cells: [512, 192]
  cell: 0.033333
  substep: 0.0016667
  objects:
    - {material: solid, box: {min: [1, 0], max: [1.04, 0.04]}}
