version: 2
about: On voxels, sleepers fall with their bridge, a pillar shields, a bullet is stopped and a pit is refilled.
duration: 0.7
ground: {from: crater, to: [bodies], voxel: 0.5, origin: [-17, -2.2, -3.3]}
crater:
  world: {size: [100, 20, 24], terrain: {ground: 3, relief: 0}}
  block_table: basic
  max_radius: 6
  spare_bricks: 8
  spare_states: 4
  debris: {count: 160, speed: 20}
  collapse: 22
  picture: {zoom: 2.2, target: [50, 5, 12]}
  boxes:
    # A bridge on one pier, which winds on all three axes and crosses a word of the mask both ways.
    - {min: [66, 3, 6], max: [67, 10, 7], block: planks}
    - {min: [58, 10, 4], max: [72, 11, 9], block: planks}
    - {min: [58, 10, 9], max: [59, 14, 14], block: log}
    - {min: [58, 13, 14], max: [70, 14, 15], block: log}
    - {min: [69, 7, 14], max: [70, 14, 15], block: log}
    - {min: [61, 7, 14], max: [70, 8, 17], block: planks}
    - {min: [64, 14, 14], max: [65, 19, 15], block: log}
    - {min: [64, 18, 2], max: [65, 19, 22], block: log}
    - {min: [45, 18, 2], max: [65, 19, 3], block: log}
    - {min: [61, 15, 21], max: [65, 19, 22], block: planks}
    # Its twin stands on a pier that no blast reaches, and an island never stood on anything.
    - {min: [80, 3, 18], max: [81, 12, 19], block: cobblestone}
    - {min: [55, 11, 18], max: [81, 12, 19], block: cobblestone}
    - {min: [55, 6, 18], max: [56, 12, 22], block: cobblestone}
    - {min: [80, 6, 1], max: [81, 7, 23], block: cobblestone}
    - {min: [80, 9, 1], max: [81, 10, 23], block: cobblestone}
    - {min: [76, 12, 18], max: [77, 19, 19], block: cobblestone}
    - {min: [76, 18, 1], max: [77, 19, 23], block: cobblestone}
    - {min: [74, 14, 2], max: [77, 15, 4], block: cobblestone}
    - {min: [62, 3, 1], max: [64, 5, 3], block: water}
    # A pillar, a lintel and loose stones, for shielding.
    - {min: [40, 3, 9], max: [42, 9, 11], block: cobblestone}
    - {min: [35, 7, 6], max: [41, 8, 8], block: cobblestone}
    - {min: [36, 3, 13], max: [37, 5, 14], block: cobblestone}
    - {min: [34, 4, 8], max: [35, 6, 9], block: cobblestone}
    - {min: [39, 6, 13], max: [40, 7, 14], block: cobblestone}
    # Steps, with more runs of voxels than a shape has tiles.
    - {min: [20, 3, 6], max: [26, 4, 12], block: dirt}
    - {min: [21, 4, 7], max: [22, 5, 8], block: dirt}
    - {min: [23, 4, 7], max: [24, 5, 8], block: dirt}
    - {min: [22, 4, 8], max: [23, 6, 9], block: dirt}
    - {min: [24, 4, 8], max: [25, 5, 9], block: dirt}
    - {min: [21, 4, 9], max: [22, 5, 10], block: dirt}
    - {min: [23, 4, 9], max: [24, 5, 10], block: dirt}
    - {min: [22, 4, 10], max: [23, 5, 11], block: dirt}
    - {min: [24, 4, 10], max: [25, 6, 11], block: dirt}
    - {min: [20, 4, 10], max: [21, 5, 11], block: dirt}
    - {min: [25, 4, 6], max: [26, 5, 7], block: dirt}
  blasts:
    - {time: 0.1, position: [66, 5, 6], radius: 4}
    - {time: 0.3, position: [41, 3, 12], radius: 5}
    - {time: 0.55, position: [99, 2, 23], radius: 3}
  repairs:
    - {time: 0.5, min: [36, 0, 8], max: [44, 6, 17]}
bodies:
  spare: {bodies: 0, shapes: 0, hulls: 0, blasts: 1}
  slices: 2
  hits: {most: 3, speed: 0.5}
  list:
    - position: [14.5, 3.6, -0.3] # 0 to 3: on the bridge
      copies: [2, 2, 1]
      spacing: [0.9, 0.6, 0]
      asleep: true
      shapes: [&crate {kind: box, half_extents: [0.3, 0.3, 0.3], density: 20}]
    - position: [-0.9, -0.4, -0.8] # 4 to 21: round the pillar, on the floor and in the air
      copies: [3, 2, 3]
      spacing: [2.7, 2.9, 2.6]
      jitter: [0.3, 0, 0.3]
      asleep: true
      shapes: [{kind: sphere, radius: 0.3, density: 20}]
    - position: [-5.5, 1.5, 1.2] # 22: over the steps
      rotation: [0.1, 0.3, 0.05, 0.947]
      asleep: true
      shapes: [{kind: box, half_extents: [1.4, 0.3, 1.2], density: 5}]
    - {position: [8, 1, 1.7], asleep: true, shapes: [{kind: capsule, center1: [0, -0.1, 0], center2: [0.1, 0.1, 0], radius: 0.1}]} # 23
  edits:
    - {time: 0.22, body: 22, velocity: [0.5, -4, -0.3]}
    - {time: 0.22, body: 23, velocity: [-110, 3, 1]}
  blasts:
    - {time: 0.25, position: [1.9, 0.6, 1.6], radius: 6, impulse_per_area: 10, shielding: true}
    - {time: 0.35, position: [3.3, 2.9, 0.4], radius: 7, impulse_per_area: 10, shielding: true}
    - {time: 0.6, position: [0.2, -0.3, 3.9], radius: 7, impulse_per_area: 10, shielding: true}
