/* Runs the command line on lavapipe, with the layer of tests/layer/ spoiling it. */
#ifndef TESTS_VULKAN_BAD_DRIVER_H
#define TESTS_VULKAN_BAD_DRIVER_H

#include "tests/support/support.h"

/* One firecracker, which vents and fires the detector. Returns the file's name, "tiny.yaml". */
const char *tiny_scene(double seconds);
#define FEW_SUBSTEPS 0.02  /* s */
#define UNTIL_DETECTED 0.3 /* s */

/* One small crater, which has few stages to compile, as crater.few. Returns the file's name. */
const char *few_stages_scene(void);

/* A few substeps of a probe, as the case math.short_<name>. Returns the file's name. */
const char *short_probe(const char *name);

/* `fault` is as tests/layer/settings.h describes it. */
command_result on_bad_driver(const char *fault, const char *arguments);

/* The report of `brisance conform`, which must end with that exit status. */
const json_t *conform_with(const char *fault, const char *arguments, int exit_status);

/* The case of that name, which must have that status. */
const json_t *case_with_status(const json_t *report, const char *name, const char *status);

/* A fault that swaps in a stage's shader, compiled with `from` changed to `to`. */
const char *edited_shader(const char *family, const char *name, const char *math, const char *from,
                          const char *to);

#define expect_member(object, name, wanted) cr_expect_str_eq(json_text_at(object, name), wanted)

#endif
