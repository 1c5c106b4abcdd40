/* The blocks of Minecraft itself, by their plain names. */
#ifndef SYSTEMS_CRATER_VANILLA_H
#define SYSTEMS_CRATER_VANILLA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { VANILLA_MAX_RESISTANCES = 40 };

/* False if Minecraft has no such block. It takes no account of water. */
bool vanilla_resistance(const char *name, double *resistance);

/* Writes each resistance that any block has, and returns how many. */
size_t vanilla_list_resistances(double all[VANILLA_MAX_RESISTANCES]);

/* Kelp and the like, which hold water whatever their state. */
bool vanilla_is_always_waterlogged(const char *name);

/* The concrete whose colour is nearest to 0xrrggbb. */
const char *vanilla_block_like(uint32_t colour);

#endif
