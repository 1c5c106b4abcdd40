/* A quick DEFLATE encoder (RFC 1951) for bytes that are mostly small and often zero, as a picture's
 * are once each row has had the one above taken from it. zlib's quickest setting takes several
 * times as long as drawing the picture. */
#ifndef FORMATS_DEFLATE_H
#define FORMATS_DEFLATE_H

#include <stddef.h>
#include <stdint.h>

/* The room that a block of so many bytes may need. */
size_t deflate_bound(size_t size);

/* Writes a block that is not a stream's last, and that starts and ends at a whole byte. Returns how
 * many bytes it takes. */
size_t deflate_block(const uint8_t *bytes, size_t size, uint8_t *target);

#endif
