version: 1
about: In 2D, heat at the ceiling warms the grid's last cells, and lights a ball that hangs there.
duration: 0.3
fireball:
  cells: [14, 11]
  cell: 0.2
  open: [left]
  fuel:
    - {center: [2.1, 1.6], radius: 0.3, particles: 150}
  heat:
    - {time: 0.05, position: [2.5, 2], radius: 0.75, temperature: 900}
