#include "tests/api/support.h"

Test(rollback_on_device, wrong_guesses_that_are_rolled_back_leave_the_results_of_ref) {
    expect_rollbacks_to_change_nothing(BRS_BACKEND_VULKAN, 5);
}

Test(rollback_on_device, every_substep_of_every_crater_algorithm_is_undone_whole) {
    expect_craters_to_be_kept_whole(BRS_BACKEND_VULKAN);
}

Test(rollback_on_device, a_world_that_is_reset_plays_as_a_new_one) {
    expect_reset_to_start_again(BRS_BACKEND_VULKAN);
}
