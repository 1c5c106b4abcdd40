#include "engine/ground.h"

#include <string.h>

#define FARTHEST_ORIGIN 1e4 /* m: a float there still tells millimetres apart */

typedef struct {
    const char *from;
    const node *to;
    double voxel, origin[3];
} ground_keys;

static const key system_row = {.name = "to", .type = KEY_TEXT};

const key ground_table[] = {
    {KEY(ground_keys, from, KEY_TEXT), .required = true},
    {KEY(ground_keys, to, KEY_LIST), .max = PLAN_MAX_PARTS, .required = true, .item = &system_row},
    {KEY(ground_keys, voxel, KEY_NUMBER), 0.05, 10, {1}, .unit = "m"},
    {KEY(ground_keys, origin, KEY_NUMBER), -FARTHEST_ORIGIN, FARTHEST_ORIGIN, .length = 3,
     .unit = "m"},
    {0},
};

/* Names the scene's systems that could have taken that role. Always false. */
static bool refuse_role(const scene *whole, const node *name, bool as_owner, failure *why) {
    const char *able[PLAN_MAX_PARTS];
    size_t count = 0;
    for (size_t part = 0; part < whole->part_count; part++) {
        const system_kind *system = whole->parts[part]->system;
        if (as_owner ? system->share_ground != NULL : system->take_ground != NULL)
            able[count++] = system->name;
    }
    return REFUSE(name->at, why, "%s %s; %s", name->text,
                  as_owner ? "has no voxels to share" : "cannot stand on voxels",
                  count ? text_advise("", able, count).words : "no system of the scene fits");
}

static bool add_guest(scene *whole, const node *name, failure *why) {
    const char *checked = NULL;
    size_t part = 0;
    if (!keys_read_value(name, &system_row, (void *)&checked, why) ||
        !scene_read_part(whole, name, &part, why))
        return false;
    scene *guest = whole->parts[part];
    if (!guest->system->take_ground)
        return refuse_role(whole, name, false, why);
    if (guest->ground_role != GROUND_UNRELATED)
        return REFUSE(name->at, why, "%s is listed twice; expected each system once", checked);
    guest->ground_role = GROUND_GUEST;
    return guest->system->take_ground(guest->setup, &whole->ground, name->at, why);
}

bool ground_read(scene *whole, const node *keys, failure *why) {
    ground_keys given;
    size_t part = 0;
    if (!keys_read(keys, ground_table, &given, why))
        return false;
    const node *from = node_find(keys, "from");
    if (!scene_read_part(whole, from, &part, why))
        return false;
    scene *owner = whole->parts[part];
    if (!owner->system->share_ground)
        return refuse_role(whole, from, true, why);
    if (!given.to->count)
        return REFUSE(given.to->at, why, "to is empty; expected the systems that stand on %s",
                      given.from);
    owner->ground_role = GROUND_OWNER;
    whole->ground.voxel = given.voxel;
    memcpy(whole->ground.origin, given.origin, sizeof given.origin);
    bool good = owner->system->share_ground(owner->setup, &whole->ground, from->at, why);
    for (size_t i = 0; good && i < given.to->count; i++)
        good = add_guest(whole, given.to->children[i], why);
    return good;
}

static const lane *lane_in_whole(const plan *whole, size_t part, const char *name) {
    const plan *own = whole->parts[part].own;
    return whole->lanes + whole->parts[part].first_lane + (plan_find_lane(own, name) - own->lanes);
}

void ground_bind(const scene *source, plan *whole) {
    static const char *const shared[] = {GROUND_SOLID_LANE, GROUND_VERSION_LANE};
    size_t owner = 0;
    while (owner < source->part_count && source->parts[owner]->ground_role != GROUND_OWNER)
        owner++;
    for (size_t part = 0; !whole->trouble.code && part < source->part_count; part++)
        for (size_t i = 0; source->parts[part]->ground_role == GROUND_GUEST && i < COUNT_OF(shared);
             i++)
            plan_rebind(whole, 0, lane_in_whole(whole, part, shared[i]),
                        lane_in_whole(whole, owner, shared[i]));
}
