/* A system that nothing is coupled to does just what it does alone. */
#include "tests/support/random_play.h"

enum { TURNS = 40, SEEDS = 3 };

static void expect_same_state(const world *alone, const world *beside, const char *where) {
    for (size_t i = 0; i < alone->plan.lane_count; i++)
        if (alone->plan.lanes[i].kind == LANE_STATE)
            cr_assert_eq(lane_hash(&alone->plan.lanes[i]), lane_hash(&beside->plan.lanes[i]),
                         "%s: %s", where, alone->plan.lanes[i].name);
    cr_assert_eq(alone->events.count, beside->events.count, "%s", where);
    for (size_t i = 0; i < alone->events.count; i++)
        cr_assert_arr_eq(&alone->events.items[i], &beside->events.items[i], sizeof(event), "%s",
                         where);
}

/* Returns how many commands were taken. */
static int play_beside(const playground *own, const playground *other, uint32_t seed) {
    world *alone = world_from("%s: %s", own->system, own->section),
          *both = world_from("{%s: %s, %s: %s}", own->system, own->section, other->system,
                             other->section);
    failure why;
    size_t part = 0;
    cr_assert(scene_find_part(both->scene, own->system, &part, &why));
    int taken = 0;
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        const char *where =
            formatted("%s beside %s, seed %u, turn %u", own->system, other->system, seed, turn);
        const command given = random_command(own, seed, turn);
        const char *outcome = outcome_of_command(alone, given);
        cr_assert_str_eq(outcome_of_command(both, given), outcome, "%s", where);
        taken += strncmp(outcome, "object", strlen("object")) == 0;
        stepped(alone, random_pause(seed, turn));
        while (both->parts[part]->substep < alone->substep)
            stepped(both, 1);
        expect_same_state(alone, both->parts[part], where);
    }
    return taken;
}

Test(isolation, random_commands_do_the_same_beside_any_other_system) {
    for (const playground *own = playgrounds; own < playgrounds + COUNT_OF(playgrounds); own++)
        for (const playground *other = playgrounds; other < playgrounds + COUNT_OF(playgrounds);
             other++)
            for (uint32_t seed = 1; other != own && seed <= SEEDS; seed++) {
                const int taken = play_beside(own, other, seed);
                cr_expect(taken > TURNS / 5 && taken < TURNS, "%s took %d", own->system, taken);
            }
}

#define SEALED_ROOM                                                                                \
    "{box: {min: [0.5, 0], max: [0.9, 0.3]}}, {box: {min: [0.55, 0.05], max: [0.85, 0.25]}, cut: " \
    "true}"

/* Lanes grow in number with the levels of multigrid, and so with a grid's sides. */
Test(largest_scene, the_one_with_the_most_lanes_leaves_lanes_to_spare) {
    const world *most =
        world_from("lab: {cells: [2048, 1024], spare: 2, objects: [],\n"
                   "  heaters: [{box: {min: [0.1, 0], max: [0.3, 0.2]}, temperature: 900}],\n"
                   "  terrain: [%s, {capsule: {from: [1, 0.5], to: [68, 33], radius: 0.03}}]}\n"
                   "fireball: {cells: [2048, 2048], cell: 0.05,\n"
                   "  fuel: [{center: [3, 8], radius: 0.5, particles: 20}],\n"
                   "  obstacles: [%s, {cylinder: {from: [1, 1], to: [101, 93], radius: 0.04}}]}\n"
                   "blocks: {size: [8, 8], grids: [pressure, lattice]}\n"
                   "crater: {world: {size: [16, 16, 16]}}\n"
                   "bodies: {list: [{shapes: [{kind: sphere, radius: 0.5}]}]}\n",
                   SEALED_ROOM, SEALED_ROOM);
    cr_expect_gt(most->plan.lane_count, 256);
    cr_expect_lt(most->plan.lane_count, MAX_LANES * 4 / 5);
}
