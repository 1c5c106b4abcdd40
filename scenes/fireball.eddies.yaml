version: 2
about: In 3D, second-order advection and carried turbulence, past a post and out of open faces.
duration: 0.5
fireball:
  cells: [13, 11, 10]
  open: [right, top, back]
  raw: {eddy_life: 0.3}
  obstacles:
    - box: {min: [0.5, 0, 1.75], max: [0.75, 1, 2]}
  fuel:
    - {center: [1.9, 1.2, 1.1], radius: 0.45, particles: 400, ignite_at: 0}
