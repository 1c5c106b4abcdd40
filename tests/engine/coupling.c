#include "engine/trace.h"
#include "engine/world_system.h"
#include "tests/support/support.h"

#include <math.h>

#define LAB                                             \
    "lab:\n"                                            \
    "  cells: [32, 16]\n"                               \
    "  objects:\n"                                      \
    "    - {material: firecracker, temperature: 700,\n" \
    "       disc: {center: [0.3, 0.1], radius: 0.1}}\n"
#define FIREBALL          \
    "fireball:\n"         \
    "  cells: [16, 12]\n" \
    "  fuel: [{center: [2, 1], radius: 0.5, particles: 200}]\n"
#define LINK "from: lab, to: fireball, radius: 0.3, offset: [2, 1, 0], scale: [0, 0, 0]"

static scene *coupled(const char *links) {
    return scene_from_text(formatted("duration: 0.6\n" LAB FIREBALL "couple: [%s]\n", links));
}

static world *finished(const scene *source, world_options options) {
    world *running = world_with(source, options);
    run_for(running, 0.6);
    return running;
}

static const event *first_of(const world *source, const char *kind) {
    for (size_t i = 0; i < source->events.count; i++)
        if (strcmp(trace_kind(source->scene, &source->events.items[i])->name, kind) == 0)
            return &source->events.items[i];
    return NULL;
}

Test(coupling, uncoupled_systems_run_as_they_would_alone) {
    const world *whole = finished(coupled(""), (world_options){0});
    const char *const alone[] = {LAB, FIREBALL};
    for (size_t part = 0; part < COUNT_OF(alone); part++) {
        const world *single = finished(scene_from_text(alone[part]), (world_options){0});
        const world *own = whole->parts[part];
        cr_expect_eq(own->substep, single->substep);
        cr_assert_eq(own->events.count, single->events.count);
        for (size_t i = 0; i < own->plan.lane_count; i++)
            cr_expect_eq(lane_hash(&own->plan.lanes[i]), lane_hash(&single->plan.lanes[i]), "%s",
                         own->plan.lanes[i].name);
    }
    cr_expect_not_null(first_of(whole, "lab.blast"));
    cr_expect_null(first_of(whole, "fireball.blast"));
}

Test(coupling, a_blast_crosses_at_the_end_of_its_tick) {
    const uint32_t ticks[] = {20, 60}; /* the lab's substeps; the fireball's is 20 of them */
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        const char *source =
            formatted("tick: %.9f\n" LAB FIREBALL "couple: [{" LINK "}]", ticks[i] / 600.0);
        const world *whole = finished(scene_from_text(source), (world_options){0});
        const event *cause = first_of(whole, "lab.blast"),
                    *effect = first_of(whole, "fireball.blast");
        cr_assert(cause && effect);
        const uint32_t crossing = (cause->time + ticks[i] - 1) / ticks[i] * ticks[i];
        cr_expect_eq(effect->time, crossing + 20, "%u after %u", effect->time, cause->time);
    }
}

Test(coupling, batches_and_threads_change_nothing) {
    const scene *source = coupled("{" LINK "}");
    const world *first = finished(source, (world_options){.ref = {.threads = 1}, .batch = 1});
    for (uint32_t batch = 7; batch < 300; batch *= 6) {
        const world *other =
            finished(source, (world_options){.ref = {3, .divide_all = true}, .batch = batch});
        cr_expect_eq(world_hash(other), world_hash(first));
        cr_assert_eq(other->events.count, first->events.count);
        cr_expect_arr_eq(other->events.items, first->events.items,
                         first->events.count * sizeof(event));
    }
}

Test(coupling, place_and_strength_are_mapped_as_stated) {
    const scene *source = coupled("{from: lab, to: fireball, radius: 2, strength: 8, full_at: 400,"
                                  " offset: [1, 2, 3], scale: [2, -4, 1],"
                                  " within: {min: [0, 0, 0], max: [1, 1, 0]}}");
    const world_system *joined = world_system_of(source);
    event firing = {1, scene_blast_kind(source->parts[0]), NO_OBJECT, 0.5f, 0.25f, 0, 100};
    command made;
    cr_assert(coupling_blast(joined, joined->couplings, &firing, &made));
    cr_expect(made.position[0] == 2 && made.position[1] == 1 && made.position[2] == 3);
    cr_expect(made.radius == 2 && made.strength == 2);
    firing.value = 4000;
    cr_expect(coupling_blast(joined, joined->couplings, &firing, &made) && made.strength == 8);
    firing.x = 1.01f;
    cr_expect_not(coupling_blast(joined, joined->couplings, &firing, &made));
}

Test(coupling, a_blast_past_a_ticks_limit_is_dropped_and_the_trace_says_so) {
    char *links = "";
    for (int i = 0; i <= MAX_COUPLED_BLASTS; i++)
        links = formatted("%s{" LINK "},", links);
    const world *whole = finished(coupled(links), (world_options){0});
    const event *dropped = first_of(whole, "dropped");
    cr_assert_not_null(dropped);
    cr_expect_eq(dropped->value, MAX_COUPLED_BLASTS);
    cr_expect_not_null(first_of(whole, "fireball.blast"));
}

Test(coupling, a_command_names_its_system) {
    world *whole = world_with(coupled(""), (world_options){0});
    command blast = {COMMAND_BLAST, {2, 1}, .radius = 1};
    failure why;
    cr_expect_not(world_command(whole, &blast, &why));
    expect_text(why.message, "lab, fireball");
    blast.system = "Fireball";
    cr_assert(world_command(whole, &blast, &why), "%s", why.message);
    run_for(whole, 0.05);
    cr_expect_not_null(first_of(whole, "fireball.blast"));
}

Test(coupling, a_bad_coupling_is_refused_with_its_line) {
    const char *const rows[][2] = {
        {"{from: lab, to: firebal, radius: 1}", "did you mean \"fireball\""},
        {"{from: lab, to: crater, radius: 1}", "no system \"crater\""},
        {"{from: lab, to: lab, radius: 1}", "for ever"},
        {"{from: lab, to: fireball}", "\"radius\" is needed"},
        {"{" LINK ", within: {min: [1, 0, 0], max: [0, 1, 1]}}", "holds nothing"},
        {"{" LINK ", with: {colour: red}}", "keys"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *source = formatted(LAB FIREBALL "couple: [%s]", rows[i][0]);
        failure why;
        cr_assert_null(scene_parse(source, strlen(source), "s.yaml", NULL, &why), "%s", rows[i][0]);
        expect_text(why.message, "s.yaml:9:");
        expect_text(why.message, rows[i][1]);
    }
}

Test(coupling, the_trace_names_each_events_system_and_has_each_summary) {
    write_scratch("two.yaml", "duration: 0.6\n" LAB FIREBALL "couple: [{" LINK "}]");
    const json_t *result = parsed(shell("brisance run two.yaml --json").out);
    const json_t *events = json_object_get(result, "events"),
                 *summary = json_object_get(result, "summary");
    cr_expect_str_eq(json_text_at(result, "scene"), "world.two");
    cr_expect_str_eq(json_text_at(json_array_get(events, 0), "system"), "lab");
    size_t lit = 0;
    for (size_t i = 0; i < json_array_size(events); i++)
        lit += strcmp(json_text_at(json_array_get(events, i), "system"), "fireball") == 0 &&
               strcmp(json_text_at(json_array_get(events, i), "kind"), "blast") == 0;
    cr_expect_eq(lit, 1);
    cr_expect(json_object_get(summary, "lab") && json_object_get(summary, "fireball"));
}

/* The summary of a run of the finale, and in `struck` the systems in the order of their blasts. */
static const json_t *finale(const char *options, char **struck) {
    const command_result result = shell("brisance run world.finale --threads 1 --json %s", options);
    expect_status(result, 0);
    const json_t *trace = parsed(result.out), *events = json_object_get(trace, "events");
    *struck = "";
    for (size_t i = 0; i < json_array_size(events); i++)
        if (strcmp(json_text_at(json_array_get(events, i), "kind"), "blast") == 0)
            *struck =
                formatted("%s %s", *struck, json_text_at(json_array_get(events, i), "system"));
    return json_object_get(trace, "summary");
}

static double figure(const json_t *summary, const char *system, const char *name) {
    return json_figure_at(json_object_get(summary, system), name);
}

static double depth_of_last_crate(const json_t *summary) {
    const json_t *list = json_object_get(json_object_get(summary, "bodies"), "list");
    const json_t *crate = json_array_get(list, json_array_size(list) - 1);
    return fabs(json_number_value(json_array_get(json_object_get(crate, "position"), 2)));
}

Test(coupling, each_charge_of_the_finale_reaches_its_own_system) {
    char *struck = NULL;
    const json_t *summary = finale("", &struck);
    cr_expect_str_eq(struck, " lab blocks lab bodies lab crater lab fireball");
    const json_t *rows = json_object_get(json_object_get(summary, "blocks"), "health");
    const json_t *middle = json_array_get(rows, 11);
    cr_assert_eq(json_array_size(middle), 30);
    for (size_t column = 18; column < 22; column++)
        cr_expect_eq(json_number_value(json_array_get(middle, column)), 0, "the wall holds");
    cr_expect_gt(depth_of_last_crate(summary), 1);
    cr_expect_gt(figure(summary, "crater", "destroyed"), 1000);
    cr_expect_gt(figure(summary, "fireball", "fuel_burnt"),
                 figure(summary, "fireball", "fuel_left"));
}

Test(coupling, without_its_couplings_the_finale_stays_in_the_lab) {
    char *struck = NULL;
    const json_t *summary = finale("--set 'couple=[]'", &struck);
    cr_expect_str_eq(struck, " lab lab lab lab");
    cr_expect_eq(figure(summary, "blocks", "damage"), 0);
    cr_expect_lt(depth_of_last_crate(summary), 0.05);
    cr_expect_eq(figure(summary, "crater", "destroyed"), 0);
    cr_expect_eq(figure(summary, "fireball", "fuel_burnt"), 0);
}
