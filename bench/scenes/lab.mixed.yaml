version: 1
about: The blocks of lab.solid as hot firecrackers. They burst, and neighbours in memory fly apart.
duration: 1
lab:
  cells: [1088, 80]
  cell: 0.03125
  substep: 0.0016
  objects:
    - {name: a, material: firecracker, temperature: 900, box: {min: [0.25, 0], max: [8.25, 2]}}
    - {name: b, material: firecracker, temperature: 900, box: {min: [8.75, 0], max: [16.75, 2]}}
    - {name: c, material: firecracker, temperature: 900, box: {min: [17.25, 0], max: [25.25, 2]}}
    - {name: d, material: firecracker, temperature: 900, box: {min: [25.75, 0], max: [33.75, 2]}}
