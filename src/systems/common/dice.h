/* Writes scenes with random figures in them. The same seed gives the same scene anywhere. */
#ifndef SYSTEMS_COMMON_DICE_H
#define SYSTEMS_COMMON_DICE_H

#include "core/text.h"

#include <stdint.h>

/* C leaves the order of a call's arguments open, so no call may have two rolls among them. */
typedef struct {
    text *scene;
    uint32_t seed, rolled;
} dice;

int dice_roll(dice *source, int least, int most); /* both included */
bool dice_chance(dice *source, double share);

/* Formats as printf does, then rolls what stands in angle brackets, from left to right: "<0.5 2>"
 * becomes a figure with four decimals, and "<1..6>" a whole number. */
void dice_write(dice *source, const char *format, ...) PRINTF_LIKE(2);

#endif
