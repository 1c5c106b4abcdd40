/* Reading untrusted bytes. A read past the end gives zeros and sets `overran`, so that one check
 * serves many reads. */
#ifndef FORMATS_CURSOR_H
#define FORMATS_CURSOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *at;
    size_t left;
    bool overran;
} cursor;

/* The next bytes, as a cursor of their own. */
static inline cursor cursor_take(cursor *from, uint64_t size) {
    from->overran |= size > from->left;
    const cursor taken = {from->at, from->overran ? 0 : (size_t)size, from->overran};
    from->at += taken.left;
    from->left = from->overran ? 0 : from->left - taken.left;
    return taken;
}

static inline uint32_t cursor_big_endian(cursor *from, size_t size) {
    const cursor bytes = cursor_take(from, size);
    uint32_t value = 0;
    for (size_t i = 0; i < bytes.left; i++)
        value = value << 8 | bytes.at[i];
    return value;
}

static inline uint32_t cursor_little_endian(cursor *from, size_t size) {
    const cursor bytes = cursor_take(from, size);
    uint32_t value = 0;
    for (size_t i = 0; i < bytes.left; i++)
        value |= (uint32_t)bytes.at[i] << 8 * i;
    return value;
}

static inline bool cursor_is(cursor bytes, const char *word) {
    return bytes.left == strlen(word) && memcmp(bytes.at, word, bytes.left) == 0;
}

/* False if the bytes do not fit, or hold a NUL. */
static inline bool cursor_to_string(cursor bytes, char *string, size_t size) {
    if (bytes.left >= size)
        return false;
    if (bytes.left)
        memcpy(string, bytes.at, bytes.left);
    string[bytes.left] = '\0';
    return strlen(string) == bytes.left;
}

/* Windows' editors start UTF-8 text with these bytes, which mean nothing. 0 if there are none. */
static inline size_t byte_order_mark_size(const char *bytes, size_t size) {
    static const char mark[] = "\xef\xbb\xbf";
    return size >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
}

#endif
