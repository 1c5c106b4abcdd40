#include "formats/nbt_write.h"

enum { ZLIB_MEMORY = 8 };

static void pack(nbt_writer *out, int flush) {
    uint8_t buffer[NBT_BUFFER_SIZE];
    out->stream.next_in = out->waiting;
    out->stream.avail_in = (uInt)out->waiting_size;
    do {
        out->stream.next_out = buffer;
        out->stream.avail_out = sizeof buffer;
        deflate(&out->stream, flush);
        text_add_bytes(out->file, buffer, sizeof buffer - out->stream.avail_out);
    } while (!out->stream.avail_out);
    out->waiting_size = 0;
}

bool nbt_start(nbt_writer *out, text *file, failure *why) {
    *out = (nbt_writer){.file = file};
    return deflateInit2(&out->stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW, ZLIB_MEMORY,
                        Z_DEFAULT_STRATEGY) == Z_OK ||
           FAIL(why, FAILURE_MEMORY, "out of memory for packing a schematic");
}

void nbt_finish(nbt_writer *out) {
    pack(out, Z_FINISH);
    deflateEnd(&out->stream);
}

void nbt_pack_waiting(nbt_writer *out) {
    pack(out, Z_NO_FLUSH);
}

void nbt_put_number(nbt_writer *out, uint64_t value, size_t bytes) {
    while (bytes--)
        nbt_put_byte(out, (uint32_t)(value >> 8 * bytes));
}

void nbt_put_bytes(nbt_writer *out, cursor bytes) {
    for (size_t i = 0; i < bytes.left; i++)
        nbt_put_byte(out, bytes.at[i]);
}

void nbt_open_tag_like(nbt_writer *out, const nbt_tag *model) {
    nbt_put_byte(out, model->type);
    nbt_put_number(out, model->name.left, NBT_NAME_LENGTH_BYTES);
    nbt_put_bytes(out, model->name);
}

void nbt_open_tag(nbt_writer *out, nbt_type type, const char *name) {
    nbt_open_tag_like(out, &(nbt_tag){type, .name = {(const uint8_t *)name, .left = strlen(name)}});
}

void nbt_put_member(nbt_writer *out, nbt_type type, const char *name, size_t value) {
    nbt_open_tag(out, type, name);
    nbt_put_number(out, value, type == NBT_SHORT ? sizeof(int16_t) : sizeof(int32_t));
}

void nbt_put_vector(nbt_writer *out, const char *name, const double xyz[3]) {
    nbt_open_tag(out, NBT_LIST, name);
    nbt_put_byte(out, NBT_DOUBLE);
    nbt_put_number(out, 3, NBT_COUNT_BYTES);
    for (int axis = 0; axis < 3; axis++) {
        uint64_t bits = 0;
        memcpy(&bits, &xyz[axis], sizeof bits);
        nbt_put_number(out, bits, sizeof bits);
    }
}

void nbt_copy_tag(nbt_writer *out, const nbt_tag *copied) {
    nbt_open_tag_like(out, copied);
    nbt_put_bytes(out, copied->value);
}

void nbt_copy_others(nbt_writer *out, cursor compound, const char *const *left_out) {
    for (nbt_tag next; nbt_next_tag(&compound, &next);) {
        const char *const *name = left_out;
        while (*name && !cursor_is(next.name, *name))
            name++;
        if (!*name)
            nbt_copy_tag(out, &next);
    }
}

void nbt_copy_member(nbt_writer *out, cursor compound, const char *name, nbt_type type,
                     const char *new_name) {
    const cursor value = nbt_member(compound, name, type);
    if (value.overran)
        return;
    nbt_open_tag(out, type, new_name);
    nbt_put_bytes(out, value);
}
