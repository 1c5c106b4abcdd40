/* A shelf of named text files: a folder, or the copies built into the binary. */
#ifndef ENGINE_SHELF_H
#define ENGINE_SHELF_H

#include "core/embedded.h"
#include "core/os.h"

enum { SHELF_PATH_SIZE = 4096 };

typedef struct {
    char folder[SHELF_PATH_SIZE]; /* empty for the embedded files */
    const char *suffix;
    const embedded_file *embedded;
} shelf;

/* The checkout's scenes/ and golden/ when the working folder is inside one, else the embedded. */
shelf stock_scenes(void);
shelf stock_goldens(void);

/* For the library, whose scenes do not depend on where a game is started. */
shelf built_in_scenes(void);
shelf goldens_in(const char *folder);

const char *shelf_describe(const shelf *source);
bool shelf_list(const shelf *source, name_list *names, failure *why);
bool shelf_has(const shelf *source, const char *name);

/* The caller frees both results. */
char *shelf_path(const shelf *source, const char *name, failure *why);
char *shelf_read(const shelf *source, const char *name, size_t *size, failure *why);

#endif
