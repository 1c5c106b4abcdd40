/* What is known of a block by its name. */
#ifndef SYSTEMS_CRATER_BLOCKS_H
#define SYSTEMS_CRATER_BLOCKS_H

#include "systems/crater/crater.h"

#define CRATER_DEFAULT_RESISTANCE 6.0 /* stone's */
#define CRATER_RESISTANT_FROM 200.0
#define CRATER_COLOUR_PREFIX "colour:" /* then rrggbb: a .vox colour that stands for no block */

typedef struct {
    char name[GRID_MAX_NAME + 1];
} plain_name;

typedef struct {
    double resistance;
    bool is_free; /* it costs a ray nothing */
    bool is_known;
} block_facts;

/* Without its state, or "minecraft:". */
plain_name crater_plain_name(const char *name);
block_facts crater_block_facts(const crater_scene *crater, const char *name);

/* 0xrrggbb for each name, for the caller to free. */
uint32_t *crater_block_colours(const name_list *names, failure *why);

/* Replaces a name that is only ours, such as `planks` or a .vox colour, with a block of the game.
 */
void crater_use_minecrafts_name(const crater_scene *crater, full_name *name);

/* Lists every resistance that a block could have in the scene, whatever is filled in later. */
void crater_list_rows(crater_scene *crater);
uint32_t crater_block_traits(const crater_scene *crater, const char *name);

/* The built-in block of exactly this colour, or NULL. */
const char *crater_block_of_colour(uint32_t colour);
bool crater_parse_colour(const char *digits, uint32_t *colour); /* rrggbb */

/* Sets the scene's warning, if any block has no known resistance. */
bool crater_warn_of_unknown_blocks(crater_scene *crater, failure *why);

#endif
