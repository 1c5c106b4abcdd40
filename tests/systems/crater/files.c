/* World files, and what a user sees of a crater. */
#include "tests/systems/crater/support.h"

#include "formats/nbt.h"
#include "formats/output.h"
#include "formats/png.h"
#include "formats/schem.h"
#include "formats/vox.h"

#include <stdlib.h>
#include <zlib.h>

#define WORLDS SOURCE_FOLDER "/../shared/data/worlds/"

static const voxel_grid *loaded(const char *path) {
    return grid_of(scene_from_text(formatted("crater: {world: {file: '%s'}}", path)));
}

static void expect_same_blocks(const voxel_grid *a, const voxel_grid *b) {
    cr_assert_arr_eq(&a->size, &b->size, sizeof a->size);
    long wrong = 0;
    const voxel_box whole = grid_box(a);
    FOR_EACH_VOXEL (at, whole)
        wrong += strcmp(a->names.names[grid_at(a, at)], b->names.names[grid_at(b, at)]) != 0;
    cr_expect_eq(wrong, 0);
}

static void expect_world(const char *name, voxel size, int solid, const char *export) {
    const char *path = formatted(WORLDS "%s", name);
    if (!os_is_file(path))
        cr_skip_test("%s is absent", path);
    write_scratch("a.yaml", formatted("crater: {world: {file: '%s'}}", path));
    const json_t *summary = json_object_get(
        json_object_get(parsed(shell("brisance run a.yaml --json --out out").out), "summary"),
        "crater");
    cr_expect_eq(json_figure_at(summary, "solid_before"), solid);
    cr_expect_arr_eq(&loaded(path)->size, &size, sizeof size);
    expect_same_blocks(loaded(path), loaded(scratch(export)));
}

Test(crater_files, a_vox_scene_from_another_program_loads_and_survives_export) {
    expect_world("test_multiple_model_scene.vox", (voxel){106, 16, 106}, 12926, "out/world.vox");
}

Test(crater_files, a_version_2_schematic_from_another_program_loads_and_survives_export) {
    expect_world("smallhouse1.schem", (voxel){21, 28, 20}, 3201, "out/world.schem");
}

Test(crater_files, a_version_3_schematic_from_another_program_loads_and_survives_export) {
    expect_world("trefoil.schem", (voxel){65, 61, 27}, 8056, "out/world.schem");
}

Test(crater_files, hundreds_of_block_states_survive_both_versions) {
    voxel_grid *grid = grid_of(scene_from_text("crater: {world: {size: [19, 11, 23]}}"));
    failure why;
    for (int i = 0; i < 400; i++) {
        block_id block = GRID_AIR;
        cr_assert(grid_block(grid, formatted("mod:lamp[power=%d,lit=true]", i), &block, &why) &&
                  grid_set(grid, (voxel){i % 19, i % 11, i % 23}, block, &why));
    }
    for (int version = SCHEM_2; version <= SCHEM_3; version++) {
        text file = {0};
        cr_assert(
            schem_write(grid, (schem_options){.version = version}, &file, &(name_list){0}, &why) &&
            output_save(scratch("a.schem"), &file, &why));
        expect_same_blocks(grid, loaded(scratch("a.schem")));
    }
}

Test(crater_files, out_holds_the_carved_world_and_four_pictures) {
    const char *source = "crater: {world: {size: [301, 30, 263], terrain: {ground: 9}}, "
                         "blasts: [{position: [250, 10, 250], radius: 20}]}";
    write_scratch("a.yaml", source);
    const command_result result = shell("brisance run a.yaml --out out");
    expect_status(result, 0);
    const world *done = finished(world_from("%s", source));
    expect_same_blocks(carved(done), loaded(scratch("out/world.schem")));
    expect_same_blocks(carved(done), loaded(scratch("out/world.vox")));
    const char *const views[] = {"above", "section"};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        image before, after;
        failure why;
        cr_assert(image_read_png(scratch(formatted("out/before_%s.png", views[i])), &before, &why));
        cr_assert(image_read_png(scratch(formatted("out/after_%s.png", views[i])), &after, &why));
        cr_expect_arr_neq(kept(before.pixels, free), kept(after.pixels, free),
                          (size_t)(4 * before.width * before.height));
    }
}

Test(crater_files, unknown_blocks_get_one_warning_and_stones_resistance) {
    const char *form = "crater: {world: {size: [40, 40, 40]}, resistance: {tin: 1}, boxes: ["
                       "{min: [0, 0, 0], max: [40, 40, 20], block: '%s'}, {min: [0, 0, 20], max: "
                       "[40, 40, 40], block: '%s'},"
                       "{min: [0, 0, 0], max: [1, 1, 1], block: tin}, {min: [1, 0, 0], max: [2, 1, "
                       "1], block: 'oak_log[axis=x]'}],"
                       "blasts: [{position: [20, 20, 20], radius: 19}]}";
    write_scratch("a.yaml", formatted(form, "cheese[age=1]", "mod:jelly"));
    const command_result result = shell("brisance run a.yaml");
    expect_status(result, 0);
    cr_expect_str_eq(result.err, "brisance: warning: no resistance is known for cheese, mod:jelly; "
                                 "using 6, as for stone; give others under crater.resistance\n");
    const long stone = destroyed(finished(world_from(form, "stone", "stone")), NULL);
    cr_expect_eq(destroyed(finished(world_from(form, "cheese", "jelly")), NULL), stone);
    cr_expect_gt(destroyed(finished(world_from(form, "tin", "tin")), NULL), stone);
}

Test(crater_files, a_colour_becomes_the_block_that_the_scene_gives_it) {
    const voxel_grid *grid = grid_of(
        scene_from_text("crater: {world: {size: [2, 1, 1]}, boxes: [{min: [0, 0, 0], max: [1, 1, "
                        "1], block: a}, {min: [1, 0, 0], max: [2, 1, 1], block: b}]}"));
    failure why;
    text file = {0};
    cr_assert(vox_write(grid, (uint32_t[]){0, 0xff8800, 0x001122}, &file, &(name_list){0}, &why) &&
              output_save(scratch("a.vox"), &file, &why));
    grid = grid_of(scene_from_text(
        formatted("crater: {world: {file: '%s', colours: {ff8800: planks}}}", scratch("a.vox"))));
    cr_expect_str_eq(grid->names.names[grid_at(grid, (voxel){0, 0, 0})], "minecraft:planks");
    cr_expect_str_eq(grid->names.names[grid_at(grid, (voxel){1, 0, 0})], "colour:001122");
}

static bool any_block(void *context, voxel_grid *grid, uint32_t colour, block_id *block,
                      failure *why) {
    (void)context, (void)colour;
    return grid_block(grid, "stone", block, why);
}

/* A schematic's bytes are given unpacked, so that damage gets past gzip's checksum. */
static bool parses(bool is_vox, uint8_t *bytes, size_t size, failure *why) {
    voxel_grid grid;
    uint8_t packed[4096];
    z_stream stream = {
        .next_in = bytes, .avail_in = (uInt)size, .next_out = packed, .avail_out = sizeof packed};
    deflateInit2(&stream, 1, Z_DEFLATED, GZIP_WINDOW, 1, Z_DEFAULT_STRATEGY);
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    const bool good = is_vox ? vox_parse(bytes, size, any_block, NULL, &grid, why)
                             : schem_parse(packed, stream.total_out, &grid, why);
    grid_release(&grid);
    return good;
}

static void write_small_worlds(void) {
    write_scratch("a.yaml", "crater: {world: {size: [3, 4, 2], terrain: {ground: 2}}}");
    const command_result result =
        shell("brisance run a.yaml --out . && gzip -dc <world.schem >world.nbt");
    expect_status(result, 0);
}

Test(crater_files, every_truncation_is_refused_and_no_damaged_byte_crashes) {
    write_small_worlds();
    for (int is_vox = 0; is_vox <= 1; is_vox++) {
        failure why;
        size_t size = 0;
        uint8_t *bytes = kept(
            os_read_file(scratch(is_vox ? "world.vox" : "world.nbt"), 4096, &size, &why), free);
        cr_assert(bytes && parses(is_vox, bytes, size, &why));
        for (size_t i = 0; i < size && i < 400; i++) {
            cr_assert(!parses(is_vox, bytes, i, &why) && why.code == FAILURE_INPUT, "cut at %zu",
                      i);
            bytes[i] ^= 0xff;
            cr_assert(parses(is_vox, bytes, size, &why) || why.code == FAILURE_INPUT, "byte %zu",
                      i);
            bytes[i] ^= 0xff;
        }
    }
}

static void expect_bad_keys(const char *keys, const char *cause) {
    write_scratch("bad.yaml", formatted("crater: {%s}", keys));
    expect_refusal(shell("brisance run bad.yaml"), "bad.yaml:1:", cause);
}

Test(crater_files, a_cut_or_oversized_file_is_refused_by_name) {
    write_small_worlds();
    shell(
        "head -c 90 world.schem >cut.schem; head -c 90 world.vox >cut.vox; cp world.vox vox.schem;"
        "{ head -c -4 world.schem; printf '\\377\\377\\377\\177'; } >bomb.schem;"
        "LC_ALL=C sed 's/Width\\x00/Width\\xff/' world.nbt | gzip >wide.schem");
    expect_bad_keys("world: {file: cut.schem}", "cut.schem: it is cut short");
    expect_bad_keys("world: {file: cut.vox}", "cut.vox: it is cut short");
    expect_bad_keys("world: {file: vox.schem}", "not a Sponge schematic");
    expect_bad_keys("world: {file: bomb.schem}", "unpacks to over 1024 MiB");
    expect_bad_keys("world: {file: wide.schem}", "the world is 65283 x 4 x 2");
}

Test(crater_files, nbt_of_another_format_is_called_what_it_is) {
    shell("printf '\\12\\0\\0\\7\\0\\6Blocks\\0\\0\\0\\0\\0' | gzip >old.schem;"
          "printf '\\12\\0\\0\\0' | gzip >empty.schem;"
          "printf '\\12\\0\\0\\3\\0\\7Version\\0\\0\\0\\4\\0' | gzip >new.schem");
    expect_bad_keys("world: {file: old.schem}", "it is an MCEdit schematic");
    expect_bad_keys("world: {file: empty.schem}", "no tag \"Version\"");
    expect_bad_keys("world: {file: new.schem}", "its version is 4");
}

Test(crater_files, colours_beyond_the_palette_get_a_warning) {
    const char *boxes = "";
    for (int x = 0; x < 258; x++)
        boxes =
            formatted("%s{min: [%d, 0, 0], max: [258, 1, 1], block: 'colour:%06x'},", boxes, x, x);
    write_scratch("a.yaml", formatted("crater: {world: {size: [258, 1, 1]}, boxes: [%s]}", boxes));
    const command_result result = shell("brisance run a.yaml --out out");
    expect_text(result.err, "out/world.vox: the palette of 255 colours is full, so the nearest in "
                            "it stands for 3 more");
}

Test(crater_files, a_scene_that_cannot_run_is_refused_with_its_cause) {
    expect_bad_keys("world: {}", "either a size");
    expect_bad_keys("world: {file: a.txt}", "expected a .schem or a .vox");
    expect_bad_keys("world: {file: a.schem, colours: {ff8800: planks}}", "only a .vox");
    expect_bad_keys("world: {size: [4096, 4096, 4096]}", "at most 536870912 voxels");
    expect_bad_keys("world: {size: [9, 9, 9]}, resistance: {wool: -1}", "from 0 to");
    expect_bad_keys("world: {size: [9, 9, 9]}, resistance: {air: 1}", "takes no resistance");
    expect_bad_keys("world: {size: [9, 9, 9]}, boxes: [{min: [1, 1, 1], max: [1, 2, 2], block: a}]",
                    "the box is empty");
    expect_bad_keys("world: {size: [9, 9, 9]}, blasts: [{position: [0, 0, 0], radius: 1025}]",
                    "from 0 to 1024");
    expect_bad_keys(
        "world: {size: [9, 9, 9]}, repairs: [{time: 1, min: [1, 1, 1], max: [1, 2, 2]}]",
        "the box is empty");
}

Test(crater_files, a_duration_cuts_a_run_short) {
    const scene *source = scene_from_text("duration: 0.1\ncrater: {world: {size: [9, 9, 9]}, "
                                          "blasts: [{position: [0, 0, 0], radius: 200}]}");
    cr_expect_eq(source->substeps, 2);
}
