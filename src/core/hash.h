/* XXH3, 64 bits. Each function folds more data into a hash; start from 0. */
#ifndef CORE_HASH_H
#define CORE_HASH_H

#include <inttypes.h>
#include <stddef.h>

#define HASH_FORMAT "%016" PRIx64

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t hash_word(uint64_t hash, uint64_t word);
uint64_t hash_text(uint64_t hash, const char *text);

#endif
