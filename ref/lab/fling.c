/* Dirt. Each node that the soil's surface passes throws a clod, which flies until it meets terrain
 * or leaves the world. Clods are for the eye, and push nothing. */
#include "ref/common/random.h"
#include "ref/lab/terrain.h"

typedef struct {
    vec2 position, velocity;
    bool flying;
} clod;

INLINE float distance_near(const float *distance, const lab_terrain_params *args, vec2 position) {
    return distance[node_at(args->grid, args->node_pitch, (int)(position.x + 0.5f),
                            (int)(position.y + 0.5f))];
}

INLINE clod flown(const float *distance, const lab_terrain_params *args, clod now) {
    for (int substep = 0; now.flying && substep < LAB_AIR_PERIOD; substep++) {
        const float before = distance_near(distance, args, now.position);
        now.velocity = sum2(now.velocity, (vec2){args->gravity_x, args->gravity_y});
        now.position = sum2(now.position, scaled2(now.velocity, args->cells_per_speed));
        const float after = distance_near(distance, args, now.position);
        now.flying = (after > LAB_DIRT_LANDING || after >= before) && now.position.x >= 0.0f &&
                     now.position.y >= 0.0f && now.position.x <= (float)args->grid.columns &&
                     now.position.y <= (float)args->grid.rows;
    }
    return now;
}

INLINE clod thrown(const lab_fling_lanes *lane, const lab_terrain_params *args, int x, int y) {
    const int pitch = args->node_pitch, node = node_at(args->grid, pitch, x, y);
    const float *eroded = lane->eroded;
    const vec2 normal = unit2(
        (vec2){eroded[node + 1] - eroded[node - 1], eroded[node + pitch] - eroded[node - pitch]});
    const vec2 stray =
        direction(fraction_of(random_bits(args->seed, (uint)node, LAB_USE_DIRT_ANGLE)));
    const vec2 way =
        unit2(sum2((vec2){normal.x, normal.y + LAB_DIRT_LOFT}, scaled2(stray, LAB_DIRT_SCATTER)));
    const float bite = (eroded[node] - lane->soil[node]) *
                       fraction_of(random_bits(args->seed, (uint)node, LAB_USE_DIRT_SPEED));
    return (clod){
        {(float)x, (float)y}, scaled2(way, LAB_SLOWEST_DIRT + LAB_DIRT_PER_BITE * bite), true};
}

INLINE void fling(const lab_fling_lanes *lane, const lab_terrain_params *args, int index,
                  bool stirred) {
    float *planes = lane->dirt + index;
    clod now = {load2(planes, LAB_DIRT_STRIDE, LAB_DIRT_POSITION * LAB_DIRT_STRIDE),
                load2(planes, LAB_DIRT_STRIDE, LAB_DIRT_VELOCITY * LAB_DIRT_STRIDE),
                lane->dirt[LAB_DIRT_FLYING * LAB_DIRT_STRIDE + index] != 0.0f};
    now = flown(lane->distance, args, now);
    for (int y = index / LAB_DIRT_SIDE; stirred && y <= args->grid.rows; y += LAB_DIRT_SIDE)
        for (int x = index % LAB_DIRT_SIDE; x <= args->grid.columns; x += LAB_DIRT_SIDE) {
            const int node = node_at(args->grid, args->node_pitch, x, y);
            if (lane->soil[node] <= LAB_SKIN && lane->eroded[node] > LAB_SKIN &&
                lane->rock[node] > LAB_SKIN)
                now = thrown(lane, args, x, y);
        }
    store2(planes, LAB_DIRT_STRIDE, LAB_DIRT_POSITION * LAB_DIRT_STRIDE, now.position);
    store2(planes, LAB_DIRT_STRIDE, LAB_DIRT_VELOCITY * LAB_DIRT_STRIDE, now.velocity);
    lane->dirt[LAB_DIRT_FLYING * LAB_DIRT_STRIDE + index] = now.flying ? 1.0f : 0.0f;
}

REF_STAGE(lab, fling, LAB_CLODS) {
    const bool stirred = work.substep < *lane->stirred;
    for (int index = work.begin; index < work.end; index++)
        if (stirred || lane->dirt[LAB_DIRT_FLYING * LAB_DIRT_STRIDE + index] != 0.0f)
            fling(lane, args, index, stirred);
}
