#include "conformance/rows.h"

#include "engine/trace.h"
#include "formats/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define NOTHING ((double)NAN)
enum { MOST_ROWS_NAMED = 3 };

static void set_device(json_t *row, double device) {
    const double reference = json_figure_at(row, "reference"), difference = device - reference;
    json_object_set_new(row, "device", json_figure(device));
    json_object_set_new(row, "difference", json_figure(difference));
    json_object_set_new(row, "within",
                        json_boolean(fabs(difference) <= json_figure_at(row, "bound") ||
                                     (isnan(device) && isnan(reference))));
}

static void add_row(json_t *rows, const measurement *taken, double device) {
    json_t *row =
        json_pack("{ss so ss so sf}", "table", taken->table, "label",
                  json_sprintf("%s: %s", taken->object, taken->quantity), "unit", taken->unit,
                  "reference", json_figure(taken->value), "bound", taken->bound);
    set_device(row, device);
    json_array_append_new(rows, row);
}

typedef struct {
    json_t *rows;
    size_t next;
} pairing;

static void take_reference(void *context, const measurement *taken) {
    add_row(((pairing *)context)->rows, taken, NOTHING);
}

/* A system takes the same measurements in the same order from any state of one scene. */
static void take_device(void *context, const measurement *taken) {
    pairing *pairs = context;
    json_t *row = json_array_get(pairs->rows, pairs->next);
    set_device(row, taken->value);
    if (isnan(taken->value) && isnan(json_figure_at(row, "reference")))
        json_array_remove(pairs->rows, pairs->next);
    else
        pairs->next++;
}

static event_bound bound_of(const scene *source, const event *happened) {
    const bool known =
        source->system->event_bound && happened->kind < source->system->event_kind_count;
    return known ? source->system->event_bound(source->setup, happened->kind) : (event_bound){0};
}

static double seconds_of(const scene *source, const event *happened) {
    return happened ? scene_seconds(source, happened->time) : NOTHING;
}

/* An object's event matches by its object; any other must be near in place and in time. */
static bool may_match(const scene *source, const event *wanted, const event *got) {
    if (got->kind != wanted->kind || got->object != wanted->object)
        return false;
    const event_bound bound = bound_of(source, wanted);
    const float apart = fmaxf(fmaxf(fabsf(got->x - wanted->x), fabsf(got->y - wanted->y)),
                              fabsf(got->z - wanted->z));
    return wanted->object != NO_OBJECT ||
           ((double)apart <= bound.metres &&
            fabs(seconds_of(source, got) - seconds_of(source, wanted)) <= bound.seconds);
}

static void add_event_rows(json_t *rows, const scene *source, const event *wanted,
                           const event *got) {
    const event *either = wanted ? wanted : got;
    const event_kind *kind = trace_kind(source, either);
    const event_bound bound = bound_of(source, either);
    char where[96], quantity[64];
    snprintf(where, sizeof where, "(%.2f, %.2f)", (double)either->x, (double)either->y);
    snprintf(quantity, sizeof quantity, "%s time", kind->name);
    const char *object = trace_object(source, either) ? trace_object(source, either) : where;
    add_row(rows,
            &(measurement){kind->table, object, quantity, "s", seconds_of(source, wanted),
                           bound.seconds},
            seconds_of(source, got));
    /* A value is a reading at the event's moment, so two moments' values cannot be compared. */
    if (kind->value_name && wanted && got && wanted->time == got->time)
        add_row(rows,
                &(measurement){kind->table, object, kind->value_name, kind->value_unit,
                               (double)wanted->value, bound.value},
                (double)got->value);
}

/* The other run may yet have had this event, had it gone on for the event's bound. */
static bool is_cut_off(const world *finished, const event *happened) {
    return scene_seconds(finished->scene, finished->substep) -
               seconds_of(finished->scene, happened) <
           bound_of(finished->scene, happened).seconds;
}

static void add_events(json_t *rows, const world *expected, const world *actual) {
    const scene *source = expected->scene;
    const event_list *device = &actual->events;
    json_t *taken = json_object(); /* a set of the device's events, by index */
    for (const event *wanted = expected->events.items;
         wanted < expected->events.items + expected->events.count; wanted++) {
        size_t i = 0;
        while (i < device->count && (json_object_getn(taken, (const char *)&i, sizeof i) ||
                                     !may_match(source, wanted, &device->items[i])))
            i++;
        json_object_setn_nocheck(taken, (const char *)&i, sizeof i, json_true());
        if (i < device->count || !is_cut_off(expected, wanted))
            add_event_rows(rows, source, wanted, i < device->count ? &device->items[i] : NULL);
    }
    for (size_t i = 0; i < device->count; i++)
        if (!json_object_getn(taken, (const char *)&i, sizeof i) &&
            !is_cut_off(actual, &device->items[i]))
            add_event_rows(rows, source, NULL, &device->items[i]);
    json_decref(taken);
}

json_t *rows_compare(const world *expected, const world *actual) {
    const scene *source = expected->scene;
    pairing pairs = {.rows = json_array()};
    if (source->system->measure) {
        source->system->measure(source->setup, &expected->plan, take_reference, &pairs);
        source->system->measure(source->setup, &actual->plan, take_device, &pairs);
    }
    add_events(pairs.rows, expected, actual);
    return pairs.rows;
}

bool row_is_within(const json_t *row) {
    return json_is_true(json_object_get(row, "within"));
}

bool row_needed_rerun(const json_t *row) {
    return json_is_true(json_object_get(row, "by_rerun"));
}

size_t rows_beyond(const json_t *rows) {
    size_t beyond = 0;
    for (size_t i = 0; i < json_array_size(rows); i++)
        beyond += !row_is_within(json_array_get(rows, i));
    return beyond;
}

row_cells row_format(const json_t *row) {
    const double reference = json_figure_at(row, "reference"),
                 device = json_figure_at(row, "device");
    const char *unit = json_text_at(row, "unit");
    row_cells cells = {"none", "none", "", ""};
    if (!isnan(reference))
        snprintf(cells.reference, sizeof cells.reference, "%.3f", reference);
    if (!isnan(device))
        snprintf(cells.device, sizeof cells.device, "%.3f", device);
    if (isnan(reference) || isnan(device))
        snprintf(cells.difference, sizeof cells.difference, "%s",
                 isnan(device) ? "missing" : "extra");
    else
        snprintf(cells.difference, sizeof cells.difference, "%.2g", device - reference);
    snprintf(cells.bound, sizeof cells.bound, "%.3g%s%.16s", json_figure_at(row, "bound"),
             *unit ? " " : "", unit);
    return cells;
}

void rows_describe(text *words, const json_t *rows) {
    text_add(words, "%zu of %zu figures within their bounds",
             json_array_size(rows) - rows_beyond(rows), json_array_size(rows));
    size_t by_rerun = 0;
    for (size_t i = 0; i < json_array_size(rows); i++)
        by_rerun += row_needed_rerun(json_array_get(rows, i));
    if (by_rerun)
        text_add(words, ", %zu of them only as reruns of ref differ in that way too", by_rerun);
    for (size_t i = 0, named = 0; i < json_array_size(rows) && named < MOST_ROWS_NAMED; i++) {
        const json_t *row = json_array_get(rows, i);
        if (row_is_within(row))
            continue;
        const row_cells cells = row_format(row);
        text_add(words, "; %s, %s is %s against ref's %s (bound %s)", json_text_at(row, "table"),
                 json_text_at(row, "label"), cells.device, cells.reference, cells.bound);
        named++;
    }
}
