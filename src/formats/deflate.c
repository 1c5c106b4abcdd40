/* Each block has a Huffman code of its own, made from a sample of it. Its only matches are runs of
 * zeros, so nothing is searched for. */
#include "formats/deflate.h"

#include "formats/output.h"

#include <stdlib.h>
#include <string.h>

enum { END_OF_BLOCK = 256, FIRST_LENGTH = 257, SYMBOLS = 286 };
enum { SHORTEST_MATCH = 3, LONGEST_MATCH = 258 };
enum { LONGEST_CODE = 14 }; /* bits: four codes and a part of a byte then fit in 64 */
enum { GROUP = 8 };         /* bytes that are a part of a run together, or else all literals */
enum { SAMPLE_GAP = 13 };   /* groups; a prime, so that it seldom keeps step with the rows */
enum { FRAME_BYTES = 192 }; /* for the header, the end and the overrun of a store */

typedef struct {
    uint16_t bits[SYMBOLS]; /* reversed, as they are sent */
    uint8_t lengths[SYMBOLS];
} huffman_code;

typedef struct {
    uint8_t *next;
    uint64_t waiting;
    unsigned count; /* of the bits that wait */
} bit_writer;

static inline void put_bits(bit_writer *out, uint64_t bits, unsigned count) {
    out->waiting |= bits << out->count;
    out->count += count;
    memcpy(out->next, &out->waiting, sizeof out->waiting);
    out->next += out->count / 8;
    out->waiting >>= out->count & ~7u;
    out->count %= 8;
}

static inline void put_symbol(bit_writer *out, const huffman_code *code, unsigned symbol) {
    put_bits(out, code->bits[symbol], code->lengths[symbol]);
}

static inline void put_four_literals(bit_writer *out, const huffman_code *code,
                                     const uint8_t *bytes) {
    uint64_t bits = 0;
    unsigned count = 0;
    for (int i = 3; i >= 0; i--) {
        bits = bits << code->lengths[bytes[i]] | code->bits[bytes[i]];
        count += code->lengths[bytes[i]];
    }
    put_bits(out, bits, count);
}

static inline bool is_zero(const uint8_t *group) {
    uint64_t word;
    memcpy(&word, group, GROUP);
    return word == 0;
}

/* A run is sent as a literal zero and one match, so it ends where a match would. */
static inline unsigned run_at(const uint8_t *start, const uint8_t *end) {
    unsigned length = GROUP;
    while (length + GROUP <= LONGEST_MATCH && start + length < end && is_zero(start + length))
        length += GROUP;
    return length;
}

typedef struct {
    unsigned symbol, extra, extra_bits;
} match;

/* RFC 1951, 3.2.5, for any length but the longest. */
static inline match match_of(unsigned length) {
    const unsigned over = length - SHORTEST_MATCH;
    const unsigned bits = over < 8 ? 0 : 29 - (unsigned)__builtin_clz(over);
    return (match){FIRST_LENGTH + 4 * bits + (over >> bits), over & ((1u << bits) - 1), bits};
}

/* Every symbol counts at least once, since the sample may have missed it. */
static void count_sample(const uint8_t *bytes, size_t size, uint64_t counts[SYMBOLS]) {
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        counts[symbol] = 1;
    for (size_t at = 0; at < size; at += (size_t)SAMPLE_GAP * GROUP) {
        if (!is_zero(bytes + at)) {
            for (size_t i = at; i < at + GROUP; i++)
                counts[bytes[i]]++;
        } else if (at == 0 || !is_zero(bytes + at - GROUP) || at % (LONGEST_MATCH - 2) == 0) {
            counts[0]++;
            counts[match_of(run_at(bytes + at, bytes + size) - 1).symbol]++;
        }
    }
}

static int ascending(const void *one, const void *other) {
    const uint64_t a = *(const uint64_t *)one, b = *(const uint64_t *)other;
    return (a > b) - (a < b);
}

/* Huffman's method with two queues: the leaves, in rising order of weight, and then the nodes in
 * the order in which they are made. Returns the greatest depth. */
static int find_depths(uint64_t weights[2 * SYMBOLS], int depths[2 * SYMBOLS]) {
    enum { ROOT = 2 * SYMBOLS - 2 };
    int parents[ROOT], leaf = 0, inner = SYMBOLS;
    for (int made = SYMBOLS; made <= ROOT; made++) {
        weights[made] = 0;
        for (int child = 0; child < 2; child++) {
            const bool is_leaf =
                leaf < SYMBOLS && (inner == made || weights[leaf] <= weights[inner]);
            const int taken = is_leaf ? leaf++ : inner++;
            weights[made] += weights[taken];
            parents[taken] = made;
        }
    }
    depths[ROOT] = 0;
    for (int below = ROOT - 1; below >= 0; below--)
        depths[below] = depths[parents[below]] + 1;
    return depths[0];
}

/* Rare symbols are made less rare until no code is too long. */
static void find_lengths(const uint64_t counts[SYMBOLS], uint8_t lengths[SYMBOLS]) {
    uint64_t sorted[SYMBOLS], weights[2 * SYMBOLS], least = 1;
    int depths[2 * SYMBOLS];
    for (unsigned symbol = 0; symbol < SYMBOLS; symbol++)
        sorted[symbol] = counts[symbol] * SYMBOLS + symbol;
    qsort(sorted, SYMBOLS, sizeof *sorted, ascending);
    do {
        for (int i = 0; i < SYMBOLS; i++)
            weights[i] = sorted[i] / SYMBOLS > least ? sorted[i] / SYMBOLS : least;
        least *= 2;
    } while (find_depths(weights, depths) > LONGEST_CODE);
    for (int i = 0; i < SYMBOLS; i++)
        lengths[sorted[i] % SYMBOLS] = (uint8_t)depths[i];
}

static unsigned reversed(unsigned bits, unsigned count) {
    unsigned result = 0;
    for (unsigned i = 0; i < count; i++)
        result = result << 1 | (bits >> i & 1);
    return result;
}

/* RFC 1951, 3.2.2: the lengths alone decide the codes. */
static void assign_codes(huffman_code *code) {
    unsigned next = 0;
    for (unsigned length = 1; length <= LONGEST_CODE; length++, next *= 2)
        for (int symbol = 0; symbol < SYMBOLS; symbol++)
            if (code->lengths[symbol] == length)
                code->bits[symbol] = (uint16_t)reversed(next++, length);
}

/* RFC 1951, 3.2.7. Each length is sent in four bits, and the only distance is 1. */
static void put_header(bit_writer *out, const huffman_code *code) {
    enum { DYNAMIC = 2, LENGTH_SYMBOLS = 19, REPEAT_SYMBOLS = 3, LENGTH_BITS = 4 };
    put_bits(out, DYNAMIC << 1, 3);
    put_bits(out, SYMBOLS - FIRST_LENGTH, 5);
    put_bits(out, 0, 5);
    put_bits(out, LENGTH_SYMBOLS - 4, 4);
    for (int i = 0; i < LENGTH_SYMBOLS; i++)
        put_bits(out, i < REPEAT_SYMBOLS ? 0 : LENGTH_BITS, 3);
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        put_bits(out, reversed(code->lengths[symbol], LENGTH_BITS), LENGTH_BITS);
    put_bits(out, reversed(1, LENGTH_BITS), LENGTH_BITS);
}

/* An empty stored block pads to a whole byte. */
static void put_padding(bit_writer *out) {
    put_bits(out, 0, 3);
    put_bits(out, 0, (8 - out->count) % 8);
    put_bits(out, 0xffff0000u, 32);
}

size_t deflate_bound(size_t size) {
    return size * LONGEST_CODE / 8 + FRAME_BYTES;
}

size_t deflate_block(const uint8_t *bytes, size_t size, uint8_t *target) {
    const size_t grouped = size - size % GROUP;
    uint64_t counts[SYMBOLS];
    huffman_code code;
    count_sample(bytes, grouped, counts);
    find_lengths(counts, code.lengths);
    assign_codes(&code);
    bit_writer header = {target, 0, 0};
    put_header(&header, &code);
    bit_writer out = header; /* a copy that stays in registers */
    for (const uint8_t *at = bytes; at < bytes + grouped;) {
        if (!is_zero(at)) {
            put_four_literals(&out, &code, at);
            put_four_literals(&out, &code, at + 4);
            at += GROUP;
            continue;
        }
        const unsigned run = run_at(at, bytes + grouped);
        const match rest = match_of(run - 1);
        put_symbol(&out, &code, 0);
        put_symbol(&out, &code, rest.symbol);
        put_bits(&out, rest.extra, rest.extra_bits + 1); /* the distance's code is a 0 */
        at += run;
    }
    for (size_t i = grouped; i < size; i++)
        put_symbol(&out, &code, bytes[i]);
    put_symbol(&out, &code, END_OF_BLOCK);
    put_padding(&out);
    return (size_t)(out.next - target);
}
