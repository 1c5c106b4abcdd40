/* What the parts of the lab's picture share. Lengths in their constants are in cells. */
#ifndef RENDER_LAB_EASEL_H
#define RENDER_LAB_EASEL_H

#include "render/blasts.h"
#include "render/lab.h"

#define FIRST_GLOW 130.0f /* K over the air outside */
#define FULL_GLOW 470.0f

typedef struct {
    const lab_scene *lab;
    const plan *state;
    lab_framing frame;
    const float *distance; /* the terrain's, if there is any */
    blast_list blasts;
    film picture, clearance, shade, light, haze; /* all but the first are coarse */
} lab_easel;

/* The middles of some pixels of a row, in cells. */
typedef struct {
    float x, y, step;
    int count;
} cell_row;

/* Of pixels that are `side` of the picture's wide. */
PER_PIXEL cell_row cell_row_of(lab_framing frame, int x, int y, int count, float side) {
    return (cell_row){((float)x + 0.5f) * side / frame.scale,
                      (((float)y + 0.5f) * side - (float)frame.ground) / frame.scale,
                      side / frame.scale, count};
}

PER_PIXEL vector cell_in(cell_row row, int i) {
    return (vector){row.x + (float)i * row.step, row.y, 0};
}

PER_PIXEL float glow_of(float kelvin) {
    return (kelvin - FIRST_GLOW) / (FULL_GLOW - FIRST_GLOW);
}

/* Of a body that is `glow` of the way from dull red to yellow. */
PER_PIXEL vector fire_colour(float glow) {
    glow = kept_within(glow, 0, 1.4f);
    const float squared = glow * glow;
    return (vector){3.6f * squared, 0.25f * squared + 1.1f * squared * squared,
                    0.22f * squared * squared * glow};
}

/* lab_ground.c. A clearance is the distance to the terrain or the floor, and negative within them.
 */
void lab_find_clearances(const lab_easel *work, cell_row cells, float *clearances);
void lab_paint_surfaces(lab_easel *work);
void lab_draw_dirt(lab_easel *work);

/* lab_air.c. The survey fills in the clearance, the terrain's shade and the light of fires. */
bool lab_survey(lab_easel *work, failure *why);
vector lab_light_at(const lab_easel *work, float x, float y);
void lab_light_up(lab_easel *work); /* and adds smoke and flame */

/* lab_particles.c. Surfaces also cast shade. What is whole is drawn again, already lit, in front of
 * the flames. */
typedef enum { AS_SURFACES, AS_SILHOUETTES, AS_GLOW } particle_pass;
void lab_draw_particles(lab_easel *work, particle_pass pass);

#endif
