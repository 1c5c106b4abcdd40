version: 1
about: 262,144 inert particles settling under their own weight; the yardstick for speed.
duration: 0.2
lab:
  cells: [1088, 80]
  cell: 0.03125
  substep: 0.0016
  objects:
    - {name: a, material: solid, box: {min: [0.25, 0], max: [8.25, 2]}}
    - {name: b, material: solid, box: {min: [8.75, 0], max: [16.75, 2]}}
    - {name: c, material: solid, box: {min: [17.25, 0], max: [25.25, 2]}}
    - {name: d, material: solid, box: {min: [25.75, 0], max: [33.75, 2]}}
