/* Reading Minecraft's Named Binary Tags, big-endian and inside gzip. Nothing is copied: a value is
 * a cursor over its bytes, which has `overran` set if there is no such value. */
#ifndef FORMATS_NBT_H
#define FORMATS_NBT_H

#include "core/failure.h"
#include "formats/cursor.h"

typedef enum {
    NBT_END,
    NBT_BYTE,
    NBT_SHORT,
    NBT_INT,
    NBT_LONG,
    NBT_FLOAT,
    NBT_DOUBLE,
    NBT_BYTES,
    NBT_STRING,
    NBT_LIST,
    NBT_COMPOUND,
    NBT_INTS,
    NBT_LONGS,
} nbt_type;

enum { NBT_NAME_LENGTH_BYTES = 2, NBT_COUNT_BYTES = 4 };
enum { GZIP_WINDOW = 15 + 16 }; /* zlib's largest window, and its code for a gzip wrapper */

#define NBT_DAMAGED "it is cut short or damaged"
#define NBT_ABSENT ((cursor){(const uint8_t *)"", .overran = true})

typedef struct {
    uint32_t type;
    cursor name, value;
} nbt_tag;

typedef struct {
    uint32_t type, left; /* of its items */
    cursor rest;
} nbt_list;

bool nbt_is_packed(cursor file);

/* A gzip file's content, for the caller to free. */
uint8_t *nbt_unpack(cursor file, size_t *size, failure *why);

/* Takes a compound's next tag, and checks all that it holds. False at the end, or at damage. */
bool nbt_next_tag(cursor *compound, nbt_tag *found);

cursor nbt_member(cursor compound, const char *name, nbt_type type);

/* A byte, a short or an int. The first two are taken as unsigned, and an absent one as 0. */
int nbt_number(cursor compound, const char *name);

/* The content of a byte array. */
cursor nbt_bytes(cursor compound, const char *name);

/* Three finite numbers, from an int array or a list of ints or doubles. */
bool nbt_vector(cursor compound, const char *name, double xyz[3]);

nbt_list nbt_list_of(cursor value);
bool nbt_next_item(nbt_list *list, cursor *item);

#endif
