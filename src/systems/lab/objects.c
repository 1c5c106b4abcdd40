/* Reads the lab's list of objects. */
#include "systems/common/reading.h"
#include "systems/lab/lab.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OVERHANG 0.25 /* cells; forgives a world's size written to a few decimals */
#define UNSET ((double)NAN)
enum { MOST_MAP_PIXELS = 4 * IMAGE_MAX_SIDE * IMAGE_MAX_SIDE };

typedef struct {
    double outgas, heat, cooling, loft;
} channel_keys;

typedef struct {
    const char *name, *channel_map;
    const node *material;
    shape_nodes given;
    double temperature, temperature_step, velocity[2], spin, start, stop;
    channel_keys channels;
} object_keys;

static const key channel_table[] = {
    {KEY(channel_keys, outgas, KEY_NUMBER), 0, 2, .fallback = {UNSET}},
    {KEY(channel_keys, heat, KEY_NUMBER), 0, 2, .fallback = {UNSET}},
    {KEY(channel_keys, cooling, KEY_NUMBER), 0, 1, .fallback = {UNSET}},
    {KEY(channel_keys, loft, KEY_NUMBER), 0, 1, .fallback = {UNSET}},
    {0},
};

const key lab_object_table[] = {
    {KEY(object_keys, name, KEY_TEXT)},
    {KEY(object_keys, material, KEY_NODE), .required = true,
     .accepts = "a material's name or number"},
    SHAPE_KEYS(object_keys, given),
    {KEY(object_keys, temperature, KEY_NUMBER), 1, (double)LAB_HOTTEST, {UNSET}, .unit = "K"},
    {KEY(object_keys, temperature_step, KEY_NUMBER), 0, 100, .unit = "K"},
    {KEY(object_keys, velocity, KEY_NUMBER), -100, 100, .length = 2, .unit = "m/s"},
    {KEY(object_keys, spin, KEY_NUMBER), -1000, 1000, .unit = "rad/s"},
    {KEY(object_keys, start, KEY_NUMBER), 0, LAB_NEVER, .unit = "s"},
    {KEY(object_keys, stop, KEY_NUMBER), 0, LAB_NEVER, {LAB_NEVER}, .unit = "s"},
    {KEY(object_keys, channels, KEY_MAP), .keys = channel_table},
    {KEY(object_keys, channel_map, KEY_TEXT)},
    {0},
};

static bool name_body(lab_object_def *body, size_t index, const char *name, place at,
                      failure *why) {
    if (name && strlen(name) >= LAB_NAME_SIZE)
        return REFUSE(at, why, "the name is over the limit of %d bytes", LAB_NAME_SIZE - 1);
    for (const char *letter = name; letter && *letter; letter++)
        if ((unsigned char)*letter < ' ')
            return REFUSE(at, why,
                          "the name holds a control character; keep it to one line of text");
    if (name)
        snprintf(body->name, sizeof body->name, "%s", name);
    else
        snprintf(body->name, sizeof body->name, "%s_%zu", body->material->name, index);
    return true;
}

static bool check_unique(const lab_scene *lab, const lab_object_def *body, place at, failure *why) {
    for (const lab_object_def *other = lab->bodies; other < body; other++)
        if (strcmp(other->name, body->name) == 0)
            return REFUSE(at, why,
                          "an earlier object is also called \"%s\"; give each its own name",
                          body->name);
    return true;
}

static bool check_inside(const lab_scene *lab, const lab_object_def *body, failure *why) {
    const bounds box = shape_bounds(&body->outline);
    for (int axis = 0; axis < 2; axis++) {
        const double size = lab->cells[axis] * lab->cell, slack = OVERHANG * lab->cell;
        if (box.min[axis] < -slack || box.max[axis] > size + slack)
            return REFUSE(body->outline.at, why,
                          "\"%s\" is outside the world: it spans %c from %g to %g m, and the world "
                          "from 0 to %g m",
                          body->name, "xy"[axis], box.min[axis], box.max[axis], size);
    }
    return true;
}

static bool read_channel_map(lab_object_def *body, const node *item, attachments *files,
                             size_t *pixels, failure *why) {
    const node *value = node_find(item, "channel_map");
    if (!value)
        return true;
    if (node_find(item, "channels"))
        return REFUSE(value->key_at, why,
                      "channel_map sets all four channels; give it or channels, not both");
    if (!read_named_image(files, value, &body->channel_map, why))
        return false;
    *pixels += (size_t)body->channel_map.width * (size_t)body->channel_map.height;
    return *pixels <= MOST_MAP_PIXELS ||
           REFUSE(value->at, why, "the objects' maps are over the limit of %d pixels in all",
                  MOST_MAP_PIXELS);
}

static double or_else(double value, double fallback) {
    return isnan(value) ? fallback : value;
}

static bool read_body(const lab_scene *lab, const node *item, size_t index, lab_object_def *body,
                      failure *why) {
    object_keys keys;
    if (!keys_read(item, lab_object_table, &keys, why))
        return false;
    const lab_material *material = lab_material_read(keys.material, why);
    if (!material)
        return false;
    const double *usual = material->channels;
    *body = (lab_object_def){
        .material = material,
        .temperature = or_else(keys.temperature, lab->air.temperature),
        .temperature_step = keys.temperature_step,
        .velocity = {keys.velocity[0], keys.velocity[1]},
        .spin = keys.spin,
        .start = keys.start,
        .stop = keys.stop,
        .claim = keys.start == 0 && index < lab->body_count ? (uint16_t)(index + 1) : 0,
        .ignores_terrain = lab->terrain_changes && index >= lab->body_count,
        .channels = {or_else(keys.channels.outgas, usual[0]), or_else(keys.channels.heat, usual[1]),
                     or_else(keys.channels.cooling, usual[2]),
                     or_else(keys.channels.loft, usual[3])},
    };
    if (keys.stop <= keys.start)
        return REFUSE(node_near(item, "stop")->at, why,
                      "the object stops at %g s; that must be after its start, %g s", keys.stop,
                      keys.start);
    if (!name_body(body, index, keys.name, node_near(item, "name")->at, why) ||
        !shape_read(keys.given, item->at, &body->outline, why) || !check_inside(lab, body, why) ||
        (index < lab->body_count && !check_unique(lab, body, node_near(item, "name")->at, why)) ||
        !lab_count_particles(lab, body, why))
        return false;
    const double hottest = lab_first_temperature(body, body->count - 1);
    if (hottest > (double)LAB_HOTTEST)
        return REFUSE(node_near(item, "temperature_step")->at, why,
                      "the last of %d particles would start at %g K; the limit is %g K",
                      body->count, hottest, (double)LAB_HOTTEST);
    return true;
}

bool lab_read_spawned(const lab_scene *lab, const node *item, lab_object_def *body, failure *why) {
    static const char *const scripted[] = {"start", "stop", "channel_map"};
    for (size_t i = 0; i < COUNT_OF(scripted); i++)
        if (node_find(item, scripted[i]))
            return REFUSE(node_find(item, scripted[i])->key_at, why,
                          "only a scene's own objects take %s", scripted[i]);
    return read_body(lab, item, lab->body_count, body, why) &&
           lab_check_stable(lab, body->material, item->at, why);
}

bool lab_read_objects(lab_scene *lab, attachments *files, failure *why) {
    if (lab->objects->count == 0 && lab->spare == 0)
        return REFUSE(lab->objects->at, why,
                      "objects is empty; a lab needs at least one, or some spare");
    lab->bodies = allocate(lab->objects->count, sizeof *lab->bodies, why);
    lab->sites =
        allocate((size_t)LAB_PARTICLES_PER_CELL * (size_t)lab->cells[0] * (size_t)lab->cells[1],
                 sizeof *lab->sites, why);
    if (!lab->bodies || !lab->sites)
        return false;
    lab->body_count = lab->objects->count;
    size_t pixels = 0;
    for (size_t i = 0; i < lab->body_count; i++) {
        const node *item = lab->objects->children[i];
        lab_object_def *body = &lab->bodies[i];
        if (!read_body(lab, item, i, body, why) ||
            !read_channel_map(body, item, files, &pixels, why))
            return false;
        body->first = lab->particles;
        lab->particles += body->count;
    }
    return true;
}
