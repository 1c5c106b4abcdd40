version: 1
about: Viscous air under a moving lid in 3D, with the Gauss-Seidel solver.
duration: 0.5
fireball:
  cells: [11, 10, 9]
  open: [left, front]
  solver: gauss_seidel
  sweeps: 8
  raw: {viscosity: 0.1, lid: 2}
  fuel:
    - {center: [1.4, 1, 1.1], radius: 0.35, particles: 500, ignite_at: 0}
