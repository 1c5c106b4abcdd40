/* YAML, and so JSON, into nodes. */
#ifndef FORMATS_YAML_H
#define FORMATS_YAML_H

#include "core/node.h"

enum {
    YAML_MAX_BYTES = 4 << 20,
    YAML_MAX_DEPTH = 32,
    YAML_MAX_NODES = 200000, /* after aliases are expanded */
    YAML_MAX_KEYS = 1024,    /* in one map; also the most anchors */
};

/* Parses one document. Repeated keys are refused; anchors and `<<` merges are resolved. `origin`
 * must outlive the result. Without `numbered`, messages give no line and column. */
node *yaml_parse(const char *source, size_t size, const char *origin, bool numbered, failure *why);

#endif
