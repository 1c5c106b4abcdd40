version: 1
about: In 3D, thin shells cut more coarse cells than one work group takes.
duration: 0.1
fireball:
  cells: [32, 26, 24]
  cell: 0.25
  obstacles:
    - sphere: {center: [4, 3.2, 3], radius: 3}
    - {sphere: {center: [4, 3.2, 3], radius: 2.75}, cut: true}
    - sphere: {center: [4, 3.2, 3], radius: 2}
    - {sphere: {center: [4, 3.2, 3], radius: 1.75}, cut: true}
    - {cylinder: {from: [4, 3.2, 3], to: [8, 4, 3.4], radius: 0.4}, cut: true}
  fuel:
    - {center: [4, 3.2, 3], radius: 0.5, particles: 300, ignite_at: 0}
