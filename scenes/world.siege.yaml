version: 2
about: A blast breaches a voxel house, throws its crates through the hole, and fire follows them.
suite: full
duration: 1.5
ground: {from: crater, to: [bodies, fireball], voxel: 0.25, origin: [-2, -1.5, -3.25]}
crater:
  world: {size: [72, 40, 56]}
  block_table: basic
  max_radius: 24
  spare_bricks: 64
  spare_states: 16
  debris: {count: 256, speed: 26}
  collapse: 24
  picture: {light: night, yaw: 38, pitch: 17, zoom: 1.7, target: [37, 14, 28]}
  boxes:
    - {min: [0, 0, 0], max: [72, 5, 56], block: dirt}
    - {min: [0, 5, 0], max: [72, 6, 56], block: grass}
    - {min: [32, 5, 24], max: [72, 6, 32], block: gravel}
    # The house: stone walls, but for a gable of planks toward the road.
    - {min: [12, 4, 18], max: [32, 18, 38], block: cobblestone}
    - {min: [31, 6, 21], max: [32, 17, 35], block: planks}
    - {min: [13, 6, 19], max: [31, 17, 37], block: air}
    - {min: [15, 10, 37], max: [19, 14, 38], block: air}
    - {min: [23, 10, 37], max: [27, 14, 38], block: air}
    - {min: [11, 18, 16], max: [33, 19, 40], block: log}
    - {min: [11, 19, 18], max: [33, 20, 38], block: log}
    - {min: [11, 20, 20], max: [33, 21, 36], block: log}
    - {min: [11, 21, 22], max: [33, 22, 34], block: log}
    - {min: [11, 22, 24], max: [33, 23, 32], block: log}
    - {min: [11, 23, 26], max: [33, 24, 30], block: log}
    - {min: [15, 18, 21], max: [18, 27, 24], block: cobblestone}
    # A tree.
    - {min: [42, 16, 6], max: [52, 22, 14], block: leaves}
    - {min: [43, 15, 5], max: [51, 21, 15], block: leaves}
    - {min: [44, 22, 7], max: [50, 24, 13], block: leaves}
    - {min: [46, 6, 9], max: [48, 18, 11], block: log}
  blasts:
    - {time: 0.3, position: [28, 10, 28], radius: 12}
bodies:
  spare: {bodies: 4, shapes: 4, hulls: 0, blasts: 8}
  slices: 4
  list:
    - position: [4.4, 0.25, 2.85]
      copies: [2, 3, 4]
      spacing: [0.6, 0.5, 0.6]
      shapes: [{kind: box, half_extents: [0.25, 0.25, 0.25], density: 100}]
fireball:
  cells: [44, 24, 30]
  cell: 0.25
  substep: 0.016666667
  size: 4.5
  burn_time: 2.2
  fuel:
    - {center: [2.6, 1.1, 3.75], radius: 0.9, particles: 8000}
couple:
  - {from: crater, to: bodies, scale: [0.25, 0.25, 0.25], offset: [-4, -2.2, -3.25], radius: 4, strength: 550, with: {shielding: true}}
  - {from: crater, to: fireball, scale: [0.25, 0.25, 0.25], offset: [-4.6, -1.4, -3.25], radius: 0.3, strength: 4}
