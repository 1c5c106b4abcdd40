/* Scenes that are written, not stored: of any size, and random ones for `conform --random`. */
#include "systems/bodies/bodies.h"

#include <stdlib.h>
#include <string.h>

#define FLOOR                                                                                     \
    "    - {type: static, position: [0, -0.5, 0], shapes: [{kind: box, half_extents: [500, 0.5, " \
    "500]}]}\n"
#define CRATE "shapes: [{kind: box, half_extents: [0.5, 0.5, 0.5]}]"
enum { STACK = 5, BLASTS = 8, MOST_LISTED = 130000 };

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
                                        {"in_range", write_in_range},
                                        {"out_of_range", write_out_of_range},
                                        {0}};

/* Writes a pattern, with a random figure for each "<least most>" in it. */
static void add_rolled(text *scene, uint32_t seed, const char *pattern) {
    for (const char *open = strchr(pattern, '<'); open; open = strchr(pattern, '<')) {
        char *end = NULL;
        const double least = (double)strtol(open + 1, &end, 10),
                     most = (double)strtol(end, &end, 10);
        text_add_bytes(scene, pattern, (size_t)(open - pattern));
        text_add(scene, "%.4f",
                 (least + (most - least) * setup_random(seed, (uint32_t)scene->length, 0)) / 100);
        pattern = end + 1;
    }
    text_add(scene, "%s", pattern);
}

/* A few of each kind fall on a floor and a post, between two blasts. Figures are hundredths. */
void bodies_write_random_scene(text *scene, uint32_t seed) {
    static const char *const kinds[] = {
        "sphere, radius: <15 45>",
        "capsule, center1: [<-40 0>, <-20 20>, 0], center2: [<0 40>, 0, <-20 20>], radius: <10 30>",
        "box, half_extents: [<15 45>, <15 45>, <15 45>]",
        "hull, points: [[<30 50>, 0, 0], [<-50 -30>, 0, <-10 10>], [0, <30 50>, 0], "
        "[<-10 10>, <-50 -30>, 0], [0, <-10 10>, <30 50>], [0, 0, <-50 -30>]]",
        "box, half_extents: [<30 45>, 0.1, 0.2]}, {kind: sphere, center: [0.3, <0 30>, 0], radius: "
        "0.2",
    };
    text_add(scene, "version: 1\nseed: %u\nduration: 0.75\nbodies:\n", seed);
    add_rolled(scene, seed,
               "  gravity: [<-100 100>, <-1200 -600>, 0]\n  list:\n" FLOOR
               "    - {type: static, position: [<-200 -100>, 0, <0 200>], shapes: [{kind: capsule, "
               "center1: [0, 0, 0], center2: [0, 2, 0], radius: <10 30>}]}\n");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        text_add(scene,
                 "    - {position: [0, %.1f, 0], copies: [2, 1, 2], spacing: [1.2, 0, 1.2], ",
                 0.8 + (double)((i + seed) % COUNT_OF(kinds)));
        add_rolled(scene, seed,
                   "jitter: [0.1, 0.1, 0.1],\n       tumble: [180, 180, 180], velocity: [<-50 50>, "
                   "<-300 0>, 0], shapes: [{density: <100 400>, friction: <0 100>, kind: ");
        add_rolled(scene, seed, kinds[i]);
        text_add(scene, "}]}\n");
    }
    add_rolled(scene, seed,
               "  blasts:\n"
               "    - {time: <0 20>, position: [<0 120>, <0 300>, <0 120>], radius: <50 200>, "
               "falloff: <0 300>, impulse_per_area: <-100 100>}\n"
               "    - {time: <50 70>, position: [-3, <20 100>, <0 200>], radius: 5, "
               "impulse_per_area: <50 200>, shielding: true}\n");
}
