/* The lab's materials: one table, for the one law in ref/lab/burn.c. */
#ifndef SYSTEMS_LAB_MATERIALS_H
#define SYSTEMS_LAB_MATERIALS_H

#include "core/node.h"
#include "systems/lab/layout.h"

enum { LAB_CHANNELS = 4 };                   /* outgas, heat, cooling, loft */
enum { LAB_CHARGES = 3, LAB_MATERIALS = 8 }; /* the charges come first */

/* A pair is the value at seed 0 and at seed 1, or the two ends of a range. Rates are per second. */
typedef struct {
    const char *name;
    int id;                /* 0 if it has none */
    double onset[2], band; /* K: where burning starts, and how much hotter for the full rate */
    double burn_rate[2];
    double char_limit;
    double self_heat; /* K over a whole fuse */
    double breath;    /* cells of oxygen over a whole fuse */
    double gas_yield[2];
    double cavity, enclosed_cavity[2], hold[2];
    double crack_rate[2];
    double unsealing[2], crack_gate[2], pressure_gate[2];
    double kick[2], full_pressure;
    double vent_floor, loft_gain;
    double puff; /* particle volumes */
    double lump; /* cells: the radius of the pieces that stay whole in a burst with the wave */
    double gas_dump, affine_damping;
    double stiffness; /* Young's modulus, Pa */
    double softness, forgetting[2];
    double channels[LAB_CHANNELS];
    bool heeds_outgas, fluid;
} lab_material;

/* Reads a material's name or id. */
const lab_material *lab_material_read(const node *value, failure *why);

const lab_material *lab_material_at(int index); /* as a row names it */

bool lab_is_charge(const lab_material *material);

/* The speed of a pressure wave, m/s: what bounds the substep. */
double lab_wave_speed(const lab_material *material);

/* A material's row as the stages take it. */
lab_object lab_material_row(const lab_material *material, double substep, double cell,
                            double enclosure);

edges edges_between(double start, double end);

#endif
