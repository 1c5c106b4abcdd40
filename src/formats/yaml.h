/* YAML, and so JSON, into nodes. */
#ifndef FORMATS_YAML_H
#define FORMATS_YAML_H

#include "core/node.h"

enum {
    YAML_MAX_BYTES = 128 << 20,
    YAML_MAX_DEPTH = 32,
    /* Values, after aliases are expanded: 64 for each of the most bodies that a scene may list.
     * Aliases cannot make a small file cost that much, as its size sets a lower limit. */
    YAML_MAX_NODES = 1 << 23,
    YAML_NODES_PER_BYTE = 4,
    YAML_LEAST_NODES = 200000,
    YAML_MAX_KEYS = 1024, /* in one map; also the most anchors */
};

/* Parses one document. Repeated keys are refused; anchors and `<<` merges are resolved. `origin`
 * must outlive the result. Without `numbered`, messages give no line and column. */
node *yaml_parse(const char *source, size_t size, const char *origin, bool numbered, failure *why);

#endif
