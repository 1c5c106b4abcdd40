#include "render/lab_ground.h"

#include "render/noise.h"
#include "systems/common/reading.h"
#include "systems/lab/terrain_layout.h"

#define GRAIN 0.9f          /* cells across a speck of soil */
#define STRATUM 2.5f        /* and from one of its layers to the next */
#define LEGEND_ALBEDO 1.6f  /* of white; the lab is dimly lit */
#define CLOD_RADIUS 0.42f   /* cells, at most */
#define CLOD_LIGHT 0.22f    /* clods are drawn over the flames, after the lighting */
#define CLOD_SHUTTER 0.003f /* s */

static const vector stone = {0.27f, 0.26f, 0.25f}, soil = {0.95f, 0.46f, 0.17f};

lab_ground_view lab_ground_view_of(const lab_scene *lab, const plan *state) {
    if (!lab->terrain_changes)
        return (lab_ground_view){.lab = lab};
    return (lab_ground_view){lab, plan_values(state, "lab.kind", 0),
                             plan_values(state, "lab.rock", 0)};
}

static bool is_in_rock(const lab_ground_view *ground, vector at) {
    const int *cells = ground->lab->cells, pitch = lab_node_pitch(ground->lab);
    const int x = index_within((int)at.x, cells[0]), y = index_within((int)at.y, cells[1]);
    const float *low = ground->rock + (ptrdiff_t)(y + 1) * pitch + x + 1, *high = low + pitch;
    const float right = at.x - (float)x, up = at.y - (float)y;
    return (low[0] + (low[1] - low[0]) * right) * (1 - up) +
               (high[0] + (high[1] - high[0]) * right) * up <
           LAB_SKIN;
}

/* A smooth surface may bulge out of its cells, so the four nearest are asked, own first. */
static int kind_near(const lab_ground_view *ground, vector at) {
    const int *cells = ground->lab->cells, pitch = air_grid_of(cells[0], cells[1]).pitch;
    const float across = at.x - floorf(at.x) < 0.5f ? -1 : 1,
                up = at.y - floorf(at.y) < 0.5f ? -1 : 1;
    const bool in_rock = is_in_rock(ground, at);
    int found = 0;
    for (int k = 0; k < 4; k++) {
        const int column = index_within((int)(at.x + (k & 2 ? across : 0)), cells[0]),
                  row = index_within((int)(at.y + (k & 1 ? up : 0)), cells[1]);
        const int kind = ground->kinds[(row + 1) * pitch + column + 1];
        if (kind && (lab_hardness_of(ground->lab, kind) == 0) == in_rock)
            return kind;
        found = found ? found : kind;
    }
    return found;
}

static float linear_of(int level) {
    const float share = (float)level / UINT8_MAX;
    return LEGEND_ALBEDO * share * share;
}

vector lab_ground_colour(const lab_ground_view *ground, vector at, float clearance) {
    const int kind = ground->kinds && at.y >= 0 && clearance < 1 ? kind_near(ground, at) : 0;
    if (!kind)
        return stone;
    const bool is_soil = lab_hardness_of(ground->lab, kind) > 0;
    const int *given = kind < LAB_LEGEND_KINDS ? ground->lab->kinds[kind].colour : NULL;
    const vector colour =
        given && given[0] >= 0
            ? (vector){linear_of(given[0]), linear_of(given[1]), linear_of(given[2])}
        : is_soil ? soil
                  : stone;
    if (!is_soil)
        return colour;
    return vector_scaled(colour, 1 + 0.3f * noise_at(at.x / GRAIN, at.y / GRAIN) +
                                     0.35f * noise_at(at.x / (8 * STRATUM), at.y / STRATUM));
}

void lab_draw_dirt(const lab_scene *lab, const plan *state, lab_framing frame, film *picture) {
    const float *dirt = lab->terrain_changes ? plan_values(state, "lab.dirt", 0) : NULL;
    const float streak = CLOD_SHUTTER * frame.scale / (float)lab->cell;
    for (int clod = 0; dirt && clod < LAB_CLODS; clod++) {
        if (dirt[LAB_DIRT_FLYING * LAB_DIRT_STRIDE + clod] == 0)
            continue;
        const int position = LAB_DIRT_POSITION * LAB_DIRT_STRIDE + clod,
                  velocity = LAB_DIRT_VELOCITY * LAB_DIRT_STRIDE + clod;
        const float x = dirt[position] * frame.scale,
                    y = dirt[position + LAB_DIRT_STRIDE] * frame.scale + (float)frame.ground;
        const float bulk = chance_of(lab->seed, (uint32_t)clod);
        film_cover(picture,
                   (stroke){x, y, x - dirt[velocity] * streak,
                            y - dirt[velocity + LAB_DIRT_STRIDE] * streak,
                            CLOD_RADIUS * (0.45f + 0.55f * bulk) * frame.scale},
                   vector_scaled(soil, CLOD_LIGHT * (1.1f - 0.5f * bulk)), 1);
    }
}
