/* P2G. Particle to grid, with stress folded into the affine momentum (Hu et al., "A Moving Least
 * Squares Material Point Method with Displacement Discontinuity and Two-Way Rigid Body
 * Coupling", 2018). */
#include "ref/common/atomics.h"
#include "ref/lab/particle.h"

/* What each particle of a run gives its first node, and how that changes from node to node. */
typedef struct {
    int node[RUN];
    float weight[3][3][RUN];
    float first[RUN][LAB_SUMS], per_column[RUN][LAB_SUMS], per_row[RUN][LAB_SUMS];
} contributions;

/* Fixed corotated stress less the gas's push, weakened by the crack. It is symmetric. */
INLINE matrix stress_of(const lab_object *object, matrix f, float pressure, float crack) {
    const vec2 turn = unit2((vec2){f.xx + f.yy, f.yx - f.xy});
    const matrix strain = {f.xx - turn.x, f.xy + turn.y, f.yx - turn.y, f.yy - turn.x};
    const float volume = determinant2(f);
    const float swelling = (object->bulk * (volume - 1.0f) - object->inflation * pressure) * volume;
    const float strength =
        lerp(1.0f, object->softness,
             smooth_step((edges){LAB_SOFTENING_START, LAB_SOFTENING_INVERSE_WIDTH}, crack));
    const float xx = object->shear * (strain.xx * f.xx + strain.xy * f.xy) + swelling;
    const float xy = object->shear * (strain.xx * f.yx + strain.xy * f.yy);
    const float yy = object->shear * (strain.yx * f.yx + strain.yy * f.yy) + swelling;
    return (matrix){xx * strength, xy * strength, xy * strength, yy * strength};
}

INLINE void set_momentum(float *sums, vec2 momentum) {
    sums[LAB_MOMENTUM_X] = momentum.x;
    sums[LAB_MOMENTUM_Y] = momentum.y;
}

/* Returns 1 if the particle's momentum is out of range; it then gives none. */
INLINE int prepare(const lab_scatter_lanes *lane, const lab_params *args, const lab_object *object,
                   int particle, contributions *out, int i) {
    const int stride = args->stride;
    const vec2 position = confined(args, load2(lane->position, stride, particle));
    const spline across = spline_at(position.x), up = spline_at(position.y);
    const matrix affine = load_matrix(lane->affine, stride, particle);
    const matrix stress = stress_of(object, load_matrix(lane->deformation, stride, particle),
                                    lane->pressure[particle], lane->jp[particle]);
    const vec2 per_column = {affine.xx - stress.xx, affine.yx - stress.yx};
    const vec2 per_row = {affine.xy - stress.xy, affine.yy - stress.yy};
    const vec2 first =
        difference2(load2(lane->velocity, stride, particle),
                    sum2(scaled2(per_column, across.offset), scaled2(per_row, up.offset)));

    const float slope = (magnitude(per_column.x) + magnitude(per_column.y)) +
                        (magnitude(per_row.x) + magnitude(per_row.y));
    const int wild =
        beyond((magnitude(first.x) + magnitude(first.y)) + 2.0f * slope, LAB_SPEED_LIMIT);
    const int gone = (lane->status[particle] & LAB_GONE) != 0;
    const float scale = pick(wild, 0.0f, LAB_MOMENTUM_SCALE);
    const float unvented = pick((lane->status[particle] & LAB_VENTED) != 0, 0.0f, LAB_MASS_SCALE);
    set_momentum(out->first[i], scaled2(first, scale));
    set_momentum(out->per_column[i], scaled2(per_column, scale));
    set_momentum(out->per_row[i], scaled2(per_row, scale));
    out->first[i][LAB_UNVENTED_MASS] = unvented;
    out->node[i] = up.node * args->node_pitch + across.node;
    UNROLL
    for (int k = 0; k < 9; k++)
        out->weight[k / 3][k % 3][i] = across.weight[k % 3] * pick(gone, 0.0f, up.weight[k / 3]);
    return wild & !gone;
}

INLINE void scatter_row(int *restrict sums, const contributions *restrict in, int i, int row) {
    SIMD
    for (int k = 0; k < LAB_SUMS; k++) {
        float amount = in->first[i][k];
        UNROLL
        for (int passed = 0; passed < row; passed++)
            amount += in->per_row[i][k];
        UNROLL
        for (int column = 0; column < 3; column++) {
            const uint part_given = (uint)to_fixed(amount * in->weight[row][column][i]);
            sums[LAB_SUMS * column + k] = (int)((uint)sums[LAB_SUMS * column + k] + part_given);
            amount += in->per_column[i][k];
        }
    }
}

enum { PARTICLES_IN_A_CACHE_LINE = 16 };

INLINE void prefetch_planes(const void *lane, int planes, int stride, int particle) {
    UNROLL
    for (int k = 0; k < planes; k++)
        __builtin_prefetch((const float *)lane + (ptrdiff_t)k * stride + particle);
}

/* What `prepare` reads. The memory is otherwise idle while a run is added to the grid. */
INLINE void prefetch_particles(const lab_scatter_lanes *lane, int stride, int first) {
    if (first >= stride)
        return;
    prefetch_planes(lane->position, 2, stride, first);
    prefetch_planes(lane->velocity, 2, stride, first);
    prefetch_planes(lane->affine, 4, stride, first);
    prefetch_planes(lane->deformation, 4, stride, first);
    prefetch_planes(lane->pressure, 1, stride, first);
    prefetch_planes(lane->jp, 1, stride, first);
    prefetch_planes(lane->status, 1, stride, first);
}

REF_STAGE(lab, scatter, PARTICLE_GRAIN) {
    int wild = 0;
    /* Every particle's mass is the same, at every node, so that part is written once. */
    contributions pending = {0};
    for (int i = 0; i < RUN; i++)
        pending.first[i][LAB_MASS] = LAB_MASS_SCALE;
    FOR_EACH_RUN (run, lane, work) {
        const lab_object object = *run.object;
        SIMD_OR(wild)
        for (int i = 0; i < run.count; i++)
            wild |= prepare(lane, args, &object, run.first + i, &pending, i);
        for (int i = 0; i < run.count; i++) {
            if (i % PARTICLES_IN_A_CACHE_LINE == 0)
                prefetch_particles(lane, args->stride, run.first + run.count + i);
            UNROLL
            for (int row = 0; row < 3; row++) {
                const int first = LAB_SUMS * (pending.node[i] + row * args->node_pitch);
                scatter_row(lane->grid + first, &pending, i, row);
            }
        }
    }
    if (wild)
        report_fault(lane->faults, args->speed_fault, work.substep);
}
