version: 2
about: A fuse lights a line of charges, which throw crates and leave craters in the soil.
suite: full
seed: 1
duration: 4.4
lab:
  cells: [116, 50]
  terrain:
    - {box: {min: [-1, -1], max: [5, 0.45]}, hardness: 1}
    - {disc: {center: [4, 0.05], radius: 0.55}, hardness: 1.5}
    - {disc: {center: [1.85, 0.5], radius: 0.13}, cut: true}
    - {disc: {center: [2.45, 0.42], radius: 0.18}, cut: true}
  objects:
    - {name: match, material: tinder, box: {min: [0.45, 0.45], max: [0.68, 0.56]}, temperature: 1000}
    - {name: fuse, material: tinder, box: {min: [0.68, 0.45], max: [0.86, 0.56]}}
    - {name: a, material: firecracker, disc: {center: [0.95, 0.55], radius: 0.09}}
    - {name: b, material: firecracker, disc: {center: [1.37, 0.56], radius: 0.1}}
    - {name: c, material: sealed_charge, disc: {center: [1.85, 0.5], radius: 0.125}}
    - {name: d, material: sealed_charge, disc: {center: [2.45, 0.42], radius: 0.175}}
    - {name: crate_1, material: solid, box: {min: [1.78, 0.62], max: [1.92, 0.76]}}
    - {name: crate_2, material: solid, box: {min: [2.2, 0.5], max: [2.33, 0.63]}}
    - {name: crate_3, material: solid, box: {min: [2.39, 0.6], max: [2.52, 0.73]}}
    - {name: crate_4, material: solid, box: {min: [2.59, 0.47], max: [2.73, 0.61]}}
