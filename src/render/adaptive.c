#include "render/adaptive.h"

enum { TILE = 32, WIDEST_SQUARE = 4 };

/* How far a square's corners may differ, as a share of full brightness. The smallest squares may
 * differ by a share of their own brightness more, which the eye does not notice across a pixel. */
#define TOLERANCE (4.0f / UINT8_MAX)
#define NARROW_CONTRAST 0.13f
/* Nor are they divided if the points found in the square around them were this near to the means
 * of its corners: on a smooth slope, halving a square quarters that error. A sharp edge, however
 * faint, is told by an error of half of its contrast. */
#define STRAIGHT (14.0f / UINT8_MAX)
#define EDGE_ERROR 0.45f

/* A part of the picture, with the first column and row of the next ones. */
typedef struct {
    pixel_shader *shade;
    const void *context;
    int left, top, width, height; /* the sides are whole squares */
    quad values[TILE + 1][TILE + 1];
    bool shaded[TILE + 1][TILE + 1];
    bool straight[TILE / WIDEST_SQUARE][TILE / WIDEST_SQUARE];
} tile;

static void shade_pixel(tile *part, int x, int y) {
    if (!part->shaded[y][x])
        part->values[y][x] = part->shade(part->context, part->left + x, part->top + y);
    part->shaded[y][x] = true;
}

/* Finds the middle of a square and of its sides. A neighbour may have shaded a side already. */
static void divide(tile *part, int x, int y, int side) {
    const int half = side / 2;
    const quad a = part->values[y][x], b = part->values[y][x + side], c = part->values[y + side][x],
               d = part->values[y + side][x + side];
    const quad least = quad_least(quad_least(a, b), quad_least(c, d)),
               most = quad_most(quad_most(a, b), quad_most(c, d));
    bool *straight = &part->straight[y / WIDEST_SQUARE][x / WIDEST_SQUARE];
    const bool rough =
        !*straight &&
        quad_largest(most - least * (half == 1 ? 1 + NARROW_CONTRAST : 1)) > TOLERANCE;
    const struct {
        int x, y;
        quad mean;
    } points[] = {{x + half, y, (a + b) * 0.5f},
                  {x, y + half, (a + c) * 0.5f},
                  {x + half, y + half, (a + b + c + d) * 0.25f},
                  {x + side, y + half, (b + d) * 0.5f},
                  {x + half, y + side, (c + d) * 0.5f}};
    /* The last two belong to the next squares, but finer ones need them as corners. */
    const int count = half == 1 ? 3 : (int)COUNT_OF(points);
    quad error = {0};
    for (int i = 0; i < count; i++) {
        if (rough)
            shade_pixel(part, points[i].x, points[i].y);
        else if (!part->shaded[points[i].y][points[i].x])
            part->values[points[i].y][points[i].x] = points[i].mean;
        const quad off = part->values[points[i].y][points[i].x] - points[i].mean;
        error = quad_most(error, quad_most(off, -off));
    }
    if (side == WIDEST_SQUARE)
        *straight = quad_largest(error) <
                    held_between(EDGE_ERROR * quad_largest(most - least), 0, STRAIGHT);
}

/* With straight alpha. */
static void store_pixel(quad value, uint8_t *pixel) {
    const float alpha = value[IMAGE_ALPHA] * UINT8_MAX,
                scale = alpha < 0.5f ? 0 : UINT8_MAX / value[IMAGE_ALPHA];
    const whole_quad bytes = quad_whole(value * (quad){scale, scale, scale, UINT8_MAX} + 0.5f);
    for (int i = 0; i < IMAGE_CHANNELS; i++)
        pixel[i] = (uint8_t)bytes[i];
}

static void fill_tile(tile *part, int square, image *picture) {
    for (int y = 0; y <= part->height; y += square)
        for (int x = 0; x <= part->width; x += square)
            shade_pixel(part, x, y);
    for (int side = square; side > 1; side /= 2)
        for (int y = 0; y < part->height; y += side)
            for (int x = 0; x < part->width; x += side)
                divide(part, x, y, side);
    const int width = picture->width - part->left, height = picture->height - part->top;
    for (int y = 0; y < TILE && y < height; y++) {
        uint8_t *row = image_pixel(picture, part->left, part->top + y);
        for (int x = 0; x < TILE && x < width; x++)
            store_pixel(part->values[y][x], row + (ptrdiff_t)x * IMAGE_CHANNELS);
    }
}

static int tile_side(int pixels_left, int square) {
    return pixels_left < TILE ? (pixels_left + square - 1) / square * square : TILE;
}

void adaptive_fill(image *picture, float smallest, pixel_shader *shade, const void *context) {
    const int across = (picture->width + TILE - 1) / TILE,
              down = (picture->height + TILE - 1) / TILE;
    int square = WIDEST_SQUARE;
    while (square > 1 && (float)square > smallest)
        square /= 2;
#pragma omp parallel for schedule(dynamic)
    for (int index = 0; index < across * down; index++) {
        const int left = index % across * TILE, top = index / across * TILE;
        tile part = {shade,
                     context,
                     left,
                     top,
                     tile_side(picture->width - left, square),
                     .height = tile_side(picture->height - top, square)};
        fill_tile(&part, square, picture);
    }
}
