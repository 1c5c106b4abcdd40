/* A parsed document: maps, lists and scalars, each knowing where it was written. */
#ifndef CORE_NODE_H
#define CORE_NODE_H

#include "core/failure.h"

#include <stdint.h>

typedef enum { NODE_SCALAR, NODE_LIST, NODE_MAP } node_type;

typedef struct {
    const char *origin; /* a file's name, or "--set ..."; it must outlive the node */
    int line, column;   /* from 1; 0 where the origin has no lines */
} place;

typedef struct node node;
struct node {
    node_type type;
    place at;
    char *text; /* of a scalar */
    char *key;  /* of a map's child */
    place key_at;
    node **children;
    size_t count;
};

node *node_create(node_type type, const char *scalar, place at, failure *why);
node *node_copy(const node *source, failure *why);
void node_destroy(node *root);

/* Gives `child` to `parent`, under `key` if that is a map. On failure the child is destroyed. */
bool node_append(node *parent, const char *key, place key_at, node *child, failure *why);

node *node_find(const node *map, const char *key); /* or NULL */

/* The child under `key`, or else the map itself: the best place to point at in a message. */
const node *node_near(const node *map, const char *key);

/* Puts `value` at a dotted path, making maps as needed; a list's item goes by index or by its
 * `name`. Takes `value` whether or not it succeeds. */
bool node_set(node *root, const char *path, node *value, failure *why);

/* A hash of the meaning: the order of keys and the spelling of numbers do not change it. */
uint64_t node_hash(const node *root);

/* Refuses input: fills `why` with "origin:line:column: " and the message. */
void refuse_at(place at, failure *why, const char *format, ...) PRINTF_LIKE(3);
/* Puts a place before a refusal that has none. Any other kind of failure stays as it is. */
void refuse_for(place at, const failure *cause, failure *why);
#define REFUSE(at, why, ...) (refuse_at(at, why, __VA_ARGS__), failure_result())

#endif
