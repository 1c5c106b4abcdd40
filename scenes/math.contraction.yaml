version: 1
about: Pairs of operations that NoContraction forbids a driver to fuse or regroup.
math: {probe: contraction}
