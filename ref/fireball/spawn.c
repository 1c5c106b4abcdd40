/* Scatters a ball's particles through the air within its radius, and empties the rest of its berth.
 */
#include "ref/common/random.h"
#include "ref/fireball/particle.h"

typedef struct {
    vec3 at;
    int away;  /* the squared offset from the centre */
    uint lump; /* which patch of the ball */
} site;

/* Neighbours in the lane start in one octant of the ball, so that the air which they touch stays in
 * the cache. One that has met an obstacle there may go anywhere, which keeps the ball even. */
INLINE site site_tried(const fireball_spawn_params *args, int element, int attempt, bool anywhere,
                       bool deep) {
    float shift[3] = {0.0f, 0.0f, 0.0f};
    const uint octant = ((uint)element << (deep ? 3 : 2)) / (uint)args->particles;
    site tried = {0};
    for (int axis = 0; axis < (deep ? 3 : 2); axis++) {
        uint bits = random_bits(args->seed, (uint)element, (uint)(3 * attempt + axis));
        if (!anywhere)
            bits = (bits >> 1) | (octant >> axis << 31);
        const int offset = (int)(bits >> (32 - FIREBALL_OFFSET_BITS)) - FIREBALL_RIM;
        shift[axis] = (float)offset * args->spread;
        tried.away += offset * offset;
        tried.lump = (tried.lump << FIREBALL_PATCH_BITS) | (bits >> (32 - FIREBALL_PATCH_BITS));
    }
    tried.at = (vec3){args->x + shift[0], args->y + shift[1], args->z + shift[2]};
    return tried;
}

/* The first is at the centre, so that every core holds one. */
INLINE site site_drawn(const fireball_spawn_lanes *lane, const fireball_spawn_params *args,
                       int element, bool deep) {
    bool anywhere = false;
    for (int attempt = 0; element > 0 && attempt < FIREBALL_TRIES; attempt++) {
        const site tried = site_tried(args, element, attempt, anywhere, deep);
        if (tried.away > FIREBALL_RIM * FIREBALL_RIM)
            continue;
        if (is_in_world(args->grid, tried.at, deep) &&
            lane->air_room[cell_under(args->grid, tried.at)] > 0.0f)
            return tried;
        anywhere = true;
    }
    return (site){.at = {args->x, args->y, args->z}};
}

/* Patches that burn at different rates grow into the fireball's billows. */
INLINE float fineness_drawn(const fireball_spawn_params *args, int element, uint lump) {
    return FIREBALL_COARSEST +
           lerp(fraction_of(random_bits(args->seed, (uint)element, FIREBALL_FINENESS_USE)),
                fraction_of(random_bits(args->seed, lump, FIREBALL_PATCH_USE)), FIREBALL_LUMPY);
}

GRID_STAGE(fireball, spawn, PARTICLE_GRAIN) {
    if (work.begin == 0)
        lane->caught[args->berth] = 0;
    for (int element = work.begin; element < work.end; element++) {
        const int particle = args->first + element, used = element < args->particles;
        const site drawn = used ? site_drawn(lane, args, element, deep) : (site){0};
        store3(lane->position, args->stride, particle, drawn.at, deep);
        store3(lane->velocity, args->stride, particle, (vec3){0}, deep);
        lane->temperature[particle] = 0.0f;
        lane->fuel[particle] = (float)used;
        lane->traits[FIREBALL_MASS * args->stride + particle] = used ? args->mass : 0.0f;
        lane->traits[FIREBALL_FINENESS * args->stride + particle] =
            used ? fineness_drawn(args, element, drawn.lump) : 0.0f;
        lane->fuse[particle] = used && drawn.away <= args->core ? args->fuse : FIREBALL_NEVER;
    }
}
