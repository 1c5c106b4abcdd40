version: 1
about: The ball on 64^3 cells again, with 20 Gauss-Seidel sweeps in place of multigrid.
suite: full
duration: 2
fireball:
  cells: [64, 64, 64]
  cell: 0.125
  solver: gauss_seidel
  fuel:
    - {center: [4, 1.5, 4], radius: 0.6, particles: 131072, ignite_at: 0}
