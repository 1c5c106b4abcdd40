/* lab.scatter, a register of particles at a time. Each node's four sums are found across the
 * register, and transposed so that one addition gives a particle's share. It notes the spans. */
#include "ref/common/atomics.h"
#include "ref/lab/tuned/particles.h"

/* What a register of particles gives its first nodes, and how that changes from node to node. */
typedef struct {
    int first_sum[WIDTH];
    wide2 first, per_column, per_row;
    floats across[3], up[3];
    ints unvented;
} contributions;

/* The rotation's root is a long chain. In a short loop, the processor overlaps several. */
INLINE floats turn_scale(matrices f) {
    const floats x = f.xx + f.yy, y = f.yx - f.xy;
    return wide_reciprocal_root(wide_greater(x * x + y * y, splat(SMALLEST_ROOTED)));
}

INLINE matrices stress_of(const lab_object *object, matrices f, floats scale, floats pressure,
                          floats crack) {
    const wide2 turn = {(f.xx + f.yy) * scale, (f.yx - f.xy) * scale};
    const matrices strain = {f.xx - turn.x, f.xy + turn.y, f.yx - turn.y, f.yy - turn.x};
    const floats volume = determinants(f);
    const floats swelling =
        (object->bulk * (volume - 1.0f) - object->inflation * pressure) * volume;
    const floats strength = wide_lerp(
        splat(1.0f), splat(object->softness),
        wide_smooth_step((edges){LAB_SOFTENING_START, LAB_SOFTENING_INVERSE_WIDTH}, crack));
    const floats xx = object->shear * (strain.xx * f.xx + strain.xy * f.xy) + swelling;
    const floats xy = object->shear * (strain.xx * f.yx + strain.xy * f.yy);
    const floats yy = object->shear * (strain.yx * f.yx + strain.yy * f.yy) + swelling;
    return (matrices){xx * strength, xy * strength, xy * strength, yy * strength};
}

/* Returns the particles whose momentum is out of range. */
INLINE ints prepare(const lab_scatter_wide_lanes *lane, const lab_params *args,
                    const lab_object *object, int particle, floats turning, contributions *out) {
    const int stride = args->stride;
    const matrices affine = load_matrices(lane->affine, stride, particle);
    const matrices stress =
        stress_of(object, load_matrices(lane->deformation, stride, particle), turning,
                  load_floats(lane->pressure + particle), load_floats(lane->jp + particle));
    const wide2 per_column = {affine.xx - stress.xx, affine.yx - stress.yx};
    const wide2 per_row = {affine.xy - stress.xy, affine.yy - stress.yy};
    const wide2 position = wide_confined(args, wide_load2(lane->position, stride, particle));
    const splines across = splines_at(position.x), up = splines_at(position.y);
    const wide2 velocity = wide_load2(lane->velocity, stride, particle);
    const wide2 first = {velocity.x - (per_column.x * across.offset + per_row.x * up.offset),
                         velocity.y - (per_column.y * across.offset + per_row.y * up.offset)};

    const floats slope = (wide_magnitude(per_column.x) + wide_magnitude(per_column.y)) +
                         (wide_magnitude(per_row.x) + wide_magnitude(per_row.y));
    const ints wild = wide_beyond(
        (wide_magnitude(first.x) + wide_magnitude(first.y)) + 2.0f * slope, LAB_SPEED_LIMIT);
    const ints status = load_ints(lane->status + particle), present = (status & LAB_GONE) == 0;
    const floats scale = where(~wild, splat(LAB_MOMENTUM_SCALE));
    store_ints(out->first_sum, LAB_SUMS * (up.node * args->node_pitch + across.node));
    out->first = (wide2){first.x * scale, first.y * scale};
    out->per_column = (wide2){per_column.x * scale, per_column.y * scale};
    out->per_row = (wide2){per_row.x * scale, per_row.y * scale};
    out->unvented = (status & LAB_VENTED) == 0;
    UNROLL
    for (int k = 0; k < 3; k++) {
        out->across[k] = across.weight[k];
        out->up[k] = where(present, up.weight[k]);
    }
    return wild & present;
}

INLINE quads shares_of_node(const contributions *in, wide2 momentum, floats weight) {
    const ints mass = wide_to_fixed(LAB_MASS_SCALE * weight);
    return transposed((quads){{[LAB_MOMENTUM_X] = (floats)wide_to_fixed(momentum.x * weight),
                               [LAB_MOMENTUM_Y] = (floats)wide_to_fixed(momentum.y * weight),
                               [LAB_MASS] = (floats)mass,
                               [LAB_UNVENTED_MASS] = (floats)(mass & in->unvented)}});
}

/* A particle's three nodes go together, as they are in one or two cache lines. */
INLINE void give(int *grid, int pitch, const contributions *restrict in) {
    wide2 row_start = in->first;
    UNROLL
    for (int row = 0; row < 3; row++) {
        quads shares[3];
        wide2 momentum = row_start;
        UNROLL
        for (int column = 0; column < 3; column++) {
            shares[column] = shares_of_node(in, momentum, in->across[column] * in->up[row]);
            momentum = (wide2){momentum.x + in->per_column.x, momentum.y + in->per_column.y};
        }
        UNROLL
        for (int i = 0; i < WIDTH; i++) {
            int *nodes = grid + (ptrdiff_t)LAB_SUMS * row * pitch + in->first_sum[i];
            UNROLL
            for (int column = 0; column < 3; column++)
                add_quad(nodes + (ptrdiff_t)LAB_SUMS * column, shares[column], i);
        }
        row_start = (wide2){row_start.x + in->per_row.x, row_start.y + in->per_row.y};
    }
}

INLINE void prefetch_particles(const lab_scatter_wide_lanes *lane, int stride, int particle) {
    prefetch_planes(lane->position, 2, stride, particle);
    prefetch_planes(lane->velocity, 2, stride, particle);
    prefetch_planes(lane->affine, 4, stride, particle);
    prefetch_planes(lane->deformation, 4, stride, particle);
    prefetch_planes(lane->pressure, 1, stride, particle);
    prefetch_planes(lane->jp, 1, stride, particle);
    prefetch_planes(lane->status, 1, stride, particle);
}

typedef struct {
    float least, most;
} interval;

/* As integers, the positive floats are in order, and the others come before them. */
INLINE interval interval_of(const float *values, int count) {
    int least = INT32_MAX, most = 0;
    for (int i = 0; i < count; i++) {
        const int bits = bits_of(values[i]);
        least = bits < least ? bits : least;
        most = bits > most ? bits : most;
    }
    return (interval){float_of(least), float_of(most)};
}

INLINE void widen_spans(const lab_scatter_wide_lanes *lane, const lab_params *args,
                        particle_run run) {
    const interval x = interval_of(lane->position + run.first, run.count),
                   y = interval_of(lane->position + args->stride + run.first, run.count);
    const vec2 low = confined(args, (vec2){x.least, y.least}),
               high = confined(args, (vec2){x.most, y.most});
    for (int band = spline_at(low.y).node / LAB_BAND_ROWS;
         band <= (spline_at(high.y).node + 2) / LAB_BAND_ROWS; band++) {
        atomic_max(&lane->spans[band].first_complement, ~(uint)spline_at(low.x).node);
        atomic_max(&lane->spans[band].end, (uint)spline_at(high.x).node + 3);
    }
}

REF_TUNED_STAGE(lab, scatter_wide, PARTICLE_GRAIN) {
    ints wild = {0};
    FOR_EACH_RUN (run, lane, work) {
        const lab_object object = *run.object;
        const int registers = run.count / WIDTH, end = run.first + run.count;
        floats turning[RUN / WIDTH];
        contributions pending[RUN / WIDTH];
        for (int i = 0; i < registers; i++)
            turning[i] =
                turn_scale(load_matrices(lane->deformation, args->stride, run.first + i * WIDTH));
        for (int i = 0; i < registers; i++)
            wild |= prepare(lane, args, &object, run.first + i * WIDTH, turning[i], &pending[i]);
        for (int i = 0; i < registers; i++) {
            if (i * WIDTH % 16 == 0 && end + i * WIDTH < work.end)
                prefetch_particles(lane, args->stride, end + i * WIDTH);
            give(lane->grid, args->node_pitch, &pending[i]);
        }
        RUN_PLAIN(lab, scatter, LAB_SCATTER, args, run.first + registers * WIDTH, end);
        widen_spans(lane, args, run);
    }
    if (is_any(wild))
        report_fault(lane->faults, args->speed_fault, work.substep);
}
