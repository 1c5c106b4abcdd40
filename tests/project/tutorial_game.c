/* Follows docs/tutorial-game.md as a reader would: each C block that has a `main` is built with the
 * earlier ones that have none, and run in the page's level. */
#include "tests/support/support.h"

/* Cuts out the next block of that language, and moves `rest` past it. NULL if there is none. */
static char *next_block(char **rest, const char *language) {
    const char *opening = formatted("\n```%s\n", language);
    char *block = strstr(*rest, opening);
    if (!block)
        return NULL;
    block += strlen(opening);
    *rest = strstr(block, "```");
    *(*rest)++ = '\0';
    return block;
}

static char *output_of(const char *program) {
    write_scratch("game.c", program);
    const command_result result =
        shell("cc -std=c99 -Wall -Wextra -Werror -ffp-contract=off game.c -I'%s/include' "
              "-L'%s' -lbrisance && LD_LIBRARY_PATH='%s' OMP_NUM_THREADS=1 ./a.out",
              SOURCE_FOLDER, BUILD_FOLDER, BUILD_FOLDER);
    cr_assert_eq(result.status, 0, "%s", result.err);
    return result.out;
}

static size_t count_of(const char *whole, char wanted) {
    size_t count = 0;
    for (; *whole; whole++)
        count += *whole == wanted;
    return count;
}

Test(manual, the_games_tutorial_digs_its_level_and_rolls_back_to_the_same_checksum) {
    enum { CHECKSUM_DIGITS = 16, SOIL_CELLS = 64 * 15 };
    char *rest = read_whole(SOURCE_FOLDER "/docs/tutorial-game.md");
    write_scratch("level.yaml", next_block(&rest, "yaml"));
    const char *functions = "", *first = NULL, *last = NULL;
    for (const char *block = NULL; (block = next_block(&rest, "c"));) {
        if (strstr(block, "int main("))
            *(first ? &last : &first) = output_of(formatted("%s%s", functions, block));
        else
            functions = formatted("%s%s", functions, block);
    }
    cr_assert(first && last);

    const json_t *events =
        json_object_get(parsed(shell("brisance run level.yaml --json").out), "events");
    cr_expect_eq(count_of(first, '\n'), json_array_size(events), "%s", first);
    expect_text(first, "blast at x = 1.");

    expect_text(last, formatted("%.*s without one\n", CHECKSUM_DIGITS, last));
    const size_t soil = count_of(last, '#');
    cr_expect(soil > SOIL_CELLS / 2 && soil < SOIL_CELLS - 20 && strchr(last, '@'), "%s", last);
}
