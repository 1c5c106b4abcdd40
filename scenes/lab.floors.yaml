version: 1
about: The three charges with no loft, so that they vent at exactly 680, 520 and 760 K.
duration: 0.5
lab:
  cells: [43, 21]
  objects:
    - name: firecracker
      material: firecracker
      disc: {center: [0.14, 0.12], radius: 0.12}
      temperature: 500
      channels: {loft: 0}
    - name: reactive
      material: reactive_burn
      disc: {center: [0.68, 0.12], radius: 0.12}
      temperature: 470
      channels: {loft: 0}
    - name: keg
      material: sealed_charge
      disc: {center: [1.22, 0.12], radius: 0.12}
      temperature: 480
      channels: {loft: 0}
