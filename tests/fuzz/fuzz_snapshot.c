/* Takes the input as a file, and then what follows its header as the body of a sound one. */
#include "harness.h"

#include <stdlib.h>

enum { HEADER_BYTES = sizeof "brisance snapshot 1" + sizeof(uint64_t) + sizeof(uint32_t) };

/* The scene's identity is a second checksum, so it is mended too. */
static void restore(cursor *body, const scene *source) {
    failure why = {0};
    if (body->left >= sizeof source->identity)
        memcpy((void *)body->at, &source->identity, sizeof source->identity);
    world *restored = snapshot_take_world(body, "input", source, (world_options){0}, &why);
    settled(restored, &why);
    world_destroy(restored);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    failure why = {0};
    cursor body;
    settled(archive_open(SNAPSHOT_FORMAT, bytes, size, "input", &body, &why), &why);
    if (size < HEADER_BYTES)
        return 0;
    const text given = {(char *)bytes + HEADER_BYTES, .length = size - HEADER_BYTES};
    char *file = seal_and_open(SNAPSHOT_FORMAT, &given, &body);
    why = (failure){0};
    scene *source = snapshot_take_scene(&body, "input", &why);
    if (settled(source, &why) && !source->facts.large)
        restore(&body, source);
    scene_destroy(source);
    free(file);
    return 0;
}
