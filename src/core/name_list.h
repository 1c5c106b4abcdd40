/* A growing list of strings that it owns. Start from {0}. */
#ifndef CORE_NAME_LIST_H
#define CORE_NAME_LIST_H

#include "core/failure.h"

typedef struct {
    char **names;
    size_t count;
} name_list;

bool name_list_add(name_list *list, const char *name, size_t length, failure *why);

/* Adds a name and returns it, or NULL. */
const char *name_list_format(name_list *list, failure *why, const char *format, ...) PRINTF_LIKE(3);

void name_list_release(name_list *list);

#endif
