#include "formats/packed.h"

#include "formats/json.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
enum { LETTER_BITS = 6, BYTE_BITS = 8 };

void text_add_base64(text *target, const void *bytes, size_t size) {
    const unsigned char *source = bytes;
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << BYTE_BITS | (at + i < size ? source[at + i] : 0);
        char letters[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i < 4 && at + i <= size; i++)
            letters[i] = alphabet[group >> LETTER_BITS * (3 - i) & 63];
        text_add_bytes(target, letters, sizeof letters);
    }
}

bool packed_set(json_t *object, const char *name, const void *bytes, size_t size, failure *why) {
    uLongf squeezed_size = compressBound(size);
    Bytef *squeezed = allocate(squeezed_size, 1, why);
    text encoded = {.out_of_memory =
                        !squeezed || compress(squeezed, &squeezed_size, bytes, size) != Z_OK};
    if (!encoded.out_of_memory)
        text_add_base64(&encoded, squeezed, squeezed_size);
    free(squeezed);
    char *letters = text_finish(&encoded, why);
    const bool good =
        letters && (json_object_set_new(object, name, json_string(letters)) == 0 ||
                    FAIL(why, FAILURE_MEMORY, "out of memory while packing %s", name));
    free(letters);
    return good;
}

bool packed_get(const json_t *object, const char *name, void *bytes, size_t size) {
    const char *letters = json_text_at(object, name);
    const size_t length = strspn(letters, alphabet);
    Bytef *squeezed = malloc(length + 1);
    size_t squeezed_size = 0;
    uint32_t group = 0, bits = 0;
    for (size_t i = 0; squeezed && i < length; i++) {
        group = group << LETTER_BITS | (uint32_t)(strchr(alphabet, letters[i]) - alphabet);
        bits += LETTER_BITS;
        if (bits >= BYTE_BITS) {
            bits -= BYTE_BITS;
            squeezed[squeezed_size++] = (Bytef)(group >> bits);
        }
    }
    uLongf got = size;
    const bool good =
        squeezed && uncompress(bytes, &got, squeezed, squeezed_size) == Z_OK && got == size;
    free(squeezed);
    return good;
}
