/* A fire's light on what stands around it, as a few lamps. With one alone, a fire on both sides of
 * a wall would shine from within the wall. */
#ifndef RENDER_FIRE_LAMPS_H
#define RENDER_FIRE_LAMPS_H

#include "render/smoke.h"

enum { MOST_LAMPS = 10 };

typedef struct {
    vector at;    /* m */
    vector light; /* a metre away */
    float radius; /* m */
} lamp;

/* Of a deep fireball, after smoke_light. Returns how many there are. */
int fire_lamps_of(const smoke *cloud, lamp lamps[MOST_LAMPS]);

#endif
