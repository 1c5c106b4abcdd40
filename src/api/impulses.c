/* The radial impulse with no world, by the very code of the bodies' stage. */
#include "api/call.h"
#include "ref/bodies/blast.h"
#include "systems/bodies/bodies.h"

#include <stdlib.h>

_Static_assert(BRS_SHAPE_SPHERE == BODIES_SPHERE && BRS_SHAPE_CAPSULE == BODIES_CAPSULE &&
                   BRS_SHAPE_BOX == BODIES_BOX && BRS_SHAPE_HULL == BODIES_HULL,
               "the kinds must agree");

typedef struct {
    bodies_blast blast;
    bodies_hull hulls[BODIES_HULL + BODIES_HULL_PAGES]; /* the stock ones are not used */
    const brs_shape *wrapped;                           /* whose hull that is */
    bodies_shape hull_shape;
} workspace;

static vec3 vec3_at(const float *values) {
    return (vec3){values[0], values[1], values[2]};
}

/* These two return what is wrong, or NULL. */
static const char *read_shape(workspace *work, const brs_shape *given, bodies_shape *solid) {
    if (given->kind > BRS_SHAPE_HULL)
        return "its kind is unknown";
    const bool is_hull = given->kind == BRS_SHAPE_HULL;
    if (is_hull && work->wrapped && work->wrapped->points == given->points &&
        work->wrapped->point_count == given->point_count) {
        *solid = work->hull_shape;
        return NULL;
    }
    const bodies_outline outline = {(int)given->kind,       vec3_at(given->center),
                                    vec3_at(given->extent), given->radius,
                                    given->points,          given->point_count};
    const char *cause = bodies_shape_of(&outline, solid, &work->hulls[BODIES_HULL]);
    if (is_hull) {
        work->wrapped = given;
        work->hull_shape = *solid;
    }
    return cause;
}

static const char *strike(workspace *work, const brs_shape *given, brs_impulse *result) {
    float position[3], rotation[4];
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabsf(given->position[axis]) <= BODIES_EDGE))
            return "its position must be within 1e6 m on each axis";
        position[axis] = canonical(given->position[axis]);
    }
    if (!bodies_unit_rotation(given->rotation, rotation))
        return "its rotation must be a quaternion of length 1";
    bodies_shape solid;
    const char *cause = read_shape(work, given, &solid);
    if (cause || !(given->category & work->blast.mask))
        return cause;
    const frame pose = {vec3_at(position), {vec3_at(rotation), rotation[3]}};
    const blow dealt = blow_on(work->hulls, &solid, &work->blast,
                               into(pose, (vec3){work->blast.x, work->blast.y, work->blast.z}));
    if (dealt.reached) {
        store_vector(result->impulse, 1, 0, rotated(pose.rotation, dealt.impulse));
        store_vector(result->point, 1, 0, out_of(pose, dealt.point));
        result->reached = 1;
    }
    return NULL;
}

static bool strike_all(const brs_impulse_blast *blast, const brs_shape *shapes, size_t count,
                       brs_impulse *results, failure *why) {
    const triple at = triple_of(vec3_at(blast->position));
    const bodies_blast_def charge = {
        {0, {at.x, at.y, at.z}, (double)blast->radius, (double)blast->impulse_per_area},
        .falloff = (double)blast->falloff,
        .mask = blast->mask};
    if (!bodies_check_blast(&charge, why))
        return false;
    workspace work = {.blast = bodies_blast_of(&charge)};
    for (size_t i = 0; i < count; i++) {
        const char *cause = strike(&work, &shapes[i], &results[i]);
        if (cause)
            return FAIL(why, FAILURE_INPUT, "shape %zu: %s", i, cause);
    }
    return true;
}

bool brs_radial_impulses(const brs_impulse_blast *blast, const brs_shape *shapes, size_t count,
                         brs_impulse *results, brs_error *error) {
    api_call call = call_begin();
    const bool given =
        GIVEN(call, blast) && (!count || (GIVEN(call, shapes) && GIVEN(call, results)));
    brs_impulse *draft = given ? allocate(count, sizeof *draft, &call.why) : NULL;
    const bool good = draft && strike_all(blast, shapes, count, draft, &call.why);
    if (good && count)
        memcpy(results, draft, count * sizeof *draft);
    free(draft);
    return call_end(&call, good, error);
}
