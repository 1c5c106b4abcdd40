version: 1
about: In a sealed box atop a tall world, a heater flares, heat is added and a hot charge appears.
duration: 0.25
lab:
  cells: [18, 350]
  cell: 0.1
  substep: 0.005
  terrain:
    - {box: {min: [0, 33], max: [1.8, 35]}}
    - {box: {min: [0.1, 33.1], max: [1.7, 34.9]}, cut: true}
  heaters:
    - {box: {min: [0.1, 34.4], max: [1.7, 34.9]}, temperature: 1500, start: 0.02}
  heat:
    - {time: 0.05, position: [1.2, 34.8], radius: 0.4, temperature: 2000}
  objects:
    - {name: slab, material: firecracker, box: {min: [0.3, 34.3], max: [1.5, 34.8]},
       temperature: 1100, start: 0.03}
