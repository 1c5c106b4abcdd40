version: 2
about: With no exchange of heat, a keg bursts between charges that are held across their thresholds.
duration: 0.3
lab:
  cells: [26, 13]
  cell: 0.04
  air: {exchange: false}
  objects:
    - {name: firecracker, material: firecracker, box: {min: [0.08, 0], max: [0.24, 0.16]},
       temperature: 332, temperature_step: 0.25}
    - {name: lit, material: sealed_charge, disc: {center: [0.42, 0.1], radius: 0.1}, temperature: 500}
    - {name: keg, material: sealed_charge, box: {min: [0.6, 0], max: [0.92, 0.32]},
       temperature: 312, temperature_step: 0.25}
