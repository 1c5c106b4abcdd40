/* volk's own source, which Debian and the Vulkan SDK ship beside its header. */
#define VOLK_IMPLEMENTATION
#include <volk.h>
