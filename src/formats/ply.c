#include "formats/ply.h"

#include "core/os.h"
#include "core/text.h"

#include <stdlib.h>

bool ply_write_points(const char *path, const char *const *names, const float *values, size_t count,
                      failure *why) {
    text out = {0};
    text_add(&out, "ply\nformat binary_%s_endian 1.0\nelement vertex %zu\n",
             __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? "little" : "big", count);
    size_t properties = 0;
    for (; names[properties]; properties++)
        text_add(&out, "property float %s\n", names[properties]);
    text_add(&out, "end_header\n");
    text_add_bytes(&out, values, count * properties * sizeof *values);
    const size_t size = out.length;
    char *bytes = text_finish(&out, why);
    const bool good = bytes && os_write_file(path, bytes, size, why);
    free(bytes);
    return good;
}
