version: 2
about: In a tall shaft, a keg bursts against the wall, and a slab is shoved into the roof.
duration: 0.3
lab:
  cells: [13, 37]
  open: [right]
  objects:
    - {name: keg, material: sealed_charge, box: {min: [0, 0.7], max: [0.1, 0.85]}, temperature: 700}
    - {name: slab, material: solid, box: {min: [0.02, 1], max: [0.4, 1.15]}}
  edits:
    - {time: 0.03, object: 1, offset: [0.02, 0.1], push: [0.3, 2]}
