#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/fireball/layout.h"

STAGE(fireball_spawn_params, FIREBALL_SPAWN)

#include "fireball/particle.glsl"

struct site {
    vec3 at;
    int away;
    uint lump;
};

site site_tried(int element, int attempt, bool anywhere) {
    float shift[3] = {0.0, 0.0, 0.0};
    uint octant = (uint(element) << AXES) / uint(args.particles);
    site tried = site(vec3(0.0), 0, 0u);
    for (int axis = 0; axis < AXES; axis++) {
        uint bits = random_bits(args.seed, uint(element), uint(3 * attempt + axis));
        if (!anywhere)
            bits = (bits >> 1) | (octant >> axis << 31);
        int offset = int(bits >> (32 - FIREBALL_OFFSET_BITS)) - FIREBALL_RIM;
        shift[axis] = float(offset) * args.spread;
        tried.away += offset * offset;
        tried.lump = (tried.lump << FIREBALL_PATCH_BITS) | (bits >> (32 - FIREBALL_PATCH_BITS));
    }
    tried.at = vec3(args.x + shift[0], args.y + shift[1], args.z + shift[2]);
    return tried;
}

site site_drawn(int element) {
    bool anywhere = false;
    for (int attempt = 0; element > 0 && attempt < FIREBALL_TRIES; attempt++) {
        site tried = site_tried(element, attempt, anywhere);
        if (tried.away > FIREBALL_RIM * FIREBALL_RIM)
            continue;
        if (is_in_world(args.grid, tried.at) &&
            lane_air_room[cell_under(args.grid, tried.at)] > 0.0)
            return tried;
        anywhere = true;
    }
    return site(vec3(args.x, args.y, args.z), 0, 0u);
}

float fineness_drawn(int element, uint lump) {
    return FIREBALL_COARSEST +
           lerp(fraction_of(random_bits(args.seed, uint(element), FIREBALL_FINENESS_USE)),
                fraction_of(random_bits(args.seed, lump, FIREBALL_PATCH_USE)), FIREBALL_LUMPY);
}

void main() {
    int element = this_element(), particle = args.first + element;
    if (element >= element_count)
        return;
    if (element == 0)
        lane_caught[args.berth] = 0u;
    bool used = element < args.particles;
    site drawn = used ? site_drawn(element) : site(vec3(0.0), 0, 0u);
    STORE3(lane_position, args.stride, particle, drawn.at);
    for (int axis = 0; axis < AXES; axis++)
        lane_velocity[axis * args.stride + particle] = 0.0;
    lane_temperature[particle] = 0.0;
    lane_fuel[particle] = float(used);
    lane_traits[FIREBALL_MASS * args.stride + particle] = used ? args.mass : 0.0;
    lane_traits[FIREBALL_FINENESS * args.stride + particle] =
        used ? fineness_drawn(element, drawn.lump) : 0.0;
    lane_fuse[particle] = used && drawn.away <= args.core ? args.fuse : FIREBALL_NEVER;
}
