/* A recording is a snapshot, which has its own harness, and then entries. The input is the entries,
 * and their commands go to a world of the pinned scene. */
#include "engine/recording.h"
#include "harness.h"

#include <stdlib.h>

static world *fresh_world(void) {
    static scene *source;
    failure why;
    if (!source)
        source = scene_load(PINNED "scene.yaml", NULL, &why);
    world *made = source ? world_create(source, (world_options){0}, &why) : NULL;
    if (!made)
        abort();
    return made;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    cursor body;
    char *file = seal_and_open(RECORDING_FORMAT, &(text){(char *)bytes, .length = size}, &body);
    world *target = NULL;
    for (bool readable = true; readable && body.left;) {
        failure why = {0};
        recorded_entry entry;
        readable = settled(recording_take_entry(&body, "input", &entry, &why), &why);
        if (readable && entry.is_command) {
            target = target ? target : fresh_world();
            settled(world_command(target, &entry.given, &why), &why);
        }
        recording_release_entry(&entry);
    }
    world_destroy(target);
    free(file);
    return 0;
}
