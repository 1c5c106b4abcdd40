#include "harness.h"

#include "core/hash.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* In place of the stock files and of `ref`: worlds are built and commanded, but no stage runs. */

const embedded_file embedded_scenes[1], embedded_goldens[1], embedded_plots[1];

static bool run_nothing(backend *self, const job *work, failure *why) {
    (void)self;
    (void)work;
    (void)why;
    return true;
}

static void keep(backend *self) {
    (void)self;
}

backend *ref_backend_create(const plan *source, ref_options options, failure *why) {
    static backend idle = {.execute = run_nothing, .destroy = keep};
    (void)source;
    (void)options;
    (void)why;
    return &idle;
}

bool settled(bool accepted, const failure *why) {
    if (accepted || (why->code == FAILURE_INPUT && *why->message))
        return accepted;
    fprintf(stderr, "not a refusal of input: code %d, \"%s\"\n", (int)why->code, why->message);
    abort();
}

const char *file_of(const void *bytes, size_t size) {
    static char path[64];
    static int file;
    if (!*path) {
        file = memfd_create("input", 0);
        snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    }
    if (ftruncate(file, (off_t)size) != 0 || pwrite(file, bytes, size, 0) != (ssize_t)size)
        abort();
    return path;
}

char *seal_and_open(archive_format format, const text *body, cursor *opened) {
    failure why;
    size_t size = 0;
    char *file = archive_seal(format, body, &size, &why);
    if (!file || !archive_open(format, file, size, "input", opened, &why))
        abort();
    return file;
}

size_t mutate_numbers(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    static const char *const edges[] = {
        "0",    "1",     "-1",   "2",    "3",     "7",          "0.5",        "0.001",
        "1e-6", "1e-30", "10",   "33",   "100",   "255",        "256",        "1000",
        "4096", "-4096", "1e6",  "-1e6", "65536", "2147483647", "4294967295", "-2147483648",
        "1e9",  "-1e9",  "1e30", "[]",   "{}",    "null"};
    size_t start = size ? hash_word(1, seed) % size : 0;
    while (start < size && !isdigit(bytes[start]))
        start++;
    size_t end = start;
    while (start > 0 && (isdigit(bytes[start - 1]) || bytes[start - 1] == '.'))
        start--;
    while (end < size && (isdigit(bytes[end]) || bytes[end] == '.'))
        end++;
    const char *edge = edges[hash_word(2, seed) % COUNT_OF(edges)];
    const size_t length = strlen(edge), changed = size - (end - start) + length;
    if (seed % 2 || start == size || changed > room)
        return LLVMFuzzerMutate(bytes, size, room);
    memmove(bytes + start + length, bytes + end, size - end);
    for (size_t i = 0; i < length; i++)
        bytes[start + i] = (uint8_t)edge[i];
    return changed;
}

const stage *ref_stage_at(uint32_t index) {
    (void)index;
    return NULL;
}
