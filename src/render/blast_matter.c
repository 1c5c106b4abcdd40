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
#define GRIP 0.75f /* of its speed that a piece keeps in a bounce */
#define DEBRIS_SECONDS 2.5f
#define SPARK_SECONDS 1.1f
#define SHUTTER 0.018f /* s: how long a streak is */
#define FOAM_SECONDS 1.0f

enum { CRACKS = 7, DEBRIS = 22, SPARKS = 70, FOAM = 90 };
enum { USE_CRACK, USE_BEND, USE_ANGLE, USE_SPEED, USE_SIZE, USE_LIFE };

static const vector soot = {0.006f, 0.006f, 0.006f}, rubble = {0.2f, 0.18f, 0.16f},
                    froth = {0.6f, 0.68f, 0.8f};

/* A star of soot: its edge goes in and out with the direction. */
static void draw_scorch(const blast *own, film *surfaces) {
    const float radius = SCORCH_RADIUS * own->size, shift = blast_roll(own, USE_SIZE, 0, 0, 99);
    const float depth = 0.9f * ramp(own->age, -FLIGHT_STEP, SCORCH_SECONDS);
    const region near = film_around(surfaces, own->x, own->y, radius);
    for (int y = near.bottom; y < near.top; y++)
        for (int x = near.left; x < near.right; x++) {
            const vector offset = {((float)x - own->x) / radius, ((float)y - own->y) / radius, 0};
            const float distance = sqrtf(vector_dot(offset, offset));
            if (distance >= 1)
                continue;
            const vector way = vector_scaled(offset, 5 / (distance + 0.02f));
            const float edge = 0.78f + 0.22f * noise_at(way.x + shift, way.y);
            vector *pixel = film_at(surfaces, x, y);
            *pixel = vector_mix(*pixel, soot, depth * ramp(distance, edge, 0.2f));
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
    float slowest, fastest;
    float drag;   /* 1/s */
    float weight; /* share of gravity */
} throw_kind;

static float clearance_at(const blast_list *all, float x, float y) {
    return film_sample(all->clearance, x / COARSENESS, y / COARSENESS).x;
}

static piece bounced(const blast_list *all, piece now) {
    const float x = now.at.x, y = now.at.y;
    const vector normal =
        vector_unit((vector){clearance_at(all, x + 1, y) - clearance_at(all, x - 1, y),
                             clearance_at(all, x, y + 1) - clearance_at(all, x, y - 1), 0});
    const float inward = fminf(vector_dot(now.velocity, normal), 0);
    now.velocity = vector_scaled(vector_plus(now.velocity, normal, -(1 + BOUNCE) * inward), GRIP);
    return now;
}

/* Follows a piece from the blast, in steps that are the same for every frame. */
static piece flown(const blast_list *all, const blast *own, throw_kind kind, uint32_t item) {
    const float angle = blast_roll(own, USE_ANGLE, item, 0, TURN),
                speed = own->size * blast_roll(own, USE_SPEED, item, kind.slowest, kind.fastest);
    piece now = {{own->x, own->y, 0}, {speed * cosf(angle), speed * sinf(angle), 0}};
    for (int step = 0; (float)step * FLIGHT_STEP <= own->age; step++) {
        const float seconds = fminf(FLIGHT_STEP, own->age - (float)step * FLIGHT_STEP);
        now.velocity = vector_scaled(now.velocity, 1 - kind.drag * seconds);
        now.velocity.y -= kind.weight * GRAVITY * own->size * seconds;
        const vector next = vector_plus(now.at, now.velocity, seconds);
        now =
            clearance_at(all, next.x, next.y) > 0 ? (piece){next, now.velocity} : bounced(all, now);
    }
    return now;
}

static void draw_debris(const blast_list *all, const blast *own, film *surfaces) {
    for (uint32_t i = 0; i < DEBRIS; i++) {
        const piece chip = flown(all, own, (throw_kind){6, 20, 0.8f, 1}, i);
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
    for (uint32_t i = DEBRIS; i < DEBRIS + FOAM; i++) {
        const float spent = own->age / blast_roll(own, USE_LIFE, i, FOAM_SECONDS / 2, FOAM_SECONDS);
        if (spent >= 1)
            continue;
        const piece bubble = flown(all, own, (throw_kind){14, 30, 7, 0.25f}, i);
        const float radius =
            own->size * blast_roll(own, USE_SIZE, i, 0.02f, 0.07f) * (0.5f + spent);
        film_cover(surfaces, (stroke){bubble.at.x, bubble.at.y, bubble.at.x, bubble.at.y, radius},
                   froth, 0.3f * (1 - spent) * (1 - spent));
    }
}

void blasts_draw_debris_and_foam(const blast_list *all, film *surfaces) {
    for (const blast *own = all->items; own < all->items + all->count; own++) {
        draw_foam(all, own, surfaces);
        if (own->age < DEBRIS_SECONDS)
            draw_debris(all, own, surfaces);
    }
}

void blasts_draw_sparks(const blast_list *all, film *target) {
    for (const blast *own = all->items; own < all->items + all->count; own++)
        for (uint32_t i = DEBRIS + FOAM; i < DEBRIS + FOAM + SPARKS; i++) {
            const float left =
                1 - own->age / blast_roll(own, USE_LIFE, i, SPARK_SECONDS / 4, SPARK_SECONDS);
            if (left <= 0)
                continue;
            const piece spark = flown(all, own, (throw_kind){8, 38, 2.2f, 0.7f}, i);
            const vector tail = vector_plus(spark.at, spark.velocity, -fminf(SHUTTER, own->age));
            film_shine(target, (stroke){spark.at.x, spark.at.y, tail.x, tail.y, 0.016f * own->size},
                       vector_scaled((vector){4, 1.9f * left, 0.6f * left * left}, left));
        }
}
