/* A scene's `ground`: which system's voxels are solid to which others. */
#ifndef ENGINE_GROUND_H
#define ENGINE_GROUND_H

#include "engine/scene.h"

extern const key ground_table[];

/* Reads the key, and tells the systems. The scene's parts have been read, and none is built yet. */
bool ground_read(scene *whole, const node *keys, failure *why);

/* Binds the dispatches of the systems on the ground to the lanes of its owner. */
void ground_bind(const scene *source, plan *whole);

#endif
