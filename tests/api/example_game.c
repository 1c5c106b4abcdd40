/* examples/dig, played by its script. */
#include "tests/support/support.h"

#define DIG "OMP_NUM_THREADS=1 '" BUILD_FOLDER "/tests/programs/dig/dig'"

Test(example_game, rolling_back_in_every_frame_ends_as_a_straight_game_does) {
    const command_result straight = shell(DIG " --frames 70"),
                         rolled = shell(DIG " --frames 70 --rollback");
    expect_status(rolled, 0);
    expect_text(straight.out, "frames 70, blasts 1,");
    expect_text(rolled.out, straight.out);
    expect_text(rolled.out, "504 frames were played again"); /* 8 in each from the eighth on */
}

Test(example_game, its_script_is_thrown_and_digs_through_to_the_gold) {
    const command_result result = shell(DIG " --frames 4000 --picture end.ppm");
    expect_text(result.out, "gold found");
    cr_expect_gt(strtod(strstr(result.out, "push ") + strlen("push "), NULL), 4);
    cr_expect(os_is_file(scratch("end.ppm")));
    expect_status(shell(DIG " --frames none"), 2);
}
