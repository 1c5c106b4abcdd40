/* What blasts do to a game's lights and camera. It follows from a world's events and its clock
 * alone, so there is nothing to save, and it has the same bits on every platform. */
#ifndef ENGINE_EFFECTS_H
#define ENGINE_EFFECTS_H

#include "engine/world.h"

#define EFFECT_LIGHT_SECONDS 0.7
#define FLASH_SECONDS 0.15
#define FLASH_PER_BLAST 0.8
#define TRAUMA_SECONDS 0.9 /* the longest of the three */
#define TRAUMA_PER_BLAST 0.6

typedef struct {
    int lights;    /* blasts whose light still shines */
    double flash;  /* 0 to 1 */
    double trauma; /* 0 to 1; a camera shakes by its square */
} effect_levels;

effect_levels effects_now(const world *source);

/* The highest that each level has been. */
effect_levels effects_peak(const world *source);

/* A lab's blast against a usual one. It is 0 for any other event. */
double effect_size(const scene *source, const event *happened);

/* How strong an event's effects are: 1 for a usual blast, and 0 if it is no blast. */
double effect_power(const scene *source, const event *happened);

/* From 1 down to 0, along a parabola, as `age` reaches `life`. */
double effect_fade(double age, double life);

#endif
