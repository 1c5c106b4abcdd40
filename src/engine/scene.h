/* A scene: a file read and checked whole, ready to become any number of worlds. */
#ifndef ENGINE_SCENE_H
#define ENGINE_SCENE_H

#include "core/os.h"
#include "core/system.h"

enum { SCENE_VERSION = 1, SCENE_MAX_SUBSTEPS = 1 << 30 };

typedef struct {
    char *name;        /* "lab.chain", for a stock scene and for a user's chain.yaml alike */
    const char *about; /* one line, or NULL */
    const system_kind *system;
    void *setup;
    system_facts facts;
    uint32_t substeps; /* of a whole run */
    bool ends_itself;  /* it has no duration, and a run may be done before `substeps` */
    bool full_only;    /* left out of the default suite */
    uint64_t hash;     /* of what it says, not of how it is written */

    node *root;
    name_list origins; /* what the nodes' places point to */
} scene;

/* `assignments` are "key.path=value" strings, ended by NULL; the list may itself be NULL. */
scene *scene_load(const char *file_or_stock_name, const char *const *assignments, failure *why);

/* `path` names the text in messages, and relative paths in it start from there. */
scene *scene_parse(const char *source, size_t size, const char *path,
                   const char *const *assignments, failure *why);
void scene_destroy(scene *loaded);

double scene_seconds(const scene *loaded, uint32_t substeps);

#endif
