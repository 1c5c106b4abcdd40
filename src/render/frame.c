#include "render/frame.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *system;
    frame_painter *draw;
    frame_aimer *aim;
    frame_exporter *export; /* or NULL */
    frame_locator *locate;  /* or NULL */
    frame_warner *warn;     /* or NULL */
} artist;

static const artist artists[] = {
    {"world", frame_draw_panels, frame_aim_panels, frame_export_panels, frame_locate_panels, NULL},
    {"lab", frame_draw_lab, frame_aim_lab, NULL, frame_locate_lab, NULL},
    {"fireball", frame_draw_fireball, frame_aim_fireball, frame_export_fireball,
     frame_locate_fireball, frame_warn_fireball},
    {"blocks", frame_draw_blocks, frame_aim_blocks, frame_export_blocks, frame_locate_blocks, NULL},
    {"crater", frame_draw_crater, frame_aim_crater, frame_export_crater, NULL, NULL},
    {"bodies", frame_draw_bodies, frame_aim_bodies, NULL, NULL, NULL},
};

static const artist *artist_of(const scene *source) {
    for (const artist *row = artists; row < artists + COUNT_OF(artists); row++)
        if (strcmp(row->system, source->system->name) == 0)
            return row;
    return NULL;
}

bool frame_can_draw(const scene *source) {
    return artist_of(source) != NULL;
}

bool frame_draw(const world *source, image *result, failure *why) {
    const artist *own = artist_of(source->scene);
    return own ? own->draw(source, result, why)
               : FAIL(why, FAILURE_INPUT, "%s has no picture", source->scene->name);
}

bool frame_aim(const world *source, picture_point at, command *click, failure *why) {
    const artist *own = artist_of(source->scene);
    click->system = source->scene->system->name;
    return own ? own->aim(source, at, click, why)
               : FAIL(why, FAILURE_INPUT, "%s takes no clicks", click->system);
}

bool frame_export(const world *source, const char *folder, unsigned frame, bool last,
                  failure *why) {
    const artist *own = artist_of(source->scene);
    return !own || !own->export || own->export(source, folder, frame, last, why);
}

bool frame_warn(const world *source, char words[FRAME_WARNING_SIZE]) {
    for (size_t part = 0; part < source->scene->part_count; part++)
        if (frame_warn(source->parts[part], words))
            return true;
    const artist *own = artist_of(source->scene);
    return own && own->warn && own->warn(source, words);
}

void frame_locate(const world *source, const lane *shown, lane_layout *layout) {
    const artist *own = artist_of(source->scene);
    if (own && own->locate)
        own->locate(source, shown, layout);
}

bool frame_remove_series(const char *format, const char *folder, failure *why) {
    bool good = true, found = true;
    for (unsigned frame = 0; good && found; frame++) {
        char *path = text_format(why, format, folder, frame);
        found = path && os_is_file(path);
        good = path && (!found || os_remove_file(path, why));
        free(path);
    }
    return good;
}
