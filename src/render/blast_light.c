/* A blast's light and god rays. Lengths in constants are in the blast's size. */
#include "render/blasts.h"

#include <float.h>
#include <string.h>

#define LIGHT_REACH 13.0f
#define LIGHT_HEIGHT 2.4f /* over the back wall */
#define LIGHT_POWER 4.5f
#define RAY_POWER 0.75f
#define RAY_SECONDS 0.55
#define CORE_RADIUS 0.5f
#define CORE_POWER 7.0f
#define CORE_SECONDS 0.16
#define SOAKED 0.08f  /* how far light gets into a solid */
#define UNSHADED 0.5f /* the light fills this much, so nothing in it casts a shadow */
enum { SPOKES = 256, STATIONS = 48 }; /* of the polar grid in which a light is traced */

static const vector lamp = {1, 0.46f, 0.15f}, core = {1, 0.72f, 0.36f};

/* For each spoke, how much light is left at each station along it. The first spoke is stored again
 * after the last. */
typedef struct {
    float left[STATIONS][SPOKES + 1];
    float beam[SPOKES + 1]; /* how brightly the dust along it shows */
} shadow_map;

WIDE static void trace_spokes(blast own, film shade, shadow_map *map) {
    const float step = LIGHT_REACH / STATIONS, shift = blast_roll(&own, 0, 0, 0, 99) + own.age;
    float across[SPOKES], up[SPOKES], left[SPOKES];
    for (int spoke = 0; spoke < SPOKES; spoke++) {
        across[spoke] = cosf(TURN * (float)spoke / SPOKES);
        up[spoke] = sinf(TURN * (float)spoke / SPOKES);
        const float streak =
            ramp(rough_noise_at(4 * across[spoke] + shift, 4 * up[spoke]), -0.3f, 0.5f);
        map->beam[spoke] = 0.03f + streak * streak;
        left[spoke] = 1;
    }
    map->beam[SPOKES] = map->beam[0];
    for (int station = 0; station < STATIONS; station++) {
        memcpy(map->left[station], left, sizeof left);
        map->left[station][SPOKES] = left[0];
        for (int part = 0; part < 3; part++) {
            const float out = ((float)station + (float)part / 3) * step, far = out * own.size;
            if (out <= UNSHADED)
                continue;
            EACH_PIXEL
            for (int spoke = 0; spoke < SPOKES; spoke++)
                left[spoke] *= 1 - film_sample(&shade, (own.x + across[spoke] * far) / COARSENESS,
                                               (own.y + up[spoke] * far) / COARSENESS)
                                       .x;
        }
    }
}

/* The angle of a direction, from 0 to 1. The polynomial is the arctangent's, to 0.0001 radians. */
PER_PIXEL float turns_of(float across, float up) {
    const float wide = fabsf(across), tall = fabsf(up);
    const float slope = (tall - wide) / (tall + wide + FLT_MIN), squared = slope * slope;
    const float radians =
        slope *
        (0.999215f + squared * (-0.3211819f + squared * (0.1462766f - 0.0389929f * squared)));
    const float quarter = 0.125f + radians / TURN,
                half = either(across < 0, 0.5f - quarter, quarter);
    return either(up < 0, 1 - half, half);
}

/* One row of a light. */
typedef struct {
    blast own;
    float brightness, rays, heart;
    float up;
    const float *clearance;
    pixel_row light, haze;
} lit_row;

PER_PIXEL void shine_on(const lit_row *row, const shadow_map *map, int x) {
    const float across = (((float)x + 0.5f) * COARSENESS - row->own.x) / row->own.size;
    const float squared = across * across + row->up * row->up,
                out = kept_within(sqrtf(squared) / LIGHT_REACH, 0, 1);
    const float around = kept_within(turns_of(across, row->up) * SPOKES, 0, SPOKES - 0.01f);
    const int spoke = (int)around, entry = (int)(out * (STATIONS - 1)) * (SPOKES + 1) + spoke;
    const float past = around - (float)spoke, *lefts = (const float *)map->left;
    const float left = lefts[entry] * (1 - past) + (lefts + 1)[entry] * past,
                beam = map->beam[spoke] * (1 - past) + (map->beam + 1)[spoke] * past;
    const float spread = (1 - out * out) / (1 + squared / (LIGHT_HEIGHT * LIGHT_HEIGHT));
    const float inside = 1 / (1 + squared / (CORE_RADIUS * CORE_RADIUS));
    const float open = fade(row->clearance[x], -SOAKED * row->own.size, 0);
    row_set(row->light, x,
            vector_plus(row_pixel(row->light, x), lamp,
                        row->brightness * spread * (0.15f + 0.15f * open + 0.7f * left * open)));
    const vector hazy =
        vector_plus(row_pixel(row->haze, x), lamp,
                    row->rays * beam * left * open * (1 - out) * (1 - out) * sqrtf(spread));
    row_set(row->haze, x, vector_plus(hazy, core, row->heart * inside * inside * (1 - out)));
}

WIDE static void shine(const blast_list *all, const blast *own, const film *shade, film *light,
                       film *haze) {
    shadow_map map;
    trace_spokes(*own, *shade, &map);
    const float brightness = LIGHT_POWER * own->power * blast_fade(own, EFFECT_LIGHT_SECONDS),
                rays = RAY_POWER * own->power * blast_fade(own, RAY_SECONDS),
                heart = CORE_POWER * own->power * blast_fade(own, CORE_SECONDS);
    const region near = film_around(light, own->x / COARSENESS, own->y / COARSENESS,
                                    LIGHT_REACH * own->size / COARSENESS);
    const int end = blocks_end(near.left, near.right);
    for (int y = near.bottom; y < near.top; y++) {
        const lit_row row = {*own,
                             brightness,
                             rays,
                             heart,
                             (((float)y + 0.5f) * COARSENESS - own->y) / own->size,
                             film_row(all->clearance, 0, y).red,
                             film_row(light, 0, y),
                             film_row(haze, 0, y)};
        EACH_PIXEL
        for (int x = near.left; x < end; x++)
            shine_on(&row, &map, x);
    }
}

void blasts_shine(const blast_list *all, const film *shade, film *light, film *haze) {
    for (size_t i = 0; i < all->count; i++)
        if ((double)all->items[i].age < EFFECT_LIGHT_SECONDS)
            shine(all, &all->items[i], shade, light, haze);
}
