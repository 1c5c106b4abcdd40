#include "formats/nbt.h"

#include <math.h>
#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

enum { MOST_UNPACKED = 1 << 30, BEST_DEFLATE_RATIO = 1032, GZIP_MAGIC = 0x1f8b };
enum { MOST_DEPTH = 512 /* Minecraft's own limit */ };

static const struct {
    uint8_t count_bytes, item_bytes;
} plain[NBT_LONGS + 1] = {
    [NBT_BYTE] = {0, 1},  [NBT_SHORT] = {0, 2},  [NBT_INT] = {0, 4},   [NBT_LONG] = {0, 8},
    [NBT_FLOAT] = {0, 4}, [NBT_DOUBLE] = {0, 8}, [NBT_BYTES] = {4, 1}, [NBT_STRING] = {2, 1},
    [NBT_INTS] = {4, 4},  [NBT_LONGS] = {4, 8},
};

bool nbt_is_packed(cursor file) {
    return cursor_big_endian(&file, 2) == GZIP_MAGIC;
}

/* gzip ends with its unpacked size, so a file that is too large is refused before any work. */
uint8_t *nbt_unpack(cursor file, size_t *size, failure *why) {
    cursor end = file;
    cursor_take(&end, file.left - sizeof(uint32_t));
    *size = cursor_little_endian(&end, sizeof(uint32_t));
    if (*size > MOST_UNPACKED || *size / BEST_DEFLATE_RATIO > file.left) {
        failure_set(why, FAILURE_INPUT, "it is cut short, or unpacks to over %d MiB",
                    MOST_UNPACKED >> 20);
        return NULL;
    }
    uint8_t *bytes = allocate(*size, 1, why);
    if (!bytes)
        return NULL;
    z_stream stream = {.next_in = file.at,
                       .avail_in = (uInt)file.left,
                       .next_out = bytes,
                       .avail_out = (uInt)*size};
    int status = inflateInit2(&stream, GZIP_WINDOW);
    if (status == Z_OK)
        status = inflate(&stream, Z_FINISH);
    *size = stream.total_out;
    inflateEnd(&stream);
    if (status == Z_STREAM_END)
        return bytes;
    free(bytes);
    if (status == Z_MEM_ERROR)
        failure_set(why, FAILURE_MEMORY, "out of memory for unpacking it");
    else
        failure_set(why, FAILURE_INPUT, NBT_DAMAGED);
    return NULL;
}

static void skip_value(cursor *from, uint32_t type, int depth) {
    if (type == NBT_END || type > NBT_LONGS || depth > MOST_DEPTH) {
        cursor_take(from, UINT64_MAX);
    } else if (type == NBT_COMPOUND) {
        for (uint32_t inner = 0; (inner = cursor_big_endian(from, 1)) != NBT_END;) {
            cursor_take(from, cursor_big_endian(from, NBT_NAME_LENGTH_BYTES));
            skip_value(from, inner, depth + 1);
        }
    } else if (type == NBT_LIST) {
        const uint32_t items = cursor_big_endian(from, 1);
        for (uint32_t left = cursor_big_endian(from, NBT_COUNT_BYTES); left && !from->overran;
             left--)
            skip_value(from, items, depth + 1);
    } else {
        const uint64_t count =
            plain[type].count_bytes ? cursor_big_endian(from, plain[type].count_bytes) : 1;
        cursor_take(from, count * plain[type].item_bytes);
    }
}

static cursor take_value(cursor *from, uint32_t type) {
    const cursor start = *from;
    skip_value(from, type, 0);
    return from->overran ? NBT_ABSENT : (cursor){start.at, .left = start.left - from->left};
}

bool nbt_next_tag(cursor *compound, nbt_tag *found) {
    found->type = cursor_big_endian(compound, 1);
    if (found->type == NBT_END)
        return false;
    found->name = cursor_take(compound, cursor_big_endian(compound, NBT_NAME_LENGTH_BYTES));
    found->value = take_value(compound, found->type);
    return !compound->overran;
}

static nbt_tag find(cursor compound, const char *name) {
    for (nbt_tag found; nbt_next_tag(&compound, &found);)
        if (cursor_is(found.name, name))
            return found;
    return (nbt_tag){NBT_END, NBT_ABSENT, NBT_ABSENT};
}

cursor nbt_member(cursor compound, const char *name, nbt_type type) {
    const nbt_tag found = find(compound, name);
    return found.type == type ? found.value : NBT_ABSENT;
}

int nbt_number(cursor compound, const char *name) {
    nbt_tag found = find(compound, name);
    return found.type <= NBT_INT ? (int)cursor_big_endian(&found.value, found.value.left) : 0;
}

cursor nbt_bytes(cursor compound, const char *name) {
    cursor value = nbt_member(compound, name, NBT_BYTES);
    return cursor_take(&value, cursor_big_endian(&value, NBT_COUNT_BYTES));
}

static double take_double(cursor *from) {
    uint64_t bits = (uint64_t)cursor_big_endian(from, sizeof(uint32_t)) << 32;
    bits |= cursor_big_endian(from, sizeof(uint32_t));
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

bool nbt_vector(cursor compound, const char *name, double xyz[3]) {
    nbt_tag found = find(compound, name);
    if (found.type != NBT_LIST && found.type != NBT_INTS)
        return false;
    const uint32_t items = found.type == NBT_LIST ? cursor_big_endian(&found.value, 1) : NBT_INT;
    bool good = (items == NBT_INT || items == NBT_DOUBLE) &&
                cursor_big_endian(&found.value, NBT_COUNT_BYTES) == 3;
    for (int axis = 0; good && axis < 3; axis++) {
        xyz[axis] = items == NBT_DOUBLE ? take_double(&found.value)
                                        : (int32_t)cursor_big_endian(&found.value, sizeof(int32_t));
        good = isfinite(xyz[axis]);
    }
    return good;
}

nbt_list nbt_list_of(cursor value) {
    nbt_list list = {.type = cursor_big_endian(&value, 1)};
    list.left = cursor_big_endian(&value, NBT_COUNT_BYTES);
    list.rest = value;
    return list;
}

bool nbt_next_item(nbt_list *list, cursor *item) {
    if (!list->left)
        return false;
    list->left--;
    *item = take_value(&list->rest, list->type);
    return !item->overran;
}
