/* A scene over a limit is refused before the memory that it asks for is taken. */
#include "tests/support/support.h"

#include "formats/png.h"

#include <stdlib.h>

#ifdef __SANITIZE_ADDRESS__
#define IN_LITTLE_MEMORY "" /* its shadow takes terabytes of addresses */
#else
#define IN_LITTLE_MEMORY "ulimit -v 100000; "
#endif

static void expect_too_big(const char *limit_memory, const char *source, const char *limit) {
    write_scratch("big.yaml", source);
    expect_refusal(shell("%sbrisance run big.yaml --threads 1", limit_memory),
                   "big.yaml:1:", limit);
}

Test(limits, each_total_is_refused_in_a_hundred_megabytes, .timeout = 120) {
    static const char *const cases[][2] = {
        {"lab: {cells: [2048, 2048], objects: []}", "2097152"},
        {"lab: {cells: [2048, 1024], objects: [{material: solid, box: {min: [0, 0], max: [68, "
         "34]}}]}",
         "4194304"},
        {"lab: {objects: [], spare: 1024, spare_particles: 4097}", "4194304"},
        {"fireball: {cells: [2048, 2048, 2048], fuel: []}", "5000000"},
        {"fireball: {fuel: [&a {center: [4, 4, 4], radius: 1, particles: 4194304}, *a]}",
         "4194304"},
        {"fireball: {fuel: [], spare: 256, spare_particles: 4194304}", "4194304"},
        {"crater: {world: {size: [4096, 4096, 4096]}}", "536870912"},
        {"crater: {world: {size: [8, 8, 8]}, spare_bricks: 1e9}", "131071"},
        {"crater: {world: {file: sparse.vox}}", "536870912"},
        {"blocks: {size: [4097, 4096]}", "4096"},
        {"blocks: {image: sparse.vox}", "134217728"},
        {"blocks: {size: [8, 8], blasts: [{cell: [1, 1], rays: 1e6}]}", "16384"},
        {"blocks: {size: [8, 8], capacity: 1e9}", "4194304"},
        {"bodies: {list: [{copies: [131072, 131072, 131072]}]}", "131072"},
        {"bodies: {list: [&a {copies: [100000, 1, 1]}, *a]}", "131072"},
        {"bodies: {list: [{}], spare: {bodies: 131072}}", "131072"},
    };
    shell("truncate -s 1G sparse.vox");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_too_big(IN_LITTLE_MEMORY, cases[i][0], cases[i][1]);
}

Test(limits, one_map_cannot_be_named_until_memory_is_full, .timeout = 120) {
    failure why;
    image map = {IMAGE_MAX_SIDE, IMAGE_MAX_SIDE,
                 kept(allocate(IMAGE_MAX_SIDE, 4 * IMAGE_MAX_SIDE, &why), free)};
    cr_assert(image_write_png(scratch("map.png"), &map, &why), "%s", why.message);
    const char *objects = "";
    for (int i = 0; i < 30; i++)
        objects = formatted(
            "%s{material: solid, channel_map: map.png, disc: {center: [%g, 1], radius: 0.04}},",
            objects, 0.1 * (i + 1));
    expect_too_big("", formatted("lab: {objects: [%s]}", objects), "67108864 pixels in all");
}

Test(limits, as_many_bodies_can_be_listed_as_a_scene_may_hold, .timeout = 120) {
    enum { MOST_BODIES = 131072, ROW = 512 };
    failure why;
    text source = {0};
    text_add(&source, "{\"bodies\": {\"spare\": {\"bodies\": 0, \"shapes\": 0}, \"list\": [");
    for (int i = 0; i < MOST_BODIES; i++)
        text_add(&source,
                 "%s{\"position\": [%d, 0, %d], \"shapes\": [{\"kind\": \"box\", "
                 "\"half_extents\": [0.4, 0.4, 0.4]}]}",
                 i ? "," : "", i % ROW, i / ROW);
    text_add(&source, "]}}");
    cr_expect_eq(scene_from_text(kept(text_finish(&source, &why), free))->facts.elements,
                 MOST_BODIES);
}
