version: 1
about: Fragments and a spinning disc meet thin, diagonal and round walls under slanted gravity.
duration: 0.45
lab:
  cells: [40, 27]
  gravity: [4, -9]
  friction: 0.7
  enclosure: 0.4
  terrain:
    - {box: {min: [0.3, 0], max: [0.3334, 0.35]}}
    - {box: {min: [0.15, 0.6166], max: [0.45, 0.65]}}
    - {capsule: {from: [0.75, 0.7], to: [1.05, 0.45], radius: 0.0167}}
    - {disc: {center: [1.05, 0.12], radius: 0.14}}
  objects:
    - name: keg
      material: sealed_charge
      disc: {center: [0.62, 0.45], radius: 0.13}
      temperature: 560
      channels: {outgas: 1.7, heat: 0.8, cooling: 1, loft: 0.5}
    - {name: wheel, material: solid, disc: {center: [1.1, 0.36], radius: 0.08}, spin: 25}
    - {name: shot, material: firecracker, disc: {center: [0.1, 0.2], radius: 0.07}, velocity: [7, 1]}
