version: 1
about: Two sealed chambers; a burning pool uses up the oxygen in one, and a keg vents in the other.
duration: 0.75
lab:
  cells: [33, 17]
  cell: 0.05
  substep: 0.0025
  enclosure: 1
  air: {draught: [-0.5, 0]}
  terrain:
    - {box: {min: [0.1, 0], max: [1.3, 0.6]}}
    - {box: {min: [0.2, -0.1], max: [0.55, 0.2]}, cut: true}
    - {disc: {center: [0.95, 0.3], radius: 0.23}, cut: true}
  objects:
    - {name: pool, material: flammable_fluid, box: {min: [0.2, 0], max: [0.4, 0.15]}, temperature: 500}
    - {name: keg, material: sealed_charge, disc: {center: [0.95, 0.22], radius: 0.12}, temperature: 450}
    - {name: spill, material: flammable_fluid, box: {min: [1.1, 0.6], max: [1.3, 0.75]}}
