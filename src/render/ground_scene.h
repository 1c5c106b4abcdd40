/* What the camera over a crater has before it: the blocks and their debris, and the bodies and the
 * fire that stand on them. Places are in metres. */
#ifndef RENDER_GROUND_SCENE_H
#define RENDER_GROUND_SCENE_H

#include "render/fire_lamps.h"
#include "render/frame.h"
#include "render/shape_rays.h"
#include "render/voxel_rays.h"
#include "systems/crater/mask.h"

enum { GROUND_SAMPLES = 2 /* a pixel, each way */ };

typedef struct {
    const crater_scene *crater;
    crater_view blocks;
    uint32_t *colours; /* of each block */
    vector origin;
    float voxel;

    /* Shapes are numbered from 1, and the slots of debris follow them. */
    bodies_view bodies;
    const crater_fragment *debris;
    exposure eye, sun;

    smoke *cloud; /* or NULL */
    lamp lamps[MOST_LAMPS];
    int lamp_count;
} ground_scene;

/* Of a crater, or of a world that has a ground. Close it whether or not this succeeds. */
bool ground_scene_open(const world *source, ground_scene *seen, failure *why);
void ground_scene_close(ground_scene *seen);

/* The first block along a ray. Its distance is in metres. */
voxel_hit ground_scene_hit(const ground_scene *seen, ray line, float far);

#endif
