version: 1
about: A radius-500 Mk6 among hills. docs/crater.md says how to time it.
crater:
  world: {size: [1024, 256, 1024], terrain: {ground: 64}}
  blasts:
    - {position: [512, 72, 512], radius: 500, algorithm: mk6}
