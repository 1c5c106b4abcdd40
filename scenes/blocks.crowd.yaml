version: 1
about: Rays are launched and divide past the capacity, and those that find no room are dropped.
blocks:
  grids: []
  spare: 0
  capacity: 140
  legend:
    w: {hardness: 2, health: 300}
  map: |
    wwwwwwwwwwww
    ww........ww
    ww..w.....ww
    ww........ww
    wwwwwwwwwwww
  blasts:
    - {cell: [6, 2], energy: 90000, rays: 136, range: 0.5}
    - {cell: [3, 3], time: 0.05, energy: 20000, rays: 64, range: 0.3}
