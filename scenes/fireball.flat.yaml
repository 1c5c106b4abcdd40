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
    - {center: [5.6, 0.7], radius: 0.45, particles: 150}
  heat:
    - {time: 0.1, position: [4.9, 1.1], radius: 0.7, temperature: 400}
    - {time: 0.4, position: [5.7, 1], radius: 0.43, temperature: 460}
  blasts:
    - {time: 0.2, position: [0.3, 1.6], radius: 1.1, strength: 9}
