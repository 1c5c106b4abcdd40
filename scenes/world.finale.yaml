version: 1
about: A fuse lights four charges, which breach a wall, scatter crates, dig a crater and light a fireball.
suite: full
duration: 6

lab:
  cells: [88, 34]
  picture: {pixels: 800}
  objects:
    - {name: match, material: tinder, box: {min: [0.35, 0], max: [0.5, 0.1]}, temperature: 700}
    - {name: fuse, material: tinder, box: {min: [0.5, 0], max: [0.7, 0.1]}}
    - {name: first, material: firecracker, disc: {center: [0.85, 0.12], radius: 0.12}}
    - {name: second, material: firecracker, disc: {center: [1.3, 0.12], radius: 0.12}}
    - {name: third, material: sealed_charge, disc: {center: [1.75, 0.12], radius: 0.12}}
    - {name: fourth, material: firecracker, disc: {center: [2.2, 0.12], radius: 0.12}}

blocks:
  legend:
    w: {hardness: 2, health: 800}
    H: {hardness: 40, health: 4000000}
  map: |
    ..................wwww........
    ..................wwww........
    ..................wwww........
    ..................wwww........
    ..................wwww........
    ..................wwww........
    ..................wwww........
    ..................wwww........
    ..................wwww........
    ..........HHHH....wwww........
    ..........H.......wwww........
    ..........H.......wwww........
    ..........H.......wwww........
    ..........HHHH....wwww........
    ..................wwww........
    ..................wwww........
    ..................wwww........
    ..................wwww........
    ..................wwww........
    ..................wwww........
    ..................wwww........
    HHHHHHHHHHHHHHHHHHHHHHHHHHHHHH

bodies:
  list:
    - {type: static, position: [0, -0.5, 0], shapes: [{kind: box, half_extents: [100, 0.5, 100]}]}
    - position: [-1.05, 0.5, 0]
      copies: [3, 3, 1]
      spacing: [1.05, 1.01, 0]
      shapes: [{kind: box, half_extents: [0.5, 0.5, 0.5], density: 1}]
  picture: {pixels: 400, zoom: 0.5}

crater:
  world: {size: [64, 48, 64], terrain: {ground: 26, relief: 5}}
  max_radius: 24

fireball:
  cells: [24, 28, 24]
  picture: {background: night, pixels: 320, exposure: 2}
  fuel:
    - {center: [3, 1, 3], radius: 0.55, particles: 6000}

# Each charge's blast, told apart by where the detector fires, goes to a fixed place in one system.
couple:
  - {from: lab, within: {max: [1.08, 9, 0]}, to: blocks,
     scale: [0, 0, 0], offset: [12, 11, 0], radius: 40, strength: 280000}
  - {from: lab, within: {min: [1.08, 0, 0], max: [1.53, 9, 0]}, to: bodies,
     scale: [0, 0, 0], offset: [0.1, 0, 0.8], radius: 4, strength: 5}
  - {from: lab, within: {min: [1.53, 0, 0], max: [1.98, 9, 0]}, to: crater,
     scale: [0, 0, 0], offset: [32, 27, 32], radius: 24}
  - {from: lab, within: {min: [1.98, 0, 0]}, to: fireball,
     scale: [0, 0, 0], offset: [3, 1, 3], radius: 0.3}
