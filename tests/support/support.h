/* What the tests share. Each test is its own process, and what these return lasts until it ends. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include "engine/world.h"
#include "formats/json.h"
#include "formats/png.h"

#include <criterion/criterion.h>

/* Calls `release(thing)` when the test's process ends, last kept first. Returns `thing`. */
void *kept(void *thing, void (*release)(void *));
scene *kept_scene(scene *loaded);
/* For a long loop, which releases what each turn has kept. */
size_t kept_so_far(void);
void release_kept_after(size_t count);

char *formatted(const char *format, ...) PRINTF_LIKE(1);

/* A scene from its text, and a world of it. Both fail the test if they are refused. */
scene *scene_from_text(const char *source);
world *world_with(const scene *source, world_options options);

scene *stock_scene_named(const char *name);
scene *const *stock_scenes_loaded(void); /* ended by NULL */

/* Calls `visit` with the plan of each stock scene. */
void each_stock_plan(void (*visit)(const plan *source, void *context), void *context);

/* The device that `brisance run --backend vulkan` would choose. */
gpu_device *usual_device(bool validate);

/* A firecracker that vents and is detected within the scene's 240 substeps, beside a cold keg. */
extern const char small_scene[];

/* A world on `ref` with one thread, from a scene's text. */
world *world_from(const char *format, ...) PRINTF_LIKE(1);

/* Runs for that long, and fails the test on a fault. */
void run_for(world *target, double seconds);

/* Its frame, as `run --out` would draw it. */
image picture_of(const world *source);

/* For a test that a variable can make longer. */
uint32_t number_from_environment(const char *name, uint32_t fallback);

/* A path in this test's own empty folder, which is removed afterwards. */
char *scratch(const char *name);
char *write_scratch(const char *name, const char *content); /* returns its path */
char *read_whole(const char *path);

typedef struct {
    int status;
    char *out, *err;
} command_result;

/* Runs a shell command in the test's folder, with the built `brisance` first on PATH. */
command_result shell(const char *format, ...) PRINTF_LIKE(1);
json_t *parsed(const char *json);

#define expect_text(whole, part) \
    cr_expect(strstr(whole, part) != NULL, "expected \"%s\" in:\n%s", part, whole)

#define expect_status(result, wanted)                                                             \
    cr_expect_eq((result).status, wanted, "exit status %d:\n%s%s", (result).status, (result).out, \
                 (result).err)

/* Bad input gets exit status 2, no output, and one line that starts with `where` and has `cause`.
 */
void expect_refusal(command_result result, const char *where, const char *cause);

#endif
