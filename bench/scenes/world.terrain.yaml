version: 1
about: 500 crates tumble onto hills of voxels and are blown about; bodies.slab has them on one box.
duration: 6
ground: {from: crater, to: [bodies], origin: [-64, -12, -64]}
crater:
  world: {size: [128, 32, 128], terrain: {ground: 12, relief: 6}}
bodies:
  sleep_after: 1000
  list:
    - position: [-27, 7, -27]
      copies: [25, 1, 20]
      spacing: [2.2, 0, 2.8]
      tumble: [180, 180, 180]
      shapes: [{kind: box, half_extents: [0.5, 0.5, 0.5], density: 1}]
  blasts:
    - {time: 3, position: [0, -12, 0], radius: 60, impulse_per_area: 6}
