/* Bad scenes and bad usage, through the command line. */
#include "tests/support/support.h"

#include "formats/yaml.h"

#define LAB "lab:\n"
#define OBJECTS "  objects:\n"
#define DISC "disc: {center: [1, 1], radius: 0.1}"
#define ONE_OBJECT OBJECTS "    - {material: solid, " DISC "}\n"

static void expect_one_error(command_result result, const char *start, const char *cause) {
    expect_refusal(result, start, cause);
    cr_expect_not(os_is_folder(scratch("out")), "a refused run left its folder behind");
}

/* A billion substeps show that the refusal comes before the work. */
static void expect_bad_scene(const char *source, int line, const char *cause) {
    write_scratch("bad.yaml", source);
    expect_one_error(shell("brisance run bad.yaml --steps 1e9 --out out --json"),
                     formatted("bad.yaml:%d:", line), cause);
}

static void expect_bad_usage(const char *arguments, const char *cause) {
    write_scratch("good.yaml", small_scene);
    expect_one_error(shell("brisance %s", arguments), "", cause);
}

Test(bad_input, the_scene_that_these_tests_spoil_is_accepted) {
    write_scratch("good.yaml", LAB ONE_OBJECT);
    const command_result result = shell("brisance run good.yaml --steps 1 --out out");
    expect_status(result, 0);
    cr_expect(os_is_folder(scratch("out")));
}

Test(bad_input, an_unknown_key_is_refused_at_every_level, .timeout = 60) {
    expect_bad_scene("duraton: 1\n" LAB ONE_OBJECT, 1, "\"duraton\"; did you mean \"duration\"?");
    expect_bad_scene(LAB "  colour: red\n" ONE_OBJECT, 2, "\"colour\"; expected one of cells, ");
    expect_bad_scene(LAB "  air:\n    draft: [1, 0]\n" ONE_OBJECT, 3, "unknown key \"draft\"");
    expect_bad_scene(LAB OBJECTS "    - {material: solid, mass: 1, " DISC "}\n", 3, "\"mass\"");
    expect_bad_scene(LAB OBJECTS "    - material: solid\n      disc: {centre: [1, 1], radius: 1}\n",
                     4, "did you mean \"center\"?");
}

Test(bad_input, a_repeated_key_is_refused_with_both_lines, .timeout = 60) {
    expect_bad_scene("seed: 1\n" LAB ONE_OBJECT "seed: 2\n", 5,
                     "repeated key \"seed\", first given on line 1");
    expect_bad_scene(LAB OBJECTS "    - {material: solid, material: peat, " DISC "}\n", 3,
                     "repeated key \"material\"");
}

Test(bad_input, a_value_that_is_not_a_finite_number_is_refused, .timeout = 60) {
    const char *const values[] = {".nan", ".inf", "-.inf", "nan", "inf", "1e999", "0x10", "3 cm"};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        expect_bad_scene(formatted(LAB "  cell: %s\n" ONE_OBJECT, values[i]), 2,
                         formatted("cell is %s; expected a number from 0.001 to 10 m", values[i]));
    expect_bad_scene(LAB "  gravity: [0,\n    .nan]\n" ONE_OBJECT, 3, "gravity is .nan");
}

Test(bad_input, a_value_out_of_range_is_refused_with_its_range, .timeout = 60) {
    expect_bad_scene(LAB "  enclosure: 1.01\n" ONE_OBJECT, 2, "from 0 to 1");
    expect_bad_scene("duration: -1\n" LAB ONE_OBJECT, 1, "from 0 to 1000000 s");
    expect_bad_scene("seed: 4294967296\n" LAB ONE_OBJECT, 1, "from 0 to 4294967295");
    expect_bad_scene("seed: 1.5\n" LAB ONE_OBJECT, 1, "whole number");
    expect_bad_scene(LAB "  cells: [64.5, 64]\n" ONE_OBJECT, 2, "whole number");
}

Test(bad_input, a_value_of_the_wrong_kind_is_refused, .timeout = 60) {
    expect_bad_scene(LAB "  cells: 64\n" ONE_OBJECT, 2, "a list of 2 numbers");
    expect_bad_scene(LAB "  cell:\n" ONE_OBJECT, 2, "cell is empty");
    expect_bad_scene(LAB "  air: hot\n" ONE_OBJECT, 2, "expected keys and values");
    expect_bad_scene(LAB "  air: {exchange: maybe}\n" ONE_OBJECT, 2, "false, true");
    expect_bad_scene(LAB "  objects: {material: solid}\n", 2, "expected a list");
    expect_bad_scene("- lab\n", 1, "expected keys and values");
}

Test(bad_input, a_decimal_comma_is_named_as_the_cause, .timeout = 60) {
    expect_bad_scene(LAB "  cell: 0,03\n" ONE_OBJECT, 2, "with a point for decimals");
    expect_bad_scene(LAB OBJECTS "    - {material: solid, disc: {center: [1, 1], radius: 0,12}}\n",
                     3, "write decimals with a point");
}

Test(bad_input, what_is_missing_is_named, .timeout = 60) {
    expect_bad_scene("", 1, "empty");
    expect_bad_scene("seed: 1\n", 1, "no system");
    expect_bad_scene(LAB "  cell: 0.05\n", 2, "\"objects\" is needed");
    expect_bad_scene(LAB OBJECTS "    - {" DISC "}\n", 3, "\"material\" is needed");
    expect_bad_scene(LAB OBJECTS "    - {material: solid}\n", 3, "no shape");
}

Test(bad_input, an_unknown_material_gets_a_suggestion, .timeout = 60) {
    expect_bad_scene(LAB OBJECTS "    - {material: firecraker, " DISC "}\n", 3,
                     ":3:18: unknown material \"firecraker\"; did you mean \"firecracker\"?");
}

Test(bad_input, an_object_outside_the_world_is_refused, .timeout = 60) {
    const char *const centres[] = {"-1, 1", "4.25, 1", "1, 0.05", "1, 100"};
    for (size_t i = 0; i < COUNT_OF(centres); i++)
        expect_bad_scene(formatted(LAB ONE_OBJECT "    - {name: stray, material: solid, disc: "
                                                  "{center: [%s], radius: 0.1}}\n",
                                   centres[i]),
                         4, "\"stray\" is outside the world");
}

Test(bad_input, a_shape_must_be_one_and_have_an_inside, .timeout = 60) {
    expect_bad_scene(LAB OBJECTS "    - {material: solid, box: {min: [1, 1], max: [2, 1]}}\n", 3,
                     "the box is empty");
    expect_bad_scene(LAB OBJECTS "    - {material: solid, box: {min: [1, 1], max: [2, 2]}, " DISC
                                 "}",
                     3, "two shapes");
}

Test(bad_input, an_unstable_substep_is_refused_with_one_that_is_accepted, .timeout = 60) {
    expect_bad_scene(LAB "  substep: 0.01\n" ONE_OBJECT, 2, "too long to be stable");
    const char *advised = strstr(read_whole(scratch(".err")), ", use ");
    cr_assert_not_null(advised);
    advised += strlen(", use ");
    const command_result result = shell("brisance run bad.yaml --steps 1 --set lab.substep=%.*s",
                                        (int)strcspn(advised, " "), advised);
    expect_status(result, 0);
}

Test(bad_input, a_scene_over_a_size_is_refused_with_the_limit, .timeout = 60) {
    expect_bad_scene(LAB "  cells: [2048, 2048]\n" ONE_OBJECT, 2, "over the limit of 2097152");
    expect_bad_scene(LAB "  cells: [2048, 1024]\n" OBJECTS
                         "    - {material: solid, box: {min: [0, 0], max: [68, 34]}}\n",
                     4, "over the limit of 4194304 particles");
    expect_bad_scene("duration: 1e6\n" LAB "  substep: 1e-5\n" ONE_OBJECT, 1,
                     "the limit is 1073741824");
    const char *many = LAB OBJECTS;
    for (int i = 0; i <= 1024; i++)
        many = formatted("%s    - {}\n", many);
    expect_bad_scene(many, 3, "1025 items; the limit is 1024");
}

Test(bad_input, a_file_over_the_size_limit_is_refused_even_if_it_never_ends, .timeout = 60) {
    expect_bad_usage("run /dev/zero --out out",
                     formatted("/dev/zero: the file is over the limit of %d", YAML_MAX_BYTES));
}

Test(bad_input, a_newer_version_is_the_only_complaint_about_its_keys, .timeout = 60) {
    expect_bad_scene("novelty: 1\nversion: 3\n", 2, "version 3; this Brisance reads up to 2");
}

Test(bad_input, a_message_stays_one_plain_line_whatever_it_quotes, .timeout = 60) {
    expect_bad_scene("\"two\\nlines\\e[2J\": 1\n", 1, "unknown key \"two?lines?[2J\"");
}

Test(bad_input, bad_usage_is_refused_with_what_would_be_accepted) {
    expect_bad_usage("rum", "did you mean \"run\"?");
    expect_bad_usage("run", "usage: brisance run SCENE");
    expect_bad_usage("run good.yaml good.yaml", "usage: brisance run SCENE");
    expect_bad_usage("run lab.chian --out out", "did you mean \"lab.chain\"?");
    expect_bad_usage("run good.yaml --step 1 --out out", "did you mean \"--steps\"?");
    expect_bad_usage("run good.yaml --out out --steps", "--steps needs a value");
    expect_bad_usage("run good.yaml --out out --steps -1", "whole number from 0 to");
    expect_bad_usage("run good.yaml --out out --threads 0", "whole number from 1 to");
    expect_bad_usage("run good.yaml --out out --backend cuda", "expected one of ref, vulkan");
    expect_bad_usage("run good.yaml --out out --json=yes", "takes no value");
    expect_bad_usage("run good.yaml --out out --validate", "need --backend vulkan");
    expect_bad_usage("devices --icd absent.json", "absent.json: no such file");
}

Test(bad_input, an_output_folder_that_cannot_be_made_is_refused_before_the_run, .timeout = 60) {
    expect_bad_usage("run good.yaml --steps 1e9 --out good.yaml/frames",
                     "good.yaml/frames: cannot make the folder");
}

Test(bad_input, a_bad_assignment_is_quoted_as_the_place) {
    expect_bad_usage("run good.yaml --out out --set seed", "--set seed: expected key.path=value");
    expect_bad_usage("run good.yaml --out out --set lab.enclosure=2",
                     "--set lab.enclosure=2: enclosure is 2");
    expect_bad_usage("run good.yaml --out out --set lab.ari.ramp=1",
                     "--set lab.ari.ramp=1: unknown key \"ari\"");
    expect_bad_usage("run good.yaml --out out --set lab.objects.z.spin=1", "no item \"z\"");
    expect_bad_usage("run good.yaml --out out --set lab.objects.2.spin=1", "in a list of 2");
    expect_bad_usage("run good.yaml --out out --set duration.x=1", "nothing called \"x\"");
    expect_bad_usage("run good.yaml --out out --set 'lab.cells=[32,'", "not YAML");
}

Test(bad_input, advice_that_cannot_list_every_name_ends_with_a_whole_one_and_a_count) {
    const char *names[100];
    for (size_t i = 0; i < COUNT_OF(names); i++)
        names[i] = "eightish";
    const advice given = text_advise("?", names, COUNT_OF(names));
    size_t listed = 0;
    for (const char *next = given.words; (next = strstr(next, "eightish")); next++)
        listed++;
    cr_expect_gt(listed, 10);
    cr_expect(
        text_ends_with(given.words, formatted("eightish, and %zu more", COUNT_OF(names) - listed)),
        "%s", given.words);
}
