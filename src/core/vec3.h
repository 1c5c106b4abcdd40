/* GLSL's vec3, for C. In a lane's struct it starts on a multiple of 16 bytes, as std430 has it. */
#ifndef CORE_VEC3_H
#define CORE_VEC3_H

typedef struct {
    float x, y, z;
} vec3;

#endif
