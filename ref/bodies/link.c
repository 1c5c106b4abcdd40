/* Union-find, union. At each contact, hangs the lesser label, and the body that has it, under the
 * greater. What has no mass joins no island. */
#include "ref/bodies/algebra.h"
#include "ref/common/atomics.h"
#include "systems/bodies/solver_layout.h"

REF_STAGE(bodies, link, 2048) {
    for (int index = work.begin; index < work.end; index++) {
        const int a = lane->contacts[index].body_a, b = lane->contacts[index].body_b;
        if (a == BODIES_NONE || b == BODIES_NONE || lane->label[a] == lane->label[b])
            continue;
        const bool rises = lane->label[a] < lane->label[b];
        const int lower = rises ? a : b, top = lane->label[rises ? b : a];
        atomic_max(&lane->parent[lower], (uint)top);
        atomic_max(&lane->parent[lane->label[lower]], (uint)top);
    }
}
