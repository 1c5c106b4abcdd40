version: 1
about: Every system, coupled, with a file of each kind that a scene can name.
seed: 7
duration: 0.1
tick: 0.02
lab:
  cells: [16, 12]
  substep: 0.0015
  burst: radial
  spare: 1
  spare_particles: 40
  air: {draught: [0.5, 0], exchange: true}
  terrain: [{box: {min: [0.45, 0], max: [0.5, 0.1]}}]
  objects:
    - name: pétard
      material: firecracker
      disc: {center: [0.2, 0.06], radius: 0.05}
      channel_map: map.png
  blasts: [{time: 0.003, position: [0.2, 0.06], radius: 0.1, strength: 400}]
fireball:
  cells: [8, 8]
  substep: 0.01
  open: [top]
  spare: 1
  spare_particles: 30
  obstacles: [{sphere: {center: [1.6, 1.5], radius: 0.3}}]
  fuel: [{center: [0.8, 0.6], radius: 0.4, particles: 30}]
  picture: {pixels: 16}
crater:
  world: {file: world.schem}
  max_radius: 4
  spare_bricks: 2
  spare_states: 2
  resistance: {wool: 0.8}
  boxes: [{min: [1, 4, 1], max: [3, 6, 3], block: wool}]
  blasts: [{position: [8, 5, 8], radius: 3, algorithm: mk6}]
blocks:
  grids: [pressure]
  spare: 4
  capacity: 256
  trace: 0
  legend:
    w: {hardness: 2, health: 900}
    T: {hardness: 1, health: 300, blast: {energy: 20000, rays: 8, range: 0.2}}
  map: |
    ..ww....
    ..w..T..
    ........
    wwwwwwww
  blasts: [{cell: [3, 2], energy: 30000, range: 0.4, pattern: [{direction: [2, -1], rays: 3}]}]
bodies:
  substep: 0.01
  spare: {bodies: 1, shapes: 2, hulls: 1, blasts: 2}
  list:
    - {type: static, position: [0, -0.5, 0], shapes: [{kind: box, half_extents: [5, 0.5, 5]}]}
    - position: [0.2, 0.3, 0]
      rotation: [0, 0.6, 0, 0.8]
      shapes: [{kind: hull, points: [[0, 0, 0], [0.4, 0, 0], [0, 0.4, 0], [0, 0, 0.4]]}]
  blasts: [{time: 0.02, position: [0, 0, 0], radius: 1, impulse_per_area: 60}]
couple:
  - {from: lab, to: fireball, radius: 0.5, offset: [0.6, 0.5, 0]}
