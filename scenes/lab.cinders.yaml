version: 1
about: Tinder burns down to embers in air that warms until the detector's floor is passed.
duration: 2
lab:
  cells: [11, 9]
  cell: 0.15
  substep: 0.008
  embers: true
  air: {ramp: 150}
  detector: {excursion: 5, floor: 450, baseline: 5}
  objects:
    - {name: tinder, material: tinder, box: {min: [0.5, 0], max: [0.8, 0.2]}, temperature: 900,
       channels: {cooling: 1}}
