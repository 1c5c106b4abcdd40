/* A scene's `couple` list, and the blast that each entry makes of an event. */
#include "core/keys.h"
#include "engine/world_system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FAR 1e9

typedef struct {
    double min[3], max[3];
} region_keys;

typedef struct {
    const char *from, *to;
    region_keys within;
    double offset[3], scale[3];
    double radius, strength, full_at;
    const node *with;
} coupling_keys;

static const key region_table[] = {
    {KEY(region_keys, min, KEY_NUMBER), -FAR, FAR, {-FAR, -FAR, -FAR}, .length = 3},
    {KEY(region_keys, max, KEY_NUMBER), -FAR, FAR, {FAR, FAR, FAR}, .length = 3},
    {0},
};

const key coupling_table[] = {
    {KEY(coupling_keys, from, KEY_TEXT), .required = true},
    {KEY(coupling_keys, to, KEY_TEXT), .required = true},
    {KEY(coupling_keys, within, KEY_MAP), .keys = region_table},
    {KEY(coupling_keys, offset, KEY_NUMBER), -FAR, FAR, .length = 3},
    {KEY(coupling_keys, scale, KEY_NUMBER), -FAR, FAR, {1, 1, 1}, .length = 3},
    {KEY(coupling_keys, radius, KEY_NUMBER), 0, FAR, .required = true},
    {KEY(coupling_keys, strength, KEY_NUMBER), -(double)UINT32_MAX, UINT32_MAX, {1}},
    {KEY(coupling_keys, full_at, KEY_NUMBER), 0, UINT32_MAX},
    {KEY(coupling_keys, with, KEY_NODE), .accepts = "the keys of a blast command of `to`"},
    {0},
};

static command blast_of(const world_system *coupled, const coupling *link) {
    return (command){COMMAND_BLAST, .radius = (float)link->radius,
                     .strength = (float)link->strength, .keys = link->keys,
                     .system = coupled->whole->parts[link->to]->system->name};
}

bool coupling_blast(const world_system *coupled, const coupling *link, const event *own,
                    command *made) {
    if (own->kind != scene_blast_kind(coupled->whole->parts[link->from]))
        return false;
    const double from[3] = {(double)own->x, (double)own->y, (double)own->z};
    *made = blast_of(coupled, link);
    for (size_t axis = 0; axis < COUNT_OF(from); axis++) {
        if (!(from[axis] >= link->within[0][axis] && from[axis] <= link->within[1][axis]))
            return false;
        made->position[axis] = (float)(link->offset[axis] + link->scale[axis] * from[axis]);
    }
    if ((double)own->value < link->full_at)
        made->strength = (float)(link->strength * fmax((double)own->value, 0) / link->full_at);
    return true;
}

/* Shows the target a blast of the coupling, so that what it would never take is refused now. */
static bool try_out(const world_system *coupled, const coupling *link, failure *why) {
    const scene *target = coupled->whole->parts[link->to];
    command blast = blast_of(coupled, link);
    plan *trial = allocate(1, sizeof *trial, why);
    if (!trial)
        return false;
    queue script = {.plan = trial};
    failure cause;
    const bool good = command_check(&blast, &cause) &&
                      target->system->build(target->setup, trial, &script, &cause) &&
                      scene_apply_command(target, &script, 0, &blast, &cause);
    queue_release(&script);
    plan_release(trial);
    free(trial);
    if (!good)
        refuse_for(link->at, &cause, why);
    return good;
}

static bool read_coupling(const world_system *coupled, const node *item, coupling *link,
                          failure *why) {
    coupling_keys keys;
    if (!keys_read(item, coupling_table, &keys, why))
        return false;
    *link = (coupling){.radius = keys.radius,
                       .strength = keys.strength,
                       .full_at = keys.full_at,
                       .keys = keys.with,
                       .at = item->at};
    memcpy(link->within[0], keys.within.min, sizeof keys.within.min);
    memcpy(link->within[1], keys.within.max, sizeof keys.within.max);
    memcpy(link->offset, keys.offset, sizeof keys.offset);
    memcpy(link->scale, keys.scale, sizeof keys.scale);
    if (!scene_read_part(coupled->whole, node_find(item, "from"), &link->from, why) ||
        !scene_read_part(coupled->whole, node_find(item, "to"), &link->to, why))
        return false;
    if (link->from == link->to)
        return REFUSE(node_find(item, "to")->at, why,
                      "%s would set itself off for ever; expected another system", keys.to);
    for (size_t axis = 0; axis < COUNT_OF(link->offset); axis++)
        if (keys.within.min[axis] > keys.within.max[axis])
            return REFUSE(node_find(item, "within")->at, why,
                          "within holds nothing; expected min to be at most max on each axis");
    return try_out(coupled, link, why);
}

bool couplings_read(world_system *coupled, const node *list, failure *why) {
    for (; coupled->coupling_count < list_length(list); coupled->coupling_count++)
        if (!read_coupling(coupled, list->children[coupled->coupling_count],
                           &coupled->couplings[coupled->coupling_count], why))
            return false;
    return true;
}
