#include "core/attachments.h"

#include "core/hash.h"
#include "core/os.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>

bool attachments_add(attachments *files, attachment added, failure *why) {
    attachment *items =
        added.name && added.bytes ? grow(files->items, files->count, sizeof added, why) : NULL;
    if (!items) {
        free(added.name);
        free(added.bytes);
        return false;
    }
    files->items = items;
    items[files->count++] = added;
    return true;
}

static bool read_file(attachments *files, const char *name, size_t limit, failure *why) {
    if (!files->folder)
        return FAIL(why, FAILURE_INPUT, "%.200s is not among the saved files", name);
    if (files->count == MAX_ATTACHMENTS)
        return FAIL(why, FAILURE_INPUT, "over the limit of %d files", MAX_ATTACHMENTS);
    char *path = text_format(why, "%s%s", os_is_absolute(name) ? "" : files->folder, name);
    attachment added = {.name = path ? text_copy(name, why) : NULL};
    added.bytes = added.name ? os_read_file(path, limit, &added.size, why) : NULL;
    free(path);
    return attachments_add(files, added, why);
}

const attachment *attachments_get(attachments *files, const node *name, size_t limit,
                                  failure *why) {
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->items[i].name, name->text) == 0)
            return &files->items[i];
    failure cause;
    if (read_file(files, name->text, limit, &cause))
        return &files->items[files->count - 1];
    refuse_for(name->at, &cause, why);
    return NULL;
}

uint64_t attachments_hash(const attachments *files) {
    uint64_t hash = 0;
    for (size_t i = 0; i < files->count; i++)
        hash = hash_bytes(hash, files->items[i].bytes, files->items[i].size);
    return hash;
}

void attachments_release(attachments *files) {
    for (size_t i = 0; i < files->count; i++) {
        free(files->items[i].name);
        free(files->items[i].bytes);
    }
    free(files->items);
    free(files->folder);
    *files = (attachments){0};
}
