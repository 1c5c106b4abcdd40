#include "render/lane_map.h"

#include "render/canvas.h"
#include "render/frame.h"

#include <math.h>

#define POINT_RADIUS 0.35      /* columns */
#define LEAST_POINT_RADIUS 0.6 /* pixels */

static const colour behind_points = {44, 54, 74};

typedef struct {
    lane_type type;
    size_t count;
    const void *values, *others; /* the twin's, or NULL */
} field;

static double number_at(lane_type type, const void *values, size_t i) {
    if (type == LANE_FLOAT)
        return (double)((const float *)values)[i];
    return type == LANE_INT ? (double)((const int32_t *)values)[i]
                            : (double)((const uint32_t *)values)[i];
}

static double value_at(const field *shown, size_t i) {
    const double value = number_at(shown->type, shown->values, i);
    return shown->others ? fabs(value - number_at(shown->type, shown->others, i)) : value;
}

/* A lane with no place in the world is written out row by row. */
static lane_layout layout_of(const world *source, const lane *shown, const image *canvas) {
    const int columns = (int)ceil(sqrt((double)shown->count * canvas->width / canvas->height));
    lane_layout layout = {columns, ((int)shown->count + columns - 1) / columns, .pitch = columns};
    frame_locate(source, shown, &layout);
    return layout;
}

void lane_map_draw(const world *source, const world *twin, lane_choice chosen, image *canvas,
                   double range[2]) {
    const lane *own = &source->plan.lanes[chosen.lane];
    const field shown = {own->type, own->count, lane_plane(own, chosen.plane),
                         twin ? lane_plane(&twin->plan.lanes[chosen.lane], chosen.plane) : NULL};
    range[0] = range[1] = twin ? 0 : value_at(&shown, 0);
    for (size_t i = 0; i < shown.count; i++) {
        range[0] = fmin(range[0], value_at(&shown, i));
        range[1] = fmax(range[1], value_at(&shown, i));
    }
    const double per_value = range[1] > range[0] ? 1 / (range[1] - range[0]) : 0;
    const lane_layout layout = layout_of(source, own, canvas);
    const double scale =
        fmin((double)canvas->width / layout.columns, (double)canvas->height / layout.rows);
    const int left = (int)(canvas->width - scale * layout.columns) / 2;
    for (int y = 0; y < (int)(scale * layout.rows); y++)
        for (int x = 0; x < (int)(scale * layout.columns); x++) {
            const size_t i =
                (size_t)(layout.first + (int)(y / scale) * layout.pitch + (int)(x / scale));
            if (layout.x)
                canvas_blend(canvas, left + x, y, behind_points, 1);
            else if (i < shown.count)
                canvas_blend(canvas, left + x, y,
                             colour_of_heat((value_at(&shown, i) - range[0]) * per_value), 1);
        }
    for (size_t i = 0; layout.x && i < shown.count; i++)
        canvas_disc(canvas, left + (double)layout.x[i] * scale, (double)layout.y[i] * scale,
                    fmax(POINT_RADIUS * scale, LEAST_POINT_RADIUS),
                    colour_of_heat((value_at(&shown, i) - range[0]) * per_value), 1);
}
