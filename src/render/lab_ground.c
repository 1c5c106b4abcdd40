/* The lab's back wall, its terrain and the dirt that flies from it. */
#include "render/lab_easel.h"
#include "systems/common/reading.h"
#include "systems/lab/terrain_layout.h"

#define PANEL_WIDTH 32.0f
#define PANEL_HEIGHT 16.0f
#define GRAIN 0.9f          /* cells across a speck of soil */
#define STRATUM 2.5f        /* and from one of its layers to the next */
#define LEGEND_ALBEDO 1.6f  /* of white; the lab is dimly lit */
#define CLOD_RADIUS 0.42f   /* cells, at most */
#define CLOD_LIGHT 0.22f    /* clods are drawn over the flames, after the lighting */
#define CLOD_SHUTTER 0.003f /* s */

static const vector concrete = {0.11f, 0.12f, 0.14f}, stone = {0.27f, 0.26f, 0.25f},
                    soil = {0.95f, 0.46f, 0.17f};

typedef struct {
    const lab_scene *lab;
    const int *kinds; /* both are NULL if the terrain is fixed */
    const float *rock;
    int node_pitch, cell_pitch;
} ground_view;

static ground_view ground_view_of(const lab_easel *work) {
    const lab_scene *lab = work->lab;
    if (!lab->terrain_changes)
        return (ground_view){.lab = lab};
    return (ground_view){lab, plan_values(work->state, "lab.kind", 0),
                         plan_values(work->state, "lab.rock", 0), lab_node_pitch(lab),
                         air_grid_of(lab->cells[0], lab->cells[1]).pitch};
}

/* Of a lane with a value for each node. */
PER_PIXEL float nodes_at(const float *values, int pitch, vector corner, vector at) {
    return sloped_between(values, pitch, kept_within(at.x, 0, corner.x) + 1,
                          kept_within(at.y, 0, corner.y) + 1)
        .z;
}

static vector corner_of(const lab_scene *lab) {
    return (vector){(float)lab->cells[0], (float)lab->cells[1], 0};
}

WIDE void lab_find_clearances(const lab_easel *work, cell_row cells, float *clearances) {
    const float *distance = work->distance;
    if (!distance) {
        for (int i = 0; i < cells.count; i++)
            clearances[i] = cells.y;
        return;
    }
    const int pitch = lab_node_pitch(work->lab);
    const vector corner = corner_of(work->lab);
    EACH_PIXEL
    for (int i = 0; i < cells.count; i++) {
        const float terrain = nodes_at(distance, pitch, corner, cell_in(cells, i)) - LAB_SKIN / 2;
        clearances[i] = terrain < cells.y ? terrain : cells.y;
    }
}

/* A smooth surface may bulge out of its cells, so the four nearest are asked, own first. */
static int kind_near(const ground_view *ground, vector at) {
    const int *cells = ground->lab->cells, pitch = ground->cell_pitch;
    const float across = at.x - (float)(int)at.x < 0.5f ? -1 : 1,
                up = at.y - (float)(int)at.y < 0.5f ? -1 : 1;
    const bool in_rock =
        nodes_at(ground->rock, ground->node_pitch, corner_of(ground->lab), at) < LAB_SKIN;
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

static vector colour_of_kind(const lab_scene *lab, int kind) {
    const int *given = kind > 0 && kind < LAB_LEGEND_KINDS ? lab->kinds[kind].colour : NULL;
    if (given && given[0] >= 0)
        return (vector){linear_of(given[0]), linear_of(given[1]), linear_of(given[2])};
    return lab_hardness_of(lab, kind) > 0 ? soil : stone;
}

/* Cast panels, with seams and the holes that the formwork's ties leave. */
PER_PIXEL vector wall_at(vector at, float pixel) {
    const int column = (int)(at.x / PANEL_WIDTH), row = (int)(at.y / PANEL_HEIGHT);
    const float across = fabsf(at.x - ((float)column + 0.5f) * PANEL_WIDTH),
                up = fabsf(at.y - ((float)row + 0.5f) * PANEL_HEIGHT);
    const vector tie = {across - PANEL_WIDTH / 3, up - PANEL_HEIGHT / 4, 0};
    const float groove = fade(across, PANEL_WIDTH / 2 - 2 * pixel, PANEL_WIDTH / 2) +
                         fade(up, PANEL_HEIGHT / 2 - 2 * pixel, PANEL_HEIGHT / 2) +
                         fade(vector_dot(tie, tie), 0.2f, 0.05f);
    const float tone = 0.9f + 0.2f * chance_of((uint32_t)column, (uint32_t)row) +
                       0.12f * noise_at(at.x / 5, at.y / 14);
    return vector_scaled(concrete, tone * (1 - 0.5f * kept_within(groove, 0, 1)));
}

/* The wall darkens toward a solid. */
PER_PIXEL vector shaded_wall_at(vector at, float clearance, float pixel) {
    return vector_scaled(wall_at(at, pixel), 0.6f + 0.4f * fade(clearance, -1, 3));
}

typedef struct {
    float clearance[FILM_SPAN];
    float graininess[FILM_SPAN]; /* 1 in soil, else 0 */
    pixel_span colours;
} ground_span;

static void find_colours(const ground_view *ground, cell_row cells, ground_span *found) {
    int known = 0;
    vector paint = stone;
    float graininess = 0;
    for (int i = 0; i < cells.count; i++) {
        const bool shows = ground->kinds && cells.y >= 0 && found->clearance[i] < cells.step / 2;
        const int kind = shows ? kind_near(ground, cell_in(cells, i)) : 0;
        if (kind != known) {
            known = kind;
            paint = colour_of_kind(ground->lab, kind);
            graininess = lab_hardness_of(ground->lab, kind) > 0;
        }
        row_set(span_row(&found->colours, 0), i, paint);
        found->graininess[i] = graininess;
    }
}

/* A solid is brightest at its edge. */
PER_PIXEL void paint_ground(ground_span *found, cell_row cells, pixel_row picture, int i) {
    const vector at = cell_in(cells, i);
    const float clearance = found->clearance[i];
    const float edge = 0.25f + 0.45f * fade(clearance, -6, 0) + 0.7f * fade(clearance, -0.5f, 0);
    const float grain = 0.3f * noise_at(at.x / GRAIN, at.y / GRAIN) +
                        0.35f * noise_at(at.x / (8 * STRATUM), at.y / STRATUM);
    const vector paint = vector_scaled(row_pixel(span_row(&found->colours, 0), i),
                                       edge * (1 + found->graininess[i] * grain));
    row_set(
        picture, i,
        vector_mix(row_pixel(picture, i), paint, fade(clearance, cells.step / 2, -cells.step / 2)));
}

WIDE static void paint_span(lab_easel *work, const ground_view *ground, int x, int y) {
    const cell_row cells = cell_row_of(work->frame, x, y, span_length(x, work->picture.width), 1);
    const pixel_row picture = film_row(&work->picture, x, y);
    ground_span found;
    lab_find_clearances(work, cells, found.clearance);
    int touched = 0;
#pragma omp simd reduction(| : touched)
    for (int i = 0; i < cells.count; i++) {
        row_set(picture, i, shaded_wall_at(cell_in(cells, i), found.clearance[i], cells.step));
        touched |= found.clearance[i] < cells.step / 2;
    }
    if (!touched)
        return;
    find_colours(ground, cells, &found);
    EACH_PIXEL
    for (int i = 0; i < cells.count; i++)
        paint_ground(&found, cells, picture, i);
}

void lab_paint_surfaces(lab_easel *work) {
    const ground_view ground = ground_view_of(work);
#pragma omp parallel for schedule(dynamic, 8)
    for (int y = 0; y < work->picture.height; y++)
        for (int x = 0; x < work->picture.width; x += FILM_SPAN)
            paint_span(work, &ground, x, y);
}

void lab_draw_dirt(lab_easel *work) {
    const lab_scene *lab = work->lab;
    const lab_framing frame = work->frame;
    const float *dirt = lab->terrain_changes ? plan_values(work->state, "lab.dirt", 0) : NULL;
    const float streak = CLOD_SHUTTER * frame.scale / (float)lab->cell;
    for (int clod = 0; dirt && clod < LAB_CLODS; clod++) {
        if (dirt[LAB_DIRT_FLYING * LAB_DIRT_STRIDE + clod] == 0)
            continue;
        const int position = LAB_DIRT_POSITION * LAB_DIRT_STRIDE + clod,
                  velocity = LAB_DIRT_VELOCITY * LAB_DIRT_STRIDE + clod;
        const float x = dirt[position] * frame.scale,
                    y = dirt[position + LAB_DIRT_STRIDE] * frame.scale + (float)frame.ground;
        const float bulk = chance_of(lab->seed, (uint32_t)clod);
        film_cover(&work->picture,
                   (stroke){x, y, x - dirt[velocity] * streak,
                            y - dirt[velocity + LAB_DIRT_STRIDE] * streak,
                            CLOD_RADIUS * (0.45f + 0.55f * bulk) * frame.scale},
                   vector_scaled(soil, CLOD_LIGHT * (1.1f - 0.5f * bulk)), 1);
    }
}
