/* A blast's light, god rays and shock ring, and the camera that sees them. Lengths in constants
 * are in the blast's size. */
#include "render/blasts.h"
#include "render/canvas.h"

#include <stdlib.h>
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

#define RING_SECONDS 0.45f
#define RING_REACH 8.0f
#define SEDOV_EXPONENT 0.4f
#define RING_WIDTH 0.3f
#define RING_BEND 0.22f /* how far it moves what is seen through it */

#define BLOOM 0.3f
#define BLOOM_THRESHOLD 0.7f
#define BLOOM_RADIUS 0.016f /* of the picture's width */
#define SHAKE 0.014f        /* likewise, at full trauma */
#define SHAKE_HERTZ 19.0f
#define VIGNETTE 0.75f

static const vector lamp = {1, 0.46f, 0.15f}, core = {1, 0.72f, 0.36f}, ring = {0.55f, 0.7f, 0.9f},
                    glare = {0.020f, 0.014f, 0.008f};

/* For each spoke, how much light is left at each station along it. */
typedef struct {
    float left[SPOKES][STATIONS];
    float beam[SPOKES]; /* how brightly the dust along it shows */
} shadow_map;

static void trace_spokes(const blast *own, const film *shade, shadow_map *map) {
    const float step = LIGHT_REACH / STATIONS, shift = blast_roll(own, 0, 0, 0, 99) + own->age;
    for (int spoke = 0; spoke < SPOKES; spoke++) {
        const float across = cosf(TURN * (float)spoke / SPOKES),
                    up = sinf(TURN * (float)spoke / SPOKES);
        const float streak = ramp(rough_noise_at(4 * across + shift, 4 * up), -0.3f, 0.5f);
        map->beam[spoke] = 0.03f + streak * streak;
        float left = 1;
        for (int station = 0; station < STATIONS; station++) {
            map->left[spoke][station] = left;
            for (int part = 0; part < 3; part++) {
                const float out = ((float)station + (float)part / 3) * step, far = out * own->size;
                if (out > UNSHADED)
                    left *= 1 - film_sample(shade, (own->x + across * far) / COARSENESS,
                                            (own->y + up * far) / COARSENESS)
                                    .x;
            }
        }
    }
}

static void shine(const blast_list *all, const blast *own, const film *shade, film *light,
                  film *haze) {
    shadow_map map;
    trace_spokes(own, shade, &map);
    const float brightness = LIGHT_POWER * own->power * blast_fade(own, EFFECT_LIGHT_SECONDS),
                rays = RAY_POWER * own->power * blast_fade(own, RAY_SECONDS),
                heart = CORE_POWER * own->power * blast_fade(own, CORE_SECONDS);
    const region near = film_around(light, own->x / COARSENESS, own->y / COARSENESS,
                                    LIGHT_REACH * own->size / COARSENESS);
    for (int y = near.bottom; y < near.top; y++)
        for (int x = near.left; x < near.right; x++) {
            const float across = (((float)x + 0.5f) * COARSENESS - own->x) / own->size,
                        up = (((float)y + 0.5f) * COARSENESS - own->y) / own->size;
            const float squared = across * across + up * up, out = sqrtf(squared) / LIGHT_REACH;
            if (!(out < 1))
                continue;
            const float around = (atan2f(up, across) / TURN + 1) * SPOKES,
                        past = around - floorf(around);
            const int one = (int)around % SPOKES, next = (one + 1) % SPOKES,
                      station = (int)(out * (STATIONS - 1));
            const float left = map.left[one][station] * (1 - past) + map.left[next][station] * past,
                        beam = map.beam[one] * (1 - past) + map.beam[next] * past;
            const float spread = (1 - out * out) / (1 + squared / (LIGHT_HEIGHT * LIGHT_HEIGHT));
            const float inside = 1 / (1 + squared / (CORE_RADIUS * CORE_RADIUS));
            const float open = ramp(film_at(all->clearance, x, y)->x, -SOAKED * own->size, 0);
            vector *lit = film_at(light, x, y), *hazy = film_at(haze, x, y);
            *lit = vector_plus(*lit, lamp,
                               brightness * spread * (0.15f + 0.15f * open + 0.7f * left * open));
            *hazy = vector_plus(*hazy, lamp,
                                rays * beam * left * open * (1 - out) * (1 - out) * sqrtf(spread));
            *hazy = vector_plus(*hazy, core, heart * inside * inside * (1 - out));
        }
}

void blasts_shine(const blast_list *all, const film *shade, film *light, film *haze) {
    for (size_t i = 0; i < all->count; i++)
        if ((double)all->items[i].age < EFFECT_LIGHT_SECONDS)
            shine(all, &all->items[i], shade, light, haze);
}

/* The legacy ring is pushed out by the same length in every frame. A strong blast wave slows as it
 * spreads its energy over more air (Taylor 1950, Sedov 1946). */
static float ring_radius(float age, bool sedov) {
    return RING_REACH * (sedov ? powf(age / RING_SECONDS, SEDOV_EXPONENT) : age / RING_SECONDS);
}

/* A lens with a sharp, bright front and a long back. It stays out of solids. */
static void draw_ring(const blast_list *all, const blast *own, const film *behind, film *target) {
    const float radius = ring_radius(own->age, all->sedov) * own->size,
                width = RING_WIDTH * own->size, back = fmaxf(radius - 3 * width, 0);
    const float strength = blast_fade(own, (double)RING_SECONDS);
    const region near = film_around(target, own->x, own->y, radius + 1);
    for (int y = near.bottom; y < near.top; y++)
        for (int x = near.left; x < near.right; x++) {
            const vector at = {(float)x + 0.5f, (float)y + 0.5f, 0},
                         offset = {at.x - own->x, at.y - own->y, 0};
            const float squared = vector_dot(offset, offset);
            if (squared <= back * back || squared >= radius * radius ||
                film_sample(all->clearance, at.x / COARSENESS, at.y / COARSENESS).x < 0)
                continue;
            const float depth = radius - sqrtf(squared), front = ramp(depth, 0, 1.5f);
            const float bulge = front * ramp(depth, 3 * width, 0),
                        rim = front * ramp(depth, width / 2, 0);
            const vector from =
                vector_plus(at, vector_unit(offset), -RING_BEND * own->size * strength * bulge);
            vector *pixel = film_at(target, x, y);
            *pixel = vector_plus(vector_mix(*pixel, film_sample(behind, from.x, from.y), bulge),
                                 ring, strength * (0.5f * rim + 0.07f * bulge));
        }
}

static bool draw_rings(const blast_list *all, film *lit, failure *why) {
    film behind = {0};
    for (const blast *own = all->items; own < all->items + all->count; own++) {
        if (own->age >= RING_SECONDS)
            continue;
        if (!behind.pixels) {
            if (!film_create(&behind, lit->width, lit->height, why))
                return false;
            memcpy(behind.pixels, lit->pixels,
                   (size_t)lit->width * (size_t)lit->height * sizeof(vector));
        }
        draw_ring(all, own, &behind, lit);
    }
    free(behind.pixels);
    return true;
}

static bool add_bloom(const film *lit, film *haze, failure *why) {
    film bright;
    if (!film_create(&bright, haze->width, haze->height, why))
        return false;
    for (int y = 0; y < lit->height; y++)
        for (int x = 0; x < lit->width; x++) {
            const vector seen = *film_at(lit, x, y);
            vector *sum = film_at(&bright, x / COARSENESS, y / COARSENESS);
            if (seen.x > BLOOM_THRESHOLD)
                *sum = vector_plus(*sum, seen,
                                   (1 - BLOOM_THRESHOLD / seen.x) / (COARSENESS * COARSENESS));
        }
    const bool good = film_blur(&bright, 1 + (int)(BLOOM_RADIUS * (float)haze->width), why);
    for (int i = 0; i < haze->width * haze->height; i++)
        haze->pixels[i] = vector_plus(haze->pixels[i], bright.pixels[i], BLOOM);
    free(bright.pixels);
    return good;
}

/* A soft shoulder, and then a screen's gamma of 2. */
static uint8_t developed(float light) {
    const float held = held_between(light, 0, 100), raised = held * (1 + held);
    return (uint8_t)(UINT8_MAX * sqrtf(raised / (1 + raised)) + 0.5f);
}

static int moved_within(int pixel, float by, int size) {
    return (int)held_between((float)pixel + by + 0.5f, 0, (float)(size - 1));
}

bool blasts_photograph(const blast_list *all, film *lit, film *haze, image *result, failure *why) {
    if (!draw_rings(all, lit, why) || !add_bloom(lit, haze, why) ||
        !canvas_create(result, lit->width, lit->height, why))
        return false;
    const float flash = (float)all->levels.flash, width = (float)lit->width,
                height = (float)lit->height;
    const float shake = SHAKE * width * (float)(all->levels.trauma * all->levels.trauma);
    const float aside = shake * noise_at(all->seconds * SHAKE_HERTZ, 0),
                up = shake * noise_at(all->seconds * SHAKE_HERTZ, 9);
#pragma omp parallel for
    for (int row = 0; row < lit->height; row++)
        for (int column = 0; column < lit->width; column++) {
            const int x = moved_within(column, aside, lit->width),
                      y = moved_within(lit->height - 1 - row, up, lit->height);
            const vector off = {(float)column / width - 0.5f, (float)row / height - 0.5f, 0};
            vector seen = vector_plus(
                *film_at(lit, x, y),
                film_sample(haze, ((float)x + 0.5f) / COARSENESS, ((float)y + 0.5f) / COARSENESS),
                1);
            seen = vector_plus(vector_scaled(seen, 1 + flash - VIGNETTE * vector_dot(off, off)),
                               glare, flash);
            const uint8_t pixel[] = {developed(seen.x), developed(seen.y), developed(seen.z),
                                     UINT8_MAX};
            memcpy(image_pixel(result, column, row), pixel, sizeof pixel);
        }
    return true;
}
