/* What the layer does wrong. It reads a fault and its settings from BAD_DRIVER:
 *
 *   VK_ADD_LAYER_PATH=build/tests/layer VK_INSTANCE_LAYERS=VK_LAYER_BRISANCE_bad_driver \
 *   BAD_DRIVER="drop stage=lab_move" build/brisance conform
 *
 * A stage goes by its entry point. Without `stage`, a fault strikes every stage. The layer also
 * plays sound but unusual drivers, by the words in `habit`, which go with any fault or none. */
#ifndef TESTS_LAYER_SETTINGS_H
#define TESTS_LAYER_SETTINGS_H

#include <stdbool.h>

typedef enum {
    FAULT_NONE,
    /* In the stage's shader. */
    FAULT_SWAP,          /* float addition number `index`, from 0, subtracts */
    FAULT_NUDGE,         /* the float constant `value` is one ULP larger */
    FAULT_REPLACE,       /* the module is the one in `file` */
    FAULT_ROUND_TO_ZERO, /* products round toward zero, and RoundingModeRTE is not offered */
    FAULT_IGNORE_RTE,    /* the same, though it is offered */
    FAULT_BUG,           /* the compiler has the bug `name`, of those in bugs.c */
    /* At the id `index`. With `value`, only in a module of at most that many stores to lanes. */
    FAULT_WRONG_RESULT, /* its instruction becomes another, or has a bit of its result flipped */
    FAULT_WRONG_BRANCH, /* a branch on it goes the other way */
    FAULT_LOSE_STORE,   /* a store through it is left out */
    /* As the stage's pipeline is compiled. */
    FAULT_COMPILER_CRASH,
    FAULT_COMPILER_HANG,
    FAULT_COMPILER_ERROR,
    /* At a dispatch of the stage that follows at least `after` others in its submit. With `tally`,
     * such dispatches are counted in that file, across processes, and only number `index` fails.
     * With either, a dropped dispatch takes with it any secondary command buffer that holds it. */
    FAULT_DROP,
    FAULT_CRASH,
    FAULT_HANG,
    FAULT_LOSE_DEVICE,
    /* In what the device offers. */
    FAULT_NO_MEMORY,   /* an allocation of more than `value` bytes fails */
    FAULT_FEW_BUFFERS, /* a shader may have `value` storage buffers */
    FAULT_NO_TIMESTAMPS,
    FAULT_NO_FEATURES, /* no optional feature, and no subgroup operation past the basic ones */
    /* In a descriptor. */
    FAULT_SHORT_RANGE, /* under robust access, one at an offset loses half of its range */
} fault;

/* What Vulkan allows a driver, in every stage. Each is a word of its own. */
typedef enum {
    HABIT_FUSE,             /* fuses every product and sum that has no NoContraction */
    HABIT_EDGES,            /* division, roots and exp are as far off as they may be: too large if
                             * `value` is 1, too small if -1, and either if it is 0 */
    HABIT_FLUSH,            /* flushes denormals, and gives each zero the other sign */
    HABIT_ROUND_EVERYWHERE, /* as round_to_zero */
    HABIT_COUNT
} habit;

enum { SETTING_SIZE = 1024 };

typedef struct {
    fault fault;
    bool habits[HABIT_COUNT];
    char stage[SETTING_SIZE], file[SETTING_SIZE], tally[SETTING_SIZE], name[SETTING_SIZE];
    double index, value, after;
} settings;

settings settings_read(void);

bool settings_name_stage(const settings *chosen, const char *entry_point);

/* Ends the process: a fault that cannot be played must not look like a driver that passes. */
_Noreturn void give_up(const char *subject, const char *cause);

#endif
