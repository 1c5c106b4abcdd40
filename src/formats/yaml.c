#include "formats/yaml.h"

#include "formats/yaml_events.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    yaml_events events;
    size_t nodes, most_nodes;
    node *anchors; /* a map of copies; the last of a name counts */
    failure *why;
} reader;

static place here(const reader *in) {
    return yaml_events_place(&in->events);
}

static bool advance(reader *in) {
    return yaml_events_advance(&in->events, in->why);
}

/* Counts a tree against the limits before it is copied to `depth`. */
static bool admit(reader *in, const node *tree, int depth) {
    if (depth > YAML_MAX_DEPTH)
        return REFUSE(here(in), in->why, "nested over the limit of %d levels", YAML_MAX_DEPTH);
    if (++in->nodes > in->most_nodes)
        return REFUSE(here(in), in->why, "over the limit of %zu values%s, with aliases expanded",
                      in->most_nodes,
                      in->most_nodes < YAML_MAX_NODES ? " for a file of this size" : "");
    if (tree)
        in->nodes += strlen(tree->text) / sizeof *tree; /* long text costs as much as many nodes */
    for (size_t i = 0; tree && i < tree->count; i++)
        if (!admit(in, tree->children[i], depth + 1))
            return false;
    return true;
}

static node *read_alias(reader *in, int depth) {
    const char *name = (const char *)in->events.event.data.alias.anchor;
    for (size_t i = in->anchors->count; i-- > 0;) {
        const node *anchor = in->anchors->children[i];
        if (strcmp(anchor->key, name) == 0)
            return admit(in, anchor, depth) ? node_copy(anchor, in->why) : NULL;
    }
    refuse_at(here(in), in->why, "*%.60s names no anchor; write &%.60s on an earlier value", name,
              name);
    return NULL;
}

static bool remember(reader *in, const char *name, const node *value) {
    if (in->anchors->count == YAML_MAX_KEYS)
        return REFUSE(value->at, in->why, "over the limit of %d anchors", YAML_MAX_KEYS);
    node *copy = admit(in, value, 0) ? node_copy(value, in->why) : NULL;
    return copy && node_append(in->anchors, name, value->at, copy, in->why);
}

static node *read_node(reader *in, int depth);

static bool read_items(reader *in, node *list, int depth) {
    while (advance(in)) {
        if (in->events.event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        node *item = read_node(in, depth + 1);
        if (!item || !node_append(list, NULL, item->at, item, in->why))
            return false;
    }
    return false;
}

static bool has_room(reader *in, const node *map, place at) {
    return map->count < YAML_MAX_KEYS ||
           REFUSE(at, in->why, "over the limit of %d keys in a map", YAML_MAX_KEYS);
}

static bool merge(reader *in, node *map, const node *from) {
    if (from->type == NODE_SCALAR)
        return REFUSE(from->at, in->why, "<< takes a map or a list of maps");
    for (size_t i = 0; i < from->count; i++) {
        const node *child = from->children[i];
        if (from->type == NODE_LIST) {
            if (!merge(in, map, child))
                return false;
        } else if (!node_find(map, child->key)) {
            if (!has_room(in, map, child->key_at))
                return false;
            node *copy = node_copy(child, in->why);
            if (!copy || !node_append(map, child->key, child->key_at, copy, in->why))
                return false;
        }
    }
    return true;
}

static bool check_key(reader *in, const node *map, const node *name) {
    if (name->type != NODE_SCALAR)
        return REFUSE(name->at, in->why, "a key must be a word, not a list or a map");
    const node *earlier = node_find(map, name->text);
    if (earlier && !in->events.numbered)
        return REFUSE(name->at, in->why, "repeated key \"%.60s\"; keep one", name->text);
    if (earlier)
        return REFUSE(name->at, in->why, "repeated key \"%.60s\", first given on line %d; keep one",
                      name->text, earlier->key_at.line);
    return has_room(in, map, name->at);
}

static bool read_pairs(reader *in, node *map, int depth) {
    node *merged = node_create(NODE_LIST, NULL, map->at, in->why);
    bool good = merged != NULL;
    while (good && (good = advance(in)) && in->events.event.type != YAML_MAPPING_END_EVENT) {
        in->nodes--; /* a key is no value */
        node *name = read_node(in, depth + 1);
        node *value =
            name && check_key(in, map, name) && advance(in) ? read_node(in, depth + 1) : NULL;
        if (!value)
            good = false;
        else if (strcmp(name->text, "<<") == 0)
            good = node_append(merged, NULL, name->at, value, in->why);
        else
            good = node_append(map, name->text, name->at, value, in->why);
        node_destroy(name);
    }
    good = good && merge(in, map, merged);
    node_destroy(merged);
    return good;
}

/* Reads the value that starts at the current event. */
static node *read_node(reader *in, int depth) {
    if (in->events.event.type == YAML_ALIAS_EVENT)
        return read_alias(in, depth);
    if (!admit(in, NULL, depth))
        return NULL;
    const yaml_char_t *anchor = in->events.event.data.mapping_start.anchor;
    node_type type = NODE_MAP;
    const char *scalar = NULL;
    if (in->events.event.type == YAML_SCALAR_EVENT) {
        type = NODE_SCALAR;
        anchor = in->events.event.data.scalar.anchor;
        scalar = (const char *)in->events.event.data.scalar.value;
        if (strlen(scalar) != in->events.event.data.scalar.length) {
            refuse_at(here(in), in->why, "the text holds a NUL character; remove it");
            return NULL;
        }
    } else if (in->events.event.type == YAML_SEQUENCE_START_EVENT) {
        type = NODE_LIST;
        anchor = in->events.event.data.sequence_start.anchor;
    }
    char *name = text_copy(anchor ? (const char *)anchor : "", in->why);
    node *value =
        name ? node_create(type, scalar, yaml_events_place_of_value(&in->events), in->why) : NULL;
    const bool good = value && (type != NODE_LIST || read_items(in, value, depth)) &&
                      (type != NODE_MAP || read_pairs(in, value, depth)) &&
                      (!*name || remember(in, name, value));
    free(name);
    if (good)
        return value;
    node_destroy(value);
    return NULL;
}

/* Passes the markers between documents, up to a value or the end. */
static bool skip_markers(reader *in) {
    while (advance(in))
        if (in->events.event.type != YAML_STREAM_START_EVENT &&
            in->events.event.type != YAML_DOCUMENT_START_EVENT &&
            in->events.event.type != YAML_DOCUMENT_END_EVENT)
            return true;
    return false;
}

static node *read_document(reader *in) {
    if (!skip_markers(in))
        return NULL;
    if (in->events.event.type == YAML_STREAM_END_EVENT) {
        refuse_at(here(in), in->why, "empty; expected a value");
        return NULL;
    }
    node *root = read_node(in, 0);
    if (root && skip_markers(in) &&
        (in->events.event.type == YAML_STREAM_END_EVENT ||
         REFUSE(here(in), in->why, "a second document; a file holds one")))
        return root;
    node_destroy(root);
    return NULL;
}

static node *parse(yaml_events *events, failure *why) {
    const size_t by_size = events->size * YAML_NODES_PER_BYTE;
    reader in = {*events, .most_nodes = by_size > YAML_LEAST_NODES ? by_size : YAML_LEAST_NODES,
                 .why = why};
    if (in.most_nodes > YAML_MAX_NODES)
        in.most_nodes = YAML_MAX_NODES;
    in.anchors = node_create(NODE_MAP, NULL, (place){0}, why);
    node *root = in.anchors && yaml_events_open(&in.events, why) ? read_document(&in) : NULL;
    events->is_json = in.events.is_json;
    node_destroy(in.anchors);
    yaml_events_close(&in.events);
    return root;
}

node *yaml_parse(const char *source, size_t size, const char *origin, bool numbered, failure *why) {
    yaml_events events = {source, origin, size, numbered, .is_json = true};
    failure as_json;
    node *root = parse(&events, &as_json);
    if (!events.is_json)
        return parse(&events, why);
    if (!root)
        *why = as_json;
    return root;
}
