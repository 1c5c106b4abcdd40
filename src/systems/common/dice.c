#include "systems/common/dice.h"

#include "core/numeric.h"

#include <stdlib.h>
#include <string.h>

static double next_share(dice *source) {
    return setup_random(source->seed, source->rolled++, 0);
}

int dice_roll(dice *source, int least, int most) {
    return least + (int)((most - least + 1) * next_share(source));
}

bool dice_chance(dice *source, double share) {
    return next_share(source) < share;
}

/* Ends `words` at a mark that is in them, and returns what follows the mark. */
static char *split_at(char *words, const char *mark) {
    char *found = strstr(words, mark);
    *found = '\0';
    return found + strlen(mark);
}

static void write_roll(dice *source, char *range) {
    const bool whole = strstr(range, "..") != NULL;
    double least = 0, most = 0;
    text_to_number(split_at(range, whole ? ".." : " "), &most);
    text_to_number(range, &least);
    if (whole)
        text_add(source->scene, "%d", dice_roll(source, (int)least, (int)most));
    else
        text_add(source->scene, "%.4f", least + (most - least) * next_share(source));
}

void dice_write(dice *source, const char *format, ...) {
    text pattern = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&pattern, format, arguments);
    va_end(arguments);
    source->scene->out_of_memory |= pattern.out_of_memory;
    for (char *rest = pattern.data; rest;) {
        char *range = strchr(rest, '<') ? split_at(rest, "<") : NULL;
        text_add(source->scene, "%s", rest);
        rest = range ? split_at(range, ">") : NULL;
        if (range)
            write_roll(source, range);
    }
    free(pattern.data);
}
