/* Commands on a device: they go with the next submit, and upload only what they change. */
#include "tests/support/random_play.h"

static world *on_device(const char *source) {
    return world_with(scene_from_text(source), (world_options){.device = usual_device(true)});
}

Test(commands_on_device, random_commands_between_submits_give_refs_state) {
    enum { TURNS = 60 };
    const char *source = "";
    for (size_t i = 0; i < COUNT_OF(playgrounds); i++)
        source = formatted("%s%s: %s\n", source, playgrounds[i].system, playgrounds[i].section);
    world *expected = world_from("%s", source), *actual = on_device(source);
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        for (size_t i = 0; i < COUNT_OF(playgrounds); i++) {
            const command given = random_command(&playgrounds[i], 1, turn);
            cr_assert_str_eq(outcome_of_command(actual, given),
                             outcome_of_command(expected, given));
        }
        const uint32_t pause = turn % 6 == 5 ? 10 : 0;
        if (pause)
            cr_assert_eq(world_hash(stepped(actual, pause)), world_hash(stepped(expected, pause)),
                         "turn %u", turn);
    }
}

Test(commands_on_device, a_blast_submits_only_where_a_stage_may_refuse_it) {
    enum { BLASTS = 2 };
    for (const playground *own = playgrounds; own < playgrounds + COUNT_OF(playgrounds); own++) {
        world *running = on_device(formatted("%s: %s", own->system, own->section));
        const command blast = {COMMAND_BLAST,
                               {own->extent[0] / 2, own->extent[1] / 2},
                               own->radius / 2,
                               .strength = own->strength};
        for (int i = 0; i < BLASTS; i++)
            cr_assert_str_eq(outcome_of_command(running, blast), "object 0");
        cr_expect_eq(running->backend->counters.submits, running->plan.refusal_count ? BLASTS : 0,
                     "%s", own->system);
    }
}

static uint64_t bytes_uploaded_for(const char *source, command given) {
    world *running = stepped(on_device(source), 0);
    const uint64_t before = running->backend->counters.uploaded_bytes;
    accepted(running, given);
    return running->backend->counters.uploaded_bytes - before;
}

Test(commands_on_device, an_edit_uploads_the_range_that_it_changed) {
    const uint16_t cell = 0;
    command fill = {COMMAND_FILL, .corner = {9, 2, 0}, .size = {1, 1, 1}, .cells = &cell,
                    .keys = keys_of("[sand]")};
    cr_expect_lt(bytes_uploaded_for("crater: {world: {size: [256, 16, 256]}, "
                                    "boxes: [{min: [0, 0, 0], max: [256, 16, 256], block: dirt}]}",
                                    fill),
                 2000);
    fill.keys = keys_of("[w]");
    cr_expect_lt(bytes_uploaded_for(
                     "blocks: {size: [512, 512], legend: {w: {hardness: 2, health: 9}}}", fill),
                 100);
    command edit = with_keys(COMMAND_EDIT, "{mass: 3}");
    cr_expect_lt(bytes_uploaded_for("bodies: {list: [{copies: [30, 30, 1], spacing: [2, 2, 2], "
                                    "shapes: [{kind: sphere, radius: 0.5}]}]}",
                                    edit),
                 200);
}
