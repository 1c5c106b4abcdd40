version: 2
about: Tinder burns down to embers and is gone, while a ball rolls out by an open edge.
duration: 10
suite: full
lab:
  cells: [15, 9]
  cell: 0.06
  substep: 0.0033
  objects:
    - {name: tinder, material: tinder, box: {min: [0.12, 0], max: [0.42, 0.09]}, temperature: 600}
    - {name: ball, material: solid, disc: {center: [0.7, 0.08], radius: 0.08}, velocity: [1.5, 0]}
