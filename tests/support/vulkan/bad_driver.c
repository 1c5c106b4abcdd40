#include "tests/support/vulkan/bad_driver.h"

#define LAYER_FOLDER BUILD_FOLDER "/tests/layer"

const char *tiny_scene(double seconds) {
    write_scratch(
        "tiny.yaml",
        formatted("duration: %g\n"
                  "lab:\n"
                  "  cells: [16, 16]\n"
                  "  objects:\n"
                  "    - {name: a, material: firecracker, temperature: 600,\n"
                  "       channels: {loft: 0}, disc: {center: [0.25, 0.08], radius: 0.08}}\n",
                  seconds));
    return "tiny.yaml";
}

const char *few_stages_scene(void) {
    write_scratch("few.yaml", "crater:\n"
                              "  world: {size: [24, 16, 24], terrain: {ground: 10}}\n"
                              "  blasts: [{position: [12, 9, 12], radius: 6, algorithm: mk0}]\n");
    return "few.yaml";
}

const char *short_probe(const char *name) {
    const char *file = formatted("short_%s.yaml", name);
    write_scratch(file, formatted("math: {probe: %s, substeps: 4}\n", name));
    return file;
}

command_result on_bad_driver(const char *fault, const char *arguments) {
    return shell("ulimit -c 0; VK_ADD_LAYER_PATH='" LAYER_FOLDER "' "
                 "VK_INSTANCE_LAYERS=VK_LAYER_BRISANCE_bad_driver BAD_DRIVER='%s' "
                 "brisance %s --device llvmpipe",
                 fault, arguments);
}

const json_t *conform_with(const char *fault, const char *arguments, int exit_status) {
    const command_result result =
        on_bad_driver(fault, formatted("conform --json --threads 1 %s", arguments));
    expect_status(result, exit_status);
    cr_assert_null(strstr(result.err, "bad_driver:"), "%s", result.err);
    return parsed(result.out);
}

const json_t *case_with_status(const json_t *report, const char *name, const char *status) {
    const json_t *cases = json_object_get(report, "cases"), *found = NULL;
    for (size_t i = 0; i < json_array_size(cases); i++)
        if (strcmp(json_text_at(json_array_get(cases, i), "name"), name) == 0)
            found = json_array_get(cases, i);
    cr_assert_not_null(found, "%s did not run", name);
    cr_expect_str_eq(json_text_at(found, "status"), status, "%s is %s, not %s: %s", name,
                     json_text_at(found, "status"), status, json_text_at(found, "detail"));
    return found;
}

const char *edited_shader(const char *family, const char *name, const char *math, const char *from,
                          const char *to) {
    const char *source = read_whole(formatted(SOURCE_FOLDER "/shaders/%s/%s.comp", family, name));
    const char *found = strstr(source, from);
    cr_assert_not_null(found, "%s.comp no longer has \"%s\"", name, from);
    write_scratch("edited.comp",
                  formatted("%.*s%s%s", (int)(found - source), source, to, found + strlen(from)));
    const command_result compiled = shell(
        "'" CMAKE "' -DGLSLANG='" GLSLANG "' -DSPIRV_OPT='" SPIRV_OPT "' -DSPIRV_EXACT=spirv_exact "
        "-DSOURCE=edited.comp -DOUTPUT=edited.spv -DENTRY=%s_%s -DMATH=%s "
        "-DROOT='" SOURCE_FOLDER "' -P '" SOURCE_FOLDER "/cmake/compile_shader.cmake'",
        family, name, math);
    cr_assert_eq(compiled.status, 0, "%s", compiled.err);
    return formatted("replace stage=%s_%s file=edited.spv", family, name);
}
