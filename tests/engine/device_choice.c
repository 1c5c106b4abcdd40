/* Choosing among devices, on descriptions made up for the purpose. */
#include "tests/support/support.h"

#include "engine/devices.h"

#define SOFTWARE(index, name) \
    "{\"index\": " #index ", \"name\": \"" name "\", \"driver\": \"soft\", \"software\": true}"
#define HARDWARE(index, name, driver) \
    "{\"index\": " #index ", \"name\": \"" name "\", \"driver\": \"" driver "\"}"

static const char mixed[] = "[" SOFTWARE(0, "llvmpipe") "," HARDWARE(
    1, "Card 4090", "green 1.0") "," HARDWARE(2, "Card 7900", "red 2.0") "]";

/* The chosen indices as digits, or the message. */
static const char *choice(const char *devices, const char *wanted) {
    failure why;
    json_t *chosen = devices_choose(parsed(devices), wanted, &why);
    if (!chosen) {
        cr_expect_eq(why.code, FAILURE_INPUT);
        return formatted("%s", why.message);
    }
    const char *digits = "";
    for (size_t i = 0; i < json_array_size(chosen); i++)
        digits = formatted("%s%zu", digits, device_index(json_array_get(chosen, i)));
    json_decref(chosen);
    return digits;
}

Test(device_choice, software_is_taken_only_where_there_is_no_hardware) {
    cr_expect_str_eq(choice(mixed, NULL), "12");
    cr_expect_str_eq(choice("[" SOFTWARE(0, "one") "," SOFTWARE(1, "two") "]", NULL), "0");
}

Test(device_choice, a_device_goes_by_index_name_model_number_or_driver) {
    cr_expect_str_eq(choice(mixed, "0"), "0");
    cr_expect_str_eq(choice(mixed, "LLVM"), "0");
    cr_expect_str_eq(choice(mixed, "4090"), "1");
    cr_expect_str_eq(choice(mixed, "red"), "2");
}

Test(device_choice, an_ambiguous_or_unknown_name_is_refused_with_the_list) {
    cr_expect_str_eq(choice(mixed, "card"), "--device card names several devices; choose one of "
                                            "0 (llvmpipe), 1 (Card 4090), 2 (Card 7900)");
    expect_text(choice(mixed, "blue"), "names no device");
    expect_text(choice(mixed, "7"), "names no device"); /* an index, although 7900 holds a 7 */
}

Test(device_choice, with_no_driver_only_ref_works) {
    const char *no_driver = "export VK_ICD_FILENAMES=absent.json VK_DRIVER_FILES=absent.json";
    const char *const needing[] = {"devices", "devices --json",
                                   "run lab.chain --backend vulkan --out out"};
    for (size_t i = 0; i < COUNT_OF(needing); i++) {
        const command_result result = shell("%s; brisance %s", no_driver, needing[i]);
        expect_status(result, 3);
        expect_text(result.err, "Vulkan");
        cr_expect_str_empty(result.out);
    }
    cr_expect_not(os_is_folder(scratch("out")));
    const command_result on_ref = shell("%s; brisance run lab.chain --steps 4", no_driver);
    expect_status(on_ref, 0);
}
