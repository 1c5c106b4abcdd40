#include "tests/support/support.h"

#include "engine/catalog.h"
#include "engine/devices.h"
#include "render/frame.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { MAX_KEPT = 1 << 16, MAX_FILE_BYTES = 1 << 28 };

static struct {
    void *thing;
    void (*release)(void *);
} kept_things[MAX_KEPT];
static size_t kept_count;

size_t kept_so_far(void) {
    return kept_count;
}

void release_kept_after(size_t count) {
    while (kept_count > count) {
        kept_count--;
        kept_things[kept_count].release(kept_things[kept_count].thing);
    }
}

static void release_all(void) {
    release_kept_after(0);
}

void *kept(void *thing, void (*release)(void *)) {
    cr_assert(kept_count < MAX_KEPT);
    if (kept_count == 0)
        atexit(release_all);
    kept_things[kept_count].thing = thing;
    kept_things[kept_count++].release = release;
    return thing;
}

#define FORMAT_INTO(result, format)                                 \
    do {                                                            \
        va_list arguments;                                          \
        va_start(arguments, format);                                \
        const int length = vasprintf(&(result), format, arguments); \
        va_end(arguments);                                          \
        cr_assert(length >= 0);                                     \
        kept(result, free);                                         \
    } while (0)

char *formatted(const char *format, ...) {
    char *result = NULL;
    FORMAT_INTO(result, format);
    return result;
}

static void release_scene(void *thing) {
    scene_destroy(thing);
}

scene *kept_scene(scene *loaded) {
    return kept(loaded, release_scene);
}

static void release_world(void *thing) {
    world_destroy(thing);
}

const char small_scene[] =
    "duration: 0.4\n"
    "lab:\n"
    "  cells: [32, 16]\n"
    "  objects:\n"
    "    - name: a\n"
    "      material: firecracker\n"
    "      disc: {center: [0.3, 0.1], radius: 0.1}\n"
    "      temperature: 700\n"
    "    - {name: b, material: sealed_charge, box: {min: [0.8, 0], max: [0.9, 0.1]}}\n";

scene *scene_from_text(const char *source) {
    failure why;
    scene *loaded = scene_parse(source, strlen(source), "test.yaml", NULL, &why);
    cr_assert_not_null(loaded, "%s", why.message);
    return kept_scene(loaded);
}

world *world_with(const scene *source, world_options options) {
    failure why;
    world *made = world_create(source, options, &why);
    cr_assert_not_null(made, "%s", why.message);
    return kept(made, release_world);
}

world *world_from(const char *format, ...) {
    char *source = NULL;
    FORMAT_INTO(source, format);
    return world_with(scene_from_text(source), (world_options){.ref = {.threads = 1}});
}

scene *stock_scene_named(const char *name) {
    failure why;
    scene *loaded = scene_load(name, NULL, &why);
    cr_assert_not_null(loaded, "%s", why.message);
    return kept_scene(loaded);
}

image picture_of(const world *source) {
    failure why;
    image picture = {0};
    cr_assert(frame_draw(source, &picture, &why), "%s", why.message);
    kept(picture.pixels, free);
    return picture;
}

uint32_t number_from_environment(const char *name, uint32_t fallback) {
    const char *given = getenv(name); /* NOLINT(concurrency-mt-unsafe) */
    return given ? (uint32_t)strtoul(given, NULL, 10) : fallback;
}

scene *const *stock_scenes_loaded(void) {
    failure why;
    const catalog stock = stock_scenes();
    name_list names;
    cr_assert(catalog_list(&stock, &names, &why) && names.count > 0);
    scene **all = kept(allocate(names.count + 1, sizeof(scene *), &why), free);
    for (size_t i = 0; i < names.count; i++) {
        all[i] = kept_scene(scene_load(names.names[i], NULL, &why));
        cr_assert_not_null(all[i], "%s", why.message);
    }
    name_list_release(&names);
    return all;
}

void each_stock_plan(void (*visit)(const plan *source, void *context), void *context) {
    for (scene *const *next = stock_scenes_loaded(); *next; next++)
        visit(&world_with(*next, (world_options){.ref = {.threads = 1}})->plan, context);
}

static void release_device(void *thing) {
    device_close(thing);
    free(thing);
}

gpu_device *usual_device(bool validate) {
    failure why;
    opened_device *opened = allocate(1, sizeof *opened, &why);
    cr_assert(opened && device_open(NULL, validate, opened, &why), "%s", why.message);
    /* Exit handlers run last first, so this must follow those that the driver has registered. */
    atexit(release_all);
    kept(opened, release_device);
    return opened->device;
}

void run_for(world *target, double seconds) {
    failure why;
    const uint32_t substeps = (uint32_t)lround(seconds / scene_seconds(target->scene, 1));
    if (!world_advance(target, substeps, LANE_ANY_KIND, &why))
        cr_assert_fail("%s", why.message);
}

static void remove_folder(void *path) {
    failure why;
    os_child remover;
    if (os_spawn((const char *[]){"rm", "-rf", path, NULL}, &remover, &why))
        os_reap(&remover, 60);
}

char *scratch(const char *name) {
    static char folder[] = "/tmp/brisance-test-XXXXXX";
    static bool made;
    if (!made)
        cr_assert_not_null(kept(mkdtemp(folder), remove_folder));
    made = true;
    return formatted("%s/%s", folder, name);
}

char *write_scratch(const char *name, const char *content) {
    failure why;
    char *path = scratch(name);
    cr_assert(os_write_file(path, content, strlen(content), &why), "%s", why.message);
    return path;
}

char *read_whole(const char *path) {
    failure why;
    size_t size = 0;
    char *content = os_read_file(path, MAX_FILE_BYTES, &size, &why);
    cr_assert_not_null(content, "%s", why.message);
    return kept(content, free);
}

command_result shell(const char *format, ...) {
    char *line = NULL;
    FORMAT_INTO(line, format);
    const char *script = formatted(
        "cd '%s' && PATH='" BUILD_FOLDER "':$PATH && {\n%s\n} >.out 2>.err", scratch(""), line);
    const int status = system(script); /* NOLINT(cert-env33-c): a shell is what is wanted */
    return (command_result){WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                            read_whole(scratch(".out")), read_whole(scratch(".err"))};
}

static void release_json(void *thing) {
    json_decref(thing);
}

json_t *parsed(const char *json) {
    json_error_t error;
    json_t *value = json_loads(json, 0, &error);
    cr_assert_not_null(value, "not JSON (%s):\n%s", error.text, json);
    return kept(value, release_json);
}

void expect_refusal(command_result result, const char *where, const char *cause) {
    expect_status(result, 2);
    const char *start = formatted("brisance: %s", where);
    cr_expect(strstr(result.err, start) == result.err, "expected \"%s\" to start:\n%s", start,
              result.err);
    expect_text(result.err, cause);
    cr_expect(strchr(result.err, '\n') == result.err + strlen(result.err) - 1, "not one line:\n%s",
              result.err);
    cr_expect_str_empty(result.out);
}
