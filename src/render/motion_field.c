#include "render/motion_field.h"

#include "core/os.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>

static size_t bytes_of(const motion_field *field) {
    return sizeof *field + (size_t)field->columns * (size_t)field->rows * sizeof field->speeds[0];
}

motion_field *motion_field_create(int width, int height, failure *why) {
    const motion_field empty = {0, (width + MOTION_SPACING - 1) / MOTION_SPACING,
                                (height + MOTION_SPACING - 1) / MOTION_SPACING};
    motion_field *made = allocate(1, bytes_of(&empty), why);
    if (made)
        *made = empty;
    return made;
}

bool motion_field_keep(const motion_field *field, const char *folder, unsigned frame,
                       failure *why) {
    char *path = text_format(why, MOTION_FIELD_PATH, folder, frame);
    const bool good = path && os_write_file(path, field, bytes_of(field), why);
    free(path);
    return good;
}

motion_field *motion_field_load(const char *folder, unsigned frame, int width, int height,
                                failure *why) {
    motion_field *field = motion_field_create(width, height, why);
    char *path = field ? text_format(why, MOTION_FIELD_PATH, folder, frame) : NULL;
    size_t size = 0;
    char *bytes = path ? os_read_file(path, bytes_of(field), &size, why) : NULL;
    const bool good = bytes && (size == bytes_of(field) ||
                                FAIL(why, FAILURE_FILE, "%s was changed during the run", path));
    if (good) {
        memcpy(&field->seconds, bytes, sizeof field->seconds);
        memcpy(field->speeds, bytes + sizeof *field, size - sizeof *field);
    }
    free(bytes);
    free(path);
    if (good)
        return field;
    free(field);
    return NULL;
}
