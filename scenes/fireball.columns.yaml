version: 1
about: A fireball spreads between four columns and around the slab on them.
suite: full
duration: 2
fireball:
  cells: [64, 64, 48]
  cell: 0.125
  picture: {background: night}
  obstacles:
    - cylinder: {from: [2.75, 0, 1.75], to: [2.75, 3, 1.75], radius: 0.25}
    - cylinder: {from: [2.75, 0, 4.25], to: [2.75, 3, 4.25], radius: 0.25}
    - cylinder: {from: [5.25, 0, 1.75], to: [5.25, 3, 1.75], radius: 0.25}
    - cylinder: {from: [5.25, 0, 4.25], to: [5.25, 3, 4.25], radius: 0.25}
    - box: {min: [2.25, 3, 1.25], max: [5.75, 3.25, 4.75]}
  fuel:
    - {center: [4, 0.9, 3], radius: 0.6, particles: 65536, ignite_at: 0}
