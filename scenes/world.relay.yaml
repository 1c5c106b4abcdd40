version: 1
about: One blast is handed on through all five systems, each of them tiny.
duration: 0.55
lab:
  cells: [24, 16]
  objects:
    - {material: firecracker, disc: {center: [0.3, 0.08], radius: 0.08}, temperature: 800}
blocks:
  size: [9, 7]
  grids: []
  capacity: 1024
  spare: 4
  trace: 64
bodies:
  spare: {bodies: 0, shapes: 0, hulls: 0, blasts: 4}
  gravity: [0, 0, 0]
  slices: 1
  list:
    - {position: [1, 1, 0], shapes: [{kind: sphere, radius: 0.5, density: 1}]}
crater:
  world: {size: [16, 16, 16], terrain: {ground: 8}}
  max_radius: 6
  spare_bricks: 0
  spare_states: 0
fireball:
  cells: [12, 10]
  fuel:
    - {center: [1.5, 1], radius: 0.4, particles: 100}
couple:
  - {from: lab, to: blocks, scale: [10, -10, 0], offset: [1, 5, 0], radius: 6, strength: 9000, full_at: 1000, with: {rays: 16}}
  - {from: blocks, to: bodies, scale: [0.1, 0.1, 0], radius: 3, strength: 2}
  - {from: bodies, to: crater, offset: [7, 8, 8], radius: 6}
  - {from: crater, to: fireball, scale: [0.2, 0.1, 0], radius: 0.5, strength: 3}
