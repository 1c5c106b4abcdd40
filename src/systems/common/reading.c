#include "systems/common/reading.h"

#include "formats/yaml.h"

#include <math.h>
#include <string.h>

#define ONE_CELL 0.999 /* forgives sizes written to a few decimals */

/* Gives each key that a map leaves out the default that its row notes for version 2. */
static bool take_version_2(const node *map, const key *table, void *target, failure *why) {
    for (const key *row = table; row->name; row++) {
        const node *given = map ? node_find(map, row->name) : NULL;
        void *member = (char *)target + row->offset;
        if (row->type == KEY_MAP && !take_version_2(given, row->keys, member, why))
            return false;
        if (given || !row->in_version_2 || row->type == KEY_LIST)
            continue;
        node *value =
            yaml_parse(row->in_version_2, strlen(row->in_version_2), row->name, false, why);
        const bool good = value && keys_read_value(value, row, member, why);
        node_destroy(value);
        if (!good)
            return false;
    }
    return true;
}

bool read_section(const system_source *source, const key *table, void *target, failure *why) {
    return keys_read(source->section, table, target, why) &&
           (source->version < 2 || take_version_2(source->section, table, target, why));
}

void round_substep(double *seconds, system_facts *facts) {
    facts->substep = (int64_t)floor(*seconds * CLOCK_UNITS_PER_SECOND + 0.5);
    *seconds = (double)facts->substep / CLOCK_UNITS_PER_SECOND;
}

uint32_t substeps_in(double seconds, double substep) {
    return (uint32_t)fmin(floor(seconds / substep + 0.5), INT32_MAX);
}

bool check_thickness(const char *what, double thickness, double cell, place at, failure *why) {
    return thickness >= ONE_CELL * cell ||
           REFUSE(at, why, "the %s is %g m thick; it must be a cell, %g m, or more", what,
                  thickness, cell);
}

bool check_no_keys(const char *system, const command *given, failure *why) {
    return !given->keys || !given->keys->count ||
           REFUSE(given->keys->at, why, "the %s's %s takes no keys", system,
                  command_names[given->kind]);
}

bool read_named_image(attachments *files, const node *name, image *picture, failure *why) {
    const attachment *file = attachments_get(files, name, IMAGE_MAX_FILE_BYTES, why);
    if (!file)
        return false;
    failure cause;
    if (image_parse_png(file->bytes, file->size, file->name, picture, &cause))
        return true;
    refuse_for(name->at, &cause, why);
    return false;
}
