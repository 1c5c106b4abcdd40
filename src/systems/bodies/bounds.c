/* Every bound that the bodies set on a device whose bits differ, with its reason. */
#include "systems/bodies/bodies.h"

/* One step. A gap's rounding, a few ULP of the largest shape, counts as a speed once it is divided
 * by a slice, and as a spin once that is divided by a small body's size. */
const lane_tolerance bodies_tolerances[] = {
    {"bodies.pose", 2e-4, 1e-6},      {"bodies.motion", 1e-2, 1e-4},
    {"bodies.memory", 5e-3, 1e-3},    {"bodies.boxes", 5e-4, 1e-6},
    {"bodies.solids", 5e-4, 1e-6},    {"bodies.tree", 5e-4, 1e-6},
    {"bodies.manifolds", 5e-4, 1e-5}, {0},
};

/* A hit may fall in the next substep, and so be faster by what a substep's gravity adds. */
#define HIT_SUBSTEPS 1.5
#define HIT_METRES 0.1
#define HIT_SPEED 0.25 /* m/s */

event_bound bodies_event_bound(const void *setup, uint32_t kind) {
    const bodies_scene *own = setup;
    return kind == BODIES_BLAST_EVENT
               ? (event_bound){0}
               : (event_bound){HIT_SUBSTEPS * own->substep, HIT_METRES, HIT_SPEED};
}

/* Free runs. Piles are chaotic, so only these figures are held. */
#define HEIGHT_BOUND 0.5 /* of a body's mean reach */
#define SPREAD_BOUND 0.3 /* of the spread */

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
