version: 2
about: In a closed shaft, a gust blows, a keg bursts against the wall, and a slab is shoved into the roof.
duration: 0.3
lab:
  cells: [13, 37]
  open: []
  terrain:
    - {box: {min: [0.3, 0.4], max: [0.5, 0.6]}, hardness: 0.3}
  objects:
    - {name: keg, material: sealed_charge, box: {min: [0, 0.7], max: [0.1, 0.85]}, temperature: 700}
    - {name: slab, material: solid, box: {min: [0.02, 1], max: [0.4, 1.15]}}
  gusts:
    - {time: 0.05, draught: [1.5, -0.5]}
  edits:
    - {time: 0.03, object: 1, offset: [0.05, 0.1], push: [0.3, 2]}
    - {time: 0.21, object: 0, velocity: [1, 0.5]}
