version: 1
about: The same ball on 64^3 cells with 131,072 particles.
suite: full
duration: 2
fireball:
  cells: [64, 64, 64]
  cell: 0.125
  fuel:
    - {center: [4, 1.5, 4], radius: 0.6, particles: 131072, ignite_at: 0}
