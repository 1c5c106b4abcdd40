version: 2
about: A scene of version 2, with keys that came with it.
seed: 7
duration: 0.3
ground: {from: crater, to: [bodies, fireball], voxel: 0.25, origin: [0, -0.75, 0]}
lab:
  cells: [24, 16]
  terrain: [{box: {min: [0, 0], max: [0.8, 0.15]}, hardness: 0.2}]
  objects:
    - {material: firecracker, disc: {center: [0.4, 0.21], radius: 0.06}, temperature: 520}
crater:
  world: {file: world.schem}
  max_radius: 4
  collapse: 4
  debris: {count: 16}
  boxes: [{min: [5, 4, 5], max: [7, 6, 7], block: end_stone}]
  blasts: [{time: 0.1, position: [7, 4, 6], radius: 3}]
fireball:
  cells: [8, 8, 8]
  cell: 0.25
  substep: 0.01
  fuel: [{center: [0.6, 1, 0.6], radius: 0.3, particles: 30}]
bodies:
  substep: 0.01
  hits: {most: 4}
  list:
    - position: [0.3, 0.7, 0.3]
      velocity: [0, -3, 0]
      shapes: [{kind: sphere, radius: 0.2, restitution: 0.5}]
