/* Typed commands. */
#include "api/call.h"
#include "api/draft.h"

#include <string.h>

enum { MOST_SHAPES = 16, EVERY_MEMBER = (BRS_EDIT_SHAPES << 1) - 1, EVERY_LOCK = 7 };

brs_blast_def brs_default_blast_def(void) {
    return (brs_blast_def){.speed = BRS_USUAL,
                           .falloff = BRS_USUAL,
                           .mask = UINT32_MAX,
                           .hardness = BRS_USUAL,
                           .rays = BRS_USUAL};
}

brs_object_def brs_default_object_def(void) {
    return (brs_object_def){.outline = BRS_OUTLINE_DISC, .temperature = BRS_USUAL};
}

brs_fuel_def brs_default_fuel_def(void) {
    return (brs_fuel_def){.particles = BRS_USUAL, .ignite_at = BRS_USUAL, .core = BRS_USUAL};
}

brs_shape_def brs_default_shape_def(void) {
    return (brs_shape_def){.kind = BRS_SHAPE_SPHERE,
                           .category = 1,
                           .density = BRS_USUAL,
                           .friction = BRS_USUAL,
                           .restitution = BRS_USUAL};
}

brs_body_def brs_default_body_def(void) {
    return (brs_body_def){
        .type = BRS_BODY_DYNAMIC, .rotation = {0, 0, 0, 1}, .mass = BRS_USUAL, .enabled = true};
}

static void add_option(draft *keys, node *map, const char *name, float number) {
    if (number != BRS_USUAL)
        draft_number(keys, map, name, number);
}

static bool send_blast(brs_world *self, const brs_blast_def *def, failure *why) {
    draft *keys = self->draft;
    node *map = draft_begin(keys, "brs_blast_def");
    add_option(keys, map, "speed", def->speed);
    add_option(keys, map, "falloff", def->falloff);
    add_option(keys, map, "hardness", def->hardness);
    if (def->mask != UINT32_MAX)
        draft_integer(keys, map, "mask", def->mask);
    if (def->shielding)
        draft_flag(keys, map, "shielding", true);
    if (def->algorithm)
        draft_text(keys, map, "algorithm", def->algorithm);
    if (def->model)
        draft_text(keys, map, "model", def->model);
    if (def->rays != BRS_USUAL)
        draft_integer(keys, map, "rays", def->rays);
    command given = {COMMAND_BLAST, .radius = def->radius, .strength = def->strength,
                     .keys = map->count ? map : NULL, .system = def->system};
    memcpy(given.position, def->position, sizeof given.position);
    return api_send(self, &given, why);
}

bool brs_explode(brs_world *self, const brs_blast_def *blast, brs_error *error) {
    api_call call = call_begin();
    return call_end(&call,
                    GIVEN_WORLD(call) && GIVEN(call, blast) && send_blast(self, blast, &call.why),
                    error);
}

static bool spawn(brs_world *self, const char *system, const node *keys, uint32_t *object,
                  failure *why) {
    command given = {COMMAND_SPAWN, .keys = keys, .system = system};
    if (!keys || !api_send(self, &given, why))
        return false;
    if (object)
        *object = given.object;
    return true;
}

/* This and the next ones return NULL if the definition cannot be put as keys. */
static const node *object_keys(draft *keys, const brs_object_def *def, failure *why) {
    static const char *const outlines[][3] = {[BRS_OUTLINE_DISC] = {"disc", "center", NULL},
                                              [BRS_OUTLINE_BOX] = {"box", "min", "max"},
                                              [BRS_OUTLINE_CAPSULE] = {"capsule", "from", "to"}};
    if (def->outline >= COUNT_OF(outlines)) {
        failure_set(why, FAILURE_INPUT, "brs_object_def: outline is %u; expected a BRS_OUTLINE_",
                    def->outline);
        return NULL;
    }
    const char *const *names = outlines[def->outline];
    node *map = draft_begin(keys, "brs_object_def"), *outline = draft_map(keys, map, names[0]);
    draft_numbers(keys, outline, names[1], def->from, COUNT_OF(def->from));
    if (names[2])
        draft_numbers(keys, outline, names[2], def->to, COUNT_OF(def->to));
    if (def->outline != BRS_OUTLINE_BOX)
        draft_number(keys, outline, "radius", def->radius);
    if (def->material)
        draft_text(keys, map, "material", def->material);
    add_option(keys, map, "temperature", def->temperature);
    draft_numbers(keys, map, "velocity", def->velocity, COUNT_OF(def->velocity));
    draft_number(keys, map, "spin", def->spin);
    return map;
}

bool brs_spawn_object(brs_world *self, const brs_object_def *def, uint32_t *object,
                      brs_error *error) {
    api_call call = call_begin();
    return call_end(
        &call,
        GIVEN_WORLD(call) && GIVEN(call, def) &&
            spawn(self, "lab", object_keys(self->draft, def, &call.why), object, &call.why),
        error);
}

bool brs_edit_object(brs_world *self, uint32_t object, const brs_object_edit *edit,
                     brs_error *error) {
    api_call call = call_begin();
    if (!GIVEN_WORLD(call) || !GIVEN(call, edit))
        return call_end(&call, false, error);
    node *map = draft_begin(self->draft, "brs_object_edit");
    if (edit->sets_velocity)
        draft_numbers(self->draft, map, "velocity", edit->velocity, COUNT_OF(edit->velocity));
    draft_numbers(self->draft, map, "push", edit->push, COUNT_OF(edit->push));
    draft_numbers(self->draft, map, "offset", edit->offset, COUNT_OF(edit->offset));
    command given = {COMMAND_EDIT, .keys = map, .object = object, .system = "lab"};
    return call_end(&call, api_send(self, &given, &call.why), error);
}

static const node *fuel_keys(brs_world *self, const brs_fuel_def *def, failure *why) {
    size_t part = 0;
    if (!scene_find_part(self->scene, "fireball", &part, why))
        return NULL;
    draft *keys = self->draft;
    node *map = draft_begin(keys, "brs_fuel_def");
    draft_numbers(keys, map, "center", def->center,
                  (size_t)scene_part(self->scene, part)->facts.dimensions);
    draft_number(keys, map, "radius", def->radius);
    if (def->particles != BRS_USUAL)
        draft_integer(keys, map, "particles", def->particles);
    add_option(keys, map, "ignite_at", def->ignite_at);
    add_option(keys, map, "core", def->core);
    return map;
}

bool brs_spawn_fuel(brs_world *self, const brs_fuel_def *def, uint32_t *object, brs_error *error) {
    api_call call = call_begin();
    return call_end(&call,
                    GIVEN_WORLD(call) && GIVEN(call, def) &&
                        spawn(self, "fireball", fuel_keys(self, def, &call.why), object, &call.why),
                    error);
}

static void add_capsule_ends(draft *keys, node *map, const brs_shape_def *def) {
    float ends[2][3];
    for (int axis = 0; axis < 3; axis++) {
        ends[0][axis] = def->center[axis] - def->extent[axis];
        ends[1][axis] = def->center[axis] + def->extent[axis];
    }
    draft_numbers(keys, map, "center1", ends[0], 3);
    draft_numbers(keys, map, "center2", ends[1], 3);
}

static bool add_shape(draft *keys, node *list, const brs_shape_def *def, failure *why) {
    static const char *const kinds[] = {[BRS_SHAPE_SPHERE] = "sphere",
                                        [BRS_SHAPE_CAPSULE] = "capsule",
                                        [BRS_SHAPE_BOX] = "box",
                                        [BRS_SHAPE_HULL] = "hull"};
    if (def->kind >= COUNT_OF(kinds))
        return FAIL(why, FAILURE_INPUT, "brs_shape_def: kind is %u; expected a BRS_SHAPE_",
                    def->kind);
    if (def->kind == BRS_SHAPE_HULL && (!def->points || def->point_count > BRS_MAX_HULL_POINTS))
        return FAIL(why, FAILURE_INPUT, "brs_shape_def: a hull needs 4 to %d points",
                    BRS_MAX_HULL_POINTS);
    node *map = draft_map(keys, list, NULL);
    draft_text(keys, map, "kind", kinds[def->kind]);
    if (def->kind == BRS_SHAPE_HULL) {
        node *points = draft_list(keys, map, "points", def->point_count);
        for (size_t i = 0; i < def->point_count; i++)
            draft_numbers(keys, points, NULL, def->points + 3 * i, 3);
    } else if (def->kind == BRS_SHAPE_CAPSULE) {
        add_capsule_ends(keys, map, def);
    } else {
        draft_numbers(keys, map, "center", def->center, 3);
    }
    if (def->kind == BRS_SHAPE_BOX)
        draft_numbers(keys, map, "half_extents", def->extent, 3);
    else if (def->kind != BRS_SHAPE_HULL)
        draft_number(keys, map, "radius", def->radius);
    draft_integer(keys, map, "category", def->category);
    add_option(keys, map, "density", def->density);
    add_option(keys, map, "friction", def->friction);
    add_option(keys, map, "restitution", def->restitution);
    draft_flag(keys, map, "sensor", def->sensor);
    return true;
}

static bool check_body(const brs_body_def *def, uint32_t members, failure *why) {
    if (members > EVERY_MEMBER)
        return FAIL(why, FAILURE_INPUT, "members is %#x; expected BRS_EDIT_ bits", members);
    if (members & BRS_EDIT_TYPE && def->type > BRS_BODY_DYNAMIC)
        return FAIL(why, FAILURE_INPUT, "brs_body_def: type is %u; expected a BRS_BODY_",
                    def->type);
    if (members & BRS_EDIT_ROTATION_LOCKS && def->rotation_locks > EVERY_LOCK)
        return FAIL(why, FAILURE_INPUT, "brs_body_def: rotation_locks is %u; expected 0 to %d",
                    def->rotation_locks, EVERY_LOCK);
    return !(members & BRS_EDIT_SHAPES) ||
           (def->shape_count <= MOST_SHAPES && (def->shapes || !def->shape_count)) ||
           FAIL(why, FAILURE_INPUT, "brs_body_def: expected an array of up to %d shapes",
                MOST_SHAPES);
}

static void add_body_numbers(draft *keys, node *map, const brs_body_def *def, uint32_t members) {
    const struct {
        uint32_t member;
        const char *key;
        const float *values;
        size_t count; /* 0 for a single one */
    } rows[] = {
        {BRS_EDIT_POSITION, "position", def->position, 3},
        {BRS_EDIT_ROTATION, "rotation", def->rotation, 4},
        {BRS_EDIT_VELOCITY, "velocity", def->velocity, 3},
        {BRS_EDIT_ANGULAR_VELOCITY, "angular_velocity", def->angular_velocity, 3},
        {BRS_EDIT_FORCE, "force", def->force, 3},
        {BRS_EDIT_TORQUE, "torque", def->torque, 3},
        {BRS_EDIT_MASS, "mass", &def->mass, 0},
        {BRS_EDIT_LINEAR_DAMPING, "linear_damping", &def->linear_damping, 0},
        {BRS_EDIT_ANGULAR_DAMPING, "angular_damping", &def->angular_damping, 0},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (members & rows[i].member && rows[i].count)
            draft_numbers(keys, map, rows[i].key, rows[i].values, rows[i].count);
        else if (members & rows[i].member)
            add_option(keys, map, rows[i].key, *rows[i].values);
    }
}

static const node *body_keys(draft *keys, const brs_body_def *def, uint32_t members, failure *why) {
    static const char *const types[] = {"static", "kinematic", "dynamic"};
    static const char *const axes[] = {"x", "y", "z"};
    if (!check_body(def, members, why))
        return NULL;
    node *map = draft_begin(keys, "brs_body_def");
    add_body_numbers(keys, map, def, members);
    if (members & BRS_EDIT_TYPE)
        draft_text(keys, map, "type", types[def->type]);
    if (members & BRS_EDIT_ENABLED)
        draft_flag(keys, map, "enabled", def->enabled);
    if (members & BRS_EDIT_ASLEEP)
        draft_flag(keys, map, "asleep", def->asleep);
    node *locks = members & BRS_EDIT_ROTATION_LOCKS
                      ? draft_list(keys, map, "rotation_locks", COUNT_OF(axes))
                      : NULL;
    for (size_t axis = 0; locks && axis < COUNT_OF(axes); axis++)
        if (def->rotation_locks >> axis & 1)
            draft_text(keys, locks, NULL, axes[axis]);
    node *shapes =
        members & BRS_EDIT_SHAPES ? draft_list(keys, map, "shapes", def->shape_count) : NULL;
    for (size_t i = 0; shapes && i < def->shape_count; i++)
        if (!add_shape(keys, shapes, &def->shapes[i], why))
            return NULL;
    return map;
}

bool brs_spawn_body(brs_world *self, const brs_body_def *def, uint32_t *object, brs_error *error) {
    api_call call = call_begin();
    return call_end(&call,
                    GIVEN_WORLD(call) && GIVEN(call, def) &&
                        spawn(self, "bodies", body_keys(self->draft, def, EVERY_MEMBER, &call.why),
                              object, &call.why),
                    error);
}

bool brs_edit_body(brs_world *self, uint32_t object, const brs_body_def *def, uint32_t members,
                   brs_error *error) {
    api_call call = call_begin();
    command given = {COMMAND_EDIT, .object = object, .system = "bodies"};
    if (GIVEN_WORLD(call) && GIVEN(call, def))
        given.keys = body_keys(self->draft, def, members, &call.why);
    return call_end(&call, given.keys && api_send(self, &given, &call.why), error);
}
