version: 2
about: Fire among voxels that share only edges and corners, which a blast opens and a repair closes.
duration: 0.3
ground: {from: crater, to: [fireball], voxel: 0.25, origin: [-6.25, -0.5, -0.25]}
crater:
  world: {size: [48, 16, 16], terrain: {ground: 4, relief: 2}}
  block_table: basic
  max_radius: 4
  spare_bricks: 4
  spare_states: 4
  boxes:
    # Pairs that share an edge, along each axis and both ways.
    - {min: [27, 7, 2], max: [28, 8, 4], block: planks}
    - {min: [28, 8, 2], max: [29, 9, 4], block: planks}
    - {min: [29, 7, 2], max: [30, 8, 3], block: planks}
    - {min: [32, 7, 3], max: [34, 8, 4], block: planks}
    - {min: [32, 8, 4], max: [34, 9, 5], block: planks}
    - {min: [32, 7, 5], max: [33, 8, 6], block: planks}
    - {min: [36, 6, 3], max: [37, 9, 4], block: planks}
    - {min: [37, 6, 4], max: [38, 9, 5], block: planks}
    - {min: [36, 6, 5], max: [37, 8, 6], block: planks}
    # Cubes of eight voxels, of which only two opposite corners are air.
    - {min: [27, 8, 7], max: [29, 10, 9], block: planks}
    - {min: [27, 8, 7], max: [28, 9, 8], block: air}
    - {min: [28, 9, 8], max: [29, 10, 9], block: air}
    - {min: [31, 9, 8], max: [33, 11, 10], block: planks}
    - {min: [32, 9, 8], max: [33, 10, 9], block: air}
    - {min: [31, 10, 9], max: [32, 11, 10], block: air}
    - {min: [35, 8, 8], max: [37, 10, 10], block: planks}
    - {min: [35, 9, 8], max: [36, 10, 9], block: air}
    - {min: [36, 8, 9], max: [37, 9, 10], block: air}
  blasts:
    - {time: 0.07, position: [31, 4, 7], radius: 4}
    - {time: 0.13, position: [36, 6, 6], radius: 3}
  repairs:
    - {time: 0.2, min: [29, 0, 4], max: [35, 6, 9]}
fireball:
  cells: [15, 11, 10]
  cell: 0.25
  obstacles:
    - sphere: {center: [3.2, 2.2, 0.6], radius: 0.4}
  fuel:
    - {center: [1.4, 1.5, 1.3], radius: 0.45, particles: 400, ignite_at: 0}
