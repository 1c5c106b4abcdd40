version: 1
about: A fireball rolls out from under an archway.
suite: full
duration: 2
fireball:
  cells: [64, 64, 48]
  cell: 0.125
  picture: {background: night}
  obstacles:
    - box: {min: [1.75, 0, 2.5], max: [6.25, 3.5, 3.5]}
    - box: {min: [2.75, -1, 2], max: [5.25, 1.5, 4]}
      cut: true
    - cylinder: {from: [4, 1.5, 2], to: [4, 1.5, 4], radius: 1.25}
      cut: true
  fuel:
    - {center: [4, 0.8, 3], radius: 0.6, particles: 65536, ignite_at: 0}
