#include "formats/archive.h"

#include "core/hash.h"
#include "formats/output.h"
#include "formats/yaml.h"

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

enum { LONGEST_FIRST_LINE = 64 };

void archive_put_word(text *body, uint32_t word) {
    OUTPUT_PUT(body, uint32_t, word);
}

void archive_put_hash(text *body, uint64_t hash) {
    OUTPUT_PUT(body, uint64_t, hash);
}

void archive_put_bytes(text *body, const void *bytes, size_t size) {
    archive_put_word(body, (uint32_t)size);
    if (size)
        text_add_bytes(body, bytes, size);
}

void archive_put_text(text *body, const char *words) {
    archive_put_bytes(body, words, strlen(words));
}

void archive_put_squeezed(text *body, const void *bytes, size_t size) {
    uLongf squeezed_size = compressBound(size);
    Bytef *squeezed = malloc(squeezed_size);
    if (squeezed && compress2(squeezed, &squeezed_size, bytes, size, Z_BEST_SPEED) == Z_OK)
        archive_put_bytes(body, squeezed, squeezed_size);
    else
        body->out_of_memory = true;
    free(squeezed);
}

void archive_put_tree(text *body, const node *root) {
    archive_put_word(body, root->type);
    if (root->type == NODE_SCALAR) {
        archive_put_text(body, root->text);
        return;
    }
    archive_put_word(body, (uint32_t)root->count);
    for (size_t i = 0; i < root->count; i++) {
        if (root->type == NODE_MAP)
            archive_put_text(body, root->children[i]->key);
        archive_put_tree(body, root->children[i]);
    }
}

char *archive_seal(archive_format format, const text *body, size_t *size, failure *why) {
    if (body->length > ARCHIVE_MAX_BYTES - LONGEST_FIRST_LINE) {
        failure_set(why, FAILURE_INPUT, "the %s is over the limit of 2 GiB", format.name);
        return NULL;
    }
    text whole = {.out_of_memory = body->out_of_memory};
    text_add(&whole, "brisance %s %d\n", format.name, format.version);
    archive_put_hash(&whole, hash_bytes(0, body->data, body->length));
    archive_put_bytes(&whole, body->data, body->length);
    *size = whole.length;
    return text_finish(&whole, why);
}

/* Passes "brisance NAME ". */
static bool take_name(cursor *file, archive_format format) {
    char start[LONGEST_FIRST_LINE];
    snprintf(start, sizeof start, "brisance %s ", format.name);
    return cursor_is(cursor_take(file, strlen(start)), start);
}

bool archive_is(archive_format format, const void *bytes, size_t size) {
    return take_name(&(cursor){bytes, size, false}, format);
}

static int take_version(cursor *file) {
    enum { TOO_LARGE = 100000 };
    int version = 0;
    for (uint32_t digit = 0; (digit = cursor_little_endian(file, 1)) != '\n';) {
        if (digit < '0' || digit > '9' || version >= TOO_LARGE)
            return 0;
        version = 10 * version + (int)(digit - '0');
    }
    return version;
}

bool archive_open(archive_format format, const void *bytes, size_t size, const char *path,
                  cursor *body, failure *why) {
    cursor file = {bytes, size, false};
    if (!take_name(&file, format))
        return FAIL(why, FAILURE_INPUT, "%s: not a brisance %s", path, format.name);
    const int version = take_version(&file);
    if (version > format.version)
        return FAIL(why, FAILURE_INPUT, "%s: a %s of version %d; this Brisance reads up to %d",
                    path, format.name, version, format.version);
    const uint64_t checksum = archive_take_hash(&file);
    *body = archive_take_bytes(&file);
    if (file.overran)
        return FAIL(why, FAILURE_INPUT, "%s: truncated: the %s ends after %zu bytes", path,
                    format.name, size);
    if (version == 0 || file.left || checksum != hash_bytes(0, body->at, body->left))
        return FAIL(why, FAILURE_INPUT, "%s: altered: the %s does not match its checksum", path,
                    format.name);
    return true;
}

uint32_t archive_take_word(cursor *body) {
    return cursor_little_endian(body, sizeof(uint32_t));
}

uint64_t archive_take_hash(cursor *body) {
    const uint64_t low = archive_take_word(body);
    return (uint64_t)archive_take_word(body) << 32 | low;
}

cursor archive_take_bytes(cursor *body) {
    return cursor_take(body, archive_take_word(body));
}

void archive_take_exactly(cursor *body, void *bytes, size_t size) {
    const cursor field = archive_take_bytes(body);
    body->overran |= field.left != size;
    if (!body->overran && size)
        memcpy(bytes, field.at, size);
}

bool archive_take_squeezed(cursor *body, void *bytes, size_t size, failure *why) {
    const cursor field = archive_take_bytes(body);
    uLongf got = size;
    const int status = uncompress(bytes, &got, field.at, field.left);
    if (status == Z_MEM_ERROR)
        return FAIL(why, FAILURE_MEMORY, "out of memory for unpacking");
    body->overran |= status != Z_OK || got != size;
    return true;
}

char *archive_take_text(cursor *body, failure *why) {
    const cursor field = archive_take_bytes(body);
    char *words = body->overran ? NULL : allocate(field.left + 1, 1, why);
    if (!words || cursor_to_string(field, words, field.left + 1))
        return words;
    body->overran = true;
    free(words);
    return NULL;
}

typedef struct {
    cursor *body;
    place at;
    size_t nodes;
    failure *why;
} tree_reader;

static node *take_node(tree_reader *in, int depth);

static bool take_child(tree_reader *in, node *parent, int depth) {
    const bool keyed = parent->type == NODE_MAP;
    char *key = keyed ? archive_take_text(in->body, in->why) : NULL;
    in->body->overran |= key && (parent->count == YAML_MAX_KEYS || node_find(parent, key));
    node *child = key || !keyed ? take_node(in, depth + 1) : NULL;
    const bool good = child && node_append(parent, key, in->at, child, in->why);
    free(key);
    return good;
}

static node *take_node(tree_reader *in, int depth) {
    const uint32_t type = archive_take_word(in->body);
    /* `--set` can put a whole document at the deepest place of another. */
    in->body->overran |=
        type > NODE_MAP || depth > 2 * YAML_MAX_DEPTH || ++in->nodes > 2 * (size_t)YAML_MAX_NODES;
    if (in->body->overran)
        return NULL;
    if (type == NODE_SCALAR) {
        char *scalar = archive_take_text(in->body, in->why);
        node *made = scalar ? node_create(NODE_SCALAR, scalar, in->at, in->why) : NULL;
        free(scalar);
        return made;
    }
    node *made = node_create((node_type)type, NULL, in->at, in->why);
    for (uint32_t left = archive_take_word(in->body); made && left; left--)
        if (!take_child(in, made, depth)) {
            node_destroy(made);
            return NULL;
        }
    return made;
}

node *archive_take_tree(cursor *body, const char *origin, failure *why) {
    return take_node(&(tree_reader){body, {.origin = origin}, .why = why}, 0);
}
