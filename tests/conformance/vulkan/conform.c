/* The suite on a good driver. bad_driver_*.c have it on a bad one. */
#include "tests/support/vulkan/bad_driver.h"

Test(conform, the_binary_alone_runs_cases_and_prints_the_three_tables) {
    const command_result result = shell("cp \"$(command -v brisance)\" alone && ./alone conform "
                                        "lab.ladder lab.floors.native_run math.rounding --out out");
    expect_status(result, 0);
    static const char *const printed[] = {
        "stock scenes from the binary; goldens from the binary",
        "vent floors",
        "reference     device difference      bound",
        "lab.floors, keg: floor                                760.000    760.000",
        "lab.ladder, reactive: gas onset                       405.250",
        "detector firings",
        "blast time",
        "PASS: 9 Pass"};
    for (size_t i = 0; i < COUNT_OF(printed); i++)
        expect_text(result.out, printed[i]);

    const json_t *device = json_array_get(
        json_object_get(parsed(read_whole(scratch("out/report.json"))), "devices"), 0);
    const char *const forms[] = {"out/report.xml", "out/report.html"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        expect_text(read_whole(scratch(forms[i])), json_text_at(device, "driver"));
        expect_text(read_whole(scratch(forms[i])), json_text_at(device, "label"));
        expect_text(read_whole(scratch(forms[i])), BRISANCE_VERSION);
    }
    expect_text(shell("ls out/plots").out, ".errors.svg");
    expect_text(shell("ls out/plots").out, ".timeline.svg");
    expect_text(shell("./alone conform lab.ladder.golden --baseline out/report.json").out,
                "0 worse, 0 better, 1 the same");
}

Test(conform, inside_a_checkout_it_reads_that_checkout) {
    const command_result result =
        shell("cd '" SOURCE_FOLDER "/docs' && brisance conform lab.ladder.golden");
    expect_status(result, 0);
    expect_text(result.out, "/scenes; goldens from /");
}

Test(conform, a_passing_run_leaves_no_file) {
    expect_status(shell("brisance conform --random 1 --seed 5 --math exact"), 0);
    cr_expect_str_empty(shell("ls").out);
}

Test(conform, paths_need_not_be_utf8) {
    const command_result result =
        shell("mkdir caf\xe9 && mv %s caf\xe9 && brisance golden update caf\xe9/tiny.yaml --dir "
              "caf\xe9 && brisance conform lab.tiny.golden --dir caf\xe9",
              tiny_scene(FEW_SUBSTEPS));
    expect_status(result, 0);
    expect_text(result.out, "PASS: 1 Pass");
}

Test(conform, no_golden_is_written_that_could_not_be_read) {
    const command_result placed = shell("mkdir 'a\nb' && mv %s 'a\nb' && "
                                        "brisance golden update 'a\nb/tiny.yaml' --dir other",
                                        tiny_scene(FEW_SUBSTEPS));
    expect_status(placed, 2);
    expect_text(placed.err, "a golden cannot hold");
    cr_expect_not(os_is_file(scratch("other/lab.tiny.golden")));
}

Test(conform, a_scene_keeps_its_rows_when_its_name_begins_that_of_another) {
    const command_result result =
        shell("cp %s tiny.too.yaml && brisance conform tiny.yaml tiny.too.yaml --math exact",
              tiny_scene(UNTIL_DETECTED));
    expect_status(result, 0);
    expect_text(result.out, "lab.tiny, a: floor");
    expect_text(result.out, "lab.tiny.too, a: floor");
}
