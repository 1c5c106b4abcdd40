/* The files that a scene names, such as a map or a voxel world. They are kept as they were read, so
 * that a snapshot can carry them. */
#ifndef CORE_ATTACHMENTS_H
#define CORE_ATTACHMENTS_H

#include "core/node.h"

typedef struct {
    char *name; /* as the scene writes it */
    char *bytes;
    size_t size;
} attachment;

typedef struct {
    attachment *items;
    size_t count;
    char *folder; /* that relative names start from, with its slash; NULL to read no file at all */
} attachments;

enum { MAX_ATTACHMENTS = 1024 };

/* The file that a scalar names, valid until the next is added. One over `limit` bytes is refused.
 */
const attachment *attachments_get(attachments *files, const node *name, size_t limit, failure *why);

/* Takes the name and the bytes, whether or not it succeeds. Either may be NULL after a failure. */
bool attachments_add(attachments *files, attachment added, failure *why);

uint64_t attachments_hash(const attachments *files);
void attachments_release(attachments *files);

#endif
