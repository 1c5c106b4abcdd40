/* Files built into the binary: shaders, stock scenes, goldens and plot scripts. */
#ifndef CORE_EMBEDDED_H
#define CORE_EMBEDDED_H

#include <stddef.h>
#include <string.h>

typedef struct {
    const char *name; /* without folder or extension; NULL ends a table */
    const void *data; /* aligned to 4, and followed by a NUL */
    size_t size;
} embedded_file;

static inline const embedded_file *embedded_find(const embedded_file *table, const char *name) {
    for (; table->name; table++)
        if (strcmp(table->name, name) == 0)
            return table;
    return NULL;
}

#endif
