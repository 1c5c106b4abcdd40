/* Stands in for the rest of this folder in a build without Vulkan, where no case gets so far. */
#include "conformance/examine.h"

embedded_file *generated_shaders(form_choice form, failure *why) {
    (void)form;
    failure_set(why, FAILURE_NO_DEVICE, "this Brisance was built without Vulkan");
    return NULL;
}

void examine(const suspect *source) {
    (void)source;
}

bool examine_write_glsl(const char *stage_name, const char *stem, json_t *result, failure *why) {
    (void)stage_name, (void)stem, (void)result, (void)why;
    return true;
}
