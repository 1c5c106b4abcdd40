/* What stands for a game's renderer in own_device.c: it draws points into an image. It knows
 * nothing of Brisance, and has no barrier for the buffers that it is given. */
#ifndef OWN_DEVICE_RENDERER_H
#define OWN_DEVICE_RENDERER_H

#include <volk.h> /* before any other header of Vulkan's */

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void check(VkResult result, const char *call) {
    if (result >= VK_SUCCESS)
        return;
    fprintf(stderr, "%s: VkResult %d\n", call, result);
    exit(1);
}
#define CHECK(call) check(call, #call)

typedef struct {
    VkPhysicalDevice physical;
    VkDevice device;
    VkQueue queue;
    uint32_t family;
} graphics;

enum { BINDING_X, BINDING_Y, BINDING_TEMPERATURE, BINDING_STATUS, BINDING_COUNT };
enum { MOST_RANGES = 16 };

typedef struct {
    VkBuffer buffers[BINDING_COUNT];
    VkDeviceSize offsets[BINDING_COUNT];
    uint32_t first[MOST_RANGES], count[MOST_RANGES]; /* of the points to draw */
    float extent[2];                                 /* of the places that the picture shows */
} vertices;

typedef struct renderer renderer;

renderer *renderer_create(const graphics *own, const vertices *points);
void renderer_draw(renderer *self); /* waits for the frame before, and submits this one */
void renderer_save(renderer *self, const char *path);
void renderer_destroy(renderer *self);

#endif
