/* No output replaces an input. */
#include "tests/support/support.h"

#define CRATER "crater: {world: {size: [4, 4, 4], terrain: {ground: 2}}}"

static void expect_kept(const char *arguments, const char *file, const char *option) {
    shell("cp '%s' copy", file);
    expect_refusal(shell("brisance run %s", arguments), "",
                   formatted("%s would overwrite", option));
    const command_result compared = shell("cmp '%s' copy", file);
    expect_status(compared, 0);
}

Test(overwriting, the_scene_is_kept_by_any_of_its_names) {
    write_scratch("s.yaml", CRATER);
    shell("mkdir sub out && ln -s s.yaml link && ln -s ../s.yaml out/events.json");
    expect_kept("s.yaml --save s.yaml", "s.yaml", "--save");
    expect_kept("s.yaml --record sub/../s.yaml", "s.yaml", "--record");
    expect_kept("s.yaml --save absent/../s.yaml", "s.yaml", "--save");
    expect_kept("link --save ./s.yaml", "s.yaml", "--save");
    expect_kept("s.yaml --out out", "s.yaml", "--out");
    expect_refusal(shell("brisance run s.yaml --save new --record ./new"), "", "--record");
}

Test(overwriting, a_scene_from_a_pipe_is_no_obstacle) {
    const command_result result = shell("echo '" CRATER "' | brisance run /dev/stdin --save saved");
    expect_status(result, 0);
}

Test(overwriting, the_files_that_a_scene_names_are_kept) {
    write_scratch("s.yaml", CRATER);
    shell("brisance run s.yaml --out crater");
    write_scratch("again.yaml", "crater: {world: {file: crater/world.vox}}");
    write_scratch("both.yaml", "crater: {world: {file: crater/world.vox}}\nblocks: {size: [4, 4]}");
    expect_kept("again.yaml --save crater/world.vox", "crater/world.vox", "--save");
    expect_kept("again.yaml --out crater/", "crater/world.vox", "--out");
    expect_kept("both.yaml --out .", "crater/world.vox", "--out");
}

Test(overwriting, only_a_snapshot_may_replace_the_snapshot_that_was_resumed) {
    write_scratch("s.yaml", CRATER);
    shell("brisance run s.yaml --save saved");
    expect_kept("--resume saved --record saved", "saved", "--record");
    const command_result result = shell("brisance run --resume saved --steps 1 --save saved");
    expect_status(result, 0);
}

Test(overwriting, every_file_that_out_writes_is_guarded, .timeout = 120) {
    const command_result result = shell(
        "brisance run '" SOURCE_FOLDER "/tests/pinned/scene.yaml' --threads 1 --steps 1 --out "
        "all --set fireball.export.vdb=true --set fireball.export.ply=true >&2 && "
        "for name in $(find all -type f | sed 's,.*/,,' | sort -u); do mkdir in.$name; "
        "echo '" CRATER "' >in.$name/$name; brisance run in.$name/$name --out in.$name 2>&1 | "
        "grep -q 'would overwrite' || echo \"$name is not in src/cli/overwriting.c\"; done");
    expect_status(result, 0);
    cr_expect_str_empty(result.out, "%s", result.out);
}
