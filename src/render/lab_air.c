/* The lab's air in its picture: the light of its fires, and its smoke and flame. */
#include "render/lab_easel.h"

#define FIRST_SMOKE 12.0f /* K over the air outside */
#define EDDY 3.6f
#define EDDY_RISE 3.0f /* eddies a second */
#define FIRELIGHT 6.0f
#define FIRELIGHT_REACH 7.0f
#define BRIGHTEST_FIRELIGHT 0.7f /* as a glow; more would bleach a close view */

enum { AIR_BLOCK = 2 * FILM_BLOCK }; /* pixels that are passed over together if their air is cold */

static const vector smoke_colour = {0.17f, 0.16f, 0.16f}, night = {0.06f, 0.085f, 0.15f},
                    footlight = {0.24f, 0.27f, 0.33f};

typedef struct {
    const float *heat;
    int pitch;
    float columns, rows;
    float rise; /* eddies so far */
} air_view;

static air_view air_view_of(const lab_easel *work) {
    const int *cells = work->lab->cells;
    return (air_view){plan_values(work->state, "air.temperature", 0),
                      air_grid_of(cells[0], cells[1]).pitch, (float)cells[0], (float)cells[1],
                      EDDY_RISE * work->blasts.seconds};
}

PER_PIXEL vector place_in_lane(const air_view *air, vector at) {
    return (vector){kept_within(at.x + 0.5f, 1, air->columns),
                    kept_within(at.y + 0.5f, 1, air->rows), 0};
}

PER_PIXEL float heat_at(const air_view *air, vector at) {
    const vector inside = place_in_lane(air, at);
    return sloped_between(air->heat, air->pitch, inside.x, inside.y).z;
}

PER_PIXEL bool is_warmer(const air_view *air, cell_row cells, float kelvin) {
    const vector first = place_in_lane(air, cell_in(cells, 0));
    const int last = (int)place_in_lane(air, cell_in(cells, cells.count - 1)).x + 1;
    const float *lower = air->heat + (ptrdiff_t)first.y * air->pitch, *upper = lower + air->pitch;
    const float up = first.y - (float)(int)first.y;
    for (int x = (int)first.x; x <= last; x++)
        if (lower[x] + (upper[x] - lower[x]) * up > kelvin)
            return true;
    return false;
}

PER_PIXEL vector firelight_at(const air_view *air, vector at, float clearance) {
    return vector_scaled(
        fire_colour(kept_within(glow_of(heat_at(air, at)), 0, BRIGHTEST_FIRELIGHT)),
        either(clearance > 0, FIRELIGHT, 0));
}

WIDE static void survey_span(lab_easel *work, air_view air, int x, int y) {
    const cell_row cells =
        cell_row_of(work->frame, x, y, span_length(x, work->light.width), COARSENESS);
    const pixel_row light = film_row(&work->light, x, y);
    const float scale = work->frame.scale;
    float *clearance = film_row(&work->clearance, x, y).red,
          *shade = film_row(&work->shade, x, y).red;
    lab_find_clearances(work, cells, clearance);
    if (is_warmer(&air, cells, FIRST_GLOW)) {
        EACH_PIXEL
        for (int i = 0; i < cells.count; i++)
            row_set(light, i, firelight_at(&air, cell_in(cells, i), clearance[i]));
    }
    EACH_PIXEL
    for (int i = 0; i < cells.count; i++) {
        shade[i] = 0.6f * fade(clearance[i], 0.3f, -0.3f);
        clearance[i] *= scale;
    }
}

bool lab_survey(lab_easel *work, failure *why) {
    const air_view air = air_view_of(work);
    for (int y = 0; y < work->light.height; y++)
        for (int x = 0; x < work->light.width; x += FILM_SPAN)
            survey_span(work, air, x, y);
    return film_blur(&work->light, 1 + (int)(FIRELIGHT_REACH * work->frame.scale / COARSENESS),
                     why);
}

static vector ambient_at(const lab_easel *work, float y) {
    return vector_plus(night, footlight, ramp(y, (float)work->picture.height, 0));
}

vector lab_light_at(const lab_easel *work, float x, float y) {
    return vector_plus(ambient_at(work, y),
                       film_sample(&work->light, (x + 0.5f) / COARSENESS, (y + 0.5f) / COARSENESS),
                       1);
}

/* What the air is like at each pixel of a block. Noise frays it, finer than the cells are. */
typedef struct {
    float clearance[AIR_BLOCK], bend[AIR_BLOCK], fray[AIR_BLOCK];
    float smooth[AIR_BLOCK], frayed[AIR_BLOCK]; /* K */
} air_block;

PER_PIXEL void stir(const air_view *air, vector at, air_block *block, int i) {
    block->bend[i] = noise_at(at.x / EDDY + 50, at.y / EDDY - 0.6f * air->rise);
    block->fray[i] = rough_noise_at(at.x / EDDY + 0.6f * block->bend[i], at.y / EDDY - air->rise);
}

PER_PIXEL void sample(const air_view *air, vector at, air_block *block, int i) {
    const vector shift = {block->bend[i], block->fray[i], 0};
    block->smooth[i] = heat_at(air, at);
    block->frayed[i] =
        heat_at(air, vector_plus(at, shift, kept_within(block->clearance[i] / 2, 0, 2)));
}

/* Warm air shows as smoke and hot air as flame. */
PER_PIXEL void veil(const air_block *block, pixel_row light, pixel_row picture, int i) {
    /* Folding the noise gives round billows with dark creases between them. */
    const float billow = fabsf(block->fray[i] + 0.3f * block->bend[i]);
    const float inside =
        either(block->smooth[i] < FIRST_SMOKE / 2, 0, fade(block->clearance[i], 0, 0.2f));
    const float heat = block->frayed[i] * (0.72f + 0.85f * billow) * inside;
    const float thickness = 0.8f * fade(heat, FIRST_SMOKE, 1.5f * FIRST_GLOW) *
                            fade(block->smooth[i], FIRST_SMOKE / 2, FIRST_SMOKE);
    const vector smoke =
        vector_scaled(vector_times(smoke_colour, row_pixel(light, i)), 0.4f + 2 * billow);
    row_set(picture, i,
            vector_plus(vector_mix(row_pixel(picture, i), smoke, thickness),
                        fire_colour(glow_of(heat)), 1));
}

PER_PIXEL void veil_block(const lab_easel *work, const air_view *air, cell_row cells,
                          pixel_row light, pixel_row picture) {
    air_block block;
    lab_find_clearances(work, cells, block.clearance);
    EACH_PIXEL
    for (int i = 0; i < cells.count; i++)
        stir(air, cell_in(cells, i), &block, i);
    EACH_PIXEL
    for (int i = 0; i < cells.count; i++)
        sample(air, cell_in(cells, i), &block, i);
    EACH_PIXEL
    for (int i = 0; i < cells.count; i++)
        veil(&block, light, picture, i);
}

PER_PIXEL void illuminate(vector ambient, pixel_row light, pixel_row picture, int i) {
    const vector whole = vector_plus(ambient, row_pixel(light, i), 1);
    row_set(light, i, whole);
    row_set(picture, i, vector_times(row_pixel(picture, i), whole));
}

WIDE static void light_span(lab_easel *work, air_view air, int x, int y) {
    const int count = span_length(x, work->picture.width);
    const vector ambient = ambient_at(work, (float)y);
    pixel_span span;
    film_magnify(&work->light, x, y, count, &span);
    const pixel_row light = span_row(&span, 0), picture = film_row(&work->picture, x, y);
    EACH_PIXEL
    for (int i = 0; i < count; i++)
        illuminate(ambient, light, picture, i);
    for (int first = 0; first < count; first += AIR_BLOCK) {
        const cell_row cells = cell_row_of(
            work->frame, x + first, y, count - first < AIR_BLOCK ? count - first : AIR_BLOCK, 1);
        if (cells.y > 0 && is_warmer(&air, cells, FIRST_SMOKE / 2))
            veil_block(work, &air, cells, span_row(&span, first),
                       film_row(&work->picture, x + first, y));
    }
}

void lab_light_up(lab_easel *work) {
    const air_view air = air_view_of(work);
#pragma omp parallel for schedule(dynamic, 8)
    for (int y = 0; y < work->picture.height; y++)
        for (int x = 0; x < work->picture.width; x += FILM_SPAN)
            light_span(work, air, x, y);
}
