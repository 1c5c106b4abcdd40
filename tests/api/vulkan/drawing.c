/* examples/own_device.c, against the view of the particles on `ref`. */
#include "brisance/brisance.h"
#include "tests/support/support.h"

#include <math.h>

enum { FRAMES = 3, SUBSTEPS = 30, WIDTH = 1024, HEIGHT = 512, PIXELS_A_CELL = 8, COLOURS = 3 };
enum { MOST_PARTICLES = 2000 };
#define CELL 0.033333       /* m, in lab.chain */
#define SUBPIXEL (1.0 / 16) /* a device may round a point's place by so much */

/* Marks the pixels that a point there may light, and says whether one of them is lit. */
static bool claim(const unsigned char *picture, bool *claimed, double x, double y) {
    bool is_lit = false;
    for (int corner = 0; corner < 4; corner++) {
        const int column = (int)floor(x + (corner & 1 ? SUBPIXEL : -SUBPIXEL)),
                  row = (int)floor(y + (corner & 2 ? SUBPIXEL : -SUBPIXEL));
        if (column < 0 || column >= WIDTH || row < 0 || row >= HEIGHT)
            return true;
        const size_t pixel = (size_t)row * WIDTH + (size_t)column;
        claimed[pixel] = true;
        is_lit |= picture[COLOURS * pixel] != 0;
    }
    return is_lit;
}

Test(drawing, the_example_draws_each_particle_in_its_place_and_validation_says_nothing,
     .timeout = 300) {
    /* Hazards between submits are what matters here, and older layers look for them only if told.
     */
    const command_result result =
        shell("VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT:"
              "VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT "
              "'" BUILD_FOLDER "/tests/programs/own_device' %d last.ppm --validate",
              FRAMES);
    expect_status(result, 0);

    brs_options options = brs_default_options();
    options.threads = 1;
    brs_world *expected = brs_create("lab.chain", &options, NULL);
    uint64_t hash = 0;
    static brs_particle particles[MOST_PARTICLES];
    size_t count = 0;
    cr_assert(expected && brs_step(expected, SUBSTEPS, NULL) && brs_hash(expected, &hash, NULL) &&
              brs_get_particles(expected, NULL, particles, MOST_PARTICLES, &count, NULL) &&
              count <= MOST_PARTICLES);
    cr_expect_str_eq(result.out,
                     formatted("%d substeps, hash %016llx\n", SUBSTEPS, (unsigned long long)hash));

    const char *header = "P6 1024 512 255\n", *file = read_whole(scratch("last.ppm"));
    cr_assert_eq(strncmp(file, header, strlen(header)), 0);
    const unsigned char *picture = (const unsigned char *)file + strlen(header);
    static bool claimed[WIDTH * HEIGHT];
    size_t missing = 0, stray = 0, lit = 0;
    for (const brs_particle *own = particles; own < particles + count; own++)
        missing += !claim(picture, claimed, (double)own->position[0] / CELL * PIXELS_A_CELL,
                          HEIGHT - (double)own->position[1] / CELL * PIXELS_A_CELL);
    for (size_t pixel = 0; pixel < COUNT_OF(claimed); pixel++) {
        lit += picture[COLOURS * pixel] != 0;
        stray += picture[COLOURS * pixel] && !claimed[pixel];
    }
    cr_expect(lit > count / 2 && count > 500 && !missing && !stray,
              "%zu lit, %zu missing, %zu stray", lit, missing, stray);
    brs_destroy(expected);
}
