/* What a bug report needs of a failed case, as plain lines for the terminal and for the page. */
#include "conformance/report.h"

static void add_place(text *out, const json_t *item, const char *indent) {
    if (*json_text_at(item, "file"))
        text_add(out, "%s%s:%.0f: %s\n", indent, json_text_at(item, "file"),
                 json_figure_at(item, "line"), json_text_at(item, "text"));
}

static void add_instruction(text *out, const json_t *named, const char *indent) {
    const json_t *operands = json_object_get(named, "operands");
    text_add(out, "%swrong instruction: %s (%%%.0f), in work group %.0f, invocation %.0f\n", indent,
             json_text_at(named, "opcode"), json_figure_at(named, "id"),
             json_figure_at(named, "work_group"), json_figure_at(named, "invocation"));
    add_place(out, named, indent);
    for (size_t i = 0; i < json_array_size(operands); i++)
        text_add(out, "%s  operand   %s\n", indent, json_string_value(json_array_get(operands, i)));
    text_add(out, "%s  expected  %s\n%s  actual    %s\n", indent, json_text_at(named, "expected"),
             indent, json_text_at(named, "actual"));
}

static void add_replay(text *out, const json_t *files, const char *indent, const char *remark) {
    if (!*json_text_at(files, "reproducer"))
        return;
    text_add(out, "%sbrisance replay ", indent);
    text_add_argument(out, json_text_at(files, "reproducer"));
    text_add(out, "%s\n", remark);
}

void report_add_fault(text *out, const json_t *result, const char *indent) {
    const json_t *found = json_object_get(result, "divergence"),
                 *rewrites = json_object_get(found, "rewrites");
    if (json_object_get(found, "shader_lane"))
        text_add(out, "%s%s is %s in the shader\n", indent, json_text_at(found, "lane"),
                 json_text_at(found, "shader_lane"));
    if (json_object_get(found, "instruction"))
        add_instruction(out, json_object_get(found, "instruction"), indent);
    for (size_t i = 0; i < json_array_size(rewrites); i++) {
        const json_t *rewrite = json_array_get(rewrites, i);
        text_add(out, "%srewrite: %s, at %%%.0f\n", indent, json_text_at(rewrite, "kind"),
                 json_figure_at(rewrite, "id"));
        add_place(out, rewrite, indent);
    }
    static const char *const files[][2] = {{"glsl", "GLSL:"}, {"spirv", "SPIR-V:"}};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (*json_text_at(result, files[i][0]))
            text_add(out, "%s%s %s\n", indent, files[i][1], json_text_at(result, files[i][0]));
    add_replay(out, result, indent, "");
    add_replay(out, json_object_get(result, "work_group"), indent, "  # one work group");
}
