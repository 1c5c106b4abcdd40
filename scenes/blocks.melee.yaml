version: 1
about: All three models at once on a small map, with nearly as much energy as can be.
blocks:
  spare: 0
  capacity: 1500
  trace: 40
  viscosity: 0.03
  legend:
    w: {hardness: 1.5, health: 700}
    m: {hardness: 9, health: 30000}
    H: {hardness: 9000000, health: 4000000000}
    P: {hardness: 0, health: 50, blast: {model: pressure, energy: 70000, hardness: 3, range: 0.3}}
    L: {hardness: 3, health: 90, blast: {model: lattice, energy: 200000, hardness: 14, range: 0.9}}
  map: |
    ...................
    ....m..........HHHH
    ...m...ww..P...H..H
    ..m.m..ww......H..H
    .....w......m..HHHH
    .w.......L...m.....
    .w..mm........m..w.
    .w..mm...ww......w.
  blasts:
    - {cell: [3, 3], model: lattice, energy: 400000, range: 0.5, falloff: 0.6}
    - {cell: [12, 6], model: pressure, energy: 900000, range: 0.6, falloff: 0.3, time: 0.008}
    - {cell: [5, 6], model: lattice, energy: 60000, range: 0.3, time: 0.02}
    - {cell: [16, 2], energy: 4200000000, hardness: 600, rays: 8, range: 0.5, falloff: 0.1}
    - {cell: [8, 4], energy: 300000, rays: 136, range: 0.7, time: 0.012}
    - {cell: [18, 0], model: lattice, energy: 9000, range: 0.2, time: 0.2}
