version: 1
about: Fire crosses one gap along tinder and the next through a pool, where the air alone would not.
suite: full
duration: 8
lab:
  cells: [84, 32]
  objects:
    - {name: a, material: firecracker, disc: {center: [0.3, 0.12], radius: 0.12}, temperature: 500}
    - {name: tinder, material: tinder, box: {min: [0.45, 0], max: [1.35, 0.1]}}
    - {name: b, material: sealed_charge, disc: {center: [1.5, 0.12], radius: 0.12}}
    - {name: pool, material: flammable_fluid, box: {min: [1.65, 0], max: [2.25, 0.08]}}
    - {name: c, material: firecracker, disc: {center: [2.4, 0.12], radius: 0.12}}
