#include "core/hash.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Hashes and stored formats are defined on little-endian words."
#endif

uint64_t hash_word(uint64_t hash, uint64_t word) {
    const uint64_t pair[2] = {hash, word};
    return XXH3_64bits(pair, sizeof pair);
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    return hash_word(hash, XXH3_64bits(bytes, size));
}

uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_bytes(hash, text, strlen(text));
}
