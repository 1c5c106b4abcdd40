version: 1
about: A fireball in 2D on 128^2 cells with 65,536 particles, in the particle view.
suite: full
duration: 2
fireball:
  cells: [128, 128]
  cell: 0.0625
  substep: 0.0166667
  picture: {view: particles, pixels: 512}
  fuel:
    - {center: [4, 1.5], radius: 0.5, particles: 65536, ignite_at: 0}
