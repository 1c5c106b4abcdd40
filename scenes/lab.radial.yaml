version: 1
about: Radial bursts of a large spinning charge, a small one and a single grain, with no heat exchange.
duration: 0.35
lab:
  cells: [41, 30]
  gravity: [0, 0]
  burst: radial
  air: {exchange: false}
  objects:
    - {name: large, material: firecracker, disc: {center: [0.55, 0.5], radius: 0.24},
       temperature: 500, spin: -6, velocity: [0.3, 0.1]}
    - {name: small, material: reactive_burn, disc: {center: [1.15, 0.75], radius: 0.1}, temperature: 470}
    - {name: grain, material: sealed_charge, box: {min: [1.2, 0.2], max: [1.217, 0.217]}, temperature: 700}
