/* Every bound that the bodies set on a device whose bits differ, with its reason. */
#include "systems/bodies/bodies.h"
#include "systems/common/reading.h"

#include <stdlib.h>
#include <string.h>

/* One step. A gap's rounding, a few ULP of the largest shape, counts as a speed once it is divided
 * by a slice, and as a spin once that is divided by a small body's size. */
const lane_tolerance bodies_tolerances[] = {
    {"bodies.pose", 2e-4, 1e-6},
    {"bodies.motion", 1e-2, 1e-4},
    {"bodies.memory", 5e-3, 1e-3},
    {0},
};

#define TOUCH_MARGIN 2e-3f  /* m: a touch that has moved further is another one */
#define SURFACE_MARGIN 4e-4 /* m, about the pose's tolerance */
enum { FEW_CONTACTS = 3, FEW_CONTACTS_IN = 20 }; /* so many, and one more for each so many shapes */

/* Free runs. Piles are chaotic, so only these figures are held. */
#define HEIGHT_BOUND 0.5 /* of a body's mean reach */
#define SPREAD_BOUND 0.3 /* of the spread */

typedef struct {
    const int *count, *partners;
    const float *words;
} memory;

static memory memory_of(const plan *state) {
    return (memory){plan_values(state, "bodies.memory_count", 0),
                    plan_values(state, "bodies.partners", 0),
                    plan_values(state, "bodies.memory", 0)};
}

static bool touches_differ(const bodies_scene *setup, memory one, memory other, int shape) {
    bool differ = one.count[shape] != other.count[shape];
    for (int slot = 0; !differ && slot < one.count[shape]; slot++) {
        const int at = slot * setup->room.shapes + shape, first = at * BODIES_MEMORY_WORDS;
        differ = one.partners[at] != other.partners[at];
        for (int word = first; word < first + BODIES_FRICTION_WORD; word++)
            differ |= word % BODIES_TOUCH_WORDS < 3 &&
                      fabsf(one.words[word] - other.words[word]) > TOUCH_MARGIN;
    }
    return differ;
}

/* Marks what touches a marked body that has mass. True if that was news. */
static bool spread(const bodies_view *view, memory contacts, bool *marked) {
    bool grew = false;
    for (int shape = 0; shape < view->shape_count; shape++)
        for (int slot = 0; slot < contacts.count[shape]; slot++) {
            const int a = view->shapes[shape].body,
                      b = view->shapes[contacts.partners[slot * view->shape_count + shape]].body;
            if (a == BODIES_NONE || b == BODIES_NONE || marked[a] == marked[b] ||
                view->traits[marked[a] ? a : b].inverse_mass <= 0)
                continue;
            marked[a] = marked[b] = grew = true;
        }
    return grew;
}

/* Whether the sides chose other touches for a few contacts, as a tie between two corners or two
 * axes lets them, and one of those is in the body's island. Any body will do for BODIES_NONE. */
static bool touch_fell_either_way(const bodies_scene *setup, const step_outcome *step, int body) {
    const bodies_view view = bodies_view_of(setup, step->expected);
    const memory sides[] = {memory_of(step->expected), memory_of(step->actual)};
    failure ignored;
    bool *marked = allocate((size_t)view.count, sizeof *marked, &ignored);
    int changed = 0;
    for (int shape = 0; marked && shape < view.shape_count; shape++) {
        if (view.shapes[shape].body == BODIES_NONE ||
            !touches_differ(setup, sides[0], sides[1], shape))
            continue;
        changed++;
        marked[view.shapes[shape].body] = true;
        for (const memory *side = sides; side < sides + 2; side++)
            for (int slot = 0; slot < side->count[shape]; slot++) {
                const int other = view.shapes[side->partners[slot * view.shape_count + shape]].body;
                marked[other == BODIES_NONE ? view.shapes[shape].body : other] = true;
            }
    }
    bool excused = changed > 0 && changed <= FEW_CONTACTS + view.shape_count / FEW_CONTACTS_IN;
    while (excused && body != BODIES_NONE && !marked[body])
        excused = spread(&view, sides[0], marked) || spread(&view, sides[1], marked);
    free(marked);
    return excused;
}

/* A wrong device may hold anything, and these are used as indices. */
static bool is_readable(const bodies_scene *setup, memory contacts) {
    for (int shape = 0; shape < setup->room.shapes; shape++) {
        if (contacts.count[shape] < 0 || contacts.count[shape] > setup->neighbours)
            return false;
        for (int slot = 0; slot < contacts.count[shape]; slot++)
            if ((uint32_t)contacts.partners[slot * setup->room.shapes + shape] >=
                (uint32_t)setup->room.shapes)
                return false;
    }
    return true;
}

static double fastest_point(const bodies_view *view, int body) {
    const bodies_state now = bodies_state_of(view, body);
    return triple_length(now.velocity) + triple_length(now.spin) * (double)view->reach[body];
}

/* Whether a slow body counted as calm on one side only. Its island may then sleep on that side. */
static bool calm_fell_either_way(const bodies_scene *setup, const step_outcome *step) {
    const bodies_view one = bodies_view_of(setup, step->expected),
                      other = bodies_view_of(setup, step->actual);
    const int *calm = plan_values(step->expected, "bodies.calm", 0),
              *theirs = plan_values(step->actual, "bodies.calm", 0);
    int count = 0;
    for (int body = 0; body < one.count; body++) {
        if (calm[body] == theirs[body])
            continue;
        if ((calm[body] && theirs[body]) ||
            fmax(fastest_point(&one, body), fastest_point(&other, body)) > 2 * (double)BODIES_CALM)
            return false;
        count++;
    }
    return count > 0 && count <= FEW_CONTACTS + one.count / FEW_CONTACTS_IN;
}

static double distance_to_segment(triple point, triple from, triple to) {
    const triple way = triple_plus(to, from, -1), offset = triple_plus(point, from, -1);
    const double share = triple_dot(offset, way) / fmax(triple_dot(way, way), 1e-20);
    return triple_length(triple_plus(offset, way, -fmin(fmax(share, 0), 1)));
}

static triple point_of(const bodies_hull *hull, const bodies_shape *shape, int index) {
    return triple_product(triple_of(hull->points[index].at), triple_of(shape->stretch));
}

/* Whether a point, from the shape's centroid, may be that far from it. The nearest point is on the
 * highest face or on the nearest edge, so either will do. */
static bool is_about(const bodies_hull *hull, const bodies_shape *shape, triple point,
                     double distance) {
    double height = -HUGE_VAL, to_edge = HUGE_VAL;
    for (const bodies_face *face = hull->faces; face < hull->faces + hull->face_count; face++)
        height = fmax(
            height,
            triple_dot(triple_of(face->normal),
                       triple_plus(point, point_of(hull, shape, hull->corners[face->first]), -1)));
    for (const bodies_edge *edge = hull->edges; edge < hull->edges + hull->edge_count; edge++)
        to_edge = fmin(to_edge, distance_to_segment(point, point_of(hull, shape, edge->from),
                                                    point_of(hull, shape, edge->to)));
    return fmin(fabs(height - distance), fabs(to_edge - (double)shape->radius - distance)) <=
           SURFACE_MARGIN;
}

/* The rule jumps where a blast is on a surface, and at the end of its range. */
static bool blast_fell_either_way(const bodies_scene *setup, const step_outcome *step, int body) {
    const bodies_view view = bodies_view_of(setup, step->expected);
    for (const bodies_charge *charge = setup->charges;
         charge < setup->charges + setup->charge_count; charge++) {
        for (int i = 0;
             substeps_in(charge->time, setup->substep) == step->substep + 1 && i < view.shape_count;
             i++) {
            const bodies_shape *shape = &view.shapes[i];
            if (shape->body == BODIES_NONE || view.traits[shape->body].role != BODIES_DYNAMIC ||
                (body != BODIES_NONE && shape->body != body))
                continue;
            const bodies_state pose = bodies_state_of(&view, shape->body);
            const triple offset = triple_plus(triple_at(charge->position), pose.position, -1);
            const triple point = triple_plus(triple_rotated(pose.axis, -pose.w, offset),
                                             triple_of(shape->middle), -1);
            if (is_about(&view.hulls[shape->hull], shape, point, 0) ||
                is_about(&view.hulls[shape->hull], shape, point, charge->radius + charge->falloff))
                return true;
        }
    }
    return false;
}

bool bodies_near_threshold(const void *setup, const step_outcome *step, const char *lane_name,
                           uint32_t element) {
    const bodies_scene *own = setup;
    const bool motion = !strcmp(lane_name, "bodies.motion"),
               pose = !strcmp(lane_name, "bodies.pose");
    const bool sleep = !strcmp(lane_name, "bodies.calm") || !strcmp(lane_name, "bodies.island");
    const bool remembered = strstr(lane_name, "memory") || !strcmp(lane_name, "bodies.partners");
    if ((motion || sleep) && blast_fell_either_way(own, step, motion ? (int)element : BODIES_NONE))
        return true;
    if (own->frozen || !(motion || pose || sleep || remembered))
        return false;
    const int *one = plan_values(step->expected, "bodies.island", 0),
              *other = plan_values(step->actual, "bodies.island", 0);
    if ((sleep || (motion && one[element] != other[element])) && calm_fell_either_way(own, step))
        return true;
    return is_readable(own, memory_of(step->actual)) &&
           touch_fell_either_way(own, step, remembered ? BODIES_NONE : (int)element);
}

void bodies_measure(const void *setup, const plan *state, measurement_sink *sink, void *context) {
    const bodies_view view = bodies_view_of(setup, state);
    triple sum = {0};
    double count = 0, squares = 0, reach = 0;
    for (int body = 0; body < view.count; body++) {
        if (view.traits[body].role != BODIES_DYNAMIC)
            continue;
        const triple position = bodies_state_of(&view, body).position;
        sum = triple_plus(sum, position, 1);
        squares += triple_dot(position, position);
        reach += (double)view.reach[body];
        count++;
    }
    if (count == 0)
        return;
    const double spread_now = sqrt(fmax(squares - triple_dot(sum, sum) / count, 0) / count);
    const double slack = HEIGHT_BOUND * reach / count;
    sink(context, &(measurement){"summary", "bodies", "mean height", "m", sum.y / count, slack});
    sink(context, &(measurement){"summary", "bodies", "spread", "m", spread_now,
                                 slack + SPREAD_BOUND * spread_now});
}
