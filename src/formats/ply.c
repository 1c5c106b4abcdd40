#include "formats/ply.h"

#include "formats/output.h"

bool ply_write_points(const char *path, const char *const *names, const float *values, size_t count,
                      failure *why) {
    text out = {0};
    text_add(&out, "ply\nformat binary_little_endian 1.0\nelement vertex %zu\n", count);
    size_t properties = 0;
    for (; names[properties]; properties++)
        text_add(&out, "property float %s\n", names[properties]);
    text_add(&out, "end_header\n");
    text_add_bytes(&out, values, count * properties * sizeof *values);
    return output_save(path, &out, why);
}
