/* The keys of a typed command, as a tree of nodes in fixed storage. So a system checks them, and a
 * recording keeps them, just as it does keys that came as text. */
#ifndef API_DRAFT_H
#define API_DRAFT_H

#include "core/node.h"

/* The largest is a body of 16 hulls, each with 64 points of four nodes. */
enum { DRAFT_MAX_NODES = 4352, DRAFT_MAX_CHILDREN = 16, DRAFT_NUMBER_SIZE = 16 };

typedef struct draft {
    const char *origin; /* for messages */
    size_t node_count, child_count;
    node nodes[DRAFT_MAX_NODES];
    char numbers[DRAFT_MAX_NODES][DRAFT_NUMBER_SIZE];
    node *children[2 * DRAFT_MAX_NODES];
} draft;

/* Forgets the last tree, and returns the map that is a new one's root. */
node *draft_begin(draft *self, const char *origin);

/* Each adds a child to a map under `key`, or with NULL to a list. Strings are borrowed. */
node *draft_map(draft *self, node *parent, const char *key);
node *draft_list(draft *self, node *parent, const char *key, size_t count);
void draft_text(draft *self, node *parent, const char *key, const char *words);
void draft_flag(draft *self, node *parent, const char *key, bool flag);
void draft_integer(draft *self, node *parent, const char *key, int64_t number);
void draft_number(draft *self, node *parent, const char *key, float number);
void draft_numbers(draft *self, node *parent, const char *key, const float *numbers, size_t count);

#endif
