/* Users' files come back whole, by the readers in this folder's Python files. */
#include "tests/systems/crater/support.h"

#define SHARED SOURCE_FOLDER "/../shared/"

TestSuite(crater_round_trip, .timeout = 300);

static void expect_whole(const char *files) {
    const command_result result =
        shell("python3 -B '" SOURCE_FOLDER "/tests/systems/crater/round_trip.py' %s", files);
    expect_status(result, 0);
}

Test(crater_round_trip, schematics_of_each_version_differ_only_where_blocks_do) {
    expect_whole("schem");
}

Test(crater_round_trip, vox_scenes_with_shared_models_and_nodes_differ_only_where_blocks_do) {
    expect_whole("vox");
}

Test(crater_round_trip, files_of_other_programs_differ_only_where_blocks_do) {
    if (!os_is_folder(SHARED "data/worlds"))
        cr_skip_test("%s is absent", SHARED "data/worlds");
    expect_whole("'" SHARED "data/worlds/'*.schem '" SHARED "data/worlds/'*.vox");
}
