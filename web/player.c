/* What the page needs beyond the public API: the viewer's picture, and its aim for a click. */
#include "api/call.h"
#include "engine/catalog.h"
#include "render/frame.h"
#include "render/lab.h"

/* The stock scenes' names, and then NULL. */
const char *player_scene_name(size_t index) {
    const embedded_file *file = built_in_scenes().embedded;
    for (; file->name && index; index--)
        file++;
    return file->name;
}

/* A lab is drawn `side` pixels long. The caller frees them, which a failure may leave too. */
bool player_draw(brs_world *self, int side, image *picture, brs_error *error) {
    api_call call = call_begin();
    if (self->scene->system == &lab_system)
        ((lab_scene *)self->scene->setup)->picture.pixels = side;
    *picture = (image){0};
    const bool good = (frame_can_draw(self->scene) ||
                       FAIL(&call.why, FAILURE_INPUT, "%s has no picture", self->scene->name)) &&
                      api_fetch_state(self, &call.why) &&
                      frame_draw(self->running, picture, &call.why);
    return call_end(&call, good, error);
}

/* A blast, or heat, at shares of the picture's width and height from its lower left. */
bool player_click(brs_world *self, double x, double y, bool heats, brs_error *error) {
    api_call call = call_begin();
    command aimed = {.kind = heats ? COMMAND_HEAT : COMMAND_BLAST};
    const bool good = api_fetch_state(self, &call.why) &&
                      frame_aim(self->running, (picture_point){x, y}, &aimed, &call.why);
    if (!call_end(&call, good, error))
        return false;
    return heats ? brs_heat(self, aimed.system, aimed.position, aimed.radius, aimed.strength, error)
                 : brs_blast(self, aimed.system, aimed.position, aimed.radius, aimed.strength, NULL,
                             error);
}
