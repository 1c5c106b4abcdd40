version: 1
about: The lid-driven cavity at Re 100, coarse and with the Gauss-Seidel solver.
duration: 0.5
fireball:
  cells: [16, 16]
  cell: 0.0625
  substep: 0.025
  open: []
  solver: gauss_seidel
  swirl: 0
  raw: {viscosity: 0.01, lid: 1}
  fuel: []
