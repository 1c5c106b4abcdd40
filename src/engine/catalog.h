/* A shelf of named text files: a folder, or the copies built into the binary. */
#ifndef ENGINE_CATALOG_H
#define ENGINE_CATALOG_H

#include "core/embedded.h"
#include "core/os.h"

enum { CATALOG_PATH_SIZE = 4096 };

typedef struct {
    char folder[CATALOG_PATH_SIZE]; /* empty for the embedded files */
    const char *suffix;
    const embedded_file *embedded;
} catalog;

/* The checkout's scenes/ and golden/ when the working folder is inside one, else the embedded. */
catalog stock_scenes(void);
catalog stock_goldens(void);

/* For the library, whose scenes do not depend on where a game is started. */
catalog built_in_scenes(void);
catalog goldens_in(const char *folder);

const char *catalog_describe(const catalog *source);
bool catalog_list(const catalog *source, name_list *names, failure *why);
bool catalog_has(const catalog *source, const char *name);

/* The caller frees both results. */
char *catalog_path(const catalog *source, const char *name, failure *why);
char *catalog_read(const catalog *source, const char *name, size_t *size, failure *why);

#endif
