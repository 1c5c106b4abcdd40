/* The dice, and the random scenes that the systems write with them. */
#include "tests/support/commands.h"

#include "systems/blocks/blocks.h"
#include "systems/bodies/bodies.h"
#include "systems/common/dice.h"
#include "systems/crater/crater.h"

#include <math.h>
#include <stdlib.h>

static const char *finished_text(text *written) {
    failure why;
    return kept(text_finish(written, &why), free);
}

Test(dice, a_pattern_keeps_its_words_and_rolls_each_range_to_both_its_ends) {
    int faces[3] = {0};
    double least = 1, most = -1;
    for (uint32_t seed = 0; seed < 200; seed++) {
        text written = {0};
        dice_write(&(dice){&written, .seed = seed}, "{face: <-1..%d>, size: <-0.5 %g>}", 1, 0.25);
        const node *rolled = keys_of(finished_text(&written));
        double face = 0, size = 0;
        cr_assert(text_to_number(node_find(rolled, "face")->text, &face) &&
                  text_to_number(node_find(rolled, "size")->text, &size));
        cr_assert(face == -1 || face == 0 || face == 1, "%g", face);
        faces[(int)face + 1]++;
        least = fmin(least, size);
        most = fmax(most, size);
    }
    cr_expect(faces[0] > 40 && faces[1] > 40 && faces[2] > 40);
    cr_expect(least >= -0.5 && least < -0.45 && most > 0.2 && most <= 0.25, "%g to %g", least,
              most);
}

Test(dice, random_blocks_craters_and_bodies_are_accepted_and_have_their_blasts) {
    const system_kind *const writers[] = {&blocks_system, &crater_system, &bodies_system};
    for (size_t i = 0; i < COUNT_OF(writers); i++)
        for (uint32_t seed = 0; seed < 10; seed++) {
            text written = {0};
            writers[i]->write_random_scene(&written, seed);
            world *running = world_from("%s", finished_text(&written));
            stepped(running, running->scene->substeps);
            cr_expect_gt(running->events.count, 0, "%s, seed %u", writers[i]->name, seed);
        }
}
