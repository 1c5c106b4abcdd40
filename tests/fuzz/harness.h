/* What the libFuzzer harnesses share. docs/fuzzing.md says how to run them. */
#ifndef TESTS_FUZZ_HARNESS_H
#define TESTS_FUZZ_HARNESS_H

#include "engine/snapshot.h"

#define PINNED SOURCE_FOLDER "/tests/pinned/"

/* NOLINTBEGIN(readability-identifier-naming): these are libFuzzer's names */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);
/* NOLINTEND(readability-identifier-naming) */

/* Aborts unless the reader accepted its input, or refused it as input and with a message. `why`
 * must have started zeroed. Returns `accepted`. */
bool settled(bool accepted, const failure *why);

/* The path of a file in memory that holds these bytes until the next call. */
const char *file_of(const void *bytes, size_t size);

/* Seals a body, so that the checksum hides no field from the fuzzer, and opens it again. The result
 * is the file that `opened` borrows from, for the caller to free. */
char *seal_and_open(archive_format format, const text *body, cursor *opened);

/* A mutator for text: as libFuzzer's, or else it gives one number a value at the edge of a range.
 */
size_t mutate_numbers(uint8_t *bytes, size_t size, size_t room, unsigned seed);

#endif
