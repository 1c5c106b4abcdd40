/* The picture, from the library's views alone. */
#include "game.h"

#include <math.h>

enum { MOST_CELLS = 256 * 144, MOST_PARTICLES = 4096, SHAKE_PIXELS = 24, BAR_PIXELS = 200 };
enum {
    SKY = 0x1c2740,
    SOIL = 0x7a5634,
    CLAY = 0xb09668,
    ROCK = 0x585c68,
    FLAME = 0xffb030,
    GOLD = 0xffd700,
    PLAYER = 0x50d0ff,
    CHARGE = 0xb03028,
    WOOD = 0xc8a060,
    ASH = 0x403838,
    WHITE = 0xffffff
};
#define GLOW_FROM 320.0f /* K */
#define GLOW_RANGE 500.0f

typedef struct {
    uint32_t *pixels;
    float scale;    /* pixels a metre */
    float shake[2]; /* pixels */
} canvas;

static uint32_t mixed(uint32_t from, uint32_t to, float share) {
    const uint32_t weight = (uint32_t)(256 * fminf(fmaxf(share, 0), 1));
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8)
        colour |=
            ((from >> shift & 255) * (256 - weight) + (to >> shift & 255) * weight) >> 8 << shift;
    return colour;
}

static void fill(const canvas *on, int left, int top, int right, int bottom, uint32_t colour) {
    for (int y = top < 0 ? 0 : top; y < bottom && y < PICTURE_HEIGHT; y++)
        for (int x = left < 0 ? 0 : left; x < right && x < PICTURE_WIDTH; x++)
            on->pixels[y * PICTURE_WIDTH + x] = colour;
}

/* In metres. */
static void square(const canvas *on, float x, float y, float radius, uint32_t colour) {
    const float column = x * on->scale + on->shake[0],
                row = PICTURE_HEIGHT - y * on->scale + on->shake[1], reach = radius * on->scale;
    fill(on, (int)floorf(column - reach), (int)floorf(row - reach), (int)ceilf(column + reach),
         (int)ceilf(row + reach), colour);
}

static float scale_of(const brs_terrain *level) {
    return fminf(PICTURE_WIDTH / (float)level->size[0], PICTURE_HEIGHT / (float)level->size[1]) /
           level->cell;
}

void place_of_pixel(brs_world *world, int x, int y, float place[2]) {
    brs_terrain level;
    const float scale = brs_get_terrain(world, NULL, &level, NULL) ? scale_of(&level) : 1;
    place[0] = (float)x / scale;
    place[1] = (float)(PICTURE_HEIGHT - y) / scale;
}

static bool draw_level(const canvas *on, brs_world *world, const brs_terrain *level, uint32_t sky,
                       brs_error *error) {
    static uint16_t cells[MOST_CELLS];
    const int32_t corner[3] = {0, 0, 0}, columns = level->size[0];
    const int32_t size[3] = {
        columns, level->size[1] * columns > MOST_CELLS ? MOST_CELLS / columns : level->size[1], 1};
    brs_volume heat;
    if (!brs_get_cells(world, NULL, corner, size, cells, error) ||
        !brs_get_volume(world, NULL, BRS_FIELD_TEMPERATURE, &heat, error))
        return false;
    for (int y = 0; y < size[1]; y++)
        for (int x = 0; x < columns; x++) {
            const uint16_t kind = cells[y * columns + x];
            const float kelvin = heat.base + heat.scale * heat.values[y * heat.pitch[1] + x];
            const uint32_t solid = kind == 'c' ? CLAY : ROCK, ground = kind == 's' ? SOIL : solid;
            square(on, heat.origin[0] + heat.cell * (float)x, heat.origin[1] + heat.cell * (float)y,
                   heat.cell / 2,
                   kind ? ground : mixed(sky, FLAME, (kelvin - GLOW_FROM) / GLOW_RANGE));
        }
    return true;
}

static uint32_t colour_of(const brs_particle *particle) {
    if (particle->state == BRS_PARTICLE_DIRT)
        return mixed(SOIL, CLAY, 0.4f);
    const uint32_t whole = particle->object == 0 ? WOOD : CHARGE;
    if (particle->state != BRS_PARTICLE_VENTED)
        return mixed(whole, FLAME, particle->burnt);
    return mixed(ASH, FLAME, (particle->temperature - GLOW_FROM) / GLOW_RANGE);
}

bool draw(const game *state, brs_world *world, uint32_t *pixels, brs_error *error) {
    static brs_particle particles[MOST_PARTICLES];
    const float eye[3] = {state->position[0], state->position[1], 0};
    brs_terrain level;
    brs_effects felt;
    size_t count = 0;
    if (!brs_get_terrain(world, NULL, &level, error) ||
        !brs_get_effects_at(world, NULL, eye, &felt, error) ||
        !brs_get_particles(world, NULL, particles, MOST_PARTICLES, &count, error))
        return false;
    const float shake = SHAKE_PIXELS * felt.trauma * felt.trauma, time = (float)state->frame;
    canvas on = {NULL, scale_of(&level), {shake * sinf(time), shake * sinf(1.7f * time)}};
    on.pixels = pixels;
    const uint32_t sky = mixed(SKY, WHITE, felt.flash / 4);
    fill(&on, 0, 0, PICTURE_WIDTH, PICTURE_HEIGHT, sky);
    if (!draw_level(&on, world, &level, sky, error))
        return false;
    for (size_t i = 0; i < count && i < MOST_PARTICLES; i++)
        square(&on, particles[i].position[0], particles[i].position[1], level.cell / 4,
               colour_of(&particles[i]));
    if (!state->has_won)
        square(&on, GOLD_X, GOLD_Y, PLAYER_RADIUS, GOLD);
    const uint32_t living = state->has_won ? GOLD : PLAYER;
    square(&on, eye[0], eye[1], PLAYER_RADIUS, state->health > 0 ? living : ASH);
    fill(&on, 16, 16, 16 + BAR_PIXELS, 28, ASH);
    fill(&on, 16, 16, 16 + (int)(BAR_PIXELS * state->health), 28, living);
    return true;
}
