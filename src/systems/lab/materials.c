#include "systems/lab/materials.h"

#include "core/numeric.h"
#include "core/text.h"

#include <math.h>

#define DENSITY 1000.0 /* kg/m^3 */
#define POISSON_RATIO 0.2
#define CHAR_RATE 20.0
#define CHANNEL_HEAT 20.0 /* K over a whole fuse, for each unit of the heat channel */
#define LEAK_RATE 10.0
#define STRAIN_RATE 4.0
#define INFLATION 0.08      /* of the stiffness, at full pressure */
#define FORGET_ABOVE 0.8    /* crack */
#define FORGETTING_HZ 600.0 /* the table gives a share for one step at this rate */
#define LARGEST_VOLUME 1.5
#define NEVER 1e6 /* K */

/* clang-format off */
static const lab_material materials[] = {
    {"firecracker", 21,
     .onset = {340, 340}, .band = 170, .burn_rate = {5, 3.5}, .self_heat = 60,
     .gas_yield = {1, 0.8}, .cavity = 2.2, .hold = {1, 1}, .crack_rate = {4.5, 3},
     .unsealing = {0.5, 0.9}, .crack_gate = {0.5, 0.62}, .pressure_gate = {0.35, 0.7},
     .kick = {14, 46}, .full_pressure = 2, .vent_floor = 680, .loft_gain = 110, .puff = 13, .lump = 0.55,
     .gas_dump = 0.94, .affine_damping = 0.82,
     .stiffness = 50e3, .softness = 0.02, .forgetting = {0.22, 0.22},
     .channels = {1, 1.7, 0.55, 0.18}},
    {"reactive_burn", 25,
     .onset = {405, 405}, .band = 80, .burn_rate = {5, 3.5}, .self_heat = 150, .char_limit = 0.3,
     .gas_yield = {1, 0.8}, .cavity = 2, .hold = {1, 1}, .crack_rate = {2.3, 1.55},
     .unsealing = {0.38, 0.8}, .crack_gate = {0.38, 0.5}, .pressure_gate = {0.3, 0.6},
     .kick = {6, 26}, .full_pressure = 1.5, .vent_floor = 520, .loft_gain = 120, .puff = 15,
     .gas_dump = 0.88, .affine_damping = 0.55,
     .stiffness = 35e3, .softness = 0.05, .forgetting = {0.19, 0.19},
     .channels = {1, 1.38, 0.54, 1}},
    {"sealed_charge", 62,
     .onset = {320, 368}, .band = 170, .burn_rate = {4, 4.7}, .self_heat = 60,
     .gas_yield = {0.6, 0.77}, .heeds_outgas = true,
     .cavity = 2.46, .enclosed_cavity = {1, 0.14}, .hold = {2.3, 0.88}, .crack_rate = {2.5, 1.4},
     .unsealing = {0.6, 0.95}, .crack_gate = {0.58, 0.7}, .pressure_gate = {0.8, 1.3},
     .kick = {28, 84}, .full_pressure = 3.5, .vent_floor = 760, .loft_gain = 120, .puff = 12, .lump = 1.1,
     .gas_dump = 0.9, .affine_damping = 0.88,
     .stiffness = 70e3, .softness = 0.03, .forgetting = {0.18, 0.08},
     .channels = {1.3, 1.55, 0.74, 0}},
    {"flammable_fluid", 16,
     .onset = {465, 465}, .band = 10, .burn_rate = {0.3, 0.2}, .self_heat = 30000, .breath = 4,
     .stiffness = 60e3, .fluid = true, .channels = {1, 0, 0.5, 0}},
    {"tinder", 0,
     .onset = {340, 340}, .band = 100, .burn_rate = {0.5, 0.3}, .self_heat = 5000, .breath = 0.2,
     .stiffness = 35e3, .channels = {1, 0, 0.5, 0}},
    {"peat", 89,
     .onset = {360, 360}, .band = 100, .burn_rate = {0.2, 0.12}, .self_heat = 10000, .breath = 0.2,
     .stiffness = 35e3, .channels = {1, 0, 0.5, 0}},
    {"ember", 8,
     .onset = {350, 350}, .band = 100, .burn_rate = {0.1, 0.06}, .self_heat = 14000, .breath = 0.2,
     .stiffness = 35e3, .channels = {1, 0, 0.5, 0}},
    {"solid", 0,
     .onset = {NEVER, NEVER}, .band = 100, .stiffness = 70e3, .channels = {1, 0, 0.5, 0}},
};
/* clang-format on */
_Static_assert(COUNT_OF(materials) == LAB_MATERIALS, "the header counts them");

const lab_material *lab_material_read(const node *value, failure *why) {
    const char *names[COUNT_OF(materials)];
    double id = 0;
    const bool by_id = text_to_number(value->text, &id);
    for (size_t i = 0; i < COUNT_OF(materials); i++) {
        names[i] = materials[i].name;
        if (by_id ? id != 0 && id == materials[i].id : text_same_word(value->text, names[i]))
            return &materials[i];
    }
    refuse_at(value->at, why, "unknown material \"%.60s\"; %s", value->text,
              text_advise(value->text, names, COUNT_OF(names)).words);
    return NULL;
}

const lab_material *lab_material_at(int index) {
    return &materials[(size_t)index % COUNT_OF(materials)];
}

bool lab_is_charge(const lab_material *material) {
    return material->vent_floor > 0;
}

/* Lame's parameters. A fluid has only the first. */
static double shear_modulus(const lab_material *material) {
    return material->fluid ? 0 : material->stiffness / (2 * (1 + POISSON_RATIO));
}

static double first_parameter(const lab_material *material) {
    const double share = POISSON_RATIO / ((1 + POISSON_RATIO) * (1 - 2 * POISSON_RATIO));
    return material->stiffness * (material->fluid ? 1 : share);
}

double lab_wave_speed(const lab_material *material) {
    return sqrt((first_parameter(material) + 2 * shear_modulus(material)) / DENSITY);
}

edges edges_between(double start, double end) {
    return (edges){setup_stored(start), setup_stored(end > start ? 1 / (end - start) : 0)};
}

static seeded between(double at_zero, double at_one) {
    return (seeded){setup_stored(at_zero), setup_stored(at_one - at_zero)};
}

static seeded scaled(const double pair[2], double factor) {
    return between(pair[0] * factor, pair[1] * factor);
}

static double forgetting_in(double substep, double share) {
    return setup_relaxation(-FORGETTING_HZ * setup_log(1 - share), substep);
}

lab_object lab_material_row(const lab_material *material, double substep, double cell,
                            double enclosure) {
    const lab_material m = *material;
    const bool charge = lab_is_charge(material);
    /* The quadratic kernel's inverse inertia is 4 / cell^2. */
    const double speed_per_pascal = 4 * substep / (DENSITY * cell);
    return (lab_object){
        .material = (int)(material - materials),
        .onset = scaled(m.onset, 1),
        .inverse_band = setup_stored(1 / m.band),
        .burn_rate = scaled(m.burn_rate, substep),
        .char_limit = setup_stored(m.char_limit),
        .char_rate = setup_stored(CHAR_RATE * substep),
        .self_heat = setup_stored(m.self_heat),
        .channel_heat = CHANNEL_HEAT,
        .breath = setup_stored(m.breath * LAB_AIR_PERIOD),
        .choking = m.breath > 0,
        .gas_yield = scaled(m.gas_yield, 1),
        .outgassing = m.heeds_outgas,
        .leak_rate = setup_stored(LEAK_RATE * substep),
        .cavity = between(m.cavity + enclosure * m.enclosed_cavity[0],
                          m.cavity + enclosure * m.enclosed_cavity[1]),
        .hold = scaled(m.hold, 1),
        .crack_rate = scaled(m.crack_rate, substep),
        .strain_rate = setup_stored(charge ? STRAIN_RATE * substep : 0),
        .unsealing = edges_between(m.unsealing[0], m.unsealing[1]),
        .crack_gate = edges_between(m.crack_gate[0], m.crack_gate[1]),
        .pressure_gate = edges_between(m.pressure_gate[0], m.pressure_gate[1]),
        .least_vent_pressure = setup_stored((m.pressure_gate[0] + m.pressure_gate[1]) / 2),
        .inverse_full_pressure = setup_stored(charge ? 1 / m.full_pressure : 0),
        .slowest_kick = setup_stored(m.kick[0]),
        .fastest_kick = setup_stored(m.kick[1]),
        .vent_floor = setup_stored(m.vent_floor),
        .loft_gain = setup_stored(m.loft_gain),
        .puff = setup_stored(m.puff * (double)LAB_PARTICLE_VOLUME),
        .gas_kept = setup_stored(1 - m.gas_dump),
        .affine_kept = setup_stored(1 - m.affine_damping),
        .shear = setup_stored(2 * shear_modulus(material) * speed_per_pascal),
        .bulk = setup_stored(first_parameter(material) * speed_per_pascal),
        .inflation =
            setup_stored(charge ? INFLATION * m.stiffness / m.full_pressure * speed_per_pascal : 0),
        .softness = setup_stored(m.softness),
        .forget_above = setup_stored(m.fluid ? -1 : FORGET_ABOVE),
        .forget_rate = m.fluid ? between(1, 1)
                               : between(forgetting_in(substep, m.forgetting[0]),
                                         forgetting_in(substep, m.forgetting[1])),
        .largest_volume = setup_stored(m.fluid ? 1 : LARGEST_VOLUME),
    };
}
