#include "core/node.h"

#include "core/hash.h"
#include "core/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

node *node_create(node_type type, const char *scalar, place at, failure *why) {
    node *made = allocate(1, sizeof *made, why);
    if (!made)
        return NULL;
    *made = (node){.type = type, .at = at, .text = text_copy(scalar ? scalar : "", why)};
    if (made->text)
        return made;
    free(made);
    return NULL;
}

node *node_copy(const node *source, failure *why) {
    node *copy = node_create(source->type, source->text, source->at, why);
    for (size_t i = 0; copy && i < source->count; i++) {
        const node *child = source->children[i];
        node *child_copy = node_copy(child, why);
        if (!child_copy || !node_append(copy, child->key, child->key_at, child_copy, why)) {
            node_destroy(copy);
            return NULL;
        }
    }
    return copy;
}

void node_destroy(node *root) {
    if (!root)
        return;
    for (size_t i = 0; i < root->count; i++)
        node_destroy(root->children[i]);
    free(root->children);
    free(root->text);
    free(root->key);
    free(root);
}

bool node_append(node *parent, const char *key, place key_at, node *child, failure *why) {
    node **children = grow(parent->children, parent->count, sizeof(node *), why);
    if (children)
        parent->children = children;
    child->key_at = key_at;
    child->key = key ? text_copy(key, why) : NULL;
    if (!children || (key && !child->key)) {
        node_destroy(child);
        return false;
    }
    children[parent->count++] = child;
    return true;
}

node *node_find(const node *map, const char *key) {
    for (size_t i = 0; map->type == NODE_MAP && i < map->count; i++)
        if (strcmp(map->children[i]->key, key) == 0)
            return map->children[i];
    return NULL;
}

const node *node_near(const node *map, const char *key) {
    const node *child = node_find(map, key);
    return child ? child : map;
}

static node *find_item(const node *list, const char *step) {
    for (size_t i = 0; i < list->count; i++) {
        const node *name = node_find(list->children[i], "name");
        if (name && strcmp(name->text, step) == 0)
            return list->children[i];
    }
    char *end = NULL;
    const unsigned long index = strtoul(step, &end, 10);
    return *end == '\0' && index < list->count ? list->children[index] : NULL;
}

static node *step_into(node *parent, const char *step, place at, failure *why) {
    if (parent->type == NODE_SCALAR || !*step) {
        refuse_at(at, why, "there is nothing called \"%s\" here; write key.path=value", step);
        return NULL;
    }
    node *child = parent->type == NODE_LIST ? find_item(parent, step) : node_find(parent, step);
    if (child)
        return child;
    if (parent->type == NODE_LIST) {
        refuse_at(at, why, "no item \"%s\" in a list of %zu; give a name, or an index from 0", step,
                  parent->count);
        return NULL;
    }
    child = node_create(NODE_MAP, NULL, at, why);
    return child && node_append(parent, step, at, child, why) ? child : NULL;
}

bool node_set(node *root, const char *path, node *value, failure *why) {
    char *steps = text_copy(path, why);
    node *target = steps ? root : NULL;
    for (char *step = steps; target && step;) {
        char *dot = strchr(step, '.');
        if (dot)
            *dot = '\0';
        target = step_into(target, step, value->at, why);
        step = dot ? dot + 1 : NULL;
    }
    if (target) {
        /* Swap contents, so that the target keeps its key and its place in its parent. */
        node old = *target;
        *target = *value;
        target->key = old.key;
        target->key_at = old.key_at;
        old.key = NULL;
        *value = old;
    }
    node_destroy(value);
    free(steps);
    return target != NULL;
}

uint64_t node_hash(const node *root) {
    double number = 0;
    if (root->type == NODE_SCALAR)
        return text_to_number(root->text, &number) ? hash_bytes(0, &number, sizeof number)
                                                   : hash_text(0, root->text);
    uint64_t hash = root->type;
    for (size_t i = 0; i < root->count; i++) {
        const node *child = root->children[i];
        if (root->type == NODE_MAP)
            hash += hash_text(node_hash(child), child->key);
        else
            hash = hash_word(hash, node_hash(child));
    }
    return hash;
}

void refuse_at(place at, failure *why, const char *format, ...) {
    char cause[sizeof why->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (at.line > 0)
        failure_set(why, FAILURE_INPUT, "%s:%d:%d: %s", at.origin, at.line, at.column, cause);
    else
        failure_set(why, FAILURE_INPUT, "%s: %s", at.origin, cause);
    /* The message quotes the file, and must stay one line that a terminal only shows. */
    for (char *letter = why->message; *letter; letter++)
        if ((unsigned char)*letter < ' ')
            *letter = '?';
}

void refuse_for(place at, const failure *cause, failure *why) {
    const bool placed = at.origin && strncmp(cause->message, at.origin, strlen(at.origin)) == 0 &&
                        cause->message[strlen(at.origin)] == ':';
    if (!placed && (cause->code == FAILURE_INPUT || cause->code == FAILURE_FILE))
        refuse_at(at, why, "%s", cause->message);
    else
        *why = *cause;
}
