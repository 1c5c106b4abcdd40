/* What lasts from substep to substep: pairs, colours, and the rest of a sleeping world. */
#include "tests/systems/bodies/support.h"

#include "systems/bodies/solver_layout.h"

enum { RATE = 60 };

static bool boxes_meet(const float *a, const float *b) {
    return a[0] <= b[3] && b[0] <= a[3] && a[1] <= b[4] && b[1] <= a[4] && a[2] <= b[5] &&
           b[2] <= a[5];
}

static int times_held(const world *source, int shape, int other) {
    const int *counts = plan_values(&source->plan, "bodies.memory_count", 0),
              *partners = plan_values(&source->plan, "bodies.partners", 0);
    const int stride = ((const bodies_scene *)source->scene->setup)->capacity.shapes;
    int times = 0;
    for (int slot = 0; slot < counts[shape]; slot++)
        times += partners[slot * stride + shape] == other;
    return times;
}

#define CLOUD(keys, radius)                                                                    \
    "{copies: [60, 1, 1], jitter: [9, 9, 9], " keys "shapes: [{kind: sphere, radius: " #radius \
    "}]}, "

/* The balls in between are out of the way, and give the others indices of every length. */
Test(bodies_persistence, moving_shapes_hold_each_pair_of_boxes_once_as_trying_all_would) {
    enum { GROUP = 60, FILLER = 33000, SHAPES = 4 * GROUP + FILLER };
    world *cloud =
        world_from("bodies: {slices: 1, gravity: [0, 0, 0], list: [" CLOUD("asleep: true, ", 0.2)
                       CLOUD("type: static, ", 0.4) "{enabled: false, copies: [33000, 1, 1], " BALL
                                                    "}, " CLOUD("velocity: [9, 0, 3], ", 0.45)
                                                        CLOUD("velocity: [-5, 2, 0], ", 1.1) "]}");
    int expected = 0, wrong = 0;
    for (int look = 0; look < 6; look++) {
        const float *boxes = plan_values(&stepped(cloud, 7)->plan, "bodies.boxes", 0);
        for (int a = 0; a < SHAPES; a += a == 2 * GROUP - 1 ? FILLER + 1 : 1)
            for (int b = 0; b < a; b += b == 2 * GROUP - 1 ? FILLER + 1 : 1) {
                const bool meet =
                    (a / GROUP != 1 || b / GROUP != 1) &&
                    boxes_meet(boxes + a * BODIES_BOX_WORDS, boxes + b * BODIES_BOX_WORDS);
                expected += meet;
                wrong += times_held(cloud, a, b) + times_held(cloud, b, a) != meet;
            }
    }
    cr_expect(expected > 200 && wrong == 0, "%d of %d wrong", wrong, expected);
}

static uint32_t count_of(const world *source, const char *extent) {
    return ((const list_extent *)plan_values(&source->plan, extent, 0))->count;
}

Test(bodies_persistence, no_two_contacts_of_a_colour_share_a_body_through_sleep_blasts_and_edits) {
    enum { BODIES = 126 };
    world *heap = world_from("bodies: {sleep_after: 0.1, list: [" FLOOR
                             ", {position: [0, 0.5, 0], copies: [5, 5, 5], spacing: [1.05, 1, "
                             "1.05], jitter: [0.2, 0, 0.2], asleep: true, " CRATE "}]}");
    uint32_t coloured = 0;
    for (uint32_t substep = 0; substep < 3 * RATE; substep++) {
        if (substep % 50 == 0)
            tell(heap, blast_at(0, 0.5f, 0, 1, 3), NULL);
        if (substep % 7 == 0)
            tell(heap, edit_of(1 + substep / 14),
                 substep % 14 ? "{type: dynamic}" : "{type: static}");
        const bodies_contact *contacts = plan_values(&stepped(heap, 1)->plan, "bodies.contacts", 0);
        int uses[BODIES][BODIES_COLOURS] = {0};
        for (const bodies_contact *next = contacts;
             next < contacts + count_of(heap, "bodies.contact_extent"); next++) {
            if (next->colour == BODIES_UNCOLOURED)
                continue;
            coloured++;
            cr_assert(next->body_a == BODIES_NONE || !uses[next->body_a][next->colour]++);
            cr_assert(next->body_b == BODIES_NONE || !uses[next->body_b][next->colour]++);
        }
    }
    cr_expect_gt(coloured, 10000);
}

Test(bodies_persistence, a_raft_carries_more_crates_than_there_are_colours) {
    world *raft = world_from(
        "bodies: {sleep_after: 9, list: [" FLOOR
        ", {position: [0, 0.25, 0], mass: 30, shapes: [{kind: box, half_extents: [5, 0.25, 5]}]}, "
        "{position: [-3.75, 1, -3.75], copies: [6, 1, 6], spacing: [1.5, 0, 1.5], " CRATE "}]}");
    stepped(raft, 2 * RATE);
    cr_expect_eq(count_of(raft, "bodies.batch_extent_12"), 36 - BODIES_DYNAMIC_COLOURS);
    for (uint32_t crate = 0; crate < 36; crate++)
        expect_triple(body_of(raft, 2 + crate).position, 1.5 * (int)(crate % 6) - 3.75, 1,
                      1.5 * (int)(crate / 6) - 3.75, 0.005);
}

Test(bodies_persistence,
     a_world_asleep_looks_at_no_shape_until_a_command_or_a_static_spawn_wakes_it) {
    world *yard =
        world_from("bodies: {list: [" FLOOR
                   ", {position: [0, 0.5, 0], copies: [9, 1, 1], spacing: [3, 0, 0], " CRATE "}]}");
    cr_expect_eq(count_of(stepped(yard, RATE), "bodies.shape_extent"), 0);
    tell(yard, (command){.kind = COMMAND_SPAWN},
         "{type: static, position: [3.8, 0.5, 0], " CRATE "}");
    cr_expect_eq(count_of(stepped(yard, 1), "bodies.awake_extent"), 1);
    cr_expect_float_eq(body_of(stepped(yard, RATE), 2).position.x, 2.8, 0.02);
}

/* Release 1.0.0 wrote it. Its one dynamic body, a tetrahedron, has just been thrown. */
Test(bodies_persistence, a_snapshot_of_revision_1_goes_on_as_a_run_from_the_start_does) {
    const command_result old =
        shell("brisance run --resume '" SOURCE_FOLDER "/tests/pinned/world.snapshot' --json");
    const command_result fresh =
        shell("brisance run '" SOURCE_FOLDER "/tests/pinned/scene.yaml' --json");
    expect_status(old, 0);
    expect_text(old.err, "earlier model revision");
    double at[2][3];
    for (int run = 0; run < 2; run++)
        cr_assert_eq(json_unpack(parsed(run ? fresh.out : old.out), "{s{s{s[{}{s[FFF]}]}}}",
                                 "summary", "bodies", "list", "position", &at[run][0], &at[run][1],
                                 &at[run][2]),
                     0);
    expect_triple(triple_at(at[0]), at[1][0], at[1][1], at[1][2], 1e-4);
}
