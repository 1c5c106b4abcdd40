version: 1
about: In a round chamber, hundreds of rays break the wall and divide in the same substep.
blocks:
  grids: []
  spare: 16
  capacity: 16384
  legend:
    w: {hardness: 4, health: 60000}
  map: |
    ..wwwww..
    .ww...ww.
    ww.....ww
    w.......w
    w.......w
    w.......w
    ww.....ww
    .ww...ww.
    ..wwwww..
  blasts:
    - {cell: [4, 4], energy: 9000000, rays: 720, range: 0.6}
