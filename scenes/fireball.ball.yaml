version: 1
about: A ball of fuel lit at its centre, on 32^3 cells with 16,384 particles.
suite: full
duration: 2
fireball:
  cells: [32, 32, 32]
  cell: 0.25
  fuel:
    - {center: [4, 1.5, 4], radius: 0.6, particles: 16384, ignite_at: 0}
