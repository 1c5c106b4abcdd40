version: 2
about: A keg and a blast dig a painted level, which is also filled and dug by script.
duration: 0.4
lab:
  legend:
    s: {hardness: 1}
    c: {hardness: 3, colour: [170, 150, 110]}
    R: {}
  map: |
    ...........................
    ...........................
    ...........................
    ...........................
    ...........................
    ...........................
    ................R..........
    ................R..........
    ................R..........
    ................R.....sssss
    ssssssssssssssssRssssssssss
    ssssssssssssssssRssssssssss
    ssssssssssssssssRsss...ssss
    cccccccccsssssssRsss...ssss
    cccccccccRRsssssRssssssssss
    cccccccccRRccccccccssssssss
    RRRRRRRRRRRRRRRRRRRRRRRRRRR
  terrain:
    - {disc: {center: [0.04, 0.24], radius: 0.08}, hardness: 0.5}
  objects:
    - {name: keg, material: sealed_charge, disc: {center: [0.3, 0.33], radius: 0.09},
       temperature: 600}
    - {name: crate, material: solid, box: {min: [0.62, 0.25], max: [0.7, 0.33]}}
  blasts:
    - {time: 0.05, position: [0.78, 0.16], radius: 0.1, strength: 300, speed: 0}
  fills:
    - {time: 0.02, corner: [1, 13], size: [4, 2], with: c}
    - {time: 0.03, corner: [17, 5], size: [2, 3], with: "."}
    - {time: 0.012, corner: [20, 7], size: [2, 1], with: R}
  edits:
    - {time: 0.1, object: 1, push: [0.5, 2], offset: [0, 0.05]}
