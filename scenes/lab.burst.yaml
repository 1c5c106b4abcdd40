version: 2
about: With the wave, three charges burst; the keg throws a crate, and a wall shields another.
duration: 0.45
lab:
  cells: [47, 15]
  terrain:
    - {box: {min: [0.8, 0], max: [0.87, 0.4]}}
  objects:
    - {name: firecracker, material: firecracker, disc: {center: [0.1, 0.08], radius: 0.08},
       temperature: 500, channels: {loft: 0}}
    - {name: reactive, material: reactive_burn, disc: {center: [0.46, 0.08], radius: 0.08},
       temperature: 490, channels: {loft: 0}}
    - {name: keg, material: sealed_charge, disc: {center: [1.03, 0.1], radius: 0.1},
       temperature: 500, channels: {loft: 0}}
    - {name: thrown, material: solid, box: {min: [1.15, 0], max: [1.25, 0.1]}}
    - {name: shielded, material: solid, box: {min: [0.68, 0], max: [0.78, 0.1]}}
