/* G2P. Grid to particle: velocity, affine matrix and deformation. */
#include "ref/lab/particle.h"

/* Three values weighted by a spline: their mean, and their first moment about the particle. */
typedef struct {
    vec2 mean, moment;
} weighed;

INLINE weighed weigh(spline along, vec2 low, vec2 middle, vec2 high) {
    const vec2 centre = scaled2(middle, along.weight[1]), far = scaled2(high, along.weight[2]);
    const vec2 mean = sum2(sum2(scaled2(low, along.weight[0]), centre), far);
    return (weighed){mean, difference2(sum2(centre, sum2(far, far)), scaled2(mean, along.offset))};
}

INLINE weighed weigh_row(const float *flow, const lab_params *args, spline across, int row) {
    const int first = 2 * (row * args->node_pitch + across.node);
    return weigh(across, load2(flow, 1, first), load2(flow, 1, first + 2),
                 load2(flow, 1, first + 4));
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
    return (int)(stretch > pick(is_fragment, LAB_FRAGMENT_STRETCH, LAB_TEARING_STRETCH)) |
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

INLINE void gather(const lab_gather_lanes *lane, const lab_params *args, int particle) {
    const int stride = args->stride;
    const vec2 position = confined(args, load2(lane->position, stride, particle));
    const spline across = spline_at(position.x), up = spline_at(position.y);
    const weighed low = weigh_row(lane->flow, args, across, up.node),
                  middle = weigh_row(lane->flow, args, across, up.node + 1),
                  high = weigh_row(lane->flow, args, across, up.node + 2);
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
        SIMD
        for (int i = 0; i < run.count; i++)
            gather(lane, args, run.first + i);
        SIMD
        for (int i = 0; i < run.count; i++)
            deform(lane, args, &object, run.first + i);
    }
}
