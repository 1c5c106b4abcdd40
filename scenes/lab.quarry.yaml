version: 2
about: A fuse lights a line of charges, which throw crates and leave craters in the soil.
suite: full
seed: 1
duration: 3.8
lab:
  cells: [128, 56]
  terrain:
    - {box: {min: [-1, -1], max: [5, 0.5]}, hardness: 1}
    - {disc: {center: [4.45, 0.1], radius: 0.55}, hardness: 1.5}
    - {disc: {center: [1.85, 0.55], radius: 0.13}, cut: true}
    - {disc: {center: [2.45, 0.43], radius: 0.215}, cut: true}
  objects:
    - {name: match, material: tinder, box: {min: [0.12, 0.5], max: [0.22, 0.58]}, temperature: 2500}
    - {name: fuse, material: reactive_burn, box: {min: [0.22, 0.5], max: [0.86, 0.54]}}
    - {name: a, material: firecracker, disc: {center: [0.95, 0.6], radius: 0.09}}
    - {name: b, material: firecracker, disc: {center: [1.37, 0.61], radius: 0.1}}
    - {name: c, material: sealed_charge, disc: {center: [1.85, 0.55], radius: 0.125}}
    - {name: d, material: sealed_charge, disc: {center: [2.45, 0.43], radius: 0.21}}
    - {name: crate_1, material: solid, box: {min: [1.79, 0.675], max: [1.91, 0.795]}}
    - {name: crate_2, material: solid, box: {min: [2.17, 0.53], max: [2.29, 0.65]}}
    - {name: crate_3, material: solid, box: {min: [2.39, 0.64], max: [2.51, 0.76]}}
    - {name: crate_4, material: solid, box: {min: [2.62, 0.53], max: [2.74, 0.65]}}
    - {name: crate_5, material: solid, box: {min: [2.55, 0.65], max: [2.67, 0.77]}}
