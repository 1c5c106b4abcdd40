/* Key tables: a map's keys, types, ranges and defaults, and the one reader that enforces them. */
#ifndef CORE_KEYS_H
#define CORE_KEYS_H

#include "core/node.h"

typedef enum {
    KEY_NUMBER,  /* double, or an array of `length` */
    KEY_INTEGER, /* int, or an array of `length` */
    KEY_FLAG,    /* bool */
    KEY_TEXT,    /* const char *, borrowed from the node; NULL if absent */
    KEY_CHOICE,  /* int, an index into `choices` */
    KEY_MAP,     /* a struct, read with `keys` */
    KEY_LIST,    /* const node *, of at most `max` items; NULL if absent */
    KEY_NODE,    /* const node *, for the caller to read; NULL if absent */
} key_type;

typedef struct key key;

/* One of the tables that a value may be read with. */
typedef struct {
    const char *step; /* what it adds to a path in the manual, such as "[box]"; NULL ends */
    const key *keys;
    size_t count; /* of rows, or 0 for all */
} key_variant;

struct key {
    const char *name; /* NULL ends a table */
    key_type type;
    size_t offset;
    double min, max;
    double fallback[3];
    int length; /* 0 for a single value */
    bool required;
    const char *unit;
    const char *const *choices; /* ended by NULL */
    /* A list or a node, which its caller reads, has one of these for the sake of docs/keys.md. */
    const key *keys;             /* of a map, or of each item of a list */
    const key_variant *variants; /* where that depends on more than the key */
    const key *item;             /* the row that reads each item of a list of values */
    const char *in_version_2;    /* the default in such a scene, as YAML; of a list, in words */
    const char *accepts;         /* in words, where no table says it */
};

#define KEYS_POINT_ADVICE ", with a point for decimals"

/* Starts the row of a key that has the name of its struct member. */
#define KEY(owner, member, kind) .name = #member, .type = (kind), .offset = offsetof(owner, member)

/* Fills `target` from `map`, or from the defaults alone if that is NULL. */
bool keys_read(const node *map, const key *table, void *target, failure *why);

/* Reads one value by a row, into `target` itself: the row's offset is not used. */
bool keys_read_value(const node *value, const key *row, void *target, failure *why);

static inline size_t list_length(const node *list) {
    return list ? list->count : 0;
}

#endif
