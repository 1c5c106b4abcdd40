version: 1
about: Explosive cells set each other off, and a shaped charge pierces armour.
blocks:
  grids: []
  spare: 16
  capacity: 4096
  legend:
    w: {hardness: 2, health: 900}
    A: {hardness: 12, health: 60000}
    T: {hardness: 1, health: 300, blast: {energy: 120000, rays: 64, range: 1}}
  map: |
    ...............................
    ..wwwww.........T.........AAA..
    ..w...w....T........ww....AAA..
    ..w.T.w.............ww..T.AAA..
    ..wwwww..w..........ww....AAA..
    ........w....TT...........AAAww
    .......w..........wwwww...AAAww
    ......w...........w.T.w...AAAww
    ..AA..............wwwww...AAAww
    ..AA......w...............AAA..
    ...............................
  blasts:
    - {cell: [4, 3], energy: 30000, rays: 16, range: 0.6}  # inside a cell
    - cell: [23, 7]
      time: 0.3
      energy: 900000
      hardness: 20
      range: 0.8
      falloff: 0.5
      pattern:
        - {direction: [8, -1], spread: 6, rays: 5, share: 9}
        - {direction: [-1, 0], spread: 200, rays: 24}
