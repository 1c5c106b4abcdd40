/* The container of snapshots and recordings: a line that names the format and its version, the
 * body's checksum and size, and a body of little-endian fields. docs/formats.md has the layout. */
#ifndef FORMATS_ARCHIVE_H
#define FORMATS_ARCHIVE_H

#include "core/node.h"
#include "core/text.h"
#include "formats/cursor.h"

#define ARCHIVE_MAX_BYTES ((size_t)1 << 31)

typedef struct {
    const char *name; /* "snapshot" */
    int version;
} archive_format;

/* Writing. A failed allocation shows when the body is sealed. */

void archive_put_word(text *body, uint32_t word);
void archive_put_hash(text *body, uint64_t hash);
void archive_put_bytes(text *body, const void *bytes, size_t size);
void archive_put_text(text *body, const char *words);
void archive_put_squeezed(text *body, const void *bytes, size_t size);
void archive_put_tree(text *body, const node *root);

/* The whole file, for the caller to free. */
char *archive_seal(archive_format format, const text *body, size_t *size, failure *why);

/* Reading. A field that is malformed overruns the cursor, as one that is cut short does. */

bool archive_is(archive_format format, const void *bytes, size_t size);

/* Checks the version, the size and the checksum. The body borrows from the bytes. */
bool archive_open(archive_format format, const void *bytes, size_t size, const char *path,
                  cursor *body, failure *why);

uint32_t archive_take_word(cursor *body);
uint64_t archive_take_hash(cursor *body);
cursor archive_take_bytes(cursor *body);
void archive_take_exactly(cursor *body, void *bytes, size_t size);
/* False only if memory has run out. */
bool archive_take_squeezed(cursor *body, void *bytes, size_t size, failure *why);

/* Both are for the caller to free. They are NULL once the cursor has overrun, which leaves `why` as
 * it is, or if memory has run out. `origin` must outlive the tree. */
char *archive_take_text(cursor *body, failure *why);
node *archive_take_tree(cursor *body, const char *origin, failure *why);

#endif
