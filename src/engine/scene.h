/* A scene: a file read and checked whole, ready to become any number of worlds. */
#ifndef ENGINE_SCENE_H
#define ENGINE_SCENE_H

#include "core/os.h"
#include "core/system.h"
#include "engine/catalog.h"

enum { SCENE_VERSION = 2, SCENE_MAX_SUBSTEPS = 1 << 30 };

extern const key scene_table[]; /* the top-level keys, but for the systems' */

typedef enum { GROUND_UNRELATED, GROUND_OWNER, GROUND_GUEST } ground_role;

typedef struct scene scene;
struct scene {
    char *name;        /* "lab.chain", for a stock scene and for a user's chain.yaml alike */
    const char *about; /* one line, or NULL */
    int version;
    const system_kind *system;
    void *setup;
    system_facts facts;
    uint32_t substeps; /* of a whole run */
    bool ends_itself;  /* it has no duration, and a run may be done before `substeps` */
    bool full_only;    /* left out of the default suite */
    uint64_t hash;     /* of what it says, not of how it is written */

    uint64_t identity; /* likewise, but for how long it runs */

    /* Of a scene with several systems. A part has only a name, a system, a setup and facts. */
    scene *parts[PLAN_MAX_PARTS];
    size_t part_count;
    ground_def ground;       /* of the whole */
    ground_role ground_role; /* of a part */

    node *root;
    attachments files;
    name_list origins; /* what the nodes' places point to */
};

/* `assignments` are "key.path=value" strings, ended by NULL; the list may itself be NULL. */
scene *scene_load(const char *file_or_stock_name, const char *const *assignments, failure *why);
scene *scene_load_from(const catalog *stock, const char *wanted, const char *const *assignments,
                       failure *why);

/* `path` names the text in messages, and relative paths in it start from there. */
scene *scene_parse(const char *source, size_t size, const char *path,
                   const char *const *assignments, failure *why);
/* An empty scene whose first origin is `path`. Fill in `root` and `files`, and then interpret it.
 */
scene *scene_create(const char *path, failure *why);
bool scene_interpret(scene *loaded, const char *file_name, failure *why);

void scene_destroy(scene *loaded);

double scene_seconds(const scene *loaded, uint32_t substeps);

/* The scene of one of its systems: a part, or for part 0 of a scene with none, itself. */
static inline const scene *scene_part(const scene *source, size_t part) {
    return source->part_count ? source->parts[part] : source;
}

static inline size_t scene_system_count(const scene *source) {
    return source->part_count ? source->part_count : 1;
}

/* `system` may be NULL where there is only one. */
bool scene_find_part(const scene *source, const char *system, size_t *part, failure *why);

/* The same for a name in the scene's own text. */
bool scene_read_part(const scene *source, const node *name, size_t *part, failure *why);

/* The rest is for a scene of one system, or a part. */

/* The kind of its blast events, or one past its last kind. */
uint32_t scene_blast_kind(const scene *source);

/* Hands a checked command to the system. On failure the queue is as it was. */
bool scene_apply_command(const scene *source, queue *target, uint32_t substep, command *given,
                         failure *why);

/* An object with each system's summary under its name. It serves any scene. */
json_t *scene_summaries(const scene *source, const plan *state);

#endif
