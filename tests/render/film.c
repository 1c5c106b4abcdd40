#include "tests/systems/lab/support.h"

#include "render/film.h"
#include "render/noise.h"

#include <stdlib.h>

static film blank(int width, int height) {
    failure why;
    film made;
    cr_assert(film_create(&made, width, height, &why));
    kept(made.values, free);
    return made;
}

Test(film, a_magnified_span_is_what_samples_give_up_to_every_edge) {
    const int sizes[][2] = {{1, 1}, {7, 5}, {FILM_SPAN, 9}, {FILM_SPAN + 2, 3}, {600, 6}};
    for (size_t k = 0; k < COUNT_OF(sizes); k++) {
        const int width = sizes[k][0], height = sizes[k][1];
        const film coarse = blank((width + 3) / COARSENESS, (height + 3) / COARSENESS);
        for (int i = 0; i < 3 * coarse.pitch * coarse.height; i++)
            coarse.values[i] = chance_of(1, (uint32_t)i);
        float worst = 0;
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x += FILM_SPAN) {
                pixel_span span;
                film_magnify(&coarse, x, y, span_length(x, width), &span);
                for (int i = 0; i < span_length(x, width); i++) {
                    const vector error =
                        vector_plus(row_pixel(span_row(&span, 0), i),
                                    film_sample(&coarse, ((float)(x + i) + 0.5f) / COARSENESS,
                                                ((float)y + 0.5f) / COARSENESS),
                                    -1);
                    worst = fmaxf(worst, vector_dot(error, error));
                }
            }
        cr_expect_lt(worst, 1e-12f, "%d x %d", width, height);
    }
}

/* Three boxes of radius r have the variance r (r + 1). */
Test(film, a_blur_keeps_the_light_and_spreads_it_alike_both_ways) {
    film picture = blank(61, 40);
    row_set(film_row(&picture, 0, 18), 33, (vector){0, 1, 0});
    failure why;
    cr_assert(film_blur(&picture, 4, &why));
    vector moments = {0};
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            moments = vector_plus(
                moments, (vector){(float)((x - 33) * (x - 33)), (float)((y - 18) * (y - 18)), 1},
                *film_row(&picture, x, y).green);
    expect_near((double)moments.z, 1, 1e-4);
    expect_near((double)moments.x, 20, 0.01);
    expect_near((double)moments.y, 20, 0.01);
}

Test(film, a_stroke_covers_its_area_and_one_that_is_no_number_nothing) {
    film picture = blank(50, 40);
    film_shine(&picture, (stroke){10, 30, 34, 12, 5}, (vector){1, 0, 0});
    film_cover(&picture, (stroke){20, 20, NAN, 20, 5}, (vector){9, 9, 9}, 1);
    double area = 0;
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            area += (double)*film_row(&picture, x, y).red;
    expect_near(area, 2 * 5 * 30 + 3.14159 * 5 * 5, 1);
}
