/* The legend, and a map from text or from a picture. */
#include "core/keys.h"
#include "systems/blocks/blocks.h"
#include "systems/common/reading.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EMPTY_MARK = '.', HALF_OPAQUE = 128, MOST_HARDNESS = 10000000 };
enum { NO_COLOUR = -1 };

typedef struct {
    int colour[3];
    double hardness, health;
    const node *blast;
} kind_keys;

#define COLOUR_ROW \
    { KEY(kind_keys, colour, KEY_INTEGER), 0, UINT8_MAX, {NO_COLOUR}, .length = 3 }

static const key empty_table[] = {COLOUR_ROW, {0}};
static const key block_table[] = {
    {KEY(kind_keys, hardness, KEY_NUMBER), 0, MOST_HARDNESS, .required = true},
    {KEY(kind_keys, health, KEY_NUMBER), 1, BLOCKS_MAX_ENERGY, .required = true},
    {KEY(kind_keys, blast, KEY_NODE), .keys = &blocks_blast_table[BLOCKS_FIRST_EXPLOSIVE_KEY]},
    COLOUR_ROW,
    {0},
};

const key_variant blocks_legend_variants[] = {
    {".*", .keys = block_table}, {".'.'", .keys = empty_table}, {0}};

static bool is_mark(char mark) {
    return mark > ' ' && mark <= '~';
}

static uint8_t kind_of(char mark) {
    return mark == EMPTY_MARK ? 0 : (uint8_t)mark;
}

static bool read_kind(blocks_scene *blocks, const node *entry, failure *why) {
    if (!is_mark(entry->key[0]) || entry->key[1])
        return REFUSE(entry->key_at, why,
                      "\"%.60s\" cannot stand for a cell; expected one visible ASCII character",
                      entry->key);
    kind_keys keys = {0};
    if (!keys_read(entry, entry->key[0] == EMPTY_MARK ? empty_table : block_table, &keys, why))
        return false;
    blocks_kind *kind = &blocks->legend[kind_of(entry->key[0])];
    *kind = (blocks_kind){
        .listed = true,
        .explosive = keys.blast != NULL,
        .coloured = keys.colour[0] != NO_COLOUR,
        .colour = {(uint8_t)keys.colour[0], (uint8_t)keys.colour[1], (uint8_t)keys.colour[2]},
        .stuff = {(uint32_t)round(keys.hardness * BLOCKS_HARDNESS_UNIT),
                  (uint32_t)round(keys.health)}};
    return !keys.blast ||
           blocks_read_blast(blocks, (blast_request){BLAST_EXPLOSIVE, .keys = keys.blast},
                             &blocks->spokes, &kind->charge, why);
}

bool blocks_read_legend(blocks_scene *blocks, const node *legend, failure *why) {
    blocks->legend[0].listed = true;
    if (legend && legend->type != NODE_MAP)
        return REFUSE(legend->at, why,
                      "the legend must be a map, as in {w: {hardness: 2, health: 800}}");
    for (size_t i = 0; legend && i < legend->count; i++)
        if (!read_kind(blocks, legend->children[i], why))
            return false;
    return true;
}

typedef struct {
    char marks[BLOCKS_MAX_KINDS];
} mark_list;

static mark_list known_marks(const blocks_scene *blocks) {
    mark_list known = {{EMPTY_MARK}};
    for (size_t kind = 1, count = 1; kind < BLOCKS_MAX_KINDS; kind++)
        if (blocks->legend[kind].listed)
            known.marks[count++] = (char)kind;
    return known;
}

static bool is_known(const blocks_scene *blocks, char mark) {
    return is_mark(mark) && blocks->legend[kind_of(mark)].listed;
}

bool blocks_kind_named(const blocks_scene *blocks, const char *name, place at, uint8_t *kind,
                       failure *why) {
    if (!is_known(blocks, name[0]) || name[1])
        return REFUSE(at, why, "\"%.60s\" is not in the legend; expected one character of \"%s\"",
                      name, known_marks(blocks).marks);
    *kind = kind_of(name[0]);
    return true;
}

/* A `|` block has its place at its first character, under its key. Other text has no such grid. */
static place place_in(const node *map, int row, size_t column) {
    place at = map->at;
    if (at.line > map->key_at.line) {
        at.line += row;
        at.column += (int)column;
    }
    return at;
}

static bool check_row(const blocks_scene *blocks, const node *map, const char *row, size_t length,
                      failure *why) {
    for (size_t x = 0; x < length; x++) {
        if (is_known(blocks, row[x]))
            continue;
        char shown[sizeof "the byte 0xff"];
        snprintf(shown, sizeof shown,
                 row[x] == ' ' || is_mark(row[x]) ? "\"%c\"" : "the byte 0x%02x",
                 (unsigned char)row[x]);
        return REFUSE(place_in(map, blocks->height, x), why,
                      "%s, in cell [%zu, %d], is not in the legend; expected one of \"%s\"", shown,
                      x, blocks->height, known_marks(blocks).marks);
    }
    const size_t width = blocks->height ? (size_t)blocks->width : length;
    if (length != width)
        return REFUSE(place_in(map, blocks->height, length < width ? length : width), why,
                      "the map is ragged: row %d has %zu cells; expected %zu, as in row 0",
                      blocks->height, length, width);
    if (length < 1 || length > BLOCKS_MAX_SIDE || blocks->height == BLOCKS_MAX_SIDE)
        return REFUSE(place_in(map, blocks->height, 0), why,
                      "a map has 1 to %d rows of 1 to %d cells", BLOCKS_MAX_SIDE, BLOCKS_MAX_SIDE);
    return true;
}

bool blocks_read_text(blocks_scene *blocks, const node *map, failure *why) {
    blocks->cells = allocate(strlen(map->text), 1, why);
    uint8_t *next = blocks->cells;
    for (const char *row = map->text; next && *row; blocks->height++) {
        const size_t length = strcspn(row, "\n");
        if (!check_row(blocks, map, row, length, why))
            return false;
        blocks->width = (int)length;
        for (size_t x = 0; x < length; x++)
            *next++ = kind_of(*row++);
        row += *row == '\n';
    }
    return blocks->cells != NULL;
}

/* BLOCKS_MAX_KINDS if none has it. */
static size_t kind_coloured(const blocks_scene *blocks, const uint8_t *colour, size_t from) {
    while (from < BLOCKS_MAX_KINDS &&
           !(blocks->legend[from].coloured &&
             memcmp(blocks->legend[from].colour, colour, IMAGE_ALPHA) == 0))
        from++;
    return from;
}

static bool read_pixels(blocks_scene *blocks, const node *file, const uint8_t *pixels,
                        failure *why) {
    for (size_t kind = 0; kind < BLOCKS_MAX_KINDS; kind++) {
        const size_t twin = kind_coloured(blocks, blocks->legend[kind].colour, kind + 1);
        if (blocks->legend[kind].coloured && twin < BLOCKS_MAX_KINDS)
            return REFUSE(file->at, why,
                          "\"%c\" and \"%c\" have one colour, so a picture cannot tell them apart",
                          kind ? (int)kind : EMPTY_MARK, (int)twin);
    }
    for (size_t cell = 0; cell < blocks_cell_count(blocks); cell++) {
        const uint8_t *pixel = pixels + cell * IMAGE_CHANNELS;
        const size_t kind = pixel[IMAGE_ALPHA] < HALF_OPAQUE ? 0 : kind_coloured(blocks, pixel, 0);
        if (kind == BLOCKS_MAX_KINDS)
            return REFUSE(file->at, why,
                          "%.200s: pixel [%zu, %zu] is [%d, %d, %d]; expected a colour of the "
                          "legend, or transparency",
                          file->text, cell % (size_t)blocks->width, cell / (size_t)blocks->width,
                          pixel[0], pixel[1], pixel[2]);
        blocks->cells[cell] = (uint8_t)kind;
    }
    return true;
}

bool blocks_read_image(blocks_scene *blocks, attachments *files, const node *name, failure *why) {
    image picture;
    if (!read_named_image(files, name, &picture, why))
        return false;
    blocks->width = picture.width;
    blocks->height = picture.height;
    blocks->cells = allocate(blocks_cell_count(blocks), 1, why);
    const bool good = blocks->cells && read_pixels(blocks, name, picture.pixels, why);
    free(picture.pixels);
    return good;
}
