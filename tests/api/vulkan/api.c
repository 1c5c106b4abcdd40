#include "brisance/brisance.h"
#include "tests/support/support.h"

#include <pthread.h>

typedef struct {
    brs_backend backend;
    uint64_t hash;
    float first_height;
    brs_error error;
} game;

static void *play(void *context) {
    game *own = context;
    brs_options options = brs_default_options();
    options.backend = own->backend;
    brs_world *running = brs_create_from_text(small_scene, &options, &own->error);
    brs_lane position;
    if (running && brs_step(running, 60, &own->error) &&
        brs_get_lane(running, "lab.position", &position, &own->error)) {
        own->first_height = ((const float *)position.values)[position.stride];
        brs_hash(running, &own->hash, &own->error);
    }
    brs_destroy(running);
    return NULL;
}

Test(api_on_device, two_worlds_on_two_threads_give_the_bits_of_ref) {
    game games[2] = {{.backend = BRS_BACKEND_VULKAN}, {.backend = BRS_BACKEND_VULKAN}};
    game expected = {.backend = BRS_BACKEND_REF};
    pthread_t threads[COUNT_OF(games)];
    for (size_t i = 0; i < COUNT_OF(games); i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, play, &games[i]), 0);
    play(&expected);
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        pthread_join(threads[i], NULL);
        cr_expect(games[i].hash && games[i].hash == expected.hash, "%s", games[i].error.message);
        cr_expect_eq(games[i].first_height, expected.first_height);
    }
}
