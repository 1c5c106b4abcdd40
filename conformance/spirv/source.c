/* The way back from SPIR-V to GLSL. tools/spirv_lines.c describes a line table, and
 * cmake/bundle_glsl.cmake the bundle of sources. */
#include "conformance/spirv/generate.h"
#include "formats/json.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

extern const embedded_file embedded_exact_lines[], embedded_unoptimized_lines[], embedded_glsl[];

#define FILE_MARK "\f"
#define INCLUDE "#include \""
enum { PATH_SIZE = 256, DEEPEST_INCLUDE = 16 };

static int line_length(const char *line) {
    return (int)strcspn(line, "\n");
}

static const char *next_line(const char *line) {
    return line + line_length(line) + (line[line_length(line)] != '\0');
}

static bool is_within_file(const char *line) {
    return *line && *line != *FILE_MARK;
}

/* The first line of a file of the bundle, or NULL. */
static const char *find_file(const char *folder, const char *name, int name_length) {
    char heading[PATH_SIZE];
    snprintf(heading, sizeof heading, FILE_MARK "%s%.*s\n", folder, name_length, name);
    const char *found = strstr(embedded_glsl->data, heading);
    return found ? next_line(found) : NULL;
}

/* Returns the line, or 0. */
static long find_id(const char *table, uint32_t id, const char **file) {
    for (const char *row = table; *row; row = next_line(row)) {
        if (!isdigit((unsigned char)*row)) {
            *file = row;
            continue;
        }
        char *rest = NULL;
        const long line = strtol(row, &rest, 10);
        while (*rest == ' ')
            if (strtoul(rest, &rest, 10) == id)
                return line;
    }
    return 0;
}

void source_add_place(json_t *target, form_choice form, const char *stage_name, uint32_t id) {
    const embedded_file *table =
        embedded_find(form_generation(form) == GENERATE_UNOPTIMIZED ? embedded_unoptimized_lines
                                                                    : embedded_exact_lines,
                      stage_name);
    const char *file = "";
    const long line = find_id(table->data, id, &file);
    const char *words = line ? find_file("", file, line_length(file)) : NULL;
    for (long passed = 1; words && passed < line; passed++)
        words = next_line(words);
    words = words ? words + strspn(words, " ") : NULL;
    json_object_set_new(target, "file",
                        line ? json_stringn(file, (size_t)line_length(file)) : json_null());
    json_object_set_new(target, "line", line ? json_integer(line) : json_null());
    json_object_set_new(target, "text",
                        words ? json_stringn(words, (size_t)line_length(words)) : json_null());
}

/* What is not in the bundle is included only for C. */
static void add_expanded(text *out, const char *line, int depth) {
    for (; is_within_file(line); line = next_line(line)) {
        const char *included = NULL;
        if (depth < DEEPEST_INCLUDE && strncmp(line, INCLUDE, strlen(INCLUDE)) == 0) {
            const char *name = line + strlen(INCLUDE);
            const int length = (int)strcspn(name, "\"");
            included = find_file("shaders/", name, length);
            included = included ? included : find_file("src/", name, length);
        }
        text_add(out, "%s%.*s\n", included ? "// " : "", line_length(line), line);
        if (included)
            add_expanded(out, included, depth + 1);
    }
}

char *source_glsl(const char *stage_name, failure *why) {
    char path[PATH_SIZE];
    const int family = (int)strcspn(stage_name, ".");
    snprintf(path, sizeof path, "%.*s/%s.comp", family, stage_name, stage_name + family + 1);
    const char *first = find_file("shaders/", path, (int)strlen(path));
    if (!first) {
        failure_set(why, FAILURE_INTERNAL, "there is no shaders/%s", path);
        return NULL;
    }
    text out = {0};
    add_expanded(&out, first, 0);
    return text_finish(&out, why);
}
