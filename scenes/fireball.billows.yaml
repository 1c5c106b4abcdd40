version: 2
about: A fireball whose billows are simulated, on 64^3 cells with 131,072 particles.
suite: full
seed: 4
duration: 2
fireball:
  cells: [64, 64, 64]
  cell: 0.125
  burn_time: 0.8
  rise: 1.5
  turbulence: 1.2
  fuel:
    - {center: [4, 1.6, 4], radius: 0.6, particles: 131072, ignite_at: 0}
