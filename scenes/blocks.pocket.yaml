version: 1
about: A pocket of hard cells turns a blast toward a soft wall.
blocks:
  grids: []
  spare: 16
  capacity: 4096
  legend:
    w: {hardness: 2, health: 800}
    H: {hardness: 40, health: 4000000}
  map: |
    ..........wwww
    ...HHH....wwww
    ...H......wwww
    ...HHH....wwww
    ..........wwww
  blasts:
    - {cell: [4, 2]}
