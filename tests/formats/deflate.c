/* zlib judges what the encoder writes. */
#include "tests/support/support.h"

#include "core/numeric.h"
#include "formats/deflate.h"

#include <math.h>
#include <stdlib.h>
#include <zlib.h>

/* Returns the block's size. */
static size_t round_trip(const uint8_t *bytes, size_t size) {
    uint8_t *packed = malloc(deflate_bound(size)), *back = malloc(size + 1);
    const size_t used = deflate_block(bytes, size, packed);
    cr_assert_leq(used, deflate_bound(size));
    z_stream stream = {
        .next_in = packed, .avail_in = (uInt)used, .next_out = back, .avail_out = (uInt)size + 1};
    cr_assert_eq(inflateInit2(&stream, -MAX_WBITS), Z_OK);
    cr_assert_eq(inflate(&stream, Z_SYNC_FLUSH), Z_OK, "%zu bytes: %s", size, stream.msg);
    cr_assert(stream.avail_in == 0 && stream.total_out == size && memcmp(back, bytes, size) == 0,
              "%zu bytes", size);
    inflateEnd(&stream);
    free(packed);
    free(back);
    return used;
}

Test(deflate, a_run_of_zeros_of_any_length_comes_back) {
    uint8_t bytes[600];
    for (size_t run = 0; run < 560; run++) {
        memset(bytes, 7, sizeof bytes);
        memset(bytes + run % 11, 0, run);
        round_trip(bytes, run + run % 29);
    }
}

enum { MANY = 1 << 18 };

/* Each value is half as likely as the one before, so a byte holds two bits, and the rarest would
 * get codes that are too long. Those kept for the 270 unused symbols cost up to a tenth of a bit.
 */
Test(deflate, skewed_bytes_take_little_more_than_their_entropy_and_zeros_next_to_nothing) {
    uint8_t *bytes = kept(calloc(MANY, 1), free);
    cr_expect_lt(round_trip(bytes, MANY), MANY / 100);
    for (uint32_t i = 0; i < MANY; i++)
        bytes[i] = (uint8_t)(1 - log2(1 - setup_random(1, i, 0)));
    const double bits = (double)round_trip(bytes, MANY) * 8 / MANY;
    cr_expect_lt(bits, 2.1, "%g bits a byte", bits);
}

Test(deflate, bytes_that_its_sample_misleads_it_about_stay_within_the_bound) {
    uint8_t *bytes = kept(malloc(MANY), free);
    for (uint32_t i = 0; i < MANY; i++)
        bytes[i] = (uint8_t)(i % (13 * 8) < 8 ? 1 - log2(1 - setup_random(2, i, 0))
                                              : 128 + 128 * setup_random(2, i, 0));
    cr_expect_gt(round_trip(bytes, MANY), MANY);
}
