version: 2
about: The level of the example game. Repaint level.png in these three colours to make another.
lab:
  image: level.png
  legend:
    s: {hardness: 0.15, colour: [122, 86, 52]}
    c: {hardness: 0.5, colour: [176, 150, 104]}
    R: {colour: [88, 92, 104]}
  objects:
    - {name: crate, material: solid, box: {min: [1.25, 0.95], max: [1.4, 1.1]}}
  spare: 4
  spare_particles: 120
