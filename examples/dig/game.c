/* The rules. They use only sums, products, quotients and roots, which every machine rounds alike
 * once the compiler is told not to fuse them. */
#include "game.h"

#include <math.h>
#include <string.h>

#define FRAME_SECONDS (1.0f / FRAME_RATE)
#define GRAVITY 8.0f    /* m/s^2 */
#define WALK_SPEED 1.0f /* m/s */
#define JUMP_SPEED 2.8f
#define TOP_SPEED 4.0f
#define GROUND_GRIP 0.25f /* share of the way to the walking speed, in a frame */
#define AIR_GRIP 0.02f
#define PUSH_RATE 10.0f /* 1/s: how fast the player takes on a push */
#define FELT_PUSH 1.5f  /* m/s: less is only a draught */
#define HARMFUL_KELVIN 450.0f
#define HARM_PER_FRAME 0.002f
#define CHARGE_RADIUS 0.075f
#define FUSE_KELVIN 470.0f /* at which a charge is thrown */
#define THROW_RATE 2.0f    /* m/s for each metre to the aim */
#define REACH 0.16f        /* m, of the player's arm */
enum { CHARGE_FRAMES = 2 * FRAME_RATE, MOVES_PER_FRAME = 8 /* each under half a cell */ };

game game_start(void) {
    const game state = {.position = {0.5f, 1.2f}, .health = 1};
    return state;
}

static float clamped(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

/* Metres to the ground, between the four nearest samples. */
static float clearance(const brs_volume *ground, float x, float y) {
    const float column = clamped(x / ground->cell, 0, (float)ground->size[0] - 1.001f),
                row = clamped(y / ground->cell, 0, (float)ground->size[1] - 1.001f);
    const float *low = ground->values + (int)row * ground->pitch[1] + (int)column,
                *high = low + ground->pitch[1];
    const float across = column - floorf(column), up = row - floorf(row);
    return ground->scale * ((low[0] * (1 - across) + low[1] * across) * (1 - up) +
                            (high[0] * (1 - across) + high[1] * across) * up);
}

/* The ground's distance is exact only near it, so the player's rim is tested, not its centre. */
static void push_out_of_ground(game *state, const brs_volume *ground) {
    static const float rim[][2] = {{0, -1}, {0.7f, -0.7f}, {-0.7f, -0.7f}, {1, 0}, {-1, 0}, {0, 1}};
    float *at = state->position, *velocity = state->velocity;
    for (size_t i = 0; i < sizeof rim / sizeof *rim; i++) {
        const float *way = rim[i];
        const float depth =
            -clearance(ground, at[0] + PLAYER_RADIUS * way[0], at[1] + PLAYER_RADIUS * way[1]);
        if (depth <= 0)
            continue;
        const float closing = fmaxf(velocity[0] * way[0] + velocity[1] * way[1], 0);
        for (int axis = 0; axis < 2; axis++) {
            at[axis] -= way[axis] * fminf(depth, ground->cell / 2);
            velocity[axis] -= way[axis] * closing;
        }
        state->is_grounded |= way[1] < 0;
    }
}

static void move_player(game *state, input given, const brs_point_sample *felt,
                        const brs_volume *ground) {
    float *velocity = state->velocity;
    const float push = sqrtf(felt->push[0] * felt->push[0] + felt->push[1] * felt->push[1]);
    state->hardest_push = fmaxf(state->hardest_push, push);
    velocity[0] += (WALK_SPEED * (float)given.walk - velocity[0]) *
                   (state->is_grounded ? GROUND_GRIP : AIR_GRIP);
    velocity[1] =
        given.jumps && state->is_grounded ? JUMP_SPEED : velocity[1] - GRAVITY * FRAME_SECONDS;
    for (int axis = 0; axis < 2; axis++) {
        const float gain = push > FELT_PUSH ? felt->push[axis] * PUSH_RATE * FRAME_SECONDS : 0;
        velocity[axis] = clamped(velocity[axis] + gain, -TOP_SPEED, TOP_SPEED);
    }
    const float width = ground->cell * (float)(ground->size[0] - 1);
    state->is_grounded = false;
    for (int move = 0; move < MOVES_PER_FRAME; move++) {
        for (int axis = 0; axis < 2; axis++)
            state->position[axis] += velocity[axis] * (FRAME_SECONDS / MOVES_PER_FRAME);
        state->position[0] = clamped(state->position[0], PLAYER_RADIUS, width - PLAYER_RADIUS);
        push_out_of_ground(state, ground);
    }
}

/* A throw that finds no room, as from above the world, is refused and changes nothing. */
static bool throw_charge(game *state, brs_world *world, const float aim[2], brs_error *error) {
    int slot = 0;
    while (slot < MOST_CHARGES && state->cleared_at[slot])
        slot++;
    const float way[2] = {aim[0] - state->position[0], aim[1] - state->position[1]};
    const float length = sqrtf(way[0] * way[0] + way[1] * way[1]);
    if (slot == MOST_CHARGES || length < PLAYER_RADIUS)
        return true;
    brs_object_def charge = brs_default_object_def();
    charge.material = "sealed_charge";
    charge.radius = CHARGE_RADIUS;
    charge.temperature = FUSE_KELVIN;
    for (int axis = 0; axis < 2; axis++) {
        charge.from[axis] = state->position[axis] + REACH * way[axis] / length;
        charge.velocity[axis] = clamped(THROW_RATE * way[axis], -TOP_SPEED, TOP_SPEED);
    }
    charge.from[1] = fmaxf(charge.from[1], state->position[1] + CHARGE_RADIUS);
    if (!brs_spawn_object(world, &charge, &state->charges[slot], error))
        return error->status == BRS_ERROR_INPUT;
    state->cleared_at[slot] = state->frame + CHARGE_FRAMES;
    return true;
}

static bool clear_charges(game *state, brs_world *world, brs_error *error) {
    for (int slot = 0; slot < MOST_CHARGES; slot++) {
        if (!state->cleared_at[slot] || state->cleared_at[slot] > state->frame)
            continue;
        state->cleared_at[slot] = 0;
        if (!brs_remove(world, NULL, state->charges[slot], error))
            return false;
    }
    return true;
}

bool game_advance(game *state, brs_world *world, input given, brs_error *error) {
    if (state->health <= 0)
        given = (input){0};
    const float at[3] = {state->position[0], state->position[1], 0};
    brs_point_sample felt;
    brs_volume ground;
    if (!clear_charges(state, world, error) ||
        (given.throws && !throw_charge(state, world, given.aim, error)) ||
        !brs_step_to(world, (double)++state->frame / FRAME_RATE, error) ||
        !brs_sample(world, NULL, at, &felt, error) ||
        !brs_get_volume(world, NULL, BRS_FIELD_DISTANCE, &ground, error))
        return false;
    move_player(state, given, &felt, &ground);
    if (felt.temperature > HARMFUL_KELVIN && !state->has_won)
        state->health = fmaxf(state->health - HARM_PER_FRAME, 0);
    state->has_won |= state->health > 0 && fabsf(state->position[0] - GOLD_X) < 2 * PLAYER_RADIUS &&
                      fabsf(state->position[1] - GOLD_Y) < 2 * PLAYER_RADIUS;
    for (brs_event event; brs_drain_events(world, &event, 1);)
        state->blasts += strcmp(event.kind, "vent") == 0;
    return true;
}

/* A player with no fear, for a run without a window: it walks toward the gold and digs down. */
input game_scripted_input(const game *state) {
    const float ahead = GOLD_X - state->position[0];
    const input given = {(ahead > PLAYER_RADIUS) - (ahead < -PLAYER_RADIUS),
                         fabsf(ahead) > REACH && state->frame % FRAME_RATE == 0,
                         !state->has_won && state->frame % (FRAME_RATE * 3 / 4) == FRAME_RATE / 4,
                         {GOLD_X, GOLD_Y}};
    return given;
}
