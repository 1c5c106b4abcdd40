/* Finds free slots for a spawn. "bodies.vacancy" keeps where each search may start, so that a run
 * of spawns costs in proportion to its length. Its first values, all 0, are true of any world. */
#include "systems/bodies/bodies.h"
#include "systems/common/slots.h"

static const bodies_vacancy *vacancy_of(const plan *state) {
    return plan_values(state, "bodies.vacancy", 0);
}

static bool is_scripted(const bodies_scene *setup, int body) {
    for (size_t i = 0; i < setup->scripted_count; i++)
        if (setup->scripted[i].body == body)
            return true;
    return false;
}

typedef struct {
    const bodies_scene *setup;
    const bodies_record *ledger;
    uint32_t first; /* the slot that the table counts from */
} slot_source;

/* A slot is not used again if the scene's edits name it, or if its numbers have run out. */
static slot_status status_of(const void *context, uint32_t slot) {
    const slot_source *from = context;
    const bodies_record *row = &from->ledger[from->first + slot];
    return (slot_status){row->number, row->live,
                         !row->live && row->number <= INT32_MAX &&
                             !is_scripted(from->setup, (int)(from->first + slot))};
}

bool bodies_find_body(const bodies_scene *setup, const plan *state, const command *given, int *body,
                      failure *why) {
    const bool spawned = given->kind == COMMAND_SPAWN;
    const slot_source from = {setup, plan_values(state, "bodies.ledger", 0),
                              spawned ? (uint32_t)vacancy_of(state)->body : 0};
    const slot_table slots = {"body",
                              "spare.bodies",
                              setup->spare.bodies,
                              (uint32_t)setup->capacity.bodies - from.first,
                              status_of,
                              &from};
    uint32_t slot = 0;
    const bool found =
        spawned ? slots_claim(&slots, &slot, why) : slots_find(&slots, given, &slot, why);
    *body = (int)(from.first + slot);
    return found;
}

static bool find_shapes(const bodies_view *view, int first, int body, int wanted,
                        bodies_places *places) {
    for (int own = view->traits[body].first_shape; own != BODIES_NONE; own = view->shapes[own].next)
        first = own < first ? own : first;
    int found = 0;
    for (int i = first; i < view->shape_count && found < wanted; i++)
        if (view->shapes[i].body == BODIES_NONE || view->shapes[i].body == body)
            places->shapes[found++] = i;
    return found == wanted;
}

/* Copies share their hulls, so only a look at every shape tells which pages are free. */
static bool find_pages(const bodies_scene *setup, const bodies_view *view, int body,
                       const bodies_compound *compound, bodies_places *places) {
    bool taken[BODIES_MAX_HULLS + BODIES_HULL] = {0};
    for (const bodies_shape *shape = view->shapes; shape < view->shapes + view->shape_count;
         shape++)
        for (int page = 0; shape->body != BODIES_NONE && shape->body != body &&
                           page <= view->hulls[shape->hull].more_pages;
             page++)
            taken[shape->hull + page] = true;
    int placed = 0, run = 0;
    for (int page = BODIES_HULL; page < setup->capacity.hulls; page++) {
        run = taken[page] ? 0 : run + 1;
        if (placed < compound->hull_count && run > compound->hulls[placed].more_pages)
            for (; run; run--)
                places->hulls[placed++] = page + 1 - run;
        if (taken[page])
            places->unused_hulls = page + 1;
    }
    return placed == compound->hull_count;
}

static bool find_hulls(const bodies_scene *setup, const bodies_view *view, int body,
                       const bodies_compound *compound, bodies_places *places) {
    const int first = places->unused_hulls;
    if (compound->hull_count && (!first || first + compound->hull_count > setup->capacity.hulls)) {
        places->unused_hulls = BODIES_HULL;
        return find_pages(setup, view, body, compound, places);
    }
    for (int page = 0; page < compound->hull_count; page++)
        places->hulls[page] = first + page;
    return true;
}

bool bodies_find_places(const bodies_scene *setup, const plan *state, int body,
                        const bodies_compound *compound, bodies_places *places, failure *why) {
    const bodies_view view = bodies_view_of(setup, state);
    places->unused_hulls = vacancy_of(state)->hull;
    const bool has_shapes =
        find_shapes(&view, vacancy_of(state)->shape, body, compound->shape_count, places);
    return (has_shapes && find_hulls(setup, &view, body, compound, places)) ||
           FAIL(why, FAILURE_INPUT, "there is no room for the body's shapes; raise spare.%s",
                has_shapes ? "hulls" : "shapes");
}

void bodies_note_places(queue *target, const bodies_compound *compound,
                        const bodies_places *places) {
    bodies_vacancy *vacancy = QUEUE_EDIT(target, bodies_vacancy, "bodies.vacancy", 0);
    if (compound->shape_count && places->shapes[compound->shape_count - 1] >= vacancy->shape)
        vacancy->shape = places->shapes[compound->shape_count - 1] + 1;
    if (!compound->hull_count)
        return;
    const int end = places->hulls[compound->hull_count - 1] + 1;
    vacancy->hull = end > places->unused_hulls ? end : places->unused_hulls;
}
