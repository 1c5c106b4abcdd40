/* Reads a body, or an edit of one. */
#include "systems/bodies/bodies.h"

#include <string.h>

#define LIGHTEST 1e-6 /* kg */
#define HEAVIEST 1e15
#define BAD_MASS "the body's mass is %g kg; expected 0, or from %g to %g"
#define BAD_MOTION "a body that is %s has no velocity"
#define VECTOR(name, most, units) \
    { KEY(bodies_entry, name, KEY_NUMBER), -(most), most, .length = 3, .unit = (units) }

static const char *const types[] = {"static", "kinematic", "dynamic", NULL};
static const char *const axes[] = {"x", "y", "z", NULL};
static const key rotation_row = {"rotation", KEY_NUMBER, .min = -2, .max = 2};
static const key lock_row = {"a rotation lock", KEY_CHOICE, .choices = axes};

/* Each kind of entry takes one stretch of these. */
enum { FIRST_MOTION_KEY = 2, FIRST_TRAIT_KEY = 9, FIRST_COPY_KEY = 16, KEY_COUNT = 20 };
static const key entry_keys[KEY_COUNT + 1] = {
    {KEY(bodies_entry, time, KEY_NUMBER), 0, BODIES_LATEST, .unit = "s"},
    {KEY(bodies_entry, body, KEY_INTEGER), 0, BODIES_MAX_COUNT - 1, .required = true},

    VECTOR(position, (double)BODIES_EDGE, "m"),
    {KEY(bodies_entry, rotation, KEY_LIST), .max = 4, .item = &rotation_row},
    VECTOR(velocity, (double)BODIES_FASTEST, "m/s"),
    VECTOR(angular_velocity, (double)BODIES_FASTEST, "rad/s"),
    VECTOR(force, 1e15, "N"),
    VECTOR(torque, 1e15, "N m"),
    {KEY(bodies_entry, asleep, KEY_FLAG)},

    {KEY(bodies_entry, type, KEY_CHOICE), .fallback = {BODIES_DYNAMIC}, .choices = types},
    {KEY(bodies_entry, enabled, KEY_FLAG), .fallback = {true}},
    {KEY(bodies_entry, shapes, KEY_LIST), .max = BODIES_MAX_COMPOUND,
     .variants = bodies_shape_variants},
    {KEY(bodies_entry, mass, KEY_NUMBER), 0, HEAVIEST, {(double)NAN}, .unit = "kg"},
    {KEY(bodies_entry, rotation_locks, KEY_LIST), .max = 3, .item = &lock_row},
    {KEY(bodies_entry, linear_damping, KEY_NUMBER), 0, 100, .unit = "1/s"},
    {KEY(bodies_entry, angular_damping, KEY_NUMBER), 0, 100, .unit = "1/s"},

    {KEY(bodies_entry, copies, KEY_INTEGER), 1, BODIES_MAX_COUNT, {1, 1, 1}, .length = 3},
    VECTOR(spacing, BODIES_LARGEST, "m"),
    {KEY(bodies_entry, jitter, KEY_NUMBER), 0, BODIES_LARGEST, .length = 3, .unit = "m"},
    {KEY(bodies_entry, tumble, KEY_NUMBER), 0, 180, .length = 3, .unit = "degrees"},
};

const key_variant bodies_listed_variants[] = {{"[]", .keys = &entry_keys[FIRST_MOTION_KEY]}, {0}};
const key_variant bodies_edit_variants[] = {{"[]", entry_keys, FIRST_TRAIT_KEY}, {0}};

static unsigned given_bits(const node *keys) {
    static const char *const names[] = {
        "position", "rotation", "velocity",       "angular_velocity", "type",           "enabled",
        "shapes",   "mass",     "rotation_locks", "linear_damping",   "angular_damping"};
    unsigned given = 0;
    for (size_t bit = 0; bit < COUNT_OF(names); bit++)
        given |= (unsigned)(node_find(keys, names[bit]) != NULL) << bit;
    return given;
}

static bool read_rotation(bodies_entry *entry, failure *why) {
    float given[4] = {0, 0, 0, !entry->rotation};
    for (size_t i = 0; i < list_length(entry->rotation); i++) {
        double number = 0;
        if (!keys_read_value(entry->rotation->children[i], &rotation_row, &number, why))
            return false;
        given[i] = (float)number;
    }
    if (bodies_unit_rotation(given, entry->unit_rotation) &&
        (!entry->rotation || entry->rotation->count == 4))
        return true;
    return REFUSE(node_near(entry->keys, "rotation")->at, why,
                  "rotation must be a quaternion [x, y, z, w] of length 1, as in [0, 0, 0, 1]");
}

static bool read_locks(bodies_entry *entry, failure *why) {
    for (size_t i = 0; i < list_length(entry->rotation_locks); i++) {
        int axis = 0;
        if (!keys_read_value(entry->rotation_locks->children[i], &lock_row, &axis, why))
            return false;
        entry->locks |= 1 << axis;
    }
    return true;
}

bool bodies_check_mass(bodies_entry *entry, failure *why) {
    if (!(entry->given & BODIES_GIVEN_MASS))
        entry->mass = (double)entry->compound.mass;
    if (entry->mass == 0 || (entry->mass >= LIGHTEST && entry->mass <= HEAVIEST))
        return true;
    return entry->keys ? REFUSE(node_near(entry->keys, "mass")->at, why, BAD_MASS, entry->mass,
                                LIGHTEST, HEAVIEST)
                       : FAIL(why, FAILURE_INPUT, BAD_MASS, entry->mass, LIGHTEST, HEAVIEST);
}

static bool check_copies(const bodies_entry *entry, failure *why) {
    const place at = node_near(entry->keys, "copies")->at;
    if ((double)entry->copies[0] * entry->copies[1] * entry->copies[2] > BODIES_MAX_COUNT)
        return REFUSE(at, why, "these copies are over the limit of %d bodies", BODIES_MAX_COUNT);
    for (int axis = 0; axis < 3; axis++) {
        const double last =
            entry->position[axis] + (entry->copies[axis] - 1) * entry->spacing[axis];
        if (fmax(fabs(last), fabs(entry->position[axis])) + entry->jitter[axis] >
            (double)BODIES_EDGE)
            return REFUSE(at, why, "these copies go beyond %g m", (double)BODIES_EDGE);
    }
    return true;
}

bool bodies_read_entry(const node *keys, bodies_entry_kind kind, bodies_entry *entry,
                       failure *why) {
    const int first = kind == BODIES_SCRIPTED ? 0 : FIRST_MOTION_KEY;
    const int end = kind == BODIES_SCRIPTED ? FIRST_TRAIT_KEY
                    : kind == BODIES_LISTED ? KEY_COUNT
                                            : FIRST_COPY_KEY;
    key table[KEY_COUNT + 1] = {0};
    memcpy(table, entry_keys + first, (size_t)(end - first) * sizeof *table);
    *entry = (bodies_entry){.keys = keys};
    if (!keys_read(keys, table, entry, why))
        return false;
    entry->given = given_bits(keys);
    return read_rotation(entry, why) && read_locks(entry, why) &&
           bodies_read_compound(entry->shapes, &entry->compound, why) &&
           bodies_check_mass(entry, why) && (kind != BODIES_LISTED || check_copies(entry, why));
}

bool bodies_check_motion(const bodies_entry *entry, int type, failure *why) {
    const bool moves = triple_length(triple_at(entry->velocity)) +
                           triple_length(triple_at(entry->angular_velocity)) >
                       0;
    if (!moves || (type != BODIES_STATIC && !entry->asleep))
        return true;
    const char *state = entry->asleep ? "asleep" : "static";
    return entry->keys ? REFUSE(entry->keys->at, why, BAD_MOTION, state)
                       : FAIL(why, FAILURE_INPUT, BAD_MOTION, state);
}

int bodies_copy_count(const bodies_entry *entry) {
    return entry->copies[0] * entry->copies[1] * entry->copies[2];
}

bodies_change bodies_change_of(const bodies_entry *entry) {
    bodies_change change = {
        .body = entry->body, .sets = (int)entry->given & (BODIES_GIVEN_TYPE - 1), .reach = -1};
    if (entry->asleep)
        change.sets |= BODIES_SET_ASLEEP | BODIES_SET_VELOCITY | BODIES_SET_SPIN;
    memcpy(change.pose + BODIES_ROTATION, entry->unit_rotation, sizeof entry->unit_rotation);
    for (int axis = 0; axis < 3; axis++) {
        change.pose[axis] = setup_stored(entry->position[axis]);
        change.motion[axis] = setup_stored(entry->velocity[axis]);
        change.motion[BODIES_ANGULAR + axis] = setup_stored(entry->angular_velocity[axis]);
        change.force[axis] = setup_stored(entry->force[axis]);
        change.force[BODIES_ANGULAR + axis] = setup_stored(entry->torque[axis]);
    }
    return change;
}

/* Turns a quaternion about a world axis. Up to half a turn, these series are good to 1e-4. */
static void turn(float rotation[4], int axis, double degrees) {
    const double half = degrees * (M_PI / 360), square = half * half;
    const double sine = half * (1 - square / 6 * (1 - square / 20 * (1 - square / 42)));
    const double cosine =
        1 - square / 2 * (1 - square / 12 * (1 - square / 30 * (1 - square / 56)));
    const int planes[2][2] = {{3, axis}, {(axis + 1) % 3, (axis + 2) % 3}};
    float turned[4];
    for (int i = 0; i < 2; i++) {
        const double from = (double)rotation[planes[i][0]], to = (double)rotation[planes[i][1]];
        turned[planes[i][0]] = (float)(cosine * from - sine * to);
        turned[planes[i][1]] = (float)(cosine * to + sine * from);
    }
    bodies_unit_rotation(turned, rotation);
}

bodies_change bodies_copy_of(const bodies_scene *setup, const bodies_entry *entry, int copy,
                             int body) {
    bodies_change change = bodies_change_of(entry);
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double nudge = 2 * setup_random(setup->seed, (uint32_t)body, axis) - 1;
        const double twist = 2 * setup_random(setup->seed, (uint32_t)body, 3 + axis) - 1;
        change.pose[axis] =
            setup_stored(entry->position[axis] + copy % entry->copies[axis] * entry->spacing[axis] +
                         nudge * entry->jitter[axis]);
        copy /= entry->copies[axis];
        if (entry->tumble[axis] > 0)
            turn(change.pose + BODIES_ROTATION, (int)axis, twist * entry->tumble[axis]);
    }
    return change;
}
