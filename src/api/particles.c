/* The particles that exist, in SI units, and the lab's objects. */
#include "api/listing.h"
#include "systems/common/reading.h"
#include "systems/crater/mask.h"
#include "systems/fireball/fireball.h"
#include "systems/lab/lab.h"
#include "systems/lab/terrain_layout.h"

_Static_assert(BRS_LAB_GONE == LAB_GONE, "the lane is handed out as it is");

const char *brs_material_name(uint32_t material) {
    return material < LAB_MATERIALS ? lab_material_at((int)material)->name : NULL;
}

static uint32_t state_of(float burnt) {
    if (burnt >= 1)
        return BRS_PARTICLE_SPENT;
    return burnt > 0 ? BRS_PARTICLE_BURNING : BRS_PARTICLE_UNLIT;
}

static const char *const lab_lanes[] = {
    "lab.objects", "lab.position", "lab.velocity",    "lab.damage",
    "lab.status",  "lab.dirt",     "lab.temperature", NULL};

static void list_dirt(const lab_scene *lab, const lane *dirt, listing list) {
    const float *x = lane_plane(dirt, LAB_DIRT_POSITION),
                *y = lane_plane(dirt, LAB_DIRT_POSITION + 1),
                *velocity_x = lane_plane(dirt, LAB_DIRT_VELOCITY),
                *velocity_y = lane_plane(dirt, LAB_DIRT_VELOCITY + 1),
                *flying = lane_plane(dirt, LAB_DIRT_FLYING), cell = (float)lab->cell;
    for (uint32_t i = 0; i < dirt->count; i++) {
        const brs_particle found = {.position = {x[i] * cell, y[i] * cell},
                                    .velocity = {velocity_x[i], velocity_y[i]},
                                    .temperature = (float)lab->air.temperature,
                                    .object = BRS_NONE,
                                    .material = BRS_NONE,
                                    .state = BRS_PARTICLE_DIRT,
                                    .id = (uint32_t)lab->capacity + i};
        if (flying[i] > 0)
            listing_add(list, &found, sizeof found);
    }
}

static void list_lab(const void *setup, const plan *state, listing list) {
    const lab_scene *lab = setup;
    const lab_object *objects = plan_values(state, "lab.objects", 0);
    const float *x = plan_values(state, "lab.position", 0),
                *y = plan_values(state, "lab.position", 1),
                *velocity_x = plan_values(state, "lab.velocity", 0),
                *velocity_y = plan_values(state, "lab.velocity", 1),
                *temperature = plan_values(state, "lab.temperature", 0),
                *burnt = plan_values(state, "lab.damage", 0), cell = (float)lab->cell;
    const uint32_t *status = plan_values(state, "lab.status", 0);
    for (const lab_object *own = objects; own < objects + lab_slot_count(lab); own++)
        for (int i = own->first; i < own->first + own->count; i++) {
            if (status[i] & LAB_GONE)
                continue;
            const brs_particle found = {.position = {x[i] * cell, y[i] * cell},
                                        .velocity = {velocity_x[i], velocity_y[i]},
                                        .temperature = temperature[i],
                                        .burnt = burnt[i],
                                        .object = (uint32_t)own->number,
                                        .material = (uint32_t)own->material,
                                        .state = status[i] & LAB_VENTED ? BRS_PARTICLE_VENTED
                                                                        : state_of(burnt[i]),
                                        .id = (uint32_t)i};
            listing_add(list, &found, sizeof found);
        }
    const lane *dirt = plan_find_lane(state, "lab.dirt");
    if (dirt)
        list_dirt(lab, dirt, list);
}

static const char *const fireball_lanes[] = {"fireball.position",    "fireball.velocity",
                                             "fireball.temperature", "fireball.fuel",
                                             "fireball.traits",      NULL};

static void list_fireball(const void *setup, const plan *state, listing list) {
    const fireball_scene *fire = setup;
    const fireball_cloud cloud = fireball_cloud_of(fire, state);
    const fireball_slot *berths = plan_values(state, "fireball.berths", 0);
    const int *berth = plan_values(state, "fireball.berth", 0);
    for (int i = 0; i < fire->particles; i++) {
        const fireball_particle own = fireball_particle_of(&cloud, i);
        if (own.unused || own.escaped)
            continue;
        brs_particle found = {.temperature = (float)own.temperature,
                              .burnt = (float)(1 - own.fuel),
                              .object = (uint32_t)berths[berth[i]].number,
                              .material = BRS_NONE,
                              .state = state_of((float)(1 - own.fuel)),
                              .id = (uint32_t)i};
        for (int axis = 0; axis < 3; axis++) {
            found.position[axis] = (float)own.position[axis];
            found.velocity[axis] = (float)own.velocity[axis];
        }
        listing_add(list, &found, sizeof found);
    }
}

static const char *const crater_lanes[] = {"crater.debris", NULL};

static void list_debris(const void *setup, const plan *state, listing list) {
    const crater_scene *crater = setup;
    if (!crater->debris.count)
        return;
    const crater_fragment *debris = plan_values(state, "crater.debris", 0);
    const double unit = 1.0 / (1 << CRATER_DEBRIS_BITS);
    for (int slot = 0; slot < crater->debris.count; slot++) {
        const crater_fragment *own = &debris[slot];
        brs_particle found = {.burnt = (float)own->age / CRATER_DEBRIS_LIFE,
                              .object = BRS_NONE,
                              .material = own->block,
                              .state = BRS_PARTICLE_DEBRIS,
                              .id = (uint32_t)slot};
        for (int axis = 0; axis < 3; axis++) {
            found.position[axis] = (float)(own->position[axis] * unit);
            found.velocity[axis] =
                (float)(own->velocity[axis] * unit * CRATER_DEBRIS_STEPS / CRATER_SECONDS);
        }
        if (own->block)
            listing_add(list, &found, sizeof found);
    }
}

static bool list_particles(brs_world *self, const char *system, listing list, failure *why) {
    static const struct {
        const system_kind *kind;
        const char *const *lanes;
        void (*list)(const void *setup, const plan *state, listing list);
    } sources[] = {{&lab_system, lab_lanes, list_lab},
                   {&fireball_system, fireball_lanes, list_fireball},
                   {&crater_system, crater_lanes, list_debris}};
    api_system found;
    if (!api_find_system(self, system, &found, why))
        return false;
    size_t i = 0;
    while (i < COUNT_OF(sources) && sources[i].kind != found.kind)
        i++;
    if (i == COUNT_OF(sources))
        return FAIL(why, FAILURE_INPUT, "%s has no particles; lab, fireball and crater have",
                    found.kind->name);
    if (!api_fetch_named(self, &found, sources[i].lanes, why))
        return false;
    sources[i].list(found.setup, found.state, list);
    return true;
}

bool brs_get_particles(brs_world *self, const char *system, brs_particle *particles,
                       size_t capacity, size_t *count, brs_error *error) {
    api_call call = call_begin();
    return call_end(
        &call,
        GIVEN_WORLD(call) && GIVEN_LISTING(call, particles) &&
            list_particles(self, system, (listing){particles, capacity, count}, &call.why),
        error);
}

/* A scene's own objects come and go at their times; only commands change the blueprints. */
static bool list_objects(const brs_world *self, listing list, failure *why) {
    api_system found;
    if (!api_find_system(self, lab_system.name, &found, why))
        return false;
    const lab_scene *lab = found.setup;
    const lab_object *blueprints = plan_values(found.state, "lab.blueprints", 0);
    const uint32_t now = world_part(self->running, found.part)->substep;
    for (uint32_t slot = 0; slot < lab_slot_count(lab); slot++) {
        const lab_object *own = &blueprints[slot];
        const brs_object listed = {(uint32_t)own->number, (uint32_t)own->material,
                                   (uint32_t)own->first, (uint32_t)own->count};
        const bool is_due =
            slot >= lab->body_count || (substeps_in(lab->bodies[slot].start, lab->substep) <= now &&
                                        now < substeps_in(lab->bodies[slot].stop, lab->substep));
        if (own->count && is_due)
            listing_add(list, &listed, sizeof listed);
    }
    return true;
}

bool brs_get_objects(const brs_world *self, brs_object *objects, size_t capacity, size_t *count,
                     brs_error *error) {
    api_call call = call_begin();
    return call_end(&call,
                    ENTER_WORLD(call) && GIVEN_LISTING(call, objects) &&
                        list_objects(self, (listing){objects, capacity, count}, &call.why),
                    error);
}
