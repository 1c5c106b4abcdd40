/* The suite goes on from the wrong dispatch to the wrong instruction. scripts/name-faults measures
 * this over many faults. */
#include "tests/support/vulkan/bad_driver.h"

#include <stdlib.h>

TestSuite(naming, .timeout = 300);

#define PROBE "math.short_contraction"

/* The first id that a pattern captures in the exact shader of math.operate. */
static long id_in_operate(const char *pattern) {
    const command_result found =
        shell("\"$(dirname '" SPIRV_OPT "')/spirv-dis\" --raw-id '" BUILD_FOLDER
              "/shaders/exact/math.operate.spv' | sed -nE 's/%s/\\1/p'",
              pattern);
    cr_assert_str_not_empty(found.out, "%s", pattern);
    return strtol(found.out, NULL, 10);
}

static const char *fault_at(const char *kind, long id) {
    return formatted("%s stage=math_operate index=%ld", kind, id);
}

static const json_t *failure_under(const char *fault) {
    return case_with_status(
        conform_with(fault, formatted("%s --math exact --out out", short_probe("contraction")), 1),
        PROBE, "Fail");
}

static const json_t *instruction_of(const json_t *failed) {
    const json_t *named = json_object_get(json_object_get(failed, "divergence"), "instruction");
    cr_assert_not_null(named, "%s", json_text_at(failed, "detail"));
    return named;
}

Test(naming, a_wrong_difference_is_named_with_its_operands_and_its_line) {
    const char *fault = fault_at("wrong_result", id_in_operate("^ *%([0-9]+) = OpFSub .*"));

    const json_t *failed = failure_under(fault);
    const json_t *named = instruction_of(failed), *operands = json_object_get(named, "operands");
    expect_member(named, "opcode", "OpFSub");
    expect_member(named, "file", "shaders/math/operate.comp");
    expect_member(named, "text", "return a * b - c;");
    expect_member(json_object_get(failed, "divergence"), "shader_lane", "lane_results");
    const float a = strtof(json_string_value(json_array_get(operands, 0)), NULL),
                b = strtof(json_string_value(json_array_get(operands, 1)), NULL);
    cr_expect_eq(strtof(json_text_at(named, "expected"), NULL), a - b);
    cr_expect_eq(strtof(json_text_at(named, "actual"), NULL), a + b);
    expect_text(read_whole(scratch("out/report.html")), "wrong instruction: OpFSub");

    const command_result line = shell("sed -n %.0fp '" SOURCE_FOLDER "/shaders/math/operate.comp'",
                                      json_figure_at(named, "line"));
    expect_text(line.out, "return a * b - c;");
    const command_result compiled = shell(
        "'" GLSLANG "' -V --target-env vulkan1.1 -o alone.spv '%s'", json_text_at(failed, "glsl"));
    expect_status(compiled, 0);

    const char *replay = formatted(
        "replay --json '%s'", json_text_at(json_object_get(failed, "work_group"), "reproducer"));
    const command_result spoilt = on_bad_driver(fault, replay),
                         sound = on_bad_driver("none", replay);
    expect_status(spoilt, 1);
    expect_status(sound, 0);
    cr_expect_leq(json_figure_at(json_object_get(parsed(spoilt.out), "divergence"), "count"),
                  GROUP_SIZE);
}

Test(naming, so_are_a_wrong_branch_and_a_lost_store) {
    static const char *const rows[][2] = {{"wrong_branch", "OpBranchConditional"},
                                          {"lose_store", "OpStore"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const long id = id_in_operate(formatted("^ *%s %%([0-9]+) .*", rows[i][1]));
        const json_t *named = instruction_of(failure_under(fault_at(rows[i][0], id)));
        expect_member(named, "opcode", rows[i][1]);
        cr_expect_eq(json_figure_at(named, "id"), (double)id);
    }
}

Test(naming, none_is_named_if_recording_hides_the_fault) {
    const char *fault = fault_at("lose_store", id_in_operate("^ *OpStore %([0-9]+) .*"));
    const json_t *failed = failure_under(formatted("%s value=1", fault));
    cr_expect_null(json_object_get(json_object_get(failed, "divergence"), "instruction"));
    expect_text(json_text_at(failed, "detail"),
                "the fault goes away when its results are recorded");
}

Test(naming, two_machines_recordings_part_at_a_substep_a_lane_and_an_element) {
    const char *fault = "drop stage=math_operate", *scene_file = short_probe("contraction");
    const command_result recorded[] = {
        shell("brisance run %s --record good", scene_file),
        on_bad_driver(fault, formatted("run %s --backend vulkan --record bad", scene_file)),
        shell("brisance replay good --steps 1 --save good.snapshot"),
        on_bad_driver(fault, "replay bad --backend vulkan --steps 1 --save bad.snapshot"),
        shell("brisance replay --diff good good")};
    for (size_t i = 0; i < COUNT_OF(recorded); i++)
        expect_status(recorded[i], 0);
    const command_result hashes = shell("brisance replay --diff bad good");
    expect_status(hashes, 1);
    expect_text(hashes.out, "substep 0 is the first that differs");
    expect_text(hashes.out, "ref agrees here with good");
    const command_result lanes[] = {on_bad_driver(fault, "replay --diff good bad --backend vulkan"),
                                    shell("brisance replay --diff good.snapshot bad.snapshot")};
    for (size_t i = 0; i < COUNT_OF(lanes); i++) {
        expect_status(lanes[i], 1);
        expect_text(lanes[i].out, "substep 0, lane math.multiply_subtract, element 0: expected");
    }
    shell("brisance run math.root --steps 1 --record other");
    expect_refusal(shell("brisance replay --diff good other"), "good", "different scenes");
    expect_refusal(shell("brisance replay good --save bad"), "bad", "is there already");
}
