# The bugs of lavapipe that ../conformance.md has reduced. Each crashes only some shaders.
version: 1
waivers:
  - case: "*.form.addresses"
    driver: Mesa 22.3
    reason: an address that is loaded in a loop is 0 after it
    status: Crash
    flaky: true
  - case: "*.form.addresses"
    driver: Mesa 26.2
    reason: a load that no invocation reaches is carried out at address 0
    status: Crash
    flaky: true
