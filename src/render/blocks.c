/* The blocks' pictures: frames of any model, and at the end the rays' paths and the damage. */
#include "systems/blocks/blocks.h"

#include "render/canvas.h"
#include "render/frame.h"

#include <math.h>
#include <stdlib.h>

enum { WANTED_PIXELS = 800, MOST_CELL_PIXELS = 48, OUTLINED_CELL_PIXELS = 8 };

static const colour soft = {176, 150, 112}, hard = {150, 158, 176}, explosive = {236, 190, 40},
                    rubble = {52, 44, 40}, suction = {50, 120, 230}, missed = {60, 200, 90},
                    struck = {240, 64, 56}, reflected = {70, 130, 255};

#define HALFWAY_HARDNESS 10.0  /* between the colours of soft and hard blocks */
#define CLICK_ENERGY 500000.0f /* where the scene has no charge */
#define RAY_OPACITY 0.55
#define FULL_LEVEL 1e-3 /* of the blasts' energy, in one cell */
#define HALF_BRIGHT 0.6 /* of the full level */

typedef struct {
    const blocks_scene *blocks;
    const plan *state;
    const uint32_t *kinds, *health;
    double energy;
    int scale; /* pixels a cell */
    image *canvas;
} view;

typedef colour cell_painter(const view *seen, size_t cell);

static double health_lost(const view *seen, size_t cell) {
    return 1 - (double)seen->health[cell] / seen->blocks->legend[seen->kinds[cell]].stuff.health;
}

static colour block_colour(const view *seen, size_t cell) {
    const blocks_kind *kind = &seen->blocks->legend[seen->kinds[cell]];
    const double hardness = (double)kind->stuff.hardness / BLOCKS_HARDNESS_UNIT;
    if (!seen->kinds[cell])
        return COLOUR_BACKDROP;
    const colour whole =
        kind->coloured    ? (colour){kind->colour[0], kind->colour[1], kind->colour[2]}
        : kind->explosive ? explosive
                          : colour_mix(soft, hard, hardness / (hardness + HALFWAY_HARDNESS));
    return seen->health[cell] ? colour_mix(whole, rubble, health_lost(seen, cell) / 2) : rubble;
}

/* Brightness goes as the root of the energy, which is a wave's amplitude. */
static colour field_colour(const view *seen, size_t cell) {
    const colour ground = block_colour(seen, cell);
    if (seen->health[cell] || seen->energy == 0)
        return ground;
    double amplitude =
        seen->blocks->has_lanes_for[MODEL_LATTICE] ? blocks_density(seen->state, cell) : 0;
    if (seen->blocks->has_lanes_for[MODEL_PRESSURE])
        amplitude +=
            sqrt(((const uint32_t *)plan_values(seen->state, "blocks.pressure", 0))[cell]) / 2;
    const double level = amplitude / sqrt(FULL_LEVEL * seen->energy);
    return level < 0 ? colour_mix(ground, suction, -level)
                     : colour_mix(ground, colour_of_heat(level / (level + HALF_BRIGHT)), 4 * level);
}

/* Unharmed blocks are grey; the others go from dark red to white as their health goes. */
static colour damage_colour(const view *seen, size_t cell) {
    if (!seen->kinds[cell])
        return COLOUR_BACKDROP;
    const double lost = health_lost(seen, cell);
    if (lost == 0)
        return colour_mix(COLOUR_BACKDROP, hard, 0.5);
    return colour_of_heat(seen->health[cell] ? 0.25 + 0.5 * lost : 1);
}

static bool draw_cells(view *seen, const world *source, cell_painter *painter, image *canvas,
                       failure *why) {
    const blocks_scene *blocks = source->scene->setup;
    const double fitting = floor(WANTED_PIXELS / fmax(blocks->width, blocks->height));
    *seen = (view){blocks,
                   &source->plan,
                   plan_values(&source->plan, "blocks.kind", 0),
                   plan_values(&source->plan, "blocks.health", 0),
                   (double)blocks_outcome_of(blocks, &source->plan).energy,
                   (int)fmin(fmax(fitting, 1), MOST_CELL_PIXELS),
                   canvas};
    const int scale = seen->scale;
    if (!canvas_create(canvas, blocks->width * scale, blocks->height * scale, why))
        return false;
    for (int cell = 0; cell < blocks->width * blocks->height; cell++) {
        const colour paint = painter(seen, (size_t)cell);
        const int outline = scale >= OUTLINED_CELL_PIXELS && seen->kinds[cell]; /* left and top */
        const int x = cell % blocks->width * scale,
                  y = (blocks->height - 1 - cell / blocks->width) * scale;
        if (outline)
            canvas_fill(canvas, (rectangle){x, y, scale, scale},
                        colour_mix(paint, COLOUR_BACKDROP, 0.5));
        canvas_fill(canvas, (rectangle){x + outline, y, scale - outline, scale - outline}, paint);
    }
    return true;
}

/* In cells, from the map's upper left corner. */
typedef struct {
    double x, y;
} point;

static void draw_line(const view *seen, point from, point to, colour paint) {
    const double across = (to.x - from.x) * seen->scale, down = (to.y - from.y) * seen->scale;
    const int steps = (int)ceil(fmax(fabs(across), fabs(down)));
    const bool steep = fabs(down) > fabs(across);
    for (int step = 0; step < steps; step++) {
        const double along = (step + 0.5) / steps;
        const double x = from.x * seen->scale + along * across,
                     y = seen->canvas->height - (from.y * seen->scale + along * down);
        /* Shared between the two pixels nearest across the line. */
        const double between = (steep ? x : y) - 0.5, share = between - floor(between);
        for (int side = 0; side < 2; side++) {
            const int pixel = (int)floor(between) + side;
            canvas_blend(seen->canvas, steep ? pixel : (int)floor(x), steep ? (int)floor(y) : pixel,
                         paint, RAY_OPACITY * (side ? share : 1 - share));
        }
    }
}

/* A ray's error says where it will leave its cell, and so fixes its line. */
static void draw_leg(const view *seen, blocks_leg leg) {
    const double across = ACROSS(leg.heading), down = DOWN(leg.heading);
    const point sign = {leg.heading & LEFTWARD ? -1 : 1, leg.heading & UPWARD ? -1 : 1};
    const point short_of_corner = {leg.error < 0 ? 0 : leg.error / (2 * down),
                                   leg.error < 0 ? -leg.error / (2 * across) : 0};
    const point end = {LOW(leg.spot) + 0.5 + sign.x * (0.5 - short_of_corner.x),
                       HIGH(leg.spot) + 0.5 + sign.y * (0.5 - short_of_corner.y)};
    const uint32_t first = leg.from & ~(AFTER_BLOW | AFTER_BOUNCE);
    point start = {LOW(first) + 0.5, HIGH(first) + 0.5};
    if (leg.from & AFTER_BLOW) { /* back along the line, to where it enters its first cell */
        const double back =
            fmin(across > 0 ? (sign.x * (end.x - start.x) + 0.5) / across : HUGE_VAL,
                 down > 0 ? (sign.y * (end.y - start.y) + 0.5) / down : HUGE_VAL);
        start = (point){end.x - sign.x * across * back, end.y - sign.y * down * back};
    }
    draw_line(seen, start, end,
              leg.from & AFTER_BOUNCE  ? reflected
              : leg.struck < RAY_FADED ? struck
                                       : missed);
}

static void draw_live_rays(const view *seen) {
    const blocks_ray *rays = plan_values(seen->state, "blocks.rays", 0);
    for (const blocks_ray *ray = rays; ray < rays + seen->blocks->capacity; ray++)
        if (ray->energy)
            draw_leg(seen, (blocks_leg){ray->spot, ray->from, ray->heading, ray->error, RAY_FADED});
}

bool frame_draw_blocks(const world *source, image *result, failure *why) {
    view seen;
    if (!draw_cells(&seen, source, field_colour, result, why))
        return false;
    draw_live_rays(&seen);
    return true;
}

/* A click is as strong as the strongest charge that the map was made for. */
bool frame_aim_blocks(const world *source, picture_point at, command *click, failure *why) {
    (void)why;
    const blocks_scene *blocks = source->scene->setup;
    click->position[0] = (float)floor(at.x * blocks->width);
    click->position[1] = (float)(blocks->height - 1 - floor(at.y * blocks->height));
    click->radius = (float)fmax(blocks->width, blocks->height);
    click->strength = blocks->charge_count ? 0 : CLICK_ENERGY;
    for (size_t i = 0; i < blocks->charge_count; i++)
        click->strength = fmaxf(click->strength, (float)blocks->charges[i].energy);
    return true;
}

void frame_locate_blocks(const world *source, const lane *shown, lane_layout *layout) {
    const blocks_scene *blocks = source->scene->setup;
    if (shown->count == blocks_cell_count(blocks))
        *layout = (lane_layout){blocks->width, blocks->height,
                                (ptrdiff_t)shown->count - blocks->width, .pitch = -blocks->width};
}

/* Reflections go underneath, as there are most of them. */
static void draw_paths(const view *seen) {
    const blocks_leg *legs = plan_values(seen->state, "blocks.legs", 0);
    const size_t count =
        (size_t)fmin((double)blocks_entry(seen->state, ENTRY_LEGS), seen->blocks->trace);
    for (int reflections = 1; reflections >= 0; reflections--)
        for (size_t i = 0; i < count; i++)
            if (((legs[i].from & AFTER_BOUNCE) != 0) == reflections)
                draw_leg(seen, legs[i]);
    draw_live_rays(seen);
}

static bool write_picture(const world *source, const char *folder, bool of_rays, failure *why) {
    view seen;
    image picture = {0};
    bool good = draw_cells(&seen, source, of_rays ? block_colour : damage_colour, &picture, why);
    if (good && of_rays)
        draw_paths(&seen);
    good = good && canvas_save(&picture, why, "%s/%s.png", folder, of_rays ? "rays" : "damage");
    free(picture.pixels);
    return good;
}

bool frame_export_blocks(const world *source, const char *folder, unsigned frame, bool last,
                         failure *why) {
    (void)frame;
    return !last ||
           (write_picture(source, folder, true, why) && write_picture(source, folder, false, why));
}
