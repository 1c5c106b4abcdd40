/* The headings of Mk4 and Mk5: the spiral of Rakhmanov, Saff and Zhou, "Minimal discrete energy on
 * the sphere" (1994). Each azimuth adds to the last, so they are listed here and not by a stage. */
#include "systems/crater/crater.h"

#include <math.h>

#define RAYS_PER_SQUARE_RADIUS (10 * M_PI)
#define SPACING 3.6
enum { UNIT = 1 << CRATER_HEADING_BITS, TAYLOR_TERMS = 16, HALF_WORD = 16 };

uint32_t crater_spiral_rays(int radius) {
    return (uint32_t)(RAYS_PER_SQUARE_RADIUS * radius * radius);
}

/* Within 5e-6 for an angle up to pi in size; libm's last bits differ between platforms. */
static void turn(double angle, double *cosine, double *sine) {
    *cosine = *sine = 1;
    for (int n = TAYLOR_TERMS; n > 0; n -= 2) {
        *cosine = 1 - *cosine * (angle * angle * (1.0 / (n * (n - 1))));
        *sine = 1 - *sine * (angle * angle * (1.0 / (n * (n + 1))));
    }
    *sine *= angle;
}

static uint32_t listed(double component) {
    const double shifted = (component + 1) * UNIT + 0.5;
    return shifted < UINT16_MAX ? (uint32_t)shifted : UINT16_MAX;
}

void crater_write_headings(uint32_t *headings, uint32_t rays) {
    const double stride = SPACING / sqrt(rays);
    double azimuth = 0;
    for (uint32_t ray = 0; ray < rays; ray++) {
        const double height = 2.0 * ray / (rays - 1) - 1, across = sqrt(1 - height * height);
        azimuth += across > 0 ? stride / across : 0;
        azimuth -= azimuth > M_PI ? 2 * M_PI : 0;
        double cosine = 0, sine = 0;
        turn(azimuth, &cosine, &sine);
        headings[ray] = listed(across * cosine) | listed(across * sine) << HALF_WORD;
    }
}
