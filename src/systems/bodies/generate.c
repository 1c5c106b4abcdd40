/* Scenes that are written on demand: of any size for the benchmarks, and random for conformance. */
#include "systems/bodies/bodies.h"
#include "systems/common/dice.h"

#define FLOOR                                                                                     \
    "    - {type: static, position: [0, -0.5, 0], shapes: [{kind: box, half_extents: [500, 0.5, " \
    "500]}]}\n"
#define CRATE "shapes: [{kind: box, half_extents: [0.5, 0.5, 0.5]}]"
enum { STACK = 5, HEAP_LAYERS = 10, BLASTS = 8, MOST_LISTED = 130000 };

static double side_for(uint64_t elements, double each) {
    return fmax(floor(sqrt(fmin((double)elements, MOST_LISTED) / each) + 0.5), 1);
}

/* Untidy stacks that never sleep. */
static void write_crates(text *scene, uint64_t shapes) {
    const double side = side_for(shapes, STACK);
    text_add(scene,
             "version: 1\nduration: 1\nbodies:\n  sleep_after: 1000\n  list:\n" FLOOR
             "    - {position: [%.0f, 0.5, %.0f], copies: [%.0f, %d, %.0f], spacing: [2, 1, 2],\n"
             "       jitter: [0.1, 0, 0.1], tumble: [0, 180, 0], " CRATE "}\n",
             -side, -side, side, STACK, side);
}

/* Layers of crates that fall into a heap, and never sleep. */
static void write_heap(text *scene, uint64_t shapes) {
    const double side = side_for(shapes, HEAP_LAYERS);
    text_add(
        scene,
        "version: 1\nduration: 4\nbodies:\n  sleep_after: 1000\n  list:\n" FLOOR
        "    - {position: [%.0f, 1, %.0f], copies: [%.0f, %d, %.0f], spacing: [1.6, 1.6, 1.6],\n"
        "       jitter: [0.1, 0.1, 0.1], tumble: [20, 180, 20], " CRATE "}\n",
        -side, -side, side, HEAP_LAYERS, side);
}

/* Equal thirds of spheres, capsules and boxes, and one blast a substep. */
static void write_field(text *scene, uint64_t shapes, double radius) {
    static const char *const kinds[] = {
        "sphere, radius: 0.5", "capsule, center1: [0, -0.4, 0], center2: [0, 0.4, 0], radius: 0.3",
        "box, half_extents: [0.5, 0.4, 0.3]"};
    const double side = side_for(shapes, 3);
    text_add(scene, "version: 1\nduration: %g\nbodies:\n  frozen: true\n  substep: 0.01\n  list:\n",
             BLASTS * 0.01);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        text_add(scene,
                 "    - {position: [0, %zu, 0], copies: [%.0f, 1, %.0f], spacing: [2, 0, 2],\n"
                 "       tumble: [180, 180, 180], shapes: [{kind: %s}]}\n",
                 2 * i, side, side, kinds[i]);
    text_add(scene, "  blasts:\n");
    for (int i = 1; i <= BLASTS; i++)
        text_add(
            scene,
            "    - {time: %g, position: [1, 1, 1], radius: %g, falloff: %g, impulse_per_area: 6}\n",
            i * 0.01, radius, radius);
}

static void write_in_range(text *scene, uint64_t shapes) {
    write_field(scene, shapes, 500);
}

static void write_out_of_range(text *scene, uint64_t shapes) {
    write_field(scene, shapes, 1);
}

const scene_family bodies_families[] = {{"crates", write_crates},
                                        {"heap", write_heap},
                                        {"in_range", write_in_range},
                                        {"out_of_range", write_out_of_range},
                                        {0}};

/* A few of each kind fall on a floor and a post, between two blasts. */
void bodies_write_random_scene(text *scene, uint32_t seed) {
    static const char *const kinds[] = {
        "sphere, radius: <0.15 0.45>",
        "capsule, center1: [<-0.4 0>, <-0.2 0.2>, 0], center2: [<0 0.4>, 0, <-0.2 0.2>], "
        "radius: <0.1 0.3>",
        "box, half_extents: [<0.15 0.45>, <0.15 0.45>, <0.15 0.45>]",
        "hull, points: [[<0.3 0.5>, 0, 0], [<-0.5 -0.3>, 0, <-0.1 0.1>], [0, <0.3 0.5>, 0], "
        "[<-0.1 0.1>, <-0.5 -0.3>, 0], [0, <-0.1 0.1>, <0.3 0.5>], [0, 0, <-0.5 -0.3>]]",
        "box, half_extents: [<0.3 0.45>, 0.1, 0.2]}, "
        "{kind: sphere, center: [0.3, <0 0.3>, 0], radius: 0.2",
    };
    dice source = {scene, .seed = seed};
    dice_write(&source,
               "version: 1\nseed: %u\nduration: 0.75\nbodies:\n"
               "  gravity: [<-1 1>, <-12 -6>, 0]\n  list:\n" FLOOR
               "    - {type: static, position: [<-2 -1>, 0, <0 2>], shapes: [{kind: capsule, "
               "center1: [0, 0, 0], center2: [0, 2, 0], radius: <0.1 0.3>}]}\n",
               seed);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        dice_write(&source,
                   "    - {position: [0, %.1f, 0], copies: [2, 1, 2], spacing: [1.2, 0, 1.2],\n"
                   "       jitter: [0.1, 0.1, 0.1], tumble: [180, 180, 180],\n"
                   "       velocity: [<-0.5 0.5>, <-3 0>, 0],\n"
                   "       shapes: [{density: <1 4>, friction: <0 1>, kind: %s}]}\n",
                   0.8 + (double)((i + seed) % COUNT_OF(kinds)), kinds[i]);
    dice_write(&source,
               "  blasts:\n"
               "    - {time: <0 0.2>, position: [<0 1.2>, <0 3>, <0 1.2>], radius: <0.5 2>, "
               "falloff: <0 3>, impulse_per_area: <-1 1>}\n"
               "    - {time: <0.5 0.7>, position: [-3, <0.2 1>, <0 2>], radius: 5, "
               "impulse_per_area: <0.5 2>, shielding: true}\n");
}
