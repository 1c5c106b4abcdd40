/* A plan's buffers, descriptor sets and command buffers on a device. backend.c makes them, and
 * job.c runs jobs with them. */
#ifndef GPU_BACKEND_H
#define GPU_BACKEND_H

#include "gpu/memory.h"
#include "gpu/pipeline.h"

enum {
    MOST_SUBMISSIONS = MOST_DETACHED_JOBS, /* being recorded or running */
    MOST_STAGING_BYTES = 8 << 20,          /* of each; a larger transfer goes in pieces */
    MOST_SEQUENCES = 128,
};

typedef struct {
    const pipeline *pipeline;
    VkDescriptorSet set;
} bound_dispatch;

/* Bytes that are to go from a staging buffer to the host, once the device has put them there. */
typedef struct {
    char *to;
    VkDeviceSize offset, size;
} readback;

/* What one vkQueueSubmit needs. Its objects are made when it is first used. */
typedef struct {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
    staging_buffer staging;
    VkDeviceSize staged; /* bytes that its uploads take up */
    size_t recorded;     /* dispatches and copies */
    readback readbacks[MAX_LANES];
    size_t readback_count;
    uint64_t serial; /* from 1, in the order of submits; 0 unless it is running */
} submission;

/* A detached job's downloads wait here, end to end, until it is collected. */
typedef struct {
    uint64_t serial; /* of its last submission */
    lane_set lanes;
    char *bytes;
    size_t room;
} detached_job;

/* Consecutive dispatches that are the same in every substep, in a secondary command buffer. */
typedef struct {
    uint64_t key; /* a hash of the dispatches */
    VkCommandBuffer commands;
} sequence;

typedef struct {
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView view;
} scratch_image;

typedef struct {
    backend base;
    gpu_device *device;
    const plan *plan;
    lane_buffers lanes;
    staging_buffer addresses; /* of the lanes, under GPU_BIND_ADDRESSES */
    scratch_image images[SCRATCH_IMAGES];
    bound_dispatch *dispatches;
    VkDescriptorPool descriptor_pool;
    bool has_lists;

    submission submissions[MOST_SUBMISSIONS];
    submission *open;   /* being recorded, or NULL */
    bool lacks_barrier; /* something was recorded in it after its last full barrier */
    uint64_t last_serial;
    failure broken; /* why work was lost or never ended; every later job fails with it */
    bool timed_out, abandoned;

    detached_job detached[MOST_DETACHED_JOBS]; /* a ring */
    size_t first_detached, detached_count;

    VkCommandPool sequence_pool;
    sequence sequences[MOST_SEQUENCES];
    size_t sequence_count;
    uint64_t recorded_dispatches; /* those of `base.counters` that were not reused */

    VkQueryPool queries;
    uint32_t query_capacity;
} gpu_backend;

/* binding.c */
bool binding_prepare(gpu_backend *self, failure *why); /* once the lanes have their buffers */
VkDescriptorBufferInfo binding_of(const gpu_backend *self, size_t index); /* of a lane */

/* images.c */
bool images_bind(gpu_backend *self, VkDescriptorSet set, failure *why);
void images_release(gpu_backend *self);

/* job.c */
bool gpu_execute(backend *base, const job *work, failure *why);
bool gpu_collect(backend *base, bool wait, bool *collected, failure *why);

/* submission.c */

/* Makes `self->open` one with room to stage that many more bytes of uploads, and then that many of
 * downloads, or with all the room that one can have. One that is too full is sent. */
bool submission_open(gpu_backend *self, VkDeviceSize up, VkDeviceSize down, failure *why);
/* Orders the transfers and dispatches that are recorded next after all earlier ones. */
void submission_order(gpu_backend *self);
/* Submits the open one, whose serial is then `last_serial`. */
bool submission_send(gpu_backend *self, failure *why);
/* Takes the readbacks of those up to a serial. It waits for them, unless it is given `finished`. */
bool submissions_finish(gpu_backend *self, uint64_t serial, bool *finished, failure *why);
/* Waits before objects are destroyed. False if the device may still use them: they must leak. */
bool submissions_drain(gpu_backend *self);
void submissions_release(gpu_backend *self);

/* transfer.c */
VkDeviceSize upload_bytes(const plan *source, const job *work); /* of staging */
VkDeviceSize download_bytes(const plan *source, const lane_set *chosen);
VkDeviceSize readback_bytes(const plan *source, const job *work); /* with its reads */
bool record_uploads(gpu_backend *self, const job *work, failure *why);
/* They end a submission. They go to the host's copy, or end to end to `packed` if it is given. */
bool record_downloads(gpu_backend *self, const job *work, char *packed, failure *why);

/* commands.c */
void record_barrier(const gpu_backend *self, VkCommandBuffer commands, VkPipelineStageFlags from,
                    VkAccessFlags written, VkPipelineStageFlags to, VkAccessFlags accessed);
bool record_tasks(gpu_backend *self, const job *work, failure *why);
bool record_timed_tasks(gpu_backend *self, const job *work, failure *why);
bool read_times(const gpu_backend *self, const job *work, failure *why);

/* store.c */
lane_store *gpu_create_store(backend *base, lane_set kept, failure *why);
bool gpu_copy_store(backend *base, lane_store *store, const lane_range *ranges, size_t count,
                    bool restores, failure *why);
void gpu_destroy_store(backend *base, lane_store *store);

#endif
