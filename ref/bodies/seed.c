/* Union-find for islands. Starts the search for islands, with every body its own. Rounds of link
 * and flatten follow, after Shiloach and Vishkin, "An O(log n) Parallel Connectivity Algorithm"
 * (1982). */
#include "ref/bodies/algebra.h"
#include "systems/bodies/solver_layout.h"

REF_STAGE(bodies, seed, 65536) {
    for (int index = work.begin; index < work.end; index++) {
        const int body = (int)lane->awake_list[index].element;
        lane->label[body] = body;
        lane->parent[body] = (uint)body;
        lane->alarm[body] = 0;
    }
}
