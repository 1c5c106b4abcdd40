/* Union-find, path compression. Labels each body with the top of its chain of parents. In the last
 * round, a body that has not been calm for long enough raises its island's alarm. */
#include "ref/bodies/algebra.h"
#include "ref/bodies/flags.h"
#include "systems/bodies/solver_layout.h"

#define LONGEST_CLIMB 64 /* a longer chain is shortened by the next round */

REF_STAGE(bodies, flatten, 2048) {
    for (int index = work.begin; index < work.end; index++) {
        const int body = (int)lane->awake_list[index].element;
        int top = body;
        for (int climb = 0; climb < LONGEST_CLIMB && (int)lane->parent[top] != top; climb++)
            top = (int)lane->parent[top];
        lane->label[body] = top;
        if (args->pass == BODIES_LAST_ROUND && lane->calm[body] < args->patience)
            raise_bits(&lane->alarm[top], 1);
    }
}
