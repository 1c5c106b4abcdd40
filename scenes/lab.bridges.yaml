version: 1
about: Fire crosses one gap along tinder and another through a pool, where the air alone would not.
suite: full
duration: 7.2
lab:
  cells: [88, 32]
  objects:
    - {name: left, material: firecracker, disc: {center: [0.3, 0.12], radius: 0.12}}
    - {name: tinder, material: tinder, box: {min: [0.45, 0], max: [1.35, 0.1]}}
    - {name: middle, material: firecracker, disc: {center: [1.5, 0.12], radius: 0.12}, temperature: 500}
    - {name: pool, material: flammable_fluid, box: {min: [1.65, 0], max: [2.5, 0.1]}}
    - {name: right, material: firecracker, disc: {center: [2.65, 0.12], radius: 0.12}}
