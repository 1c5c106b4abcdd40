#include "tests/support/random_play.h"

#include "core/numeric.h"

const playground playgrounds[] = {
    {"lab",
     "{cells: [16, 12], spare: 2, spare_particles: 60, objects: [{material: firecracker, "
     "disc: {center: [0.2, 0.06], radius: 0.05}}], "
     "blasts: [{time: 0.02, position: [0.2, 0.06], radius: 0.1, strength: 300}]}",
     {0.3f, 0.2f, 0},
     0.2f,
     300,
     .spawned = "{material: solid, disc: {center: [%g, %g], radius: 0.04}}"},
    {"fireball",
     "{cells: [12, 12], substep: 0.01, spare: 2, spare_particles: 30, "
     "fuel: [{center: [0.8, 0.6], radius: 0.4, particles: 30}]}",
     {2, 2, 0},
     1,
     5,
     .spawned = "{center: [%g, %g], radius: 0.3}"},
    {"blocks",
     "{size: [12, 12], spare: 6, capacity: 8192, legend: {w: {hardness: 2, health: 900}, "
     "T: {hardness: 1, health: 300, blast: {energy: 20000, rays: 8, range: 0.2}}}, "
     "blasts: [{cell: [3, 2], time: 0.05, energy: 30000, range: 0.4}]}",
     {14, 14, 0},
     8,
     50000,
     .filled = "[w, T]"},
    {"crater",
     "{world: {size: [32, 32, 32]}, budget: 5000, max_radius: 9, spare_bricks: 8, "
     "boxes: [{min: [0, 0, 0], max: [32, 20, 32], block: dirt}], "
     "blasts: [{time: 0.3, position: [16, 18, 16], radius: 8}]}",
     {40, 24, 40},
     10,
     1,
     .filled = "[stone, sand]"},
    {"bodies",
     "{substep: 0.01, spare: {bodies: 2, shapes: 2, blasts: 2}, list: ["
     "{type: static, position: [0, -0.5, 0], shapes: [{kind: box, half_extents: [5, 0.5, 5]}]}, "
     "{position: [1, 0.5, 1], shapes: [{kind: sphere, radius: 0.5}]}], "
     "blasts: [{time: 0.05, position: [0, 0, 0], radius: 3, impulse_per_area: 60}]}",
     {2, 2, 2},
     3,
     500,
     .spawned = "{position: [%g, %g, 1], shapes: [{kind: sphere, radius: 0.2}]}",
     .edited = "{mass: 40, velocity: [1, 0, 0]}"},
};

enum { USE_KIND = 3, USE_RADIUS, USE_STRENGTH, USE_OBJECT, USE_PAUSE };
enum { MOST_OBJECTS = 6, LONGEST_PAUSE = 4 };

static float fraction(uint32_t seed, uint32_t turn, uint32_t use) {
    return (float)setup_random(seed, turn, use);
}

static command random_fill(const playground *ground, command made) {
    static const uint16_t cells[] = {0, 1, 0, 0, 0, 0, 1, 0};
    made.kind = COMMAND_FILL;
    made.keys = keys_of(ground->filled);
    made.cells = cells;
    for (size_t axis = 0; axis < COUNT_OF(made.corner); axis++) {
        made.corner[axis] = (int32_t)made.position[axis];
        made.size[axis] = ground->extent[axis] > 0 ? 2 : 1;
    }
    return made;
}

command random_command(const playground *ground, uint32_t seed, uint32_t turn) {
    static const command_kind kinds[] = {COMMAND_BLAST, COMMAND_BLAST,  COMMAND_HEAT, COMMAND_SPAWN,
                                         COMMAND_SPAWN, COMMAND_REMOVE, COMMAND_EDIT};
    command made = {kinds[(size_t)(setup_random(seed, turn, USE_KIND) * (int)COUNT_OF(kinds))],
                    .radius = ground->radius * fraction(seed, turn, USE_RADIUS),
                    .strength = 1 + ground->strength * fraction(seed, turn, USE_STRENGTH),
                    .object = (uint32_t)(MOST_OBJECTS * fraction(seed, turn, USE_OBJECT)),
                    .system = ground->system};
    for (uint32_t axis = 0; axis < COUNT_OF(made.position); axis++)
        made.position[axis] = ground->extent[axis] * (0.2f + fraction(seed, turn, axis));
    if (made.kind == COMMAND_EDIT)
        made.keys = keys_of(ground->edited);
    if (made.kind != COMMAND_SPAWN)
        return made;
    if (!ground->spawned)
        return random_fill(ground, made);
    made.keys =
        keys_of(formatted(ground->spawned, (double)made.position[0], (double)made.position[1]));
    return made;
}

uint32_t random_pause(uint32_t seed, uint32_t turn) {
    const float share = fraction(seed, turn, USE_PAUSE);
    return (uint32_t)(share * share * LONGEST_PAUSE);
}

const char *outcome_of_command(world *running, command given) {
    failure why;
    if (world_command(running, &given, &why))
        return formatted("object %u", given.object);
    cr_assert_eq(why.code, FAILURE_INPUT, "%s", why.message);
    return formatted("%s", why.message);
}
