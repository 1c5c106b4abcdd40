version: 1
about: In 3D, a thin wall parts a sealed vault, and a ball burns in the grid's very last corner.
duration: 0.2
fireball:
  cells: [13, 10, 9]
  cell: 0.25
  open: []
  obstacles:
    - box: {min: [1.25, 0, 0], max: [1.5, 2, 2.25]}
  fuel:
    - {center: [2.9, 2.15, 1.9], radius: 0.33, particles: 300, ignite_at: 0}
