#include "tests/support/saving.h"

Test(saving_on_device, a_world_saved_on_ref_resumes_on_the_device) {
    expect_resumed_runs_to_agree((world_options){.ref = {.threads = 1}},
                                 (world_options){.device = usual_device(false)});
}

Test(saving_on_device, a_world_saved_on_the_device_resumes_on_ref) {
    expect_resumed_runs_to_agree((world_options){.device = usual_device(false)},
                                 (world_options){.ref = {.threads = 1}});
}

Test(saving_on_device, a_recording_replays_on_the_other_back_end) {
    write_scratch("small.yaml", small_scene);
    const command_result result =
        shell("brisance run small.yaml --steps 40 --record a &&"
              "brisance replay a --backend vulkan &&"
              "brisance run small.yaml --steps 30 --record b --backend vulkan &&"
              "brisance replay b");
    expect_status(result, 0);
    expect_text(result.out, "substeps: 40");
    expect_text(result.out, "on ref\n    as recorded; substeps: 30");
}
