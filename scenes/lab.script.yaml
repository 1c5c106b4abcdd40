version: 1
about: Scripted blasts and heat light a charge, while objects appear and one is removed as it vents.
duration: 0.3
lab:
  cells: [27, 17]
  burst: radial
  spare: 1
  spare_particles: 40
  air: {ramp: 30}
  terrain:
    - {box: {min: [0.46, 0], max: [0.53, 0.2]}}
  objects:
    - {name: brief, material: firecracker, disc: {center: [0.2, 0.09], radius: 0.09},
       temperature: 600, stop: 0.235}
    - {name: struck, material: reactive_burn, box: {min: [0.6, 0], max: [0.75, 0.12]}}
    - {name: late, material: tinder, disc: {center: [0.42, 0.38], radius: 0.06}, start: 0.052,
       temperature: 350, temperature_step: 1, velocity: [0.8, -0.4], spin: 9}
  blasts:
    - {time: 0.02, position: [0.62, 0.03], radius: 0.25, strength: 500, speed: 1}
    - {time: 0.1, position: [0.5, 0.3], radius: 0.23, strength: 90}
  heat:
    - {time: 0.061, position: [0.5, 0.22], radius: 0.14, temperature: 640}
