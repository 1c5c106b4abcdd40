/* What a blast throws and leaves: scorch, cracks, debris, sparks and foam. Lengths in constants
 * are in the blast's size. */
#include "render/blasts.h"

#define SCORCH_RADIUS 1.9f
#define SCORCH_SECONDS 0.2f /* to darken */
#define CRACK_STEP 0.2f
#define CRACK_WIDTH 0.022f
#define CRACK_SPEED 24.0f /* a second */

#define GRAVITY 30.0f            /* a second squared */
#define FLIGHT_STEP (1 / 120.0f) /* s */
#define BOUNCE 0.4f
#define GRIP 0.75f                /* of its speed that a piece keeps in a bounce */
#define LEAST_SQUARED_SLOPE 1e-6f /* of the clearance, which is flat deep in soil */
#define DEBRIS_SECONDS 2.5f
#define SPARK_SECONDS 1.1f
#define SHUTTER 0.018f /* s: how long a streak is */
#define FOAM_SECONDS 1.0f

enum { CRACKS = 7, DEBRIS = 22, SPARKS = 70, FOAM = 90, MOST_PIECES = 96 };
enum { USE_CRACK, USE_BEND, USE_ANGLE, USE_SPEED, USE_SIZE, USE_LIFE };

static const vector soot = {0.006f, 0.006f, 0.006f}, rubble = {0.2f, 0.18f, 0.16f},
                    froth = {0.6f, 0.68f, 0.8f};

/* A star of soot: its edge goes in and out with the direction. The offset is in radii. */
PER_PIXEL vector scorched(vector surface, float across, float up, float shift, float depth) {
    const float distance = sqrtf(across * across + up * up), way = 5 / (distance + 0.02f);
    const float edge = 0.78f + 0.22f * noise_at(across * way + shift, up * way);
    return vector_mix(surface, soot, depth * fade(distance, edge, 0.2f));
}

WIDE static void draw_scorch(const blast *own, film *surfaces) {
    const float radius = SCORCH_RADIUS * own->size, shift = blast_roll(own, USE_SIZE, 0, 0, 99);
    const float depth = 0.9f * ramp(own->age, -FLIGHT_STEP, SCORCH_SECONDS), middle = own->x;
    const region near = film_around(surfaces, own->x, own->y, radius);
    for (int y = near.bottom; y < near.top; y++) {
        const float up = ((float)y - own->y) / radius;
        const region chord = film_around(surfaces, middle, 0, radius * half_chord(1, up));
        const pixel_row row = film_row(surfaces, 0, y);
        const int end = blocks_end(chord.left, chord.right);
        EACH_PIXEL
        for (int x = chord.left; x < end; x++)
            row_set(row, x,
                    scorched(row_pixel(row, x), ((float)x - middle) / radius, up, shift, depth));
    }
}

/* A crooked line that thins as it runs outward. */
static void draw_crack(const blast *own, uint32_t crack, film *surfaces) {
    const float heading =
        TURN * ((float)crack + blast_roll(own, USE_CRACK, crack, 0, 0.8f)) / CRACKS;
    const int steps = (int)blast_roll(own, USE_CRACK, CRACKS + crack, 7, 15);
    stroke line = {.to_x = own->x, .to_y = own->y};
    for (int step = 0; step < steps && (float)step * CRACK_STEP <= own->age * CRACK_SPEED; step++) {
        const float angle =
            heading + blast_roll(own, USE_BEND, crack + CRACKS * (uint32_t)step, -0.8f, 0.8f);
        const float left = 1 - (float)step / (float)steps;
        line = (stroke){line.to_x, line.to_y, line.to_x + cosf(angle) * CRACK_STEP * own->size,
                        line.to_y + sinf(angle) * CRACK_STEP * own->size,
                        CRACK_WIDTH * own->size * (0.3f + left)};
        const stroke lip = {line.x + 1, line.y - 1, line.to_x + 1, line.to_y - 1, line.radius};
        film_cover(surfaces, lip, rubble, 0.35f);
        film_cover(surfaces, line, soot, 0.9f);
    }
}

void blasts_draw_decals(const blast_list *all, film *surfaces) {
    for (size_t i = 0; i < all->count; i++)
        draw_scorch(&all->items[i], surfaces);
    for (size_t i = 0; i < all->count; i++)
        for (uint32_t crack = 0; crack < CRACKS; crack++)
            draw_crack(&all->items[i], crack, surfaces);
}

typedef struct {
    vector at, velocity;
} piece;

typedef struct {
    uint32_t first, count; /* of the blast's pieces */
    float slowest, fastest;
    float drag;   /* 1/s */
    float weight; /* share of gravity */
} throw_kind;

/* Pieces of one kind. They fly side by side, and so do the spare ones that fill the last block. */
typedef struct {
    float x[MOST_PIECES], y[MOST_PIECES], across[MOST_PIECES], up[MOST_PIECES];
} flock;

static piece piece_in(const flock *pieces, uint32_t i) {
    return (piece){{pieces->x[i], pieces->y[i], 0}, {pieces->across[i], pieces->up[i], 0}};
}

/* One that would end in a solid stays where it is, and bounces. */
PER_PIXEL void fly(const film *clearance, flock *pieces, int i, float kept, float fall,
                   float seconds) {
    const float across = pieces->across[i] * kept, up = pieces->up[i] * kept - fall;
    const float x = pieces->x[i] + across * seconds, y = pieces->y[i] + up * seconds;
    const vector there = film_sloped(clearance, 0, x / COARSENESS, y / COARSENESS);
    const float inward = (across * there.x + up * there.y) /
                         (there.x * there.x + there.y * there.y + LEAST_SQUARED_SLOPE);
    const float rebound = either(inward < 0, -(1 + BOUNCE) * inward, 0);
    const int clear = there.z > 0;
    pieces->x[i] += either(clear, across * seconds, 0);
    pieces->y[i] += either(clear, up * seconds, 0);
    pieces->across[i] = either(clear, across, (across + there.x * rebound) * GRIP);
    pieces->up[i] = either(clear, up, (up + there.y * rebound) * GRIP);
}

/* Follows pieces from the blast, in steps that are the same for every frame. */
WIDE static void throw_pieces(const blast_list *all, const blast *own, throw_kind kind,
                              flock *pieces) {
    const int count = blocks_end(0, (int)kind.count);
    const film clearance = *all->clearance;
    for (int i = 0; i < count; i++) {
        const uint32_t item = kind.first + (uint32_t)i;
        const float angle = blast_roll(own, USE_ANGLE, item, 0, TURN),
                    speed =
                        own->size * blast_roll(own, USE_SPEED, item, kind.slowest, kind.fastest);
        pieces->x[i] = own->x;
        pieces->y[i] = own->y;
        pieces->across[i] = speed * cosf(angle);
        pieces->up[i] = speed * sinf(angle);
    }
    for (int step = 0; (float)step * FLIGHT_STEP <= own->age; step++) {
        const float seconds = fminf(FLIGHT_STEP, own->age - (float)step * FLIGHT_STEP);
        const float kept = 1 - kind.drag * seconds,
                    fall = kind.weight * GRAVITY * own->size * seconds;
        EACH_PIXEL
        for (int i = 0; i < count; i++)
            fly(&clearance, pieces, i, kept, fall, seconds);
    }
}

static void draw_debris(const blast_list *all, const blast *own, film *surfaces) {
    flock pieces;
    throw_pieces(all, own, (throw_kind){0, DEBRIS, 6, 20, 0.8f, 1}, &pieces);
    for (uint32_t i = 0; i < DEBRIS; i++) {
        const piece chip = piece_in(&pieces, i);
        const float half = own->size * blast_roll(own, USE_SIZE, i, 0.025f, 0.07f);
        const float roll = (chip.at.x - own->x) / (4 * half) + (float)i;
        const float across = half * cosf(roll), up = half * sinf(roll), y = chip.at.y + half / 2;
        film_cover(surfaces,
                   (stroke){chip.at.x - across, y - up, chip.at.x + across, y + up, 0.7f * half},
                   vector_scaled(rubble, blast_roll(own, USE_LIFE, i, 0.3f, 1.6f)),
                   ramp(own->age, DEBRIS_SECONDS, 0.8f * DEBRIS_SECONDS));
    }
}

/* Light bubbles, which the air soon stops. They swell and thin out. */
static void draw_foam(const blast_list *all, const blast *own, film *surfaces) {
    flock pieces;
    throw_pieces(all, own, (throw_kind){DEBRIS, FOAM, 14, 30, 7, 0.25f}, &pieces);
    for (uint32_t i = DEBRIS; i < DEBRIS + FOAM; i++) {
        const float spent = own->age / blast_roll(own, USE_LIFE, i, FOAM_SECONDS / 2, FOAM_SECONDS);
        if (spent >= 1)
            continue;
        const piece bubble = piece_in(&pieces, i - DEBRIS);
        const float radius =
            own->size * blast_roll(own, USE_SIZE, i, 0.02f, 0.07f) * (0.5f + spent);
        film_cover(surfaces, (stroke){bubble.at.x, bubble.at.y, bubble.at.x, bubble.at.y, radius},
                   froth, 0.3f * (1 - spent) * (1 - spent));
    }
}

void blasts_draw_debris_and_foam(const blast_list *all, film *surfaces) {
    for (const blast *own = all->items; own < all->items + all->count; own++) {
        if (own->age < FOAM_SECONDS)
            draw_foam(all, own, surfaces);
        if (own->age < DEBRIS_SECONDS)
            draw_debris(all, own, surfaces);
    }
}

static void draw_sparks(const blast_list *all, const blast *own, film *target) {
    flock pieces;
    throw_pieces(all, own, (throw_kind){DEBRIS + FOAM, SPARKS, 8, 38, 2.2f, 0.7f}, &pieces);
    for (uint32_t i = DEBRIS + FOAM; i < DEBRIS + FOAM + SPARKS; i++) {
        const float left =
            1 - own->age / blast_roll(own, USE_LIFE, i, SPARK_SECONDS / 4, SPARK_SECONDS);
        if (left <= 0)
            continue;
        const piece spark = piece_in(&pieces, i - DEBRIS - FOAM);
        const vector tail = vector_plus(spark.at, spark.velocity, -fminf(SHUTTER, own->age));
        film_shine(target, (stroke){spark.at.x, spark.at.y, tail.x, tail.y, 0.016f * own->size},
                   vector_scaled((vector){4, 1.9f * left, 0.6f * left * left}, left));
    }
}

void blasts_draw_sparks(const blast_list *all, film *target) {
    for (const blast *own = all->items; own < all->items + all->count; own++)
        if (own->age < SPARK_SECONDS)
            draw_sparks(all, own, target);
}
