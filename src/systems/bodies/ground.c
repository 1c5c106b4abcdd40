/* Bodies on a scene's ground: the ground's own body, and the limits that its voxels set. */
#include "systems/common/ground.h"
#include "systems/bodies/bodies.h"
#include "systems/bodies/ground_layout.h"

static bool check_shape(const bodies_scene *setup, const bodies_shape *shape,
                        const bodies_entry *entry, failure *why) {
    const double widest = BODIES_WIDEST_ON_GROUND * setup->ground.voxel;
    return shape->sensor || 2 * (double)shape->reach <= widest ||
           REFUSE(entry->keys ? node_near(entry->keys, "shapes")->at : (place){.origin = "body"},
                  why,
                  "a shape is %g m across, and on this ground may be %g m, or %d voxels; "
                  "build the body of smaller shapes, or raise ground.voxel",
                  2 * (double)shape->reach, widest, BODIES_WIDEST_ON_GROUND);
}

bool bodies_check_width(const bodies_scene *setup, const bodies_view *kept,
                        const bodies_entry *entry, int type, failure *why) {
    bool good = true;
    if (setup->ground.voxel == 0 || type != BODIES_DYNAMIC)
        return true;
    for (int i = 0; good && i < entry->compound.shape_count; i++)
        good = check_shape(setup, &entry->compound.shapes[i], entry, why);
    for (int i = kept ? kept->traits[entry->body].first_shape : BODIES_NONE;
         good && i != BODIES_NONE; i = kept->shapes[i].next)
        good = check_shape(setup, &kept->shapes[i], entry, why);
    return good;
}

bool bodies_take_ground(void *setup, const ground_def *ground, place at, failure *why) {
    (void)at;
    bodies_scene *own = setup;
    own->ground = *ground;
    own->capacity.bodies++;
    own->max_speed = fmin(own->max_speed, BODIES_STRIDE_ON_GROUND * ground->voxel / own->substep);
    for (size_t i = 0; i < own->entry_count; i++)
        if (!bodies_check_width(own, NULL, &own->entries[i], own->entries[i].type, why))
            return false;
    return true;
}

int bodies_ground_slot(const bodies_scene *setup) {
    return setup->ground.voxel > 0 ? setup->capacity.bodies - 1 : BODIES_NONE;
}

/* Its slot is not live, and has run out of numbers: no command finds it or takes it, and its side
 * of a hit has no object. */
void bodies_add_ground(const bodies_scene *setup, plan *target) {
    const int slot = bodies_ground_slot(setup);
    ground_add_lanes(target, &setup->ground);
    if (slot == BODIES_NONE || target->trouble.code)
        return;
    ((bodies_record *)plan_values(target, "bodies.ledger", 0))[slot].number = (uint32_t)NO_OBJECT;
    ((bodies_traits *)plan_values(target, "bodies.traits", 0))[slot].role = BODIES_STATIC;
    ((float *)plan_values(target, "bodies.pose", BODIES_POSE_PLANES - 1))[slot] = 1;
}
