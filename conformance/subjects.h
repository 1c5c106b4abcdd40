/* The scenes that a command is about, from the words that the user gave. */
#ifndef CONFORMANCE_SUBJECTS_H
#define CONFORMANCE_SUBJECTS_H

#include "engine/catalog.h"
#include "engine/scene.h"

typedef enum {
    SUBJECT_STOCK,
    SUBJECT_FILE,
    SUBJECT_RANDOM,
    SUBJECT_ORPHAN, /* a golden whose scene is gone */
    SUBJECT_STAGE,  /* a shader, to be compiled */
} subject_origin;

typedef struct {
    subject_origin origin;
    char *name;
    char *source; /* a stock name, a path, a random scene's text, or a stage's name */
    scene *scene; /* NULL for an orphan or a stage */
} subject;

typedef struct {
    subject *items;
    size_t count;
} subject_list;

/* Each of these reads and checks its scenes, so that bad input is refused before any work. */

bool subjects_add_file(subject_list *list, const char *path, failure *why);
bool subjects_add_stock(subject_list *list, failure *why);
bool subjects_add_stages(subject_list *list, failure *why);
bool subjects_add_random(subject_list *list, uint32_t count, uint32_t first_seed, failure *why);

/* Adds the scene of each golden that has none in the list yet, or else an orphan. */
bool subjects_add_from_goldens(subject_list *list, const catalog *goldens, failure *why);

/* The first stock scene of the default suite in a system; the systems take turns. Or NULL. */
const subject *subjects_sample(const subject_list *list, size_t turn);

void subjects_release(subject_list *list);

/* Reads a subject's scene again, as a child process must. */
scene *subject_load(subject_origin origin, const char *name, const char *source, failure *why);

#endif
