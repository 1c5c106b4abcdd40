/* What no stock scene can show of the blocks on a device: commands, and a fault in a list. */
#include "tests/support/vulkan/bad_driver.h"
#include "tests/systems/blocks/support.h"

#include "formats/yaml.h"

static uint64_t hash_after_commands(gpu_device *device) {
    const scene *source =
        scene_from_text("blocks:\n  size: [9, 5]\n  capacity: 2048\n  grids: [pressure]\n"
                        "  legend: {w: {hardness: 2, health: 800}, T: {hardness: 1, health: 9, "
                        "blast: {model: pressure, range: 0.2}}}");
    world *running = stepped(world_with(source, (world_options){device, .ref = {.threads = 1}}), 3);
    failure why;
    node *list = yaml_parse("[w, T]", strlen("[w, T]"), "list", false, &why);
    command fill = {COMMAND_FILL, .keys = list, .corner = {5, 1, 0}, .size = {2, 2, 1},
                    .cells = (const uint16_t[]){0, 1, 0, 0}};
    command blast = {COMMAND_BLAST, {2, 3}, .radius = 9, .strength = 900000};
    cr_expect(world_command(running, &fill, &why) && world_command(running, &blast, &why), "%s",
              why.message);
    node_destroy(list);
    cr_expect_eq(ended(running)->events.count, 2);
    return world_hash(running) + running->substep;
}

Test(blocks_device, commands_give_the_references_bits_and_its_end) {
    cr_expect_eq(hash_after_commands(usual_device(true)), hash_after_commands(NULL));
}

Test(blocks_device, a_fault_in_a_lists_stage_has_a_reproducer_that_dispatches_by_the_list) {
    const char *fault = edited_shader("blocks", "fly", "exact", "ray.energy -= lost;",
                                      "ray.energy -= lost + uint(substep == 2 && index == 200);");
    const json_t *failed =
        case_with_status(conform_with(fault, "blocks.pocket.lock_step --out out", 1),
                         "blocks.pocket.lock_step", "Fail");
    expect_member(json_object_get(failed, "divergence"), "stage", "blocks.fly");
    const char *path = json_text_at(failed, "reproducer");
    expect_text(read_whole(scratch(path)), "\"extent_slot\"");
    expect_text(read_whole(scratch(json_text_at(failed, "amber"))), "RUN dispatch.0 32 1 1");
    const command_result spoilt = on_bad_driver(fault, formatted("replay '%s'", path));
    const command_result sound = shell("brisance replay '%s' --device llvmpipe", path);
    expect_status(spoilt, 1);
    expect_status(sound, 0);
}

Test(blocks_device, a_dropped_dispatch_of_a_list_fails_a_lane_that_has_no_tolerance) {
    const json_t *failed =
        case_with_status(conform_with("drop stage=blocks_fly", "blocks.pocket.one_step", 1),
                         "blocks.pocket.one_step", "Fail");
    expect_text(json_text_at(failed, "detail"), "in a lane that has no tolerance");
}
