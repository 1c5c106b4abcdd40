#include "render/frame.h"

#include <stdlib.h>
#include <string.h>

typedef bool painter(const world *source, image *result, failure *why);

static const struct {
    const char *system;
    painter *draw;
} painters[] = {{"world", frame_draw_panels},      {"lab", frame_draw_lab},
                {"fireball", frame_draw_fireball}, {"crater", frame_draw_crater},
                {"bodies", frame_draw_bodies},     {"blocks", frame_draw_blocks}};

typedef bool exporter(const world *source, const char *folder, unsigned frame, bool last,
                      failure *why);

static const struct {
    const char *system;
    exporter *write;
} exporters[] = {{"world", frame_export_panels},
                 {"fireball", frame_export_fireball},
                 {"crater", frame_export_crater},
                 {"blocks", frame_export_blocks}};

static const struct {
    const char *system;
    frame_aimer *aim;
} aimers[] = {{"world", frame_aim_panels},      {"lab", frame_aim_lab},
              {"fireball", frame_aim_fireball}, {"crater", frame_aim_crater},
              {"blocks", frame_aim_blocks},     {"bodies", frame_aim_bodies}};

static painter *painter_of(const scene *source) {
    for (size_t i = 0; i < COUNT_OF(painters); i++)
        if (strcmp(painters[i].system, source->system->name) == 0)
            return painters[i].draw;
    return NULL;
}

bool frame_can_draw(const scene *source) {
    return painter_of(source) != NULL;
}

bool frame_draw(const world *source, image *result, failure *why) {
    painter *draw = painter_of(source->scene);
    return draw ? draw(source, result, why)
                : FAIL(why, FAILURE_INPUT, "%s has no picture", source->scene->name);
}

bool frame_aim(const world *source, picture_point at, command *click, failure *why) {
    click->system = source->scene->system->name;
    for (size_t i = 0; i < COUNT_OF(aimers); i++)
        if (strcmp(aimers[i].system, click->system) == 0)
            return aimers[i].aim(source, at, click, why);
    return FAIL(why, FAILURE_INPUT, "%s takes no clicks", click->system);
}

bool frame_export(const world *source, const char *folder, unsigned frame, bool last,
                  failure *why) {
    for (size_t i = 0; i < COUNT_OF(exporters); i++)
        if (strcmp(exporters[i].system, source->scene->system->name) == 0)
            return exporters[i].write(source, folder, frame, last, why);
    return true;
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
