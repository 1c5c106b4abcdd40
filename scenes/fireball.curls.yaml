version: 2
about: In 2D, second-order advection and carried turbulence, past a disc and out of open faces.
duration: 0.6
fireball:
  cells: [23, 18]
  cell: 0.2
  open: [left, top]
  raw: {eddy_life: 0.3}
  obstacles:
    - sphere: {center: [3.4, 2.2], radius: 0.3}
  fuel:
    - {center: [1.7, 1.3], radius: 0.5, particles: 300, ignite_at: 0}
