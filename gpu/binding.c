/* What a descriptor points at, in each way of binding lanes. */
#include "gpu/backend.h"

enum { ADDRESS_STRIDE = 256 }; /* the most that minStorageBufferOffsetAlignment may be */

bool binding_prepare(gpu_backend *self, failure *why) {
    const gpu_device *device = self->device;
    if (device->binding != GPU_BIND_ADDRESSES || !self->plan->lane_count)
        return true;
    if (!staging_create(device, &self->addresses, self->plan->lane_count * ADDRESS_STRIDE, why))
        return false;
    const PFN_vkGetBufferDeviceAddress address_of =
        (PFN_vkGetBufferDeviceAddress)device->instance->vk.vkGetDeviceProcAddr(
            device->handle, "vkGetBufferDeviceAddressKHR");
    for (size_t i = 0; i < self->plan->lane_count; i++) {
        const VkBufferDeviceAddressInfo block = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                                 .buffer = self->lanes.places[i].block};
        const VkDeviceAddress address =
            address_of(device->handle, &block) + self->lanes.places[i].offset;
        memcpy(self->addresses.mapped + i * ADDRESS_STRIDE, &address, sizeof address);
    }
    return true;
}

VkDescriptorBufferInfo binding_of(const gpu_backend *self, size_t index) {
    switch (self->device->binding) {
    case GPU_BIND_ROBUST:
        return (VkDescriptorBufferInfo){self->lanes.places[index].block,
                                        self->lanes.places[index].offset,
                                        lane_bytes(&self->plan->lanes[index])};
    case GPU_BIND_ADDRESSES:
        return (VkDescriptorBufferInfo){self->addresses.handle, index * ADDRESS_STRIDE,
                                        sizeof(VkDeviceAddress)};
    default:
        return (VkDescriptorBufferInfo){self->lanes.handles[index], 0, VK_WHOLE_SIZE};
    }
}
