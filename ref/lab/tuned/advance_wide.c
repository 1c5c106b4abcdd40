/* lab.gather, lab.move or lab.sweep, and lab.burn, on one run of particles after another, while it
 * is in the cache. What the short ways here cannot do is left to the plain stages. */
#include "ref/lab/tuned/particles.h"

/* The strain is safe while the two lengths that lab.burn finds it from are under these. */
#define SAFE_DIFFERENCE (LAB_SAFE_STRAIN - 0.001f)
#define SAFE_SUM (2.0f + SAFE_DIFFERENCE)

typedef struct {
    floats mean, moment;
} weighed;

INLINE weighed weigh(splines along, floats low, floats middle, floats high) {
    const floats centre = middle * along.weight[1], far = high * along.weight[2];
    const floats mean = (low * along.weight[0] + centre) + far;
    return (weighed){mean, (centre + (far + far)) - mean * along.offset};
}

INLINE void find_nodes(const lab_advance_wide_lanes *lane, const lab_params *args, int particle,
                       int *first_flow) {
    const wide2 position = wide_confined(args, wide_load2(lane->position, args->stride, particle));
    store_ints(first_flow,
               2 * (splines_at(position.y).node * args->node_pitch + splines_at(position.x).node));
}

/* Two loads of four floats cover a row's three nodes. */
INLINE void gather(const lab_advance_wide_lanes *lane, const lab_params *args, int particle,
                   const int *first_flow) {
    const int stride = args->stride;
    const wide2 position = wide_confined(args, wide_load2(lane->position, stride, particle));
    const splines across = splines_at(position.x);
    weighed x[3], y[3];
    UNROLL
    for (int row = 0; row < 3; row++) {
        const float *flow = lane->flow + (ptrdiff_t)2 * row * args->node_pitch;
        const quads left = gather_quads(flow, first_flow),
                    right = gather_quads(flow + 2, first_flow);
        x[row] = weigh(across, left.row[0], left.row[2], right.row[2]);
        y[row] = weigh(across, left.row[1], left.row[3], right.row[3]);
    }
    const splines up = splines_at(position.y);
    const weighed u = weigh(up, x[0].mean, x[1].mean, x[2].mean),
                  v = weigh(up, y[0].mean, y[1].mean, y[2].mean);
    wide_store2(lane->velocity, stride, particle, (wide2){u.mean, v.mean});
    store_matrices(
        lane->affine, stride, particle,
        (matrices){weigh(up, x[0].moment, x[1].moment, x[2].moment).mean * 4.0f, u.moment * 4.0f,
                   weigh(up, y[0].moment, y[1].moment, y[2].moment).mean * 4.0f, v.moment * 4.0f});
}

INLINE floats toward(floats entry, floats target, floats rate) {
    return wide_clamped(wide_lerp(entry, target, rate), -LAB_STRETCH_LIMIT, LAB_STRETCH_LIMIT);
}

/* Material that is whole and does not tear forgets nothing, and is within the limit of stretch. */
INLINE matrices forgotten(const lab_object *object, matrices f, const float *seed, floats crack) {
    const ints is_fragment = crack > object->forget_above;
    const floats stretch = (f.xx * f.xx + f.xy * f.xy) + (f.yx * f.yx + f.yy * f.yy);
    const floats volume = determinants(f);
    if (!is_any(is_fragment | (stretch > LAB_TEARING_STRETCH) | (volume < 0.0f)))
        return f;
    const ints torn = (stretch > wide_pick(is_fragment, splat(LAB_FRAGMENT_STRETCH),
                                           splat(LAB_TEARING_STRETCH))) |
                      (~is_fragment & (volume < 0.0f));
    const floats one = splat(1.0f), none = splat(0.0f);
    const floats rate =
        wide_pick(torn, one, where(is_fragment, by_seeds(object->forget_rate, load_floats(seed))));
    const floats side = wide_pick(
        torn, one, wide_root(wide_clamped(volume, LAB_LEAST_VOLUME, object->largest_volume)));
    return (matrices){toward(f.xx, side, rate), toward(f.xy, none, rate), toward(f.yx, none, rate),
                      toward(f.yy, side, rate)};
}

INLINE void deform(const lab_advance_wide_lanes *lane, const lab_params *args,
                   const lab_object *object, int particle) {
    const int stride = args->stride;
    const float step = args->cells_per_speed;
    const matrices f = load_matrices(lane->deformation, stride, particle),
                   affine = load_matrices(lane->affine, stride, particle);
    const matrices stretched = {f.xx + step * (affine.xx * f.xx + affine.xy * f.yx),
                                f.xy + step * (affine.xx * f.xy + affine.xy * f.yy),
                                f.yx + step * (affine.yx * f.xx + affine.yy * f.yx),
                                f.yy + step * (affine.yx * f.xy + affine.yy * f.yy)};
    store_matrices(lane->deformation, stride, particle,
                   forgotten(object, stretched, lane->traits + LAB_SEED * stride + particle,
                             load_floats(lane->jp + particle)));
}

/* How full of unvented material the nearest nodes are. */
INLINE floats fill_at(const int *grid, const lab_params *args, wide2 position) {
    int first_sum[WIDTH];
    store_ints(first_sum, LAB_SUMS * (truncated(position.y + 1.5f) * args->node_pitch +
                                      truncated(position.x + 1.5f)));
    const float *before = (const float *)(const void *)(grid + LAB_UNVENTED_MASS - 1);
    return wide_clamped(floats_from((ints)gather_pairs(before, first_sum).y) * LAB_FILL_PER_MASS,
                        0.0f, 1.0f);
}

INLINE void move(const lab_advance_wide_lanes *lane, const lab_params *args, int particle) {
    const int stride = args->stride;
    const wide2 start = wide_confined(args, wide_load2(lane->position, stride, particle));
    wide2 velocity = wide_load2(lane->velocity, stride, particle),
          kick = wide_load2(lane->kick, stride, particle);
    const wide2 moved = {start.x + (velocity.x + kick.x) * args->cells_per_speed,
                         start.y + (velocity.y + kick.y) * args->cells_per_speed};
    const wide2 inside = wide_confined(args, moved);
    const ints free_x = inside.x == moved.x, free_y = inside.y == moved.y;
    store_floats(lane->position + particle, inside.x);
    store_floats(lane->position + stride + particle, inside.y);
    velocity = (wide2){where(free_x, velocity.x), where(free_y, velocity.y)};
    if (is_any(((ints)kick.x | (ints)kick.y) != 0)) {
        kick = (wide2){where(free_x, kick.x), where(free_y, kick.y)};
        const floats share = args->kick_transfer * fill_at(lane->grid, args, start);
        const wide2 handed = {kick.x * share, kick.y * share};
        velocity =
            (wide2){wide_canonical(velocity.x + handed.x), wide_canonical(velocity.y + handed.y)};
        wide_store2(
            lane->kick, stride, particle,
            (wide2){(kick.x - handed.x) * args->kick_kept, (kick.y - handed.y) * args->kick_kept});
    }
    store_floats(lane->velocity + particle, velocity.x);
    store_floats(lane->velocity + stride + particle, velocity.y);
}

INLINE ints is_strained(matrices f) {
    const wide2 even = {f.xx + f.yy, f.yx - f.xy}, odd = {f.xx - f.yy, f.yx + f.xy};
    return (even.x * even.x + even.y * even.y > SAFE_SUM * SAFE_SUM) |
           (odd.x * odd.x + odd.y * odd.y > SAFE_DIFFERENCE * SAFE_DIFFERENCE);
}

/* The pressure that particles with a whole fuse and no gas can still reach. */
INLINE floats reachable(const lab_advance_wide_lanes *lane, const lab_object *object, int stride,
                        int particle) {
    const floats seed = load_floats(lane->traits + LAB_SEED * stride + particle);
    const floats outgas = load_floats(lane->traits + LAB_OUTGAS * stride + particle);
    const floats seal =
        1.0f - wide_smooth_step(object->unsealing, load_floats(lane->jp + particle));
    return by_seeds(object->gas_yield, seed) *
           wide_lerp(splat(1.0f), outgas, splat(object->outgassing)) *
           (seal * (by_seeds(object->cavity, seed) * by_seeds(object->hold, seed)));
}

/* The temperature up to which no particle of an object burns or chars. */
INLINE float cold_limit(const lab_object *object) {
    const bool burns = object->burn_rate.base != 0.0f || object->burn_rate.slope != 0.0f;
    const float onset = lesser(by_seed(object->onset, 0.0f), by_seed(object->onset, 1.0f));
    return lesser(burns ? onset : LAB_HOTTEST,
                  object->char_limit > 0.0f ? LAB_CHAR_ONSET : LAB_HOTTEST);
}

/* Whether lab.burn would leave these particles as they are: cold, unlit, and with nothing new. */
INLINE bool is_dormant(const lab_advance_wide_lanes *lane, const lab_object *object, float hottest,
                       int stride, int particle) {
    const ints status = load_ints(lane->status + particle);
    const ints lit = load_ints(lane->damage + particle) | load_ints(lane->phase + particle) |
                     load_ints(lane->pressure + particle) | (status & ~(int)LAB_SEEN);
    ints active = (lit != 0) | (load_floats(lane->temperature + particle) > hottest);
    if (object->strain_rate != 0.0f)
        active |= is_strained(load_matrices(lane->deformation, stride, particle));
    const ints live = (status & LAB_DUD) == 0;
    if (is_any(live))
        active |= live & (reachable(lane, object, stride, particle) < object->least_vent_pressure);
    return !is_any(active);
}

INLINE void prefetch_particles(const lab_advance_wide_lanes *lane, int stride, int particle) {
    prefetch_planes(lane->position, 2, stride, particle);
    prefetch_planes(lane->velocity, 2, stride, particle);
    prefetch_planes(lane->affine, 4, stride, particle);
    prefetch_planes(lane->deformation, 4, stride, particle);
    prefetch_planes(lane->kick, 2, stride, particle);
    prefetch_planes(lane->jp, 1, stride, particle);
    prefetch_planes(lane->status, 1, stride, particle);
    prefetch_planes(lane->temperature, 1, stride, particle);
    prefetch_planes(lane->damage, 1, stride, particle);
    prefetch_planes(lane->phase, 1, stride, particle);
    prefetch_planes(lane->pressure, 1, stride, particle);
}

INLINE void gather_run(const lab_advance_wide_lanes *lane, const lab_params *args, particle_run run,
                       thread_share work) {
    const lab_object object = *run.object;
    const int whole = in_whole_registers(run.count), end = run.first + run.count;
    int first_flow[RUN];
    for (int i = 0; i < whole; i += WIDTH)
        find_nodes(lane, args, run.first + i, first_flow + i);
    for (int i = 0; i < whole; i += WIDTH) {
        if (i % 16 == 0 && end + i < work.end)
            prefetch_particles(lane, args->stride, end + i);
        gather(lane, args, run.first + i, first_flow + i);
    }
    for (int i = 0; i < whole; i += WIDTH)
        deform(lane, args, &object, run.first + i);
    RUN_PLAIN(lab, gather, LAB_GATHER, args, run.first + whole, end);
}

INLINE void move_all(const lab_advance_wide_lanes *lane, const lab_advance_wide_params *args,
                     thread_share work) {
    if (args->sweeps) {
        RUN_PLAIN(lab, sweep, LAB_SWEEP, &args->plain, work.begin, work.end);
        return;
    }
    for (; work.begin + WIDTH <= work.end; work.begin += WIDTH)
        move(lane, &args->plain, work.begin);
    RUN_PLAIN(lab, move, LAB_MOVE, &args->plain, work.begin, work.end);
}

INLINE void burn_run(const lab_advance_wide_lanes *lane, const lab_params *args, particle_run run,
                     thread_share work) {
    const lab_object object = *run.object;
    const float hottest = cold_limit(&object);
    const bool needs_pressure = smooth_step(object.pressure_gate, 0.0f) < LAB_GATE;
    const int end = run.first + run.count;
    int particle = run.first;
    while (needs_pressure && particle + WIDTH <= end &&
           is_dormant(lane, &object, hottest, args->stride, particle))
        particle += WIDTH;
    RUN_PLAIN(lab, burn, LAB_BURN, args, particle, end);
}

/* The moving stages also cover the particles that do not exist, between the runs. */
REF_TUNED_STAGE(lab, advance_wide, PARTICLE_GRAIN) {
    int moved = work.begin;
    FOR_EACH_RUN (run, lane, work) {
        gather_run(lane, &args->plain, run, work);
        move_all(lane, args, (thread_share){moved, run.first + run.count, work.substep});
        moved = run.first + run.count;
        burn_run(lane, &args->plain, run, work);
    }
    move_all(lane, args, (thread_share){moved, work.end, work.substep});
}
