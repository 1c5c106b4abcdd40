/* Writes a module's line table, from its twin that was compiled with lines. So a driver gets no
 * debug information, and the suite can still say where an instruction came from.
 *
 *   spirv_lines MODULE TWIN ROOT OUT
 *
 * A row of the table is either a file's path from ROOT, or a line of that file and the ids that it
 * makes. The table ends where the two modules' instructions part, should they ever. */
#include "conformance/spirv/index.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 1 << 21, EXIT_USAGE = 2 };
enum { MODULE_ARGUMENT = 1, TWIN_ARGUMENT, ROOT_ARGUMENT, OUT_ARGUMENT, ARGUMENT_COUNT };
enum { AT_FILE = 1, AT_LINE = 2, AT_STRING = 2 };

static bool read_module(const char *path, uint32_t *words, spirv_index *index) {
    FILE *in = fopen(path, "rb");
    const spirv_module module = {words, in ? fread(words, sizeof *words, MAX_WORDS, in) : 0};
    if (in)
        fclose(in);
    if (module.count < MAX_WORDS && spirv_is_well_formed(module) && index_open(index, module))
        return true;
    fprintf(stderr, "%s: not a readable SPIR-V module\n", path);
    return false;
}

static void begin_row(const spirv_index *twin, const uint32_t *line, const uint32_t *last,
                      const char *root, FILE *out) {
    const char *path = (const char *)(twin->definitions[line[AT_FILE]] + AT_STRING);
    const bool same_file = last && last[AT_FILE] == line[AT_FILE];
    if (same_file && last[AT_LINE] == line[AT_LINE])
        return;
    if (strncmp(path, root, strlen(root)) == 0)
        path += strlen(root) + 1;
    fprintf(out, "%s%s%s%u", last ? "\n" : "", same_file ? "" : path, same_file ? "" : "\n",
            line[AT_LINE]);
}

static void write_table(const spirv_index *plain, const spirv_index *twin, const char *root,
                        FILE *out) {
    const uint32_t *own = plain->module.words + plain->code, *line = NULL, *written = NULL;
    FOR_EACH_IN_CODE (instruction, twin) {
        const SpvOp opcode = spirv_opcode(*instruction);
        if (opcode == SpvOpLine || opcode == SpvOpNoLine) {
            line = opcode == SpvOpLine ? instruction : NULL;
            continue;
        }
        if (own == plain->module.words + plain->module.count || *own != *instruction)
            break;
        if (line && result_type_of(own)) {
            begin_row(twin, line, written, root, out);
            written = line;
            fprintf(out, " %u", result_of(own));
        }
        own += spirv_length(*own);
    }
    fputc('\n', out);
}

int main(int count, char **arguments) {
    static uint32_t words[2][MAX_WORDS];
    static spirv_index plain, twin;
    if (count != ARGUMENT_COUNT) {
        fputs("usage: spirv_lines MODULE TWIN ROOT OUT\n", stderr);
        return EXIT_USAGE;
    }
    if (!read_module(arguments[MODULE_ARGUMENT], words[0], &plain) ||
        !read_module(arguments[TWIN_ARGUMENT], words[1], &twin))
        return EXIT_USAGE;
    FILE *out = fopen(arguments[OUT_ARGUMENT], "wb");
    if (out)
        write_table(&plain, &twin, arguments[ROOT_ARGUMENT], out);
    const bool written = out && !ferror(out);
    if (out && fclose(out) == 0 && written)
        return EXIT_SUCCESS;
    perror(arguments[OUT_ARGUMENT]);
    return EXIT_FAILURE;
}
