/* Reads a reproducer. Its shaders go to no driver. */
#include "conformance/reproducer.h"
#include "harness.h"

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    return mutate_numbers(bytes, size, room, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    failure why = {0};
    reproducer *loaded = reproducer_read(file_of(bytes, size), &why);
    settled(loaded, &why);
    reproducer_destroy(loaded);
    return 0;
}
