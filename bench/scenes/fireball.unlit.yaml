version: 1
about: fireball.realtime with nothing to light it.
duration: 2
fireball:
  cells: [64, 64, 64]
  cell: 0.125
  fuel:
    - {center: [4, 1.5, 4], radius: 0.6, particles: 131072}
