version: 1
about: Particles held 0.25 K apart across each material's thresholds, to measure them.
duration: 0.01
lab:
  cells: [48, 12]
  cell: 0.04
  air: {exchange: false}
  objects:
    - {name: firecracker, material: firecracker, box: {min: [0.04, 0], max: [0.20, 0.16]},
       temperature: 332, temperature_step: 0.25}
    - {name: reactive, material: reactive_burn, box: {min: [0.28, 0], max: [0.64, 0.32]},
       temperature: 342, temperature_step: 0.25}
    - {name: keg, material: sealed_charge, box: {min: [0.72, 0], max: [1.04, 0.32]},
       temperature: 312, temperature_step: 0.25}
    - {name: fluid, material: flammable_fluid, box: {min: [1.12, 0], max: [1.28, 0.16]},
       temperature: 457, temperature_step: 0.25}
    - {name: tinder, material: tinder, box: {min: [1.32, 0], max: [1.48, 0.16]},
       temperature: 332, temperature_step: 0.25}
    - {name: peat, material: peat, box: {min: [1.52, 0], max: [1.68, 0.16]},
       temperature: 352, temperature_step: 0.25}
    - {name: ember, material: ember, box: {min: [1.72, 0], max: [1.88, 0.16]},
       temperature: 342, temperature_step: 0.25}
