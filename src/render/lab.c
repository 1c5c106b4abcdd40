/* The lab's picture: hot air, terrain, particles, and a ring for each recent blast. */
#include "systems/lab/lab.h"
#include "render/canvas.h"
#include "render/frame.h"

#include <math.h>
#include <string.h>

#define WANTED_SIDE 1024.0 /* pixels */
#define WHITE_HEAT 700.0   /* K over the air outside */
#define GLOW_START 420.0   /* K */
#define GLOW_RANGE 400.0
#define PARTICLE_RADIUS 0.33 /* cells */
#define RING_SECONDS 0.3
#define RING_CELLS 14.0

static const colour terrain_colour = {92, 98, 112}, char_colour = {70, 66, 66},
                    ring_colour = {140, 220, 255};

static colour material_colour(const lab_material *material) {
    static const struct {
        const char *name;
        colour paint;
    } palette[] = {{"firecracker", {222, 70, 96}},    {"reactive_burn", {120, 196, 96}},
                   {"sealed_charge", {96, 142, 226}}, {"flammable_fluid", {70, 190, 186}},
                   {"tinder", {214, 190, 130}},       {"peat", {140, 102, 66}},
                   {"ember", {170, 96, 70}}};
    for (size_t i = 0; i < COUNT_OF(palette); i++)
        if (strcmp(palette[i].name, material->name) == 0)
            return palette[i].paint;
    return (colour){176, 180, 190};
}

static double bilinear(const float *values, int pitch, double x, double y) {
    const float *low = values + (ptrdiff_t)y * pitch + (ptrdiff_t)x, *high = low + pitch;
    const double right = x - floor(x), up = y - floor(y);
    return ((double)low[0] * (1 - right) + (double)low[1] * right) * (1 - up) +
           ((double)high[0] * (1 - right) + (double)high[1] * right) * up;
}

static void draw_air_and_terrain(const lab_scene *lab, const plan *state, image *canvas,
                                 double scale) {
    const float *temperature = plan_values(state, "air.temperature", 0);
    const float *distance = lab->shape_count ? plan_values(state, "lab.distance", 0) : NULL;
    const int pitch = air_grid_of(lab->cells[0], lab->cells[1]).pitch;
    for (int row = 0; row < canvas->height; row++)
        for (int column = 0; column < canvas->width; column++) {
            const double x = (column + 0.5) / scale, y = (row + 0.5) / scale;
            canvas_blend(canvas, column, row,
                         colour_of_heat(bilinear(temperature, pitch, x + 0.5, fmax(y + 0.5, 1)) /
                                        WHITE_HEAT),
                         1);
            if (distance)
                canvas_blend(
                    canvas, column, row, terrain_colour,
                    0.5 + ((double)LAB_SKIN - bilinear(distance, lab->cells[0] + 3, x + 1, y + 1)) *
                              scale);
        }
}

static void draw_particles(const lab_scene *lab, const plan *state, image *canvas, double scale) {
    const float *x = plan_values(state, "lab.position", 0),
                *y = plan_values(state, "lab.position", 1);
    const float *fuse = plan_values(state, "lab.damage", 0),
                *temperature = plan_values(state, "lab.temperature", 0);
    for (const lab_body *body = lab->bodies; body < lab->bodies + lab->body_count; body++) {
        const colour fresh = material_colour(body->material);
        for (int i = body->first; i < body->first + body->count; i++) {
            const double glow = ((double)temperature[i] - GLOW_START) / GLOW_RANGE;
            const colour paint = colour_mix(colour_mix(fresh, char_colour, (double)fuse[i]),
                                            colour_of_heat(0.6 + 0.4 * glow), 2 * glow);
            canvas_ring(canvas, (double)x[i] * scale, (double)y[i] * scale, -1,
                        fmax(PARTICLE_RADIUS * scale, 0.6), paint, 1);
        }
    }
}

static void draw_blasts(const lab_scene *lab, const world *source, image *canvas, double scale) {
    for (size_t i = 0; i < source->events.count; i++) {
        const event *happened = &source->events.items[i];
        const double age =
            scene_seconds(source->scene, source->substep - happened->time) / RING_SECONDS;
        if (happened->kind != LAB_BLAST_EVENT || age >= 1)
            continue;
        const double radius = RING_CELLS * scale * (0.3 + 0.7 * age),
                     pixels_per_metre = scale / lab->cell;
        canvas_ring(canvas, (double)happened->x * pixels_per_metre,
                    (double)happened->y * pixels_per_metre, radius - 2, radius, ring_colour,
                    1 - age);
    }
}

bool frame_draw_lab(const world *source, image *result, failure *why) {
    const lab_scene *lab = source->scene->setup;
    const int scale = (int)fmax(WANTED_SIDE / fmax(lab->cells[0], lab->cells[1]), 1);
    if (!canvas_create(result, lab->cells[0] * scale, lab->cells[1] * scale, why))
        return false;
    draw_air_and_terrain(lab, &source->plan, result, scale);
    draw_particles(lab, &source->plan, result, scale);
    draw_blasts(lab, source, result, scale);
    return true;
}
