/* G2P. Grid to particle: velocity, affine matrix and deformation. */
#include "ref/lab/particle.h"

/* The velocities at the nine nodes of each particle of a run. Copying them out first costs less
 * than vector gathers do. */
typedef struct {
    int node[RUN];
    vec2 velocity[3][3][RUN];
} neighbourhoods;

/* Three values weighted by a spline: their mean, and their first moment about the particle. */
typedef struct {
    vec2 mean, moment;
} weighed;

INLINE weighed weigh(spline along, vec2 low, vec2 middle, vec2 high) {
    const vec2 centre = scaled2(middle, along.weight[1]), far = scaled2(high, along.weight[2]);
    const vec2 mean = sum2(sum2(scaled2(low, along.weight[0]), centre), far);
    return (weighed){mean, difference2(sum2(centre, sum2(far, far)), scaled2(mean, along.offset))};
}

INLINE vec2 node_velocity(const neighbourhoods *near, int row, int column, int i) {
    return (vec2){near->velocity[row][column][i].x, near->velocity[row][column][i].y};
}

INLINE weighed weigh_row(spline across, const neighbourhoods *near, int row, int i) {
    return weigh(across, node_velocity(near, row, 0, i), node_velocity(near, row, 1, i),
                 node_velocity(near, row, 2, i));
}

INLINE matrix stretched(matrix f, matrix affine, float cells_per_speed) {
    return (matrix){f.xx + cells_per_speed * (affine.xx * f.xx + affine.xy * f.yx),
                    f.xy + cells_per_speed * (affine.xx * f.xy + affine.xy * f.yy),
                    f.yx + cells_per_speed * (affine.yx * f.xx + affine.yy * f.yx),
                    f.yy + cells_per_speed * (affine.yx * f.xy + affine.yy * f.yy)};
}

INLINE float toward(float entry, float target, float rate) {
    return clamped(lerp(entry, target, rate), -LAB_STRETCH_LIMIT, LAB_STRETCH_LIMIT);
}

/* Whole material also tears when it is turned inside out. */
INLINE int tears(matrix f, int is_fragment) {
    const float stretch = (f.xx * f.xx + f.xy * f.xy) + (f.yx * f.yx + f.yy * f.yy);
    return (stretch > pick(is_fragment, LAB_FRAGMENT_STRETCH, LAB_TEARING_STRETCH)) |
           (!is_fragment & (determinant2(f) < 0.0f));
}

/* A fragment, or a fluid, keeps its volume and loses its shape. What tears loses both at once. */
INLINE matrix forgotten(const lab_object *object, matrix f, float seed, float crack) {
    const int is_fragment = crack > object->forget_above, torn = tears(f, is_fragment);
    const float rate =
        pick(torn, 1.0f, pick(is_fragment, by_seed(object->forget_rate, seed), 0.0f));
    const float side =
        pick(torn, 1.0f, root(clamped(determinant2(f), LAB_LEAST_VOLUME, object->largest_volume)));
    return (matrix){toward(f.xx, side, rate), toward(f.xy, 0.0f, rate), toward(f.yx, 0.0f, rate),
                    toward(f.yy, side, rate)};
}

INLINE int first_node(const lab_gather_lanes *lane, const lab_params *args, int particle) {
    const vec2 position = confined(args, load2(lane->position, args->stride, particle));
    return spline_at(position.y).node * args->node_pitch + spline_at(position.x).node;
}

INLINE void gather(const lab_gather_lanes *lane, const lab_params *args, int particle,
                   const neighbourhoods *near, int i) {
    const int stride = args->stride;
    const vec2 position = confined(args, load2(lane->position, stride, particle));
    const spline across = spline_at(position.x), up = spline_at(position.y);
    const weighed low = weigh_row(across, near, 0, i), middle = weigh_row(across, near, 1, i),
                  high = weigh_row(across, near, 2, i);
    const weighed velocity = weigh(up, low.mean, middle.mean, high.mean);
    const vec2 per_column = scaled2(weigh(up, low.moment, middle.moment, high.moment).mean, 4.0f);
    const vec2 per_row = scaled2(velocity.moment, 4.0f);
    store2(lane->velocity, stride, particle, velocity.mean);
    store_matrix(lane->affine, stride, particle,
                 (matrix){per_column.x, per_row.x, per_column.y, per_row.y});
}

INLINE void deform(const lab_gather_lanes *lane, const lab_params *args, const lab_object *object,
                   int particle) {
    const int stride = args->stride;
    const matrix f = stretched(load_matrix(lane->deformation, stride, particle),
                               load_matrix(lane->affine, stride, particle), args->cells_per_speed);
    store_matrix(
        lane->deformation, stride, particle,
        forgotten(object, f, lane->traits[LAB_SEED * stride + particle], lane->jp[particle]));
}

REF_STAGE(lab, gather, PARTICLE_GRAIN) {
    FOR_EACH_RUN (run, lane, work) {
        const lab_object object = *run.object;
        neighbourhoods near;
        SIMD
        for (int i = 0; i < run.count; i++)
            near.node[i] = first_node(lane, args, run.first + i);
        for (int i = 0; i < run.count; i++) {
            UNROLL
            for (int k = 0; k < 9; k++) {
                const ptrdiff_t node =
                    (ptrdiff_t)near.node[i] + (ptrdiff_t)(k / 3) * args->node_pitch + k % 3;
                memcpy(&near.velocity[k / 3][k % 3][i], lane->flow + 2 * node, sizeof(vec2));
            }
        }
        SIMD
        for (int i = 0; i < run.count; i++)
            gather(lane, args, run.first + i, &near, i);
        SIMD
        for (int i = 0; i < run.count; i++)
            deform(lane, args, &object, run.first + i);
    }
}
