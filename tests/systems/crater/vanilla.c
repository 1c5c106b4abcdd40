/* Minecraft's own blocks, and water. The figures are minecraft-data's. */
#include "tests/systems/crater/support.h"

#include "systems/crater/blocks.h"

#define SMALL "world: {size: [8, 8, 8]}"

static block_facts facts_in(const char *source, const char *name) {
    return crater_block_facts(scene_from_text(source)->setup, name);
}

Test(crater_vanilla, version_2_knows_minecrafts_resistances) {
    static const struct {
        const char *name;
        double resistance;
    } blocks[] = {
        {"netherrack", 0.4},
        {"minecraft:barrier", 3600000.8},
        {"chain_command_block[facing=up]", 3600000},
        {"ender_chest", 600},
        {"Light_Blue_Glazed_Terracotta", 1.4},
        {"stripped_dark_oak_log[axis=x]", 2},
        {"sandstone_stairs", 0.8},
        {"sandstone_slab", 6},
        {"smooth_sandstone", 6},
        {"waxed_oxidized_copper_lantern", 3.5},
        {"dead_fire_coral_wall_fan[waterlogged=false]", 0},
        {"oak_stairs[half=top,waterlogged=true]", 100},
        {"ender_chest[waterlogged=true]", 600},
        {"kelp_plant", 100},
        {"planks", 3},
        {"mod:teak_planks", 3},
    };
    const scene *source = scene_from_text("version: 2\ncrater: {" SMALL "}");
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        const block_facts facts = crater_block_facts(source->setup, blocks[i].name);
        cr_expect(facts.is_known && facts.resistance == blocks[i].resistance, "%s has %g",
                  blocks[i].name, facts.resistance);
    }
    const char *const unknown[] = {"oak_", "oak_stair", "oak_stairss", "mod:barrier",
                                   "{,wall_}sign"};
    for (size_t i = 0; i < COUNT_OF(unknown); i++)
        cr_expect_not(crater_block_facts(source->setup, unknown[i]).is_known, "%s", unknown[i]);
}

Test(crater_vanilla, the_table_is_a_key_in_either_version) {
    cr_expect_not(facts_in("crater: {" SMALL "}", "barrier").is_known);
    cr_expect(facts_in("crater: {block_table: vanilla, " SMALL "}", "barrier").is_known);
    cr_expect_not(
        facts_in("version: 2\ncrater: {block_table: basic, " SMALL "}", "barrier").is_known);
    cr_expect_eq(facts_in("version: 2\ncrater: {resistance: {water: 0, wool: 7}, " SMALL "}",
                          "red_wool[waterlogged=true]")
                     .resistance,
                 7);
}

Test(crater_vanilla, a_barrier_stays_and_shields_what_it_holds) {
    const char *form = "version: %d\ncrater: {world: {size: [32, 16, 32]}, boxes: ["
                       "{min: [17, 4, 13], max: [23, 10, 19], block: barrier},"
                       "{min: [18, 5, 14], max: [22, 9, 18], block: white_wool}],"
                       "blasts: [{position: [15, 5, 15], radius: 40}]}";
    cr_expect_eq(destroyed(finished(world_from(form, 2)), NULL), 0);
    const world *old = finished(world_from(form, 1));
    cr_expect_gt(destroyed(old, "barrier"), 0);
    expect_text(old->scene->facts.warning, "crater.block_table: vanilla");
}

static long destroyed_in(int version, const char *block, const char *resistances) {
    return destroyed(
        finished(world_from("version: %d\ncrater: {world: {size: [24, 24, 24]}, resistance: {%s}, "
                            "boxes: [{min: [0, 0, 0], max: [24, 24, 24], block: '%s'}], "
                            "blasts: [{position: [12, 12, 12], radius: 11}]}",
                            version, resistances, block)),
        NULL);
}

Test(crater_vanilla, water_resists_as_any_block_of_its_given_resistance) {
    const long yielding = destroyed_in(1, "tin", "tin: 0"),
               resisting = destroyed_in(1, "tin", "tin: 100");
    cr_expect_gt(yielding, resisting);
    cr_expect_eq(destroyed_in(1, "water", ""), yielding);
    cr_expect_eq(destroyed_in(1, "water", "water: 100"), resisting);
    cr_expect_eq(destroyed_in(1, "water", "water: 3600000"), 0);
    cr_expect_eq(destroyed_in(2, "water", ""), resisting);
    cr_expect_eq(destroyed_in(2, "ladder[waterlogged=true]", ""), resisting);
    cr_expect_eq(destroyed_in(2, "water", "water: 0"), yielding);
}

Test(crater_vanilla, a_schematic_has_minecrafts_names_and_a_warning_for_others) {
    const char *const given[] = {"planks", "oak_planks",    "log[axis=x]", "wool",   "leaves",
                                 "grass",  "colour:080a10", "cheese",      "mod:tin"};
    const char *const written[] = {
        "minecraft:oak_planks",     "minecraft:oak_planks", "minecraft:oak_log[axis=x]",
        "minecraft:red_wool",       "minecraft:oak_leaves", "minecraft:grass_block",
        "minecraft:black_concrete", "minecraft:cheese",     "mod:tin"};
    const char *boxes = "";
    for (size_t i = 0; i < COUNT_OF(given); i++)
        boxes =
            formatted("%s{min: [%zu, 0, 0], max: [99, 1, 1], block: '%s'},", boxes, i, given[i]);
    write_scratch("a.yaml", formatted("crater: {world: {size: [9, 1, 1]}, boxes: [%s]}", boxes));
    const command_result result = shell("brisance run a.yaml --out out");
    expect_text(result.err, "warning: out/world.schem: Minecraft has no cheese, so WorldEdit");
    const voxel_grid *grid = grid_of(
        scene_from_text(formatted("crater: {world: {file: '%s'}}", scratch("out/world.schem"))));
    for (int x = 0; x < grid->size.x; x++)
        cr_expect_str_eq(grid->names.names[grid_at(grid, (voxel){x, 0, 0})], written[x]);
}
