/* Reads a golden, and writes and reads it again. */
#include "conformance/golden.h"
#include "harness.h"

#include <stdlib.h>

static golden *golden_of(const char *content, failure *why) {
    const embedded_file files[] = {{"input", content, strlen(content)}, {0}};
    return golden_read(&(catalog){.suffix = ".golden", .embedded = files}, "input", why);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    failure why = {0};
    char *content = strndup((const char *)bytes, size);
    golden *trace = golden_of(content, &why);
    char *written = settled(trace, &why) ? golden_format(trace, "input", &why) : NULL;
    golden_destroy(written ? golden_of(written, &why) : NULL);
    golden_destroy(trace);
    free(written);
    free(content);
    return 0;
}
