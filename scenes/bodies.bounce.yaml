version: 1
about: Balls bounce and hit, a barrel lands, a shot is stopped, and a crate slides over seams.
duration: 0.6
bodies:
  hits: {most: 2, speed: 2}
  spare: {bodies: 0, shapes: 0, hulls: 0}
  list:
    - type: static # 0 to 19: tiles
      position: [-2, -0.05, -1.5]
      copies: [5, 1, 4]
      spacing: [1, 0, 1]
      shapes: [{kind: box, half_extents: [0.5, 0.05, 0.5], friction: 0.01}]
    - position: [-2.1, 0.75, -1.4] # 20 to 22: more hits at once than there is room for
      copies: [3, 1, 1]
      spacing: [1, 0, 0]
      shapes: [{kind: sphere, radius: 0.2, restitution: 0.6}]
    - {position: [-2, 0.2, -0.4], velocity: [5, 0, 0.3], shapes: [{kind: box, half_extents: [0.2, 0.2, 0.2]}]}
    - {position: [-2, 0.2, 0.4], velocity: [3, 0, 0.5], shapes: [{kind: sphere, radius: 0.2}]}
    - position: [1.1, 0.4, 1.4] # 25: a hull of two pages
      rotation: [0.05, 0, 0.02, 1]
      shapes:
        - kind: hull
          points: [[0.3, -0.3, 0], [0.23, -0.3, 0.19], [0.05, -0.3, 0.3], [-0.15, -0.3, 0.26], [-0.28, -0.3, 0.1],
                   [-0.28, -0.3, -0.1], [-0.15, -0.3, -0.26], [0.05, -0.3, -0.3], [0.23, -0.3, -0.19],
                   [0.3, 0.3, 0], [0.23, 0.3, 0.19], [0.05, 0.3, 0.3], [-0.15, 0.3, 0.26], [-0.28, 0.3, 0.1],
                   [-0.28, 0.3, -0.1], [-0.15, 0.3, -0.26], [0.05, 0.3, -0.3], [0.23, 0.3, -0.19]]
    - {position: [2.1, 0.6, -1.4], shapes: [{kind: sphere, radius: 0.1, density: 10}]} # 26: struck into a tile
    - {position: [2.1, 3, -1.4], velocity: [0, -60, 0], shapes: [{kind: sphere, radius: 0.1, density: 10}]}
    - {position: [-2.15, 0.25, 1.1], velocity: [6, -4, 0], shapes: [{kind: box, half_extents: [0.15, 0.15, 0.15]}]} # 28: lands by a seam
    - {position: [0.2, 1.5, -0.9], velocity: [0, -60, 0], shapes: [{kind: sphere, radius: 0.1}]}
    - {position: [0.2, -0.25, -0.9], asleep: true, shapes: [{kind: sphere, radius: 0.1}]} # 30: a tile shelters it
