version: 1
about: In 2D, a lit ball sets off a second past a disc, and some fuel leaves by an open face.
duration: 1.2
fireball:
  cells: [33, 26]
  cell: 0.2
  open: [left, top]
  obstacles:
    - sphere: {center: [2.6, 2.6], radius: 0.5}
    - box: {min: [4.4, 0], max: [4.6, 2]}
  fuel:
    - {center: [1.3, 1], radius: 0.6, particles: 1200, ignite_at: 0}
    - {center: [3.2, 0.8], radius: 0.4, particles: 400}
