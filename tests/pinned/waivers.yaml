version: 1
waivers:
  - case: crater.*
    driver: llvmpipe
    reason: the tests' layer drops a dispatch
