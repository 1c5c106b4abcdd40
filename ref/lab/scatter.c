/* P2G. Particle to grid, with stress folded into the affine momentum (Hu et al., "A Moving Least
 * Squares Material Point Method with Displacement Discontinuity and Two-Way Rigid Body
 * Coupling", 2018). */
#include "ref/common/atomics.h"
#include "ref/lab/particle.h"

/* What each particle of a run gives its first node, and how that changes from node to node. The
 * loop that finds it vectorises, as one that also added it to the grid would not. */
typedef struct {
    int node[RUN];
    float across[3][RUN], up[3][RUN];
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

INLINE void set_sums(float *sums, vec2 momentum, float mass, float unvented_mass) {
    sums[LAB_MOMENTUM_X] = momentum.x;
    sums[LAB_MOMENTUM_Y] = momentum.y;
    sums[LAB_MASS] = mass;
    sums[LAB_UNVENTED_MASS] = unvented_mass;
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
    const float scale = pick(wild, 0.0f, LAB_MOMENTUM_SCALE);
    const float unvented = pick((lane->status[particle] & LAB_VENTED) != 0, 0.0f, LAB_MASS_SCALE);

    out->node[i] = up.node * args->node_pitch + across.node;
    set_sums(out->first[i], scaled2(first, scale), LAB_MASS_SCALE, unvented);
    set_sums(out->per_column[i], scaled2(per_column, scale), 0.0f, 0.0f);
    set_sums(out->per_row[i], scaled2(per_row, scale), 0.0f, 0.0f);
    UNROLL
    for (int k = 0; k < 3; k++) {
        out->across[k][i] = across.weight[k];
        out->up[k][i] = up.weight[k];
    }
    return wild & ((lane->status[particle] & LAB_GONE) == 0);
}

INLINE void give(int *restrict grid, int pitch, const contributions *restrict in, int i) {
    SIMD
    for (int sum = 0; sum < LAB_SUMS; sum++) {
        float row_start = in->first[i][sum];
        UNROLL
        for (int row = 0; row < 3; row++) {
            int *nodes = grid + (ptrdiff_t)LAB_SUMS * (in->node[i] + row * pitch);
            float amount = row_start;
            UNROLL
            for (int column = 0; column < 3; column++) {
                const int given = to_fixed(amount * (in->across[column][i] * in->up[row][i]));
                nodes[LAB_SUMS * column + sum] =
                    (int)((uint)nodes[LAB_SUMS * column + sum] + (uint)given);
                amount += in->per_column[i][sum];
            }
            row_start += in->per_row[i][sum];
        }
    }
}

REF_STAGE(lab, scatter, PARTICLE_GRAIN) {
    int wild = 0;
    FOR_EACH_RUN (run, lane, work) {
        const lab_object object = *run.object;
        contributions pending;
        SIMD_OR(wild)
        for (int i = 0; i < run.count; i++)
            wild |= prepare(lane, args, &object, run.first + i, &pending, i);
        for (int i = 0; i < run.count; i++)
            if (!(lane->status[run.first + i] & LAB_GONE))
                give(lane->grid, args->node_pitch, &pending, i);
    }
    if (wild)
        report_fault(lane->faults, args->speed_fault, work.substep);
}
