version: 1
about: Fuel lit indoors bursts from a house's door, windows and skylight.
suite: full
duration: 2
fireball:
  cells: [64, 64, 48]
  cell: 0.125
  picture: {background: night}
  obstacles:
    - box: {min: [2.25, 0, 1.5], max: [5.75, 2.5, 4]}
    - cylinder: {from: [2.25, 2.25, 2.75], to: [5.75, 2.25, 2.75], radius: 1.25}
    - {box: {min: [2.5, -1, 1.75], max: [5.5, 2.5, 3.75]}, cut: true}
    - {box: {min: [2.75, -1, 3.5], max: [3.625, 1.75, 4.5]}, cut: true}
    - {box: {min: [4.25, 0.875, 3.5], max: [5.25, 1.75, 4.5]}, cut: true}
    - {box: {min: [2, 0.875, 2.25], max: [6, 1.75, 3.25]}, cut: true}
    - {cylinder: {from: [4.5, 2, 2.75], to: [4.5, 4, 2.75], radius: 0.45}, cut: true}
  fuel:
    - {center: [4, 1, 2.75], radius: 0.7, particles: 65536, ignite_at: 0}
