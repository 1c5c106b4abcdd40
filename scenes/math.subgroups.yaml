version: 1
about: Subgroup sums, scans, ballots, votes and shuffles.
math: {probe: subgroups, substeps: 8}
