/* Reading smoke at a place, with the detail that is finer than its grid. */
#ifndef RENDER_SMOKE_SAMPLE_H
#define RENDER_SMOKE_SAMPLE_H

#include "render/smoke.h"

#define SMOKE_FINE_SCALE 5.0f  /* of the second lookup; whole, so that it repeats with the first */
#define SMOKE_MOTTLE 0.3f      /* share by which a billow is cooler than the air around it */
#define SMOKE_RAGGED 4.0f      /* times that share: how much later it fades */
#define SMOKE_RELIEF 3.0f      /* times that share: how much more light it catches */
#define SMOKE_SETBACK 1.0f     /* widths of a fade: the furthest from its face that it starts */
#define SMOKE_BROAD_SCALE 0.5f /* of the noise that sets it back, over the drawn detail's */
#define SMOKE_CARRIED_SHIFT 0.3f /* of a billow's height: how far eddies move smoke sideways */

static inline quad smoke_place_of(const smoke *cloud, vector point) {
    return quad_of(point, 0) / cloud->cell + 0.5f;
}

static inline quad smoke_within(const smoke *cloud, quad at) {
    return quad_least(quad_most(at, cloud->first), cloud->last);
}

/* These take a place that is within the grid. */

static inline int smoke_cell_below(const smoke *cloud, quad at) {
    const whole_quad whole = quad_whole(at);
    return air_cell_at(cloud->grid, whole[0], whole[1], whole[2]);
}

static inline quad smoke_read(const smoke *cloud, const quad *values, quad at) {
    return quad_trilinear(values + smoke_cell_below(cloud, at), cloud->grid.pitch, cloud->grid.slab,
                          quad_fraction(at));
}

/* Cells from a place within which no sample finds smoke. It may be negative. */
static inline float smoke_clearance(const smoke *cloud, quad at) {
    return (float)cloud->gaps[smoke_cell_below(cloud, at + 0.5f)] - cloud->margin;
}

/* A shift in cells, and then the share by which the heat falls. */
static inline quad smoke_drawn_detail(const smoke *cloud, quad at) {
    const drawn_detail *drawn = &cloud->drawn;
    const quad texel = at * drawn->texels + (quad){0, TILE_SIDE - drawn->risen};
    const quad turned = {texel[1], texel[2], texel[0]};
    const quad noise =
        noise_tile_at(&cloud->noise, texel) +
        noise_tile_at(&cloud->noise, turned * SMOKE_FINE_SCALE) * (TILE_ROUGHNESS * TILE_ROUGHNESS);
    return noise * drawn->strength * (quad){drawn->reach, drawn->reach, drawn->reach, SMOKE_MOTTLE};
}

/* Likewise. A billow takes its smoke from further in, and a crease from further out. */
static inline quad smoke_carried_detail(const smoke *cloud, quad at) {
    const carried_detail *carried = &cloud->carried;
    const quad block = at * carried->blocks + 0.5f, way = quad_fraction(block);
    const whole_quad below = quad_whole(block);
    const int first = below[0] + below[1] * carried->pitch + below[2] * carried->slab;
    quad noise = {0};
    for (uint set = 0; set < FIREBALL_SETS; set++)
        noise += noise_tile_at(&cloud->noise, quad_trilinear(carried->places[set] + first,
                                                             carried->pitch, carried->slab, way)) *
                 carried->weights[set];
    quad detail =
        (noise * SMOKE_CARRIED_SHIFT - smoke_read(cloud, carried->outward, at) * noise[TILE_PUFF]) *
        carried->reach;
    detail[TILE_PUFF] = noise[TILE_PUFF] * SMOKE_MOTTLE;
    return detail;
}

/* The share of a shift that may be taken: never so much as to show what is behind a wall. */
static inline float smoke_freedom(const smoke *cloud, quad at) {
    const float needed = 2 * cloud->margin;
    if (cloud->voxels[smoke_cell_below(cloud, at)][SMOKE_ROOM] > needed)
        return 1;
    const float room = smoke_read(cloud, cloud->voxels, at)[SMOKE_ROOM];
    return held_between((room - 0.5f) / (needed - 1.5f), 0, 1);
}

/* The share of the soot that is kept so near to open faces. It rises slowly, as thick smoke is
 * opaque long before it is whole. So that no plane shows, it rises sooner in a billow, and broad
 * noise sets it back from the face by uneven amounts. */
static inline float smoke_kept(const smoke *cloud, quad at, float puff) {
    const quad ones = {1, 1, 1, 1};
    quad depths[2] = {at - cloud->first, cloud->last - at}, kept = ones;
    for (int side = 0; side < 2; side++) {
        const quad walls = -__builtin_convertvector(cloud->fades[side] == 0, quad);
        depths[side] = depths[side] * cloud->fades[side] + walls * (1 + SMOKE_SETBACK);
    }
    if (-quad_largest(-quad_least(depths[0], depths[1])) >= 1 + SMOKE_SETBACK)
        return 1;
    const quad texel = at * cloud->drawn.texels * SMOKE_BROAD_SCALE;
    const float setback =
        SMOKE_SETBACK * held_between(0.5f - noise_tile_at(&cloud->noise, texel)[TILE_PUFF], 0, 1);
    for (int side = 0; side < 2; side++)
        kept *= quad_most(quad_least(depths[side] - setback, ones), (quad){0});
    const float depth = kept[0] * kept[1] * kept[2];
    const float share =
        eased(depth + depth * (1 - depth) * held_between(SMOKE_RAGGED * puff, -1, 1));
    return share * share;
}

/* The voxel at a place whose clearance is not over 0. Soot that is too thin is taken out.
 * SMOKE_ROOM holds the gap around the place that was read, which is 0 in smoke that has faded. */
static inline quad smoke_sample(const smoke *cloud, quad at) {
    quad detail = {0};
    if (cloud->drawn.strength > 0)
        detail = smoke_drawn_detail(cloud, at);
    if (cloud->carried.reach > 0)
        detail += smoke_carried_detail(cloud, at);
    const quad from = smoke_within(cloud, at + detail * smoke_freedom(cloud, at));
    const quad voxel = smoke_read(cloud, cloud->voxels, from);
    const float excess = voxel[SMOKE_SOOT] - cloud->thin, puff = detail[TILE_PUFF];
    if (excess <= 0)
        return (quad){0, voxel[SMOKE_HEAT], voxel[SMOKE_SUNLIGHT],
                      cloud->gaps[smoke_cell_below(cloud, from + 0.5f)]};
    const float edge = excess < cloud->thin ? eased(excess / cloud->thin) : 1;
    const quad factors = {edge * smoke_kept(cloud, from, puff), 1 - puff, 1 + SMOKE_RELIEF * puff,
                          0};
    return voxel * quad_most(factors, (quad){0});
}

#endif
