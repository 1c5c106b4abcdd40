/* Union-find, union. At each contact, hangs the lesser label, and the body that has it, under the
 * greater. What has no mass joins no island. */
#include "ref/bodies/algebra.h"
#include "ref/common/atomics.h"

REF_STAGE(bodies, link, 8192) {
    for (int shape = work.begin; shape < work.end; shape++) {
        for (int slot = 0; slot < lane->contact_count[shape]; slot++) {
            const int at = slot * args->shapes + shape;
            const int a = lane->contacts[at].body_a, b = lane->contacts[at].body_b;
            if (lesser(lane->contacts[at].share_a, lane->contacts[at].share_b) <= 0.0f)
                continue;
            const bool rises = lane->label[a] < lane->label[b];
            const int lower = rises ? a : b, top = lane->label[rises ? b : a];
            atomic_max(&lane->parent[lower], (uint)top);
            atomic_max(&lane->parent[lane->label[lower]], (uint)top);
        }
    }
}
