#include "core/name_list.h"

#include "core/text.h"

#include <stdlib.h>
#include <string.h>

bool name_list_add(name_list *list, const char *name, size_t length, failure *why) {
    char **names = grow(list->names, list->count, sizeof *names, why);
    if (!names)
        return false;
    list->names = names;
    names[list->count] = text_format(why, "%.*s", (int)length, name);
    if (!names[list->count])
        return false;
    list->count++;
    return true;
}

const char *name_list_format(name_list *list, failure *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *whole = text_format_list(why, format, arguments);
    va_end(arguments);
    const bool good = whole && name_list_add(list, whole, strlen(whole), why);
    free(whole);
    return good ? list->names[list->count - 1] : NULL;
}

void name_list_release(name_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->names[i]);
    free(list->names);
    *list = (name_list){0};
}
