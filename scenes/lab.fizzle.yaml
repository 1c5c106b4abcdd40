version: 1
about: Slowly warming air in a draught; a firecracker fizzles, reactive burn chars, fuels catch.
duration: 2.5
lab:
  cells: [35, 13]
  cell: 0.2
  substep: 0.01
  air: {temperature: 345, ramp: 18, draught: [0.8, 0.3], diffusion: 0.3}
  objects:
    - {name: firecracker, material: firecracker, box: {min: [0.4, 0], max: [1.2, 0.6]}}
    - {name: reactive, material: reactive_burn, box: {min: [1.6, 0], max: [2.4, 0.6]}}
    - {name: tinder, material: tinder, box: {min: [4.0, 0], max: [4.6, 0.4]}}
    - {name: ember, material: ember, box: {min: [5.0, 0], max: [5.6, 0.4]}}
    - {name: peat, material: peat, box: {min: [6.0, 0], max: [6.6, 0.4]}}
