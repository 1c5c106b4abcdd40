#include "formats/yaml.h"

#include "core/text.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *source, *origin;
    size_t size;
    bool numbered;
    size_t nodes;
    node *anchors; /* a map of copies; the last of a name counts */
    failure *why;
} reader;

static place place_of(const reader *in, yaml_mark_t mark) {
    return (place){in->origin, in->numbered ? (int)mark.line + 1 : 0, (int)mark.column + 1};
}

static place here(const reader *in) {
    return place_of(in, in->event.start_mark);
}

/* Where the current value starts. For a `|` block that is its first character, on the next line, so
 * that a place within it can be counted from there. */
static place start_of_value(const reader *in) {
    place at = here(in);
    if (in->event.type != YAML_SCALAR_EVENT || !at.line || !in->event.data.scalar.length ||
        in->event.data.scalar.style != YAML_LITERAL_SCALAR_STYLE)
        return at;
    size_t offset = 0;
    for (int line = 0; line < at.line && offset < in->size; offset++)
        line += in->source[offset] == '\n';
    at.line++;
    for (at.column = 1; offset < in->size && in->source[offset] == ' '; offset++)
        at.column++;
    return at;
}

static bool line_has(const reader *in, size_t wanted, const char *bytes) {
    const size_t length = strlen(bytes);
    size_t line = 0;
    for (size_t i = 0; i + length <= in->size && line <= wanted; i++) {
        if (line == wanted && memcmp(in->source + i, bytes, length) == 0)
            return true;
        line += in->source[i] == '\n';
    }
    return false;
}

/* Names a likely cause that is easily missed. libyaml may stumble a line after it. */
static const char *unseen_cause(const reader *in, size_t line) {
    const char *no_break_space = "\xc2\xa0";
    if (line_has(in, line, no_break_space))
        return "; this line holds a no-break space, which should be a plain one";
    if (line > 0 && line_has(in, line - 1, no_break_space))
        return "; the line before holds a no-break space, which should be a plain one";
    if (line_has(in, line, "```"))
        return "; remove this Markdown fence";
    return line_has(in, line, "\t") ? "; indent with spaces, not tabs" : "";
}

static bool refuse_syntax(const reader *in) {
    const yaml_parser_t *parser = &in->parser;
    if (parser->error == YAML_MEMORY_ERROR)
        return FAIL(in->why, FAILURE_MEMORY, "out of memory while reading %s", in->origin);
    yaml_mark_t mark = parser->problem_mark;
    if (parser->error == YAML_READER_ERROR) {
        mark = (yaml_mark_t){0};
        for (size_t i = 0; i < parser->problem_offset && i < in->size; i++) {
            mark.column = in->source[i] == '\n' ? 0 : mark.column + 1;
            mark.line += in->source[i] == '\n';
        }
        return REFUSE(place_of(in, mark), in->why, "%s; expected UTF-8 text", parser->problem);
    }
    return REFUSE(place_of(in, mark), in->why, "not YAML: %s%s%s%s", parser->problem,
                  parser->context ? " " : "", parser->context ? parser->context : "",
                  unseen_cause(in, mark.line));
}

static bool advance(reader *in) {
    yaml_event_delete(&in->event);
    return yaml_parser_parse(&in->parser, &in->event) || refuse_syntax(in);
}

/* Counts a tree against the limits before it is copied to `depth`. */
static bool admit(reader *in, const node *tree, int depth) {
    if (depth > YAML_MAX_DEPTH)
        return REFUSE(here(in), in->why, "nested over the limit of %d levels", YAML_MAX_DEPTH);
    if (++in->nodes > YAML_MAX_NODES)
        return REFUSE(here(in), in->why, "over the limit of %d values, with aliases expanded",
                      YAML_MAX_NODES);
    if (tree)
        in->nodes += strlen(tree->text) / sizeof *tree; /* long text costs as much as many nodes */
    for (size_t i = 0; tree && i < tree->count; i++)
        if (!admit(in, tree->children[i], depth + 1))
            return false;
    return true;
}

static node *read_alias(reader *in, int depth) {
    const char *name = (const char *)in->event.data.alias.anchor;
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
        if (in->event.type == YAML_SEQUENCE_END_EVENT)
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
    if (earlier && !in->numbered)
        return REFUSE(name->at, in->why, "repeated key \"%.60s\"; keep one", name->text);
    if (earlier)
        return REFUSE(name->at, in->why, "repeated key \"%.60s\", first given on line %d; keep one",
                      name->text, earlier->key_at.line);
    return has_room(in, map, name->at);
}

static bool read_pairs(reader *in, node *map, int depth) {
    node *merged = node_create(NODE_LIST, NULL, map->at, in->why);
    bool good = merged != NULL;
    while (good && (good = advance(in)) && in->event.type != YAML_MAPPING_END_EVENT) {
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
    if (in->event.type == YAML_ALIAS_EVENT)
        return read_alias(in, depth);
    if (!admit(in, NULL, depth))
        return NULL;
    const yaml_char_t *anchor = in->event.data.mapping_start.anchor;
    node_type type = NODE_MAP;
    const char *scalar = NULL;
    if (in->event.type == YAML_SCALAR_EVENT) {
        type = NODE_SCALAR;
        anchor = in->event.data.scalar.anchor;
        scalar = (const char *)in->event.data.scalar.value;
        if (strlen(scalar) != in->event.data.scalar.length) {
            refuse_at(here(in), in->why, "the text holds a NUL character; remove it");
            return NULL;
        }
    } else if (in->event.type == YAML_SEQUENCE_START_EVENT) {
        type = NODE_LIST;
        anchor = in->event.data.sequence_start.anchor;
    }
    char *name = text_copy(anchor ? (const char *)anchor : "", in->why);
    node *value = name ? node_create(type, scalar, start_of_value(in), in->why) : NULL;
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
        if (in->event.type != YAML_STREAM_START_EVENT &&
            in->event.type != YAML_DOCUMENT_START_EVENT &&
            in->event.type != YAML_DOCUMENT_END_EVENT)
            return true;
    return false;
}

static node *read_document(reader *in) {
    if (!skip_markers(in))
        return NULL;
    if (in->event.type == YAML_STREAM_END_EVENT) {
        refuse_at(here(in), in->why, "empty; expected a value");
        return NULL;
    }
    node *root = read_node(in, 0);
    if (root && skip_markers(in) &&
        (in->event.type == YAML_STREAM_END_EVENT ||
         REFUSE(here(in), in->why, "a second document; a file holds one")))
        return root;
    node_destroy(root);
    return NULL;
}

node *yaml_parse(const char *source, size_t size, const char *origin, bool numbered, failure *why) {
    reader in = {
        .source = source, .origin = origin, .size = size, .numbered = numbered, .why = why};
    if (!yaml_parser_initialize(&in.parser)) {
        failure_set(why, FAILURE_MEMORY, "out of memory while reading %s", origin);
        return NULL;
    }
    yaml_parser_set_input_string(&in.parser, (const unsigned char *)source, size);
    in.anchors = node_create(NODE_MAP, NULL, (place){0}, why);
    node *root = in.anchors ? read_document(&in) : NULL;
    node_destroy(in.anchors);
    yaml_event_delete(&in.event);
    yaml_parser_delete(&in.parser);
    return root;
}
