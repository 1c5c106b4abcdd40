version: 1
about: In 3D, one ball burns in a sealed room and another, later, outside it.
duration: 0.8
fireball:
  cells: [19, 12, 9]
  cell: 0.25
  open: [right, bottom, top, back]
  obstacles:
    - box: {min: [0, 0, 0], max: [2.25, 2, 2.25]}
    - box: {min: [0.25, 0.25, 0.25], max: [2, 1.75, 2]}
      cut: true
    - cylinder: {from: [3.5, 2, 0], to: [3.5, 2, 2.25], radius: 0.3}
  fuel:
    - {center: [1, 0.9, 1.1], radius: 0.4, particles: 700, ignite_at: 0}
    - {center: [3.3, 0.9, 1.1], radius: 0.4, particles: 900, ignite_at: 0.1}
    - {center: [4.6, 2.4, 2.1], radius: 0.45, particles: 120}
  spare: 1
  spare_particles: 20
  heat:
    - {time: 0.2, position: [2.4, 1.2, 0.7], radius: 0.8, temperature: 900}
  blasts:
    - {time: 0.05, position: [4.3, 2.6, 1.9], radius: 0.4, strength: 20}
