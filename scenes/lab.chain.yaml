version: 1
about: Five charges in a line; the first is lit, and only the air carries the fire on.
suite: full
seed: 1
duration: 4.0
lab:
  cells: [128, 64]
  cell: 0.033333
  substep: 0.0016667
  enclosure: 0
  air:
    temperature: 293
    ramp: 0
    draught: [0, 0]
    exchange: true
  detector: {excursion: 165, floor: 450, baseline: 0.85, cooldown: 0.45}
  objects:
    - {name: a, material: firecracker, disc: {center: [1.20, 0.12], radius: 0.12}, temperature: 500}
    - {name: b, material: sealed_charge, disc: {center: [1.65, 0.12], radius: 0.12}}
    - {name: c, material: reactive_burn, disc: {center: [2.10, 0.12], radius: 0.12}}
    - {name: d, material: firecracker, disc: {center: [2.55, 0.12], radius: 0.12}}
    - {name: e, material: sealed_charge, disc: {center: [3.00, 0.12], radius: 0.12}}
