version: 1
about: Five balls of fuel roll up into one fireball at night; the README's picture.
suite: full
duration: 1.2
fireball:
  cells: [64, 72, 64]
  cell: 0.125
  substep: 0.0166667
  size: 3.2
  burn_time: 1.3
  rise: 1.5
  swirl: 2.3
  soot: 1.6
  picture: {background: night, pixels: 640, zoom: 1.22, pitch: 4, exposure: 2.4, detail: 1.2}
  fuel:
    - {center: [4, 1.3, 4], radius: 0.55, particles: 30000, ignite_at: 0}
    - {center: [3.2, 1.7, 4.3], radius: 0.38, particles: 10000, ignite_at: 0.05}
    - {center: [4.8, 1.6, 4.2], radius: 0.42, particles: 10000, ignite_at: 0.05}
    - {center: [4.1, 2.2, 3.8], radius: 0.36, particles: 10000, ignite_at: 0.1}
    - {center: [4, 0.25, 4], radius: 0.35, particles: 10000, ignite_at: 0.3, core: 0.3}
