version: 1
about: Heaters that rise, flicker and stop make the detector fire, merge, cool down and fire again.
duration: 1.25
lab:
  cells: [52, 19]
  cell: 0.1
  substep: 0.005
  air: {diffusion: 0, cooling: 12, buoyancy: 0}
  detector: {excursion: 100, floor: 520, baseline: 0.2, cooldown: 0.4}
  heaters:
    # Two bins that fire exactly alike, and flare more often than the cooldown allows.
    - {box: {min: [0, 0], max: [1.6, 0.8]}, temperature: 900, flicker: 0.5, frequency: 4, stop: 1.0}
    # Over the excursion, but under the floor.
    - {box: {min: [2.4, 0], max: [3.2, 0.8]}, temperature: 510, start: 0.1}
    # In the corner's partial bin, and then in the bin below, which joins its event.
    - {box: {min: [4.8, 1.6], max: [5.2, 1.9]}, temperature: 3600, flicker: 0.25, frequency: 2,
       start: 0.2, rise: 0.3}
    - {disc: {center: [4.4, 1.2], radius: 0.4}, temperature: 1200, start: 0.4, stop: 0.6}
  objects:
    - {name: block, material: solid, box: {min: [2.6, 0], max: [3.0, 0.4]}}
