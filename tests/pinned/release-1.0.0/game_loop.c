/* Plays a scene at 60 frames a second, and ends with the hash that `brisance run SCENE` prints. */
#include <brisance/brisance.h>

#include <inttypes.h>
#include <stdio.h>

static bool play(brs_world *world, brs_error *error) {
    const double frame_seconds = 1.0 / 60;
    size_t seen = 0;
    for (int frame = 1; !brs_finished(world); frame++) {
        /* Here a game would send what the player did: brs_blast, brs_heat, brs_spawn, ... */
        while (!brs_finished(world) && brs_time(world) < frame * frame_seconds)
            if (!brs_step(world, 1, error))
                return false;

        /* And here it would start sounds, and draw the lanes that brs_get_lane gives. */
        for (brs_event event; brs_get_event(world, seen, &event); seen++)
            printf("frame %3d: %s %s at (%.2f, %.2f)\n", frame, event.system, event.kind,
                   (double)event.position[0], (double)event.position[1]);
    }
    return true;
}

int main(int count, char **arguments) {
    brs_options options = brs_default_options();
    options.backend = BRS_BACKEND_REF; /* BRS_BACKEND_VULKAN gives the same bits */

    brs_error error;
    uint64_t hash = 0;
    brs_world *world = brs_create(count > 1 ? arguments[1] : "lab.chain", &options, &error);
    const bool good = world && play(world, &error) && brs_hash(world, &hash, &error);
    brs_destroy(world);

    if (!good) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("hash %016" PRIx64 "\n", hash);
    return 0;
}
