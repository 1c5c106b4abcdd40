/* No valid scene and no accepted command stops a world, and a lab comes to rest. The tests play a
 * few worlds briefly; scripts/soak sets the variables that make them play many for a minute. */
#include "tests/support/ground.h"
#include "tests/support/wild_play.h"

#include "ref/common/ground.h"
#include "systems/lab/lab.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define QUIET_SECONDS 10.0
#define USUAL_CELL (1.0 / 30) /* m */
#define RESTING_SPEED 0.1     /* m/s */
enum { SHORT_WORLDS = 8, SHORT_SECONDS = 3 };

static bool advance_by(world *running, double seconds, failure *why) {
    return world_advance(running, (uint32_t)ceil(seconds / scene_seconds(running->scene, 1)),
                         LANE_STATE, why);
}

/* Of the particles that are not gone, over the next substep. It goes by how far they get: one that
 * strong gravity wedges against terrain keeps a velocity, and stays where it is. */
static double mean_speed(world *running) {
    const lab_scene *lab = running->scene->setup;
    const lane *position = plan_find_lane(&running->plan, "lab.position");
    float *before = kept(malloc(lane_bytes(position)), free);
    memcpy(before, position->data, lane_bytes(position));
    stepped(running, 1);
    const float *after = position->data;
    const lab_object *objects = plan_values(&running->plan, "lab.objects", 0);
    const uint32_t *status = plan_values(&running->plan, "lab.status", 0);
    const int stride = PLANE_STRIDE(lab->capacity);
    double cells = 0, count = 0;
    for (const lab_object *next = objects; next < objects + lab_slot_count(lab); next++)
        for (int i = next->first; i < next->first + next->count; i++)
            if (!(status[i] & LAB_GONE)) {
                cells += hypot((double)(after[i] - before[i]),
                               (double)(after[stride + i] - before[stride + i]));
                count++;
            }
    return cells / fmax(count, 1) * lab->cell / lab->substep;
}

static bool play(wild_game *game, world *running, double seconds, failure *why) {
    while (scene_seconds(game->scene, running->substep) < seconds) {
        command given = wild_command(game);
        if (!world_command(running, &given, why) && why->code != FAILURE_INPUT)
            return false;
        if (!advance_by(running, wild_pause(game), why))
            return false;
    }
    return true;
}

/* Sound and falling objects take longer to cross larger cells, so those get longer in proportion.
 */
static bool let_rest(world *lab, uint32_t seed, failure *why) {
    const double spells = ((const lab_scene *)lab->scene->setup)->cell / USUAL_CELL;
    int spell = 0;
    do {
        if (!advance_by(lab, QUIET_SECONDS, why))
            return false;
    } while (++spell < spells - 1 && mean_speed(lab) >= RESTING_SPEED);
    if (spell > 1)
        fprintf(stderr, "world %u, of large cells, was given %g quiet seconds\n", seed,
                spell * QUIET_SECONDS);
    return true;
}

/* The voxels that the other systems take for solid though they are not, or the reverse. */
static int misjudged_voxels(const world *whole) {
    const voxel_grid grid = blocks_of(whole);
    const uint32_t *solid = plan_values(&part_named(whole, "crater")->plan, GROUND_SOLID_LANE, 0);
    const ground_frame extent = {.size = {grid.size.x, grid.size.y, grid.size.z}};
    int wrong = 0;
    FOR_EACH_VOXEL (at, grid_box(&grid))
        wrong += has_block(&grid, at) != ground_row(&extent, solid, at.x, at.y, at.z, 1);
    return wrong;
}

static void soak(wild_game game_of(uint32_t), uint32_t seed, double seconds) {
    const size_t earlier = kept_so_far();
    wild_game game = game_of(seed);
    failure why;
    world *running = world_create(game.scene, (world_options){.ref = {.threads = 1}}, &why);
    const bool is_lab = game.scene->system == &lab_system;
    const bool went_on = running && play(&game, running, seconds, &why) &&
                         (!is_lab || let_rest(running, seed, &why));
    cr_expect(went_on, "world %u: %s\n%s", seed, why.message, game.description);
    const double speed = went_on && is_lab ? mean_speed(running) : 0;
    cr_expect_lt(speed, RESTING_SPEED, "world %u moves at %g m/s\n%s", seed, speed,
                 game.description);
    const int wrong = went_on && game.scene->part_count ? misjudged_voxels(running) : 0;
    cr_expect_eq(wrong, 0, "world %u misjudges %d voxels\n%s", seed, wrong, game.description);
    world_destroy(running);
    release_kept_after(earlier);
}

static void soak_each(wild_game game_of(uint32_t)) {
    const uint32_t first = number_from_environment("BRISANCE_SOAK_FIRST", 1);
    for (uint32_t seed = first;
         seed < first + number_from_environment("BRISANCE_SOAK_WORLDS", SHORT_WORLDS); seed++)
        soak(game_of, seed, number_from_environment("BRISANCE_SOAK_SECONDS", SHORT_SECONDS));
}

Test(soak, no_world_stops_and_each_lab_comes_to_rest) {
    soak_each(wild_game_of);
}

Test(soak, no_world_on_a_ground_stops_and_what_is_solid_follows_its_blocks) {
    soak_each(wild_siege_of);
}
