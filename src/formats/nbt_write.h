/* Writing NBT. It is packed as it goes: a large world's blocks are hundreds of megabytes, and its
 * file a few. */
#ifndef FORMATS_NBT_WRITE_H
#define FORMATS_NBT_WRITE_H

#include "core/text.h"
#include "formats/nbt.h"

#include <zlib.h>

enum { NBT_BUFFER_SIZE = 1 << 14 };

typedef struct {
    z_stream stream;
    uint8_t waiting[NBT_BUFFER_SIZE];
    size_t waiting_size;
    text *file;
} nbt_writer;

bool nbt_start(nbt_writer *out, text *file, failure *why);
void nbt_finish(nbt_writer *out);
void nbt_pack_waiting(nbt_writer *out);

static inline void nbt_put_byte(nbt_writer *out, uint32_t byte) {
    out->waiting[out->waiting_size++] = (uint8_t)byte;
    if (out->waiting_size == NBT_BUFFER_SIZE)
        nbt_pack_waiting(out);
}

void nbt_put_number(nbt_writer *out, uint64_t value, size_t bytes);
void nbt_put_bytes(nbt_writer *out, cursor bytes);

/* A tag's type and name, which its value must follow. */
void nbt_open_tag(nbt_writer *out, nbt_type type, const char *name);
void nbt_open_tag_like(nbt_writer *out, const nbt_tag *model);

/* A short or an int; or the length of an array, which its items must follow. */
void nbt_put_member(nbt_writer *out, nbt_type type, const char *name, size_t value);
void nbt_put_vector(nbt_writer *out, const char *name, const double xyz[3]); /* of doubles */

void nbt_copy_tag(nbt_writer *out, const nbt_tag *copied);

/* Copies a compound's tags without its end, but for those in a list that ends with NULL. */
void nbt_copy_others(nbt_writer *out, cursor compound, const char *const *left_out);

/* Copies the member of that name and type, if there is one, under a new name. */
void nbt_copy_member(nbt_writer *out, cursor compound, const char *name, nbt_type type,
                     const char *new_name);

#endif
