// Moves a piece of debris.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/crater/mask_layout.h"

STAGE(crater_fly_params, CRATER_FLY)
#define GROUND args.ground
#include "common/ground.glsl"

int halved(int velocity) {
    return velocity < 0 ? -(-velocity >> 1) : velocity >> 1;
}

bool is_blocked(ivec3 at, int velocity, int axis) {
    int centre = at[axis] + velocity;
    bool blocked = false;
    for (int lead = 0; lead <= CRATER_DEBRIS_RADIUS; lead += CRATER_DEBRIS_RADIUS) {
        at[axis] = velocity < 0 ? centre - lead : centre + lead;
        ivec3 voxel = at >> CRATER_DEBRIS_BITS;
        blocked = blocked || ground_row(voxel.x, voxel.y, voxel.z, 1) != 0u;
    }
    return blocked;
}

void take_step(inout ivec3 position, inout ivec3 velocity, inout int flown, int index) {
    velocity.y = max(velocity.y - CRATER_DEBRIS_PULL(args.gravity, index), -CRATER_DEBRIS_FASTEST);
    for (int axis = 0; axis < 3; axis++) {
        if (velocity[axis] == 0)
            continue;
        if (!is_blocked(position, velocity[axis], axis)) {
            position[axis] += velocity[axis];
            flown += int(axis == 1);
            continue;
        }
        velocity = ivec3(halved(velocity.x), halved(velocity.y), halved(velocity.z));
        velocity[axis] = -halved(velocity[axis]);
    }
}

void main() {
    int slot = this_element();
    if (slot >= element_count || lane_debris[slot].block == 0u)
        return;
    ivec3 position = ivec3(0), velocity = ivec3(0);
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = lane_debris[slot].position[axis];
        velocity[axis] = lane_debris[slot].velocity[axis];
    }
    int age = lane_debris[slot].age + 1, flown = lane_debris[slot].flown;
    for (int i = 0; i < CRATER_DEBRIS_STEPS; i++)
        take_step(position, velocity, flown, i);
    int lives = int(age < CRATER_DEBRIS_LIFE);
    for (int axis = 0; axis < 3; axis++) {
        lane_debris[slot].position[axis] = position[axis] * lives;
        lane_debris[slot].velocity[axis] = velocity[axis] * lives;
    }
    lane_debris[slot].block *= uint(lives);
    lane_debris[slot].age = age * lives;
    lane_debris[slot].flown = flown * lives;
}
