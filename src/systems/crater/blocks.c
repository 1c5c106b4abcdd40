#include "systems/crater/blocks.h"

#include "core/hash.h"
#include "formats/json.h"
#include "systems/crater/mask_layout.h"
#include "systems/crater/vanilla.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COLOUR_DIGITS = 6, MOST_LISTED = 200, LONGEST_OTHER_NAME = 24 };
#define MUTED_BITS 0x7f7f7fu
#define MUTED_FLOOR 0x404040u

typedef struct {
    const char *name;
    double resistance;
    uint32_t colour;
    bool is_liquid;
    bool is_family;           /* it also stands for oak_planks, red_wool and so on */
    const char *in_minecraft; /* the block that it is written as, if Minecraft's has another name */
} block_row;

static const block_row built_in[] = {
    {"air", 0, .colour = 0xdcebf5},
    {"leaves", 0.2, 0x3f7a32, .is_family = true, .in_minecraft = "oak_leaves"},
    {"glass", 0.3, 0xb4dce6, .is_family = true},
    {"dirt", 0.5, 0x866043, .is_family = true},
    {"sand", 0.5, .colour = 0xdbd0a0},
    {"grass", 0.6, .colour = 0x6aa84a, .in_minecraft = "grass_block"},
    {"grass_block", 0.6, .colour = 0x69a84a},
    {"gravel", 0.6, .colour = 0x8f8580},
    {"wool", 0.8, 0xc8453c, .is_family = true, .in_minecraft = "red_wool"},
    {"sandstone", 0.8, 0xd0bc84, .is_family = true},
    {"log", 2, 0x65502f, .is_family = true, .in_minecraft = "oak_log"},
    {"planks", 3, 0xb08d55, .is_family = true, .in_minecraft = "oak_planks"},
    {"stone", 6, .colour = 0x7d7d7f},
    {"cobblestone", 6, 0x6e6e70, .is_family = true},
    {"end_stone", 9, .colour = 0xdbde9e},
    {"water", 100, 0x3f76e4, .is_liquid = true},
    {"lava", 100, 0xe8661a, .is_liquid = true},
    {"obsidian", 1200, 0x3a2060, .is_family = true},
    {"bedrock", 3.6e6, .colour = 0x2e2e30},
};

plain_name crater_plain_name(const char *name) {
    plain_name plain;
    snprintf(plain.name, sizeof plain.name, "%.*s", (int)strcspn(name, "["), name);
    text_to_lower(plain.name);
    const size_t prefix = strlen(GRID_NAMESPACE);
    if (strncmp(plain.name, GRID_NAMESPACE, prefix) == 0)
        memmove(plain.name, plain.name + prefix, strlen(plain.name + prefix) + 1);
    return plain;
}

static const block_row *row_of(const char *name) {
    const char *last_word = strrchr(name, '_');
    for (const block_row *row = built_in; row < built_in + COUNT_OF(built_in); row++)
        if (strcmp(name, row->name) == 0 ||
            (row->is_family && last_word && strcmp(last_word + 1, row->name) == 0))
            return row;
    return NULL;
}

/* A scene's entry for the very name, else for its family. */
static const node *override_of(const node *map, const char *name, const block_row *row) {
    const node *found = NULL;
    for (size_t i = 0; map && i < map->count; i++) {
        const plain_name given = crater_plain_name(map->children[i]->key);
        if (strcmp(given.name, name) == 0)
            return map->children[i];
        if (row && strcmp(given.name, row->name) == 0)
            found = map->children[i];
    }
    return found;
}

bool crater_parse_colour(const char *digits, uint32_t *colour) {
    if (strlen(digits) != COLOUR_DIGITS ||
        strspn(digits, "0123456789abcdefABCDEF") != COLOUR_DIGITS)
        return false;
    *colour = (uint32_t)strtoul(digits, NULL, 16);
    return true;
}

static bool is_colour_name(const char *name, uint32_t *colour) {
    const size_t prefix = strlen(CRATER_COLOUR_PREFIX);
    return strncmp(name, CRATER_COLOUR_PREFIX, prefix) == 0 &&
           crater_parse_colour(name + prefix, colour);
}

uint32_t *crater_block_colours(const name_list *names, failure *why) {
    uint32_t *colours = allocate(names->count, sizeof *colours, why);
    for (size_t block = 0; colours && block < names->count; block++) {
        const plain_name plain = crater_plain_name(names->names[block]);
        const block_row *row = row_of(plain.name);
        if (row)
            colours[block] = row->colour;
        else if (!is_colour_name(plain.name, &colours[block]))
            colours[block] = ((uint32_t)hash_text(0, plain.name) & MUTED_BITS) + MUTED_FLOOR;
    }
    return colours;
}

static bool is_in_vanilla_table(const crater_scene *crater, const char *name, double *resistance) {
    return crater->block_table == CRATER_VANILLA_BLOCKS && vanilla_resistance(name, resistance);
}

void crater_use_minecrafts_name(const crater_scene *crater, full_name *name) {
    const plain_name plain = crater_plain_name(name->name);
    const block_row *row = row_of(plain.name);
    const char *other = row && strcmp(row->name, plain.name) == 0 ? row->in_minecraft : NULL;
    uint32_t colour = 0;
    double ignored = 0;
    if (is_colour_name(plain.name, &colour))
        other = vanilla_block_like(colour);
    if (!other || is_in_vanilla_table(crater, plain.name, &ignored))
        return;
    const full_name old = *name;
    snprintf(name->name, sizeof name->name, GRID_NAMESPACE "%.*s%.*s", LONGEST_OTHER_NAME, other,
             GRID_MAX_NAME - LONGEST_OTHER_NAME, old.name + strcspn(old.name, "["));
}

static block_facts facts_when_dry(const crater_scene *crater, const char *name) {
    const block_row *row = row_of(name);
    block_facts facts = row ? (block_facts){row->resistance, row->is_liquid, true}
                            : (block_facts){.resistance = CRATER_DEFAULT_RESISTANCE};
    if (is_in_vanilla_table(crater, name, &facts.resistance))
        facts = (block_facts){facts.resistance, .is_known = true};
    const node *given = override_of(crater->resistance, name, row);
    if (given) {
        facts.is_known = text_to_number(given->text, &facts.resistance);
        facts.is_free = false;
    }
    return facts;
}

static bool is_waterlogged(const char *name, const char *plain) {
    return text_mentions(name, "[waterlogged=true") || text_mentions(name, ",waterlogged=true") ||
           vanilla_is_always_waterlogged(plain);
}

/* As in Minecraft, a block that holds water resists at least as water does. */
block_facts crater_block_facts(const crater_scene *crater, const char *name) {
    const plain_name plain = crater_plain_name(name);
    block_facts facts = facts_when_dry(crater, plain.name);
    if (crater->block_table == CRATER_VANILLA_BLOCKS && is_waterlogged(name, plain.name))
        facts.resistance = fmax(facts.resistance, facts_when_dry(crater, "water").resistance);
    return facts;
}

static uint32_t cost_row_of(const crater_scene *crater, double resistance) {
    uint32_t row = 0;
    while (row < crater->row_count && crater->rows[row] != resistance)
        row++;
    return row;
}

static void add_cost_row(crater_scene *crater, double resistance) {
    if (cost_row_of(crater, resistance) == crater->row_count)
        crater->rows[crater->row_count++] = resistance;
}

void crater_list_rows(crater_scene *crater) {
    _Static_assert(1 + COUNT_OF(built_in) + VANILLA_MAX_RESISTANCES + CRATER_MAX_RESISTANCES <=
                       CRATER_MAX_ROWS,
                   "room for all");
    add_cost_row(crater, CRATER_DEFAULT_RESISTANCE);
    for (size_t i = 0; i < COUNT_OF(built_in); i++)
        add_cost_row(crater, built_in[i].resistance);
    double vanilla[VANILLA_MAX_RESISTANCES];
    const size_t count = vanilla_list_resistances(vanilla);
    for (size_t i = 0; crater->block_table == CRATER_VANILLA_BLOCKS && i < count; i++)
        add_cost_row(crater, vanilla[i]);
    for (size_t i = 0; crater->resistance && i < crater->resistance->count; i++) {
        double resistance = 0;
        text_to_number(crater->resistance->children[i]->text, &resistance);
        add_cost_row(crater, resistance);
    }
}

uint32_t crater_block_traits(const crater_scene *crater, const char *name) {
    const block_facts facts = crater_block_facts(crater, name);
    return cost_row_of(crater, facts.is_free ? 0 : facts.resistance) |
           (facts.resistance >= CRATER_RESISTANT_FROM ? CRATER_RESISTANT : 0) |
           (facts.is_free && crater->has_mask ? CRATER_LIQUID : 0);
}

const char *crater_block_of_colour(uint32_t colour) {
    for (size_t i = GRID_AIR + 1; i < COUNT_OF(built_in); i++)
        if (built_in[i].colour == colour)
            return built_in[i].name;
    return NULL;
}

bool crater_warn_of_unknown_blocks(crater_scene *crater, failure *why) {
    json_t *listed = json_object();
    text words = {0};
    bool any_is_vanilla = false;
    for (size_t block = 0; listed && block < crater->grid.names.count; block++) {
        const plain_name plain = crater_plain_name(crater->grid.names.names[block]);
        if (crater_block_facts(crater, crater->grid.names.names[block]).is_known ||
            json_object_get(listed, plain.name))
            continue;
        if (json_object_size(listed) < MOST_LISTED)
            text_add(&words, "%s%s", words.length ? ", " : "no resistance is known for ",
                     plain.name);
        double ignored = 0;
        any_is_vanilla |= vanilla_resistance(plain.name, &ignored);
        listed = json_with_member(listed, plain.name, json_null());
    }
    const size_t count = json_object_size(listed);
    words.out_of_memory |= !listed;
    json_decref(listed);
    if (!count && !words.out_of_memory)
        return true;
    if (count > MOST_LISTED)
        text_add(&words, " and %zu more", count - MOST_LISTED);
    text_add(&words, "; using %g, as for stone; give others under crater.resistance",
             CRATER_DEFAULT_RESISTANCE);
    if (any_is_vanilla)
        text_add(&words, ", or take Minecraft's with crater.block_table: vanilla");
    crater->warning = text_finish(&words, why);
    return crater->warning != NULL;
}
