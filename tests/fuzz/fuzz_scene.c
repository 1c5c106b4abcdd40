/* Reads a scene and builds its world. It can name the pinned files, and reaches no other. */
#include "formats/yaml.h"
#include "harness.h"

#include <stdlib.h>

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    return mutate_numbers(bytes, size, room, seed);
}

static void attach(attachments *files, const char *path) {
    failure why;
    attachment added = {.name = text_copy(strrchr(path, '/') + 1, &why)};
    added.bytes = os_read_file(path, YAML_MAX_BYTES, &added.size, &why);
    if (!attachments_add(files, added, &why))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    failure why = {0};
    scene *loaded = scene_create("input", &why);
    attach(&loaded->files, PINNED "map.png");
    attach(&loaded->files, PINNED "world.vox");
    attach(&loaded->files, PINNED "world.schem");
    loaded->root = yaml_parse((const char *)bytes, size, "input", true, &why);
    if (settled(loaded->root && scene_interpret(loaded, "input", &why), &why) &&
        !loaded->facts.large) {
        world *built = world_create(loaded, (world_options){0}, &why);
        settled(built, &why);
        world_destroy(built);
    }
    scene_destroy(loaded);
    return 0;
}
