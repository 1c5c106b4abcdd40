/* The state lanes: their first values, and later changes to those that no stage writes. */
#include "systems/bodies/bodies.h"
#include "systems/bodies/solver_layout.h"
#include "systems/common/lanes.h"

void bodies_drop_compound(queue *target, int body) {
    bodies_traits *traits = QUEUE_EDIT(target, bodies_traits, "bodies.traits", body);
    bodies_vacancy *vacancy = QUEUE_EDIT(target, bodies_vacancy, "bodies.vacancy", 0);
    while (traits->first_shape != BODIES_NONE) {
        if (traits->first_shape < vacancy->shape)
            vacancy->shape = traits->first_shape;
        bodies_shape *shape =
            QUEUE_EDIT(target, bodies_shape, "bodies.shapes", traits->first_shape);
        shape->body = BODIES_NONE;
        traits->first_shape = shape->next;
    }
}

void bodies_store_compound(queue *target, int body, const bodies_compound *compound,
                           const bodies_places *places) {
    bodies_traits *traits = QUEUE_EDIT(target, bodies_traits, "bodies.traits", body);
    for (int i = 0; i < compound->hull_count; i++)
        *QUEUE_EDIT(target, bodies_hull, "bodies.hulls", places->hulls[i]) = compound->hulls[i];
    for (int i = compound->shape_count - 1; i >= 0; i--) {
        bodies_shape *shape = QUEUE_EDIT(target, bodies_shape, "bodies.shapes", places->shapes[i]);
        *shape = compound->shapes[i];
        if (shape->hull >= BODIES_HULL)
            shape->hull = places->hulls[shape->hull - BODIES_HULL];
        shape->body = body;
        shape->next = traits->first_shape;
        traits->first_shape = places->shapes[i];
    }
    traits->centre = compound->traits.centre;
    traits->diagonal = compound->traits.diagonal;
    traits->skew = compound->traits.skew;
    *QUEUE_EDIT(target, float, "bodies.reach", body) = compound->reach;
}

/* Unless it is `whole`, only what the entry names changes. */
void bodies_store_traits(const bodies_scene *setup, queue *target, int body,
                         const bodies_entry *entry, bool whole) {
    bodies_record *record = QUEUE_EDIT(target, bodies_record, "bodies.ledger", body);
    bodies_traits *traits = QUEUE_EDIT(target, bodies_traits, "bodies.traits", body);
    record->live = true;
    if (whole || entry->given & BODIES_GIVEN_TYPE)
        record->type = entry->type;
    if (whole || entry->given & BODIES_GIVEN_ENABLED)
        record->enabled = entry->enabled;
    if (whole || entry->given & BODIES_GIVEN_SHAPES || entry->given & BODIES_GIVEN_MASS)
        record->mass = (float)entry->mass;
    if (whole || entry->given & BODIES_GIVEN_ROTATION_LOCKS)
        traits->locks = entry->locks;
    if (whole || entry->given & BODIES_GIVEN_LINEAR_DAMPING)
        traits->keep = setup_stored(setup_exp(-entry->linear_damping * setup->substep));
    if (whole || entry->given & BODIES_GIVEN_ANGULAR_DAMPING)
        traits->keep_spin = setup_stored(setup_exp(-entry->angular_damping * setup->substep));
    traits->role = record->enabled ? record->type : BODIES_ABSENT;
    traits->inverse_mass =
        traits->role == BODIES_DYNAMIC && record->mass > 0 ? 1 / record->mass : 0;
}

void bodies_list_shields(const bodies_scene *setup, queue *target) {
    const bodies_view view = bodies_view_of(setup, target->plan);
    int *shields = plan_values(target->plan, "bodies.shields", 0), count = 0;
    queue_upload(target, shields, (BODIES_SHIELDS_OVERFLOW + 1) * sizeof *shields);
    for (int i = 0; i <= BODIES_MAX_SHIELDS; i++)
        shields[i] = BODIES_NONE;
    for (int i = 0; i < view.shape_count; i++) {
        const bodies_shape *shape = &view.shapes[i];
        if (shape->body == BODIES_NONE || shape->sensor ||
            view.traits[shape->body].role != BODIES_STATIC)
            continue;
        if (count < BODIES_MAX_SHIELDS)
            shields[count] = i;
        count++;
    }
    shields[BODIES_SHIELDS_OVERFLOW] = count > BODIES_MAX_SHIELDS;
}

void bodies_add_shields(const bodies_scene *setup, queue *target, int body) {
    const bodies_view view = bodies_view_of(setup, target->plan);
    const int *shields = plan_values(target->plan, "bodies.shields", 0);
    if (view.traits[body].role != BODIES_STATIC || shields[BODIES_SHIELDS_OVERFLOW])
        return;
    int count = 0;
    while (shields[count] != BODIES_NONE)
        count++;
    for (int i = view.traits[body].first_shape; i != BODIES_NONE; i = view.shapes[i].next) {
        if (view.shapes[i].sensor)
            continue;
        if (count < BODIES_MAX_SHIELDS)
            *QUEUE_EDIT(target, int, "bodies.shields", count++) = i;
        else
            *QUEUE_EDIT(target, int, "bodies.shields", BODIES_SHIELDS_OVERFLOW) = 1;
    }
}

/* The first substep boxes every shape. So does the first after a snapshot of revision 1, which has
 * neither these lanes nor those of the broad phase. */
static void mark_all_edited(const bodies_scene *setup, plan *target) {
    int *edited = plan_values(target, "bodies.edited", 0),
        *activity = plan_values(target, "bodies.activity", 0);
    for (int body = 0; body < setup->capacity.bodies; body++)
        edited[body] = BODIES_PLACED | BODIES_REMADE;
    activity[BODIES_BUSY] = 1;
}

static void empty_slots(const bodies_scene *setup, plan *target) {
    bodies_record *ledger = plan_values(target, "bodies.ledger", 0);
    bodies_traits *traits = plan_values(target, "bodies.traits", 0);
    bodies_shape *shapes = plan_values(target, "bodies.shapes", 0);
    int *island = plan_values(target, "bodies.island", 0);
    for (int body = 0; body < setup->capacity.bodies; body++) {
        ledger[body].number = (uint32_t)body;
        traits[body] = (bodies_traits){.first_shape = BODIES_NONE, .role = BODIES_ABSENT};
        island[body] = BODIES_AWAKE;
    }
    for (int shape = 0; shape < setup->capacity.shapes; shape++)
        shapes[shape].body = BODIES_NONE;
    bodies_stock_hulls(plan_values(target, "bodies.hulls", 0));
}

static void store_planes(plan *target, const char *name, int body, const float *values) {
    const lane *stored = plan_find_lane(target, name);
    for (uint32_t plane = 0; plane < stored->planes; plane++)
        ((float *)lane_plane(stored, plane))[body] = values[plane];
}

/* An entry's copies share its hulls. */
static void store_list(const bodies_scene *setup, plan *target, queue *script) {
    int *island = plan_values(target, "bodies.island", 0), shape = 0, hull = BODIES_HULL;
    for (const bodies_entry *entry = setup->entries; entry < setup->entries + setup->entry_count;
         entry++) {
        bodies_places places = {0};
        for (int i = 0; i < entry->compound.hull_count; i++)
            places.hulls[i] = hull++;
        for (int copy = 0; copy < bodies_copy_count(entry); copy++) {
            const int body = entry->body + copy;
            const bodies_change first = bodies_copy_of(setup, entry, copy, body);
            for (int i = 0; i < entry->compound.shape_count; i++)
                places.shapes[i] = shape++;
            bodies_store_compound(script, body, &entry->compound, &places);
            bodies_store_traits(setup, script, body, entry, true);
            store_planes(target, "bodies.pose", body, first.pose);
            store_planes(target, "bodies.motion", body, first.motion);
            store_planes(target, "bodies.force", body, first.force);
            island[body] = entry->asleep && entry->type != BODIES_STATIC ? body : BODIES_AWAKE;
        }
    }
}

void bodies_add_lanes(const bodies_scene *setup, plan *target, queue *script) {
    const uint32_t bodies = (uint32_t)setup->capacity.bodies;
    const int hit_slots = setup->hits.most ? BODIES_HIT_SUBSTEPS * (2 * setup->hits.most + 1) : 0;
    const lane_row lanes[] = {
        {"bodies.ledger", LANE_STATE, LANE_STRUCT, bodies * WORDS_OF(bodies_record), 1},
        {"bodies.traits", LANE_STATE, LANE_STRUCT, bodies * WORDS_OF(bodies_traits), 1},
        {"bodies.reach", LANE_STATE, LANE_FLOAT, bodies, 1},
        {"bodies.shapes", LANE_STATE, LANE_STRUCT,
         (uint32_t)setup->capacity.shapes * WORDS_OF(bodies_shape), 1},
        {"bodies.hulls", LANE_STATE, LANE_STRUCT,
         (uint32_t)setup->capacity.hulls * WORDS_OF(bodies_hull), 1},
        {"bodies.shields", LANE_STATE, LANE_INT, BODIES_SHIELDS_OVERFLOW + 1, 1},
        {"bodies.vacancy", LANE_STATE, LANE_STRUCT, WORDS_OF(bodies_vacancy), 1},
        /* Stages write the rest. */
        {"bodies.pose", LANE_STATE, LANE_FLOAT, bodies, BODIES_POSE_PLANES},
        {"bodies.motion", LANE_STATE, LANE_FLOAT, bodies, BODIES_SCREW_PLANES},
        {"bodies.force", LANE_STATE, LANE_FLOAT, bodies, BODIES_SCREW_PLANES},
        {"bodies.island", LANE_STATE, LANE_INT, bodies, 1},
        {"bodies.calm", LANE_STATE, LANE_INT, bodies, 1},
        {"bodies.edited", LANE_STATE, LANE_INT, bodies, 1},
        {"bodies.activity", LANE_STATE, LANE_INT, BODIES_ACTIVITY_WORDS, 1},
        {"events", LANE_STATE, LANE_STRUCT,
         (uint32_t)(setup->capacity.blasts + hit_slots) * WORDS_OF(event_slot), 1},
    };
    add_lane_rows(target, lanes, COUNT_OF(lanes));
    if (target->trouble.code)
        return;
    empty_slots(setup, target);
    mark_all_edited(setup, target);
    store_list(setup, target, script);
    bodies_list_shields(setup, script);
}
