/* `devices`, and `run` on one of them. */
#include "tests/support/support.h"

#define SWIFTSHADER "--icd /usr/lib/chromium/vk_swiftshader_icd.json"

Test(run_on_device, the_result_is_that_of_ref_whatever_the_batch_and_the_driver) {
    write_scratch("small.yaml", small_scene);
    const char *expected = shell("brisance run small.yaml --json").out;
    expect_text(expected, "\"vent\"");
    const char *const choices[] = {"--batch 1", "--batch 7 --validate", SWIFTSHADER};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const command_result result =
            shell("brisance run small.yaml --json --backend vulkan %s", choices[i]);
        expect_status(result, 0);
        cr_expect_str_eq(result.out, expected, "%s", choices[i]);
    }
}

Test(run_on_device, a_software_driver_is_called_one) {
    const json_t *devices =
        json_object_get(parsed(shell("brisance devices --json " SWIFTSHADER).out), "devices");
    cr_assert_eq(json_array_size(devices), 1);
    cr_expect(json_is_true(json_object_get(json_array_get(devices, 0), "software")));
    const command_result listed = shell("brisance devices " SWIFTSHADER);
    expect_text(listed.out, "0  SwiftShader");
    expect_text(listed.out, "software, not a GPU");
    const command_result ran =
        shell("brisance run lab.chain --steps 0 --backend vulkan --device swift " SWIFTSHADER);
    expect_text(ran.out, "[software]");
}

Test(run_on_device, an_unknown_device_is_refused_with_the_list) {
    const command_result result =
        shell("brisance run lab.chain --backend vulkan --out out --device abacus " SWIFTSHADER);
    expect_status(result, 2);
    expect_text(result.err, "names no device; choose one of 0 (SwiftShader");
    cr_expect_not(os_is_folder(scratch("out")));
}

Test(run_on_device, a_manifest_that_gives_no_driver_means_that_nothing_was_checked) {
    write_scratch("empty.json", "{}");
    const command_result result = shell("brisance devices --icd empty.json");
    expect_status(result, 3);
    expect_text(result.err, "no Vulkan driver");
}
