/* Mk6: carries one ray of a cube map from half its level's side to the whole, with the energy that
 * its parent had left. In a wedge's own coordinates, d >= a >= b >= 0, ray (i, j) points along
 * (side, i, j). Every move crosses a face, so no ray slips between blocks that share an edge. */
#include "ref/crater/terrain.h"

/* The world's steps for one of d, a and b. */
typedef struct {
    crater_voxel d, a, b;
    crater_voxel signs;
} wedge;

typedef struct {
    int d, a, b;
    crater_voxel at; /* the same, in the world */
    uint energy;     /* 0 once it has died */
    uint cost;       /* of the voxel last entered */
} ray;

INLINE crater_voxel along_axis(uint axis, crater_voxel signs) {
    return (crater_voxel){axis == 0 ? signs.x : 0, axis == 1 ? signs.y : 0,
                          axis == 2 ? signs.z : 0};
}

/* Three bits choose the signs, and the rest one of the six orders of the axes. */
INLINE wedge wedge_of(uint index) {
    const crater_voxel signs = {index & 1 ? -1 : 1, index & 2 ? -1 : 1, index & 4 ? -1 : 1};
    const uint major = index >> 4, swapped = index >> 3 & 1;
    return (wedge){along_axis(major, signs), along_axis((major + 1 + swapped) % 3, signs),
                   along_axis((major + 2 - swapped) % 3, signs), signs};
}

INLINE crater_voxel voxel_of(const crater_slice *job, const wedge *frame, const ray *r) {
    return (crater_voxel){job->burst.x + r->d * frame->d.x + r->a * frame->a.x + r->b * frame->b.x,
                          job->burst.y + r->d * frame->d.y + r->a * frame->a.y + r->b * frame->b.y,
                          job->burst.z + r->d * frame->d.z + r->a * frame->a.z + r->b * frame->b.z};
}

/* A minor coordinate after some half steps of d. */
INLINE int drift(uint slope, int half_steps, uint level) {
    return (int)((slope * (uint)half_steps + (1u << level) - 1) >> (level + 1));
}

INLINE bool is_out_of_range(const crater_slice *job, const ray *r) {
    return r->d * r->d + r->a * r->a + r->b * r->b >= job->radius * job->radius;
}

INLINE int room_in_brick(int at, int sign) {
    return (sign < 0 ? at : ~at) & CRATER_BRICK_LAST;
}

/* From outside the world, nothing is nearer than it is from here. */
INLINE crater_voxel nearest_inside(const crater_slice *job, crater_voxel at) {
    return (crater_voxel){most(least(at.x, job->size.x - 1), 0),
                          most(least(at.y, job->size.y - 1), 0),
                          most(least(at.z, job->size.z - 1), 0)};
}

/* Steps of d that are sure to meet only air. */
INLINE int clear_steps(const terrain *land, crater_voxel near, crater_voxel signs) {
    const int clearance = (int)land->clearances[brick_of(land->job, near)];
    if (!clearance)
        return 0;
    return (clearance - 1) * CRATER_BRICK_SIDE +
           least(room_in_brick(near.x, signs.x),
                 least(room_in_brick(near.y, signs.y), room_in_brick(near.z, signs.z)));
}

INLINE void enter(const terrain *land, uint *marked, ray *r, crater_voxel step, uint distance) {
    r->at = (crater_voxel){r->at.x + step.x, r->at.y + step.y, r->at.z + step.z};
    if (!r->energy || is_out_of_range(land->job, r)) {
        r->energy = 0;
        return;
    }
    const uint block = is_inside(land->job, r->at) ? block_at(land, r->at) : 0;
    r->cost = block ? cost_of(land, block, distance) : 0;
    if (r->cost >= r->energy)
        r->energy = 0;
    else if (block)
        mark(marked, land->job, r->at);
}

INLINE void spend(ray *r, uint energy) {
    r->energy = energy < r->energy ? r->energy - energy : 0;
}

INLINE uint energy_at_burst(const terrain *land, uint *marked) {
    ray r = {.at = land->job->burst, .energy = CRATER_ENERGY_PER_RADIUS * (uint)land->job->radius};
    enter(land, marked, &r, (crater_voxel){0}, 0);
    spend(&r, r.cost / 2);
    return r.energy;
}

INLINE void step_aside(const terrain *land, uint *marked, const wedge *frame, ray *r, int a, int b,
                       uint distance) {
    if (a > r->a) {
        r->a++;
        enter(land, marked, r, frame->a, distance);
    }
    if (b > r->b) {
        r->b++;
        enter(land, marked, r, frame->b, distance);
    }
}

INLINE uint energy_left(const terrain *land, uint *marked, const wedge *frame, uint level, uint i,
                        uint j, uint energy) {
    const int side = 1 << level;
    const uint length =
        whole_root(((uint)(side * side) + i * i + j * j) << 2 * (CRATER_LENGTH_BITS - level));
    ray r = {side / 2, (int)i / 2, (int)j / 2, .energy = energy};
    r.at = voxel_of(land->job, frame, &r);
    while (r.energy && r.d < side) {
        const bool inside = is_inside(land->job, r.at);
        if (!inside && has_left(land->job, r.at, frame->signs))
            return 0;
        const int clear =
            clear_steps(land, inside ? r.at : nearest_inside(land->job, r.at), frame->signs);
        if (clear > 0) {
            r.d = least(r.d + clear, side);
            r.a = drift(i, 2 * r.d, level);
            r.b = drift(j, 2 * r.d, level);
            r.at = voxel_of(land->job, frame, &r);
            r.energy = is_out_of_range(land->job, &r) ? 0 : r.energy;
            continue;
        }
        const uint distance =
            (uint)least((int)((uint)(r.d + 1) * length >> CRATER_LENGTH_BITS), land->job->radius);
        const int middle = 2 * r.d + 1;
        step_aside(land, marked, frame, &r, drift(i, middle, level), drift(j, middle, level),
                   distance);
        r.d++;
        enter(land, marked, &r, frame->d, distance);
        step_aside(land, marked, frame, &r, drift(i, middle + 1, level),
                   drift(j, middle + 1, level), distance);
        spend(&r, r.cost * length >> CRATER_LENGTH_BITS);
    }
    return r.energy;
}

/* A wedge's rays are numbered row by row, and row i starts at this. */
INLINE uint row_start(uint i) {
    return i * (i + 1) / 2;
}

REF_STAGE(crater, split, 1024) {
    const terrain land = {&args->job,   lane->bricks, lane->voxels,    lane->gone,
                          lane->traits, lane->costs,  lane->clearances};
    const stretch own = stretch_of(&args->job, work);
    const uint side = 1u << args->level, rays = CRATER_WEDGE_RAYS(side);
    for (uint element = own.begin; element < own.end;) {
        const uint index = element / rays, number = element % rays;
        const uint i = (whole_root(8 * number + 1) - 1) / 2;
        const uint parents = args->parents + index * CRATER_WEDGE_RAYS(side / 2) + row_start(i / 2);
        const wedge frame = wedge_of(index);
        for (uint j = number - row_start(i); j <= i && element < own.end; j++, element++) {
            uint energy =
                args->level ? lane->rays[parents + j / 2] : energy_at_burst(&land, lane->marked);
            if (energy)
                energy = energy_left(&land, lane->marked, &frame, args->level, i, j, energy);
            if (!args->is_last)
                lane->rays[args->children + element] = energy;
        }
    }
}
