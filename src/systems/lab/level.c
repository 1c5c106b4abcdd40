/* A level: the legend of kinds of terrain, and a map of them from text or from a picture. */
#include "systems/common/reading.h"
#include "systems/lab/lab.h"
#include "systems/lab/terrain_layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EMPTY_MARK = '.', HALF_OPAQUE = 128, NO_COLOUR = -1 };

#define COLOUR_ROW \
    { KEY(lab_terrain_kind, colour, KEY_INTEGER), 0, UINT8_MAX, {NO_COLOUR}, .length = 3 }

static const key empty_table[] = {COLOUR_ROW, {0}};
static const key kind_table[] = {LAB_HARDNESS_KEY(lab_terrain_kind), COLOUR_ROW, {0}};
const key_variant lab_legend_variants[] = {
    {".*", .keys = kind_table}, {".'.'", .keys = empty_table}, {0}};

static bool is_mark(const char *name) {
    return name[0] > ' ' && name[0] <= '~' && !name[1];
}

static int kind_of(char mark) {
    return mark == EMPTY_MARK ? 0 : mark;
}

static bool read_legend(lab_scene *lab, failure *why) {
    lab->kinds[0] = (lab_terrain_kind){true, .colour = {NO_COLOUR}};
    if (lab->legend && lab->legend->type != NODE_MAP)
        return REFUSE(lab->legend->at, why,
                      "the legend must be a map, as in {s: {hardness: 1}, R: {}}");
    for (size_t i = 0; i < list_length(lab->legend); i++) {
        const node *entry = lab->legend->children[i];
        if (!is_mark(entry->key))
            return REFUSE(entry->key_at, why,
                          "\"%.60s\" cannot stand for a cell; expected one visible ASCII character",
                          entry->key);
        lab_terrain_kind *kind = &lab->kinds[kind_of(entry->key[0])];
        if (!keys_read(entry, kind == lab->kinds ? empty_table : kind_table, kind, why))
            return false;
        kind->listed = true;
    }
    return true;
}

bool lab_kind_named(const lab_scene *lab, const char *name, place at, int *kind, failure *why) {
    if (is_mark(name) && lab->kinds[kind_of(name[0])].listed) {
        *kind = kind_of(name[0]);
        return true;
    }
    char known[LAB_LEGEND_KINDS] = {EMPTY_MARK};
    for (size_t other = 1, count = 1; other < LAB_LEGEND_KINDS; other++)
        if (lab->kinds[other].listed)
            known[count++] = (char)other;
    return REFUSE(at, why, "\"%.60s\" is not in the legend; expected one character of \"%s\"", name,
                  known);
}

double lab_hardness_of(const lab_scene *lab, int kind) {
    if (kind < LAB_LEGEND_KINDS)
        return lab->kinds[kind].hardness;
    const size_t piece = (size_t)kind - LAB_LEGEND_KINDS;
    return piece < lab->shape_count ? lab->shapes[piece].hardness : 0;
}

/* A level gives the world its size. */
static bool make_level(lab_scene *lab, const node *section, const node *given, size_t columns,
                       size_t rows, failure *why) {
    if (columns < LAB_MIN_SIDE || rows < LAB_MIN_SIDE || columns > LAB_MAX_SIDE ||
        rows > LAB_MAX_SIDE)
        return REFUSE(given->at, why,
                      "the %s has %zu x %zu cells; expected %d to %d along each side", given->key,
                      columns, rows, LAB_MIN_SIDE, LAB_MAX_SIDE);
    if (node_find(section, "cells") &&
        (lab->cells[0] != (int)columns || lab->cells[1] != (int)rows))
        return REFUSE(node_find(section, "cells")->at, why,
                      "the %s has %zu x %zu cells; give the same here, or leave cells out",
                      given->key, columns, rows);
    lab->cells[0] = (int)columns;
    lab->cells[1] = (int)rows;
    lab->level = allocate(columns * rows, 1, why);
    return lab->level != NULL;
}

static uint8_t *level_row(const lab_scene *lab, int from_top) {
    return lab->level + (ptrdiff_t)(lab->cells[1] - 1 - from_top) * lab->cells[0];
}

/* A `|` block has its place at its first character, under its key. Other text has no such grid. */
static place place_in(const node *map, int row, size_t column) {
    const bool is_block = map->at.line > map->key_at.line;
    return (place){map->at.origin, map->at.line + is_block * row,
                   map->at.column + is_block * (int)column};
}

static const char *next_row(const char *row) {
    row += strcspn(row, "\n");
    return row + (*row == '\n');
}

static bool read_map(lab_scene *lab, const node *section, failure *why) {
    const node *map = node_find(section, "map");
    const size_t columns = strcspn(lab->map, "\n");
    int rows = 0;
    for (const char *row = lab->map; *row; row = next_row(row), rows++)
        if (strcspn(row, "\n") != columns)
            return REFUSE(
                place_in(map, rows, 0), why,
                "the map is ragged: this row has %zu cells; expected %zu, as in the first",
                strcspn(row, "\n"), columns);
    if (!make_level(lab, section, map, columns, (size_t)rows, why))
        return false;
    const char *row = lab->map;
    for (int y = 0; y < rows; y++, row = next_row(row))
        for (size_t x = 0; x < columns; x++) {
            const char name[] = {row[x] >= ' ' && row[x] <= '~' ? row[x] : (char)'?', 0};
            int kind = 0;
            if (name[0] != row[x])
                return REFUSE(
                    place_in(map, y, x), why,
                    "the byte 0x%02x cannot stand for a cell; expected a character of the legend",
                    (unsigned char)row[x]);
            if (!lab_kind_named(lab, name, place_in(map, y, x), &kind, why))
                return false;
            level_row(lab, y)[x] = (uint8_t)kind;
        }
    return true;
}

/* The first from that one on, or LAB_LEGEND_KINDS. */
static int kind_coloured(const lab_scene *lab, const int colour[3], int from) {
    while (from < LAB_LEGEND_KINDS &&
           !(lab->kinds[from].listed &&
             memcmp(lab->kinds[from].colour, colour, sizeof lab->kinds->colour) == 0))
        from++;
    return from;
}

static bool read_pixels(lab_scene *lab, const node *file, const image *picture, failure *why) {
    for (int kind = 0; kind < LAB_LEGEND_KINDS; kind++) {
        const lab_terrain_kind *own = &lab->kinds[kind];
        const int twin = kind_coloured(lab, own->colour, kind + 1);
        if (own->listed && own->colour[0] != NO_COLOUR && twin < LAB_LEGEND_KINDS)
            return REFUSE(file->at, why,
                          "\"%c\" and \"%c\" have one colour, so a picture cannot tell them apart",
                          kind ? kind : EMPTY_MARK, twin);
    }
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++) {
            const uint8_t *pixel = image_pixel(picture, x, y);
            const int colour[3] = {pixel[0], pixel[1], pixel[2]};
            const int kind = pixel[IMAGE_ALPHA] < HALF_OPAQUE ? 0 : kind_coloured(lab, colour, 0);
            if (kind == LAB_LEGEND_KINDS)
                return REFUSE(file->at, why,
                              "%.200s: pixel [%d, %d] is [%d, %d, %d]; expected a colour of the "
                              "legend, or transparency",
                              file->text, x, y, colour[0], colour[1], colour[2]);
            level_row(lab, y)[x] = (uint8_t)kind;
        }
    return true;
}

static bool read_image(lab_scene *lab, const system_source *source, failure *why) {
    const node *file = node_find(source->section, "image");
    image picture;
    if (!read_named_image(source->files, file, &picture, why))
        return false;
    const bool good = make_level(lab, source->section, file, (size_t)picture.width,
                                 (size_t)picture.height, why) &&
                      read_pixels(lab, file, &picture, why);
    free(picture.pixels);
    return good;
}

bool lab_read_level(lab_scene *lab, const system_source *source, failure *why) {
    if (lab->map && lab->image)
        return REFUSE(node_find(source->section, "image")->key_at, why,
                      "two levels; give map or image, not both");
    return read_legend(lab, why) && (!lab->map || read_map(lab, source->section, why)) &&
           (!lab->image || read_image(lab, source, why));
}

/* As lab.outline finds it. A level goes on beyond the world as it is at the edge. */
double lab_level_distance(const lab_scene *lab, lab_ground ground, double x, double y) {
    double to_solid = (double)LAB_PAINT_CLEAR, to_other = (double)LAB_SOIL_DEPTH;
    const int left = (int)floor(x) - LAB_PAINT_REACH, low = (int)floor(y) - LAB_PAINT_REACH;
    for (int row = low; row < low + 2 * LAB_PAINT_REACH; row++)
        for (int column = left; column < left + 2 * LAB_PAINT_REACH; column++) {
            const int kind = lab->level[index_within(row, lab->cells[1]) * lab->cells[0] +
                                        index_within(column, lab->cells[0])];
            const double across = fmax(fmax(column - x, x - column - 1), 0),
                         up = fmax(fmax(row - y, y - row - 1), 0);
            const bool is_solid = kind && (lab->kinds[kind].hardness > 0) == (ground == LAB_SOIL);
            double *nearest = is_solid ? &to_solid : &to_other;
            if (across * across + up * up < *nearest * *nearest)
                *nearest = sqrt(across * across + up * up);
        }
    return to_solid > 0 ? to_solid : -to_other;
}
