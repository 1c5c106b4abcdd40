/* No test here looks at how long anything took. */
#include "bench/bandwidth.h"
#include "bench/baseline.h"
#include "bench/crossover.h"
#include "bench/report.h"
#include "gpu/timestamps.h"
#include "tests/support/support.h"

#include <math.h>
#include <stdlib.h>

#define QUICK "--backend ref --threads 1 --simd baseline --repeat 2 --steps 5"

static void release_agenda(void *list) {
    agenda_release(list);
    free(list);
}

static agenda *agenda_of(const char *word) {
    failure why;
    agenda *list = kept(allocate(1, sizeof *list, &why), release_agenda);
    cr_assert(agenda_read((const char *[]){word, NULL}, NULL, list, &why), "%s", why.message);
    return list;
}

static lineup *ref_lineup(int threads, simd_level simd) {
    failure why;
    lineup *variants = kept(allocate(1, sizeof *variants, &why), free);
    lineup_fill(variants, (world_options){.ref = {.threads = threads, .simd = simd}}, true, true,
                NULL, 0);
    return variants;
}

static trial *opened(agenda *list, const lineup *variants, uint32_t substeps) {
    failure why;
    cr_assert(trial_open(list->trials, variants, substeps, &why), "%s", why.message);
    return list->trials;
}

static const json_t *entry_named(const json_t *document, const char *name) {
    const json_t *entries = json_object_get(document, "benchmarks");
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (strcmp(json_text_at(json_array_get(entries, i), "name"), name) == 0)
            return json_array_get(entries, i);
    return NULL;
}

static double seconds_between(uint64_t from, uint64_t to, uint32_t valid_bits, float period) {
    return timestamp_seconds(from, to, (timestamp_clock){valid_bits, period});
}

Test(timestamps, ticks_are_scaled_by_the_period) {
    cr_expect_float_eq(seconds_between(1000, 3000, 64, 1.0f), 2e-6, 1e-18);
    cr_expect_float_eq(seconds_between(1000, 3000, 64, 40.0f), 8e-5, 1e-18);
    cr_expect_float_eq(seconds_between(0, 12000000, 36, 83.333336f), 1.0, 1e-7);
}

Test(timestamps, a_counter_may_wrap_at_its_valid_bits) {
    for (uint32_t bits = 36; bits <= 64; bits++) {
        const uint64_t last = UINT64_MAX >> (64 - bits);
        cr_expect_float_eq(seconds_between(last - 2, 7, bits, 1.0f), 10e-9, 1e-18, "%u", bits);
    }
}

Test(timestamps, bits_above_the_valid_ones_are_ignored) {
    cr_expect_float_eq(seconds_between(UINT64_C(0xabc) << 36 | 5, 9, 36, 1.0f), 4e-9, 1e-18);
}

Test(timestamps, a_late_clock_loses_no_ticks) {
    const uint64_t late = UINT64_C(1) << 62;
    cr_expect_float_eq(seconds_between(late, late + 1, 64, 1.0f), 1e-9, 1e-18);
}

Test(timestamps, each_task_has_the_blank_before_it_and_the_time_line_has_none) {
    task_time times[2];
    timestamps_to_times((uint64_t[]){100, 101, 111, 113, 133}, (timestamp_clock){64, 1e9f}, times,
                        2);
    const task_time expected[] = {{0, 10, 1}, {10, 30, 2}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        cr_expect_float_eq(times[i].start, expected[i].start, 1e-9);
        cr_expect_float_eq(times[i].end, expected[i].end, 1e-9);
        cr_expect_float_eq(times[i].blank, expected[i].blank, 1e-9);
    }
}

Test(samples, one_slow_reading_moves_neither_median_nor_spread) {
    const samples calm = {{11, 9, 10, 12, 8}, 5}, disturbed = {{11, 9, 10, 900, 8}, 5};
    cr_expect_eq(samples_median(&disturbed), 10);
    cr_expect_float_eq(samples_spread(&calm), 0.14826, 1e-9);
    cr_expect_eq(samples_spread(&disturbed), samples_spread(&calm));
    cr_expect_eq(samples_median(&(samples){{4, 1, 2, 9}, 4}), 3);
}

Test(samples, a_change_must_pass_both_the_noise_and_five_percent) {
    const samples steady = {{100, 100, 100}, 3};
    cr_expect(samples_differ(&steady, &(samples){{110, 110, 110}, 3}));
    cr_expect(samples_differ(&steady, &(samples){{90, 90, 90}, 3}));
    cr_expect_not(samples_differ(&steady, &(samples){{104, 104, 104}, 3}));
    cr_expect_not(samples_differ(&steady, &(samples){{100, 110, 120}, 3}));
    cr_expect_not(samples_differ(&(samples){{100, 110, 120}, 3}, &steady));
}

/* At 100, 1,000 and 10,000 elements `ref` takes 1 s. A device time of 0 did not conform. */
static crossover crossover_of(double small, double middle, double large) {
    static variant ref, device;
    static scene scenes[3];
    static timing timings[3][2];
    const double seconds[] = {small, middle, large};
    trial points[3];
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        scenes[i].facts.elements = i ? 10 * scenes[i - 1].facts.elements : 100;
        timings[i][0] = (timing){&ref, .seconds = {{1}, 1}};
        timings[i][1] = (timing){&device,
                                 {.status = seconds[i] > 0 ? STATUS_PASS : STATUS_FAIL},
                                 .seconds = {{seconds[i]}, 1}};
        points[i] = (trial){&scenes[i], .timings = timings[i], .timing_count = 2};
    }
    return crossover_find(points, COUNT_OF(points), 1);
}

Test(crossover, it_is_interpolated_where_the_device_takes_the_lead_for_good) {
    cr_expect_eq(crossover_of(8, 2, 0.5).kind, CROSSOVER_AT);
    cr_expect_float_eq(crossover_of(8, 2, 0.5).elements, sqrt(1e7), 1e-6);
    cr_expect_float_eq(crossover_of(0.1, 2, 0.125).elements, pow(10, 3.25), 1e-6);
}

Test(crossover, a_device_may_lead_always_or_never) {
    cr_expect_eq(crossover_of(0.5, 0.5, 0.5).kind, CROSSOVER_ALWAYS);
    cr_expect_eq(crossover_of(0.5, 0.5, 0.5).elements, 100);
    cr_expect_eq(crossover_of(0.5, 0.5, 2).kind, CROSSOVER_NEVER);
    cr_expect_eq(crossover_of(2, 2, 0).elements, 1000);
    cr_expect_eq(crossover_of(0, 0, 0).kind, CROSSOVER_UNKNOWN);
}

Test(bench, a_family_sweeps_over_a_factor_of_a_thousand) {
    const agenda *list = agenda_of("lab.burning");
    cr_assert_eq(agenda_sweep_length(list, 0), list->count);
    const uint64_t smallest = list->trials[0].scene->facts.elements,
                   largest = list->trials[list->count - 1].scene->facts.elements;
    cr_expect(smallest >= 500 && smallest < 600);
    cr_expect(largest >= 1000000 && largest < 1010000);
}

Test(bench, the_burning_family_vents_and_the_inert_one_does_nothing) {
    world *burning = world_from("%s", agenda_of("lab.burning@300")->trials->source);
    world *inert = world_from("%s", agenda_of("lab.inert@300")->trials->source);
    run_for(burning, 0.3);
    run_for(inert, 0.3);
    size_t vents = 0;
    for (size_t i = 0; i < burning->events.count; i++)
        vents += !strcmp(burning->scene->system->event_kinds[burning->events.items[i].kind].name,
                         "vent");
    cr_expect_gt(vents, 0);
    cr_expect_eq(inert->events.count, 0);
}

Test(bench, a_million_particles_need_at_most_200_bytes_each_on_two_threads) {
    failure why;
    world *large = world_create(agenda_of("lab.burning@1000000")->trials->scene,
                                (world_options){.ref.threads = 2}, &why);
    cr_assert(large, "%s", why.message);
    uint64_t bytes = large->backend->counters.working_bytes;
    for (size_t i = 0; i < large->plan.lane_count; i++)
        bytes += lane_bytes(&large->plan.lanes[i]);
    cr_expect_leq(bytes, 200 * large->scene->facts.elements);
    world_destroy(large);
}

Test(bench, what_the_user_fixes_is_not_swept) {
    cr_expect_eq(ref_lineup(3, SIMD_BASELINE)->count, 1);
    const lineup *by_simd = ref_lineup(3, SIMD_AUTO);
    cr_expect_str_eq(by_simd->items[by_simd->count - 1].name, "threads:3/simd:off/ref");
}

Test(bench, a_scene_is_timed_in_mid_run_over_whole_air_steps) {
    const trial *timed = opened(agenda_of("lab.sealed"), ref_lineup(1, SIMD_BASELINE), 0);
    cr_expect(timed->first > 0 && timed->substeps > 0);
    cr_expect(timed->first % 5 == 0 && timed->substeps % 5 == 0);
    cr_expect_leq(timed->first + timed->substeps, timed->scene->substeps);
}

static bool (*true_execute)(backend *, const job *, failure *);
static int honest_batches;

static double blank_seconds;

/* Each task of a job takes a microsecond, its timing included. */
static bool execute_on_a_steady_clock(backend *self, const job *work, failure *why) {
    const bool good = true_execute(self, work, why);
    for (size_t i = 0; work->times && i < work->task_count; i++)
        work->times[i] = (task_time){1e-6 * (double)i, 1e-6 * (double)(i + 1), blank_seconds};
    return good;
}

static bool execute_half_in_the_end(backend *self, const job *work, failure *why) {
    job changed = *work;
    if (work->task_count && honest_batches-- <= 0)
        changed.task_count /= 2;
    return true_execute(self, &changed, why);
}

static void replace_execute(const trial *target,
                            bool (*execute)(backend *, const job *, failure *)) {
    true_execute = target->runners[0]->backend->execute;
    target->runners[0]->backend->execute = execute;
}

Test(bench, every_task_is_booked_to_its_stage_once) {
    trial *timed = opened(agenda_of("lab.inert@300"), ref_lineup(1, SIMD_BASELINE), 10);
    timed->runners[0]->batch = 3;
    timed->runners[0]->fits_batch = false;
    replace_execute(timed, execute_on_a_steady_clock);
    trial_run(timed, 3);
    const timing *entry = timed->timings;
    cr_assert(timing_counts(entry), "%s", entry->verdict.detail);
    cr_expect_float_eq(timing_stage_sum(entry), 1e-6 * entry->dispatches, 1e-12);
    cr_expect_eq(entry->engine_seconds.count, 3);
    for (size_t i = 0; i < entry->stage_count; i++) {
        const stage_timing *row = &entry->stages[i];
        cr_expect_eq(row->seconds.count, 3);
        cr_expect_float_eq(samples_median(&row->seconds), 1e-6 * row->dispatches, 1e-12);
    }
    cr_expect_float_eq(entry->trace[entry->trace_count - 1].time.end, 1e-5 * entry->dispatches,
                       1e-12);
}

Test(bench, the_cost_of_timing_is_taken_off_the_stages_but_never_below_zero) {
    const double blanks[] = {0.25e-6, 2e-6}, left[] = {0.75e-6, 0};
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        trial *timed = opened(agenda_of("lab.inert@300"), ref_lineup(1, SIMD_BASELINE), 10);
        blank_seconds = blanks[i];
        replace_execute(timed, execute_on_a_steady_clock);
        trial_run(timed, 3);
        const timing *entry = timed->timings;
        cr_expect_float_eq(timing_stage_sum(entry), left[i] * entry->dispatches, 1e-12);
        cr_expect_float_eq(samples_median(&entry->clock_seconds), blanks[i] * entry->dispatches,
                           1e-12);
    }
}

/* Each run is one batch, and there are five at least: a warm-up, then two whole and two by stage.
 */
Test(bench, a_single_wrong_run_takes_away_every_time) {
    for (int honest = 0; honest < 5; honest++) {
        agenda *list = agenda_of("lab.burning@300");
        const lineup *variants = ref_lineup(1, SIMD_BASELINE);
        honest_batches = honest;
        replace_execute(opened(list, variants, 2), execute_half_in_the_end);
        list->trials->runners[0]->fits_batch = false;
        trial_run(list->trials, 2);
        json_t *document = report_benchmarks(&(report){variants, list, .devices = parsed("[]")});
        cr_expect_eq(json_array_size(json_object_get(document, "rejected")), 1, "run %d", honest);
        cr_expect_eq(json_array_size(json_object_get(document, "benchmarks")), 0);
        json_decref(document);
    }
}

Test(bench, a_variant_that_would_take_seconds_is_left_out_of_a_larger_size) {
    const lineup *variants = ref_lineup(1, SIMD_BASELINE);
    const trial *smaller = opened(agenda_of("lab.inert@300"), variants, 5);
    trial *larger = opened(agenda_of("lab.inert@3000"), variants, 5);
    smaller->timings->seconds = (samples){{0.01}, 1};
    trial_leave_out_slow(larger, smaller);
    cr_expect(timing_counts(larger->timings));
    smaller->timings->seconds = (samples){{0.03}, 1};
    trial_leave_out_slow(larger, smaller);
    trial_run(larger, 0);
    cr_expect(larger->timings->left_out);
    cr_expect_eq(larger->timings->seconds.count, 0);
}

Test(bench, with_no_scene_named_software_times_native_math_on_the_first_alone) {
    lineup *variants = ref_lineup(1, SIMD_BASELINE);
    variant *native = &variants->items[variants->count++];
    *native = variants->items[0];
    native->role = VARIANT_NATIVE_MATH;
    const agenda *list = agenda_of(NULL);
    for (int software = 0; software < 2; software++)
        for (size_t i = 0; i < 2; i++) {
            agenda *small = agenda_of("lab.inert@300");
            small->trials->brief = list->trials[i].brief;
            native->software = software;
            trial_run(opened(small, variants, 5), 1);
            const timing *entry = &small->trials->timings[1];
            cr_expect_eq(entry->left_out, software && i > 0);
            cr_expect_eq(entry->seconds.count, entry->left_out ? 0 : 1);
            cr_expect_eq(entry->verdict.status, STATUS_PASS);
        }
}

Test(bench, a_quality_warning_keeps_its_time_and_is_labelled) {
    agenda *list = agenda_of("lab.inert@300");
    const lineup *variants = ref_lineup(1, SIMD_BASELINE);
    trial_run(opened(list, variants, 5), 1);
    list->trials->timings->verdict.status = STATUS_QUALITY_WARNING;
    const report results = {variants, list, .devices = parsed("[]")};
    json_t *document = report_benchmarks(&results);
    expect_text(json_text_at(entry_named(document, "lab.inert@300/ref"), "label"),
                "QualityWarning");
    json_decref(document);
    text table = {0};
    failure why;
    report_table(&results, &table);
    const char *lines = kept(text_finish(&table, &why), free);
    expect_text(lines, "1.000x  QualityWarning");
}

Test(bench, a_long_title_keeps_the_columns_in_line) {
    const command_result lengths =
        shell("brisance bench lab.fizzle --backend ref --form tuned --steps 1 --repeat 1 >table && "
              "grep -q simd:off/form:tuned table && "
              "awk '/ speed$|ref .*x$/ {print length}' table | sort -u | wc -l");
    cr_expect_str_eq(lengths.out, "1\n");
}

Test(bench, the_table_warns_of_a_wide_spread) {
    agenda *list = agenda_of("lab.inert@300");
    const lineup *variants = ref_lineup(1, SIMD_BASELINE);
    opened(list, variants, 5);
    for (int step = 1; step <= 2; step++) {
        list->trials->timings->seconds = (samples){{10 - step, 10, 10 + step}, 3};
        text table = {0};
        failure why;
        report_table(&(report){.variants = variants, .results = list}, &table);
        const char *lines = kept(text_finish(&table, &why), free);
        cr_expect_eq(strstr(lines, "is the machine busy?") != NULL, step == 2, "%s", lines);
    }
}

Test(bench, declared_bytes_count_an_update_twice_and_an_atomic_never) {
    static plan source = {.lanes = {{.count = 10, .planes = 2},
                                    {.count = 100, .planes = 1},
                                    {.count = 1000, .planes = 1}}};
    static const stage declared = {
        .slot_count = 3,
        .slots = {{.access = ACCESS_READ}, {.access = ACCESS_UPDATE}, {.access = ACCESS_ATOMIC}}};
    static dispatch only = {&declared, .lanes = {0, 1, 2}};
    source.dispatches = &only;
    cr_expect_eq(task_bytes(&source, plan_task(&source, 0, 0)), 80 + 800);
}

Test(bench, the_baseline_marks_only_what_is_comparable_and_beyond_the_noise) {
    const trial *timed = agenda_of("lab.inert@300")->trials;
    const json_t *old = parsed(formatted(
        "{\"benchmarks\": [{\"name\": \"a\", \"real_time\": 2, \"time_unit\": \"ms\", "
        "\"workload\": \"%s\"}, {\"name\": \"b\", \"real_time\": 2, \"time_unit\": \"ms\", "
        "\"workload\": \"other\"}]}",
        workload_of(timed).words));
    const samples slow = {{3e-3}, 1};
    cr_expect_eq(baseline_compare(old, "a", timed, &slow).kind, CHANGE_SLOWER);
    cr_expect_float_eq(baseline_compare(old, "a", timed, &slow).share, 0.5, 1e-9);
    cr_expect_eq(baseline_compare(old, "a", timed, &(samples){{1e-3}, 1}).kind, CHANGE_FASTER);
    cr_expect_eq(baseline_compare(old, "a", timed, &(samples){{2.02e-3}, 1}).kind, CHANGE_NOISE);
    cr_expect_eq(baseline_compare(old, "b", timed, &slow).kind, CHANGE_INCOMPARABLE);
    cr_expect_eq(baseline_compare(old, "c", timed, &slow).kind, CHANGE_UNKNOWN);
}

Test(bench, the_table_marks_a_change_from_the_baseline) {
    write_scratch("old.json", "{\"benchmarks\": [{\"name\": \"lab.inert@300/ref\", "
                              "\"real_time\": 1e6, \"time_unit\": \"s\"}]}");
    const command_result run = shell("brisance bench lab.inert@300 --baseline old.json " QUICK);
    expect_status(run, 0);
    expect_text(run.out, "-100.0% FASTER");
    expect_text(run.out, "(not in the baseline)");
}

Test(bench, a_users_scene_gets_a_report_a_trace_and_plots_whatever_its_name) {
    write_scratch("it's `a` <b>.yaml", agenda_of("lab.inert@300")->trials->source);
    const command_result run = shell("brisance bench it*.yaml --json --out out " QUICK);
    expect_status(run, 0);
    cr_expect_str_eq(run.err, "copying on ref\n1 of 1: lab.it's `a` <b>\n");
    const json_t *document = parsed(run.out);
    cr_expect_eq(json_figure_at(entry_named(document, "lab.it's `a` <b>/ref"), "iterations"), 5);
    cr_expect(entry_named(document, "lab.it's `a` <b>/stage:lab.scatter/ref_median"));
    cr_expect(entry_named(parsed(read_whole(scratch("out/bench.json"))), "lab.it's `a` <b>/ref"));
    cr_expect_eq(shell("xmllint --noout out/*.stages.svg out/*.limit.svg").status, 0);

    const json_t *events =
        json_object_get(parsed(read_whole(scratch("out/trace.json"))), "traceEvents");
    size_t substeps = 0, scatters = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        substeps += !strcmp(json_text_at(json_array_get(events, i), "name"), "substep");
        scatters += !strcmp(json_text_at(json_array_get(events, i), "name"), "lab.scatter");
    }
    cr_expect(substeps == 5 && scatters == 5);
}

Test(bench, threads_are_swept_in_powers_of_two_and_plotted) {
    const command_result run = shell("OMP_NUM_THREADS=3 brisance bench lab.inert@300 --out out "
                                     "--backend ref --simd baseline --repeat 1 --steps 5");
    expect_status(run, 0);
    expect_text(run.out, "threads:1/ref");
    expect_text(run.out, "threads:2/ref");
    cr_expect_eq(shell("xmllint --noout out/*.threads.svg && brisance run out/*.yaml").status, 0);
}

Test(bench, without_gnuplot_the_data_is_still_written) {
    const command_result run =
        shell("mkdir bin && ln -s \"$(command -v brisance)\" /bin/sh bin && PATH=$PWD/bin brisance "
              "bench lab.inert@300 --out out " QUICK);
    expect_status(run, 0);
    expect_text(run.err, "gnuplot is not installed");
    expect_text(read_whole(scratch("out/lab.inert@300.stages.gp")), "\nlab.scatter ");
    cr_expect_not(os_is_file(scratch("out/lab.inert@300.stages.svg")));
}

Test(bench, patterns_pass_over_the_probes) {
    const json_t *listed = parsed(shell("brisance bench lab.chain --list --json").out);
    cr_expect(json_equal(listed, parsed("{\"scenes\": [{\"name\": \"lab.chain\"}]}")));
    const command_result run = shell("brisance bench '*' --list");
    expect_text(run.out, "lab.chain\n");
    expect_text(run.out, "lab.inert@1000000\n");
    cr_expect_null(strstr(run.out, "math."));
}

Test(bench, a_stock_scenes_name_does_not_start_the_sweep_of_a_family_of_that_name) {
    cr_expect_str_eq(shell("brisance bench bodies.crates --list").out, "bodies.crates\n");
    const char *sweep = shell("brisance bench bodies.crates@sweep --list").out;
    expect_text(sweep, "bodies.crates@500\nbodies.crates@1000\n");
    cr_expect_null(strstr(sweep, "bodies.crates\n"));
}

Test(bench, bad_input_is_refused_before_any_work) {
    write_scratch("run.json", "{\"steps\": 3}");
    write_scratch("unit.json", "{\"benchmarks\": [{\"name\": \"a\", \"real_time\": 1}]}");
    write_scratch("chain.yaml", agenda_of("lab.inert@300")->trials->source);
    static const char *const refusals[][2] = {
        {"lab.chian", "did you mean \"lab.chain\""},
        {"lab.inert@many", "not a whole number"},
        {"lab.chain@100", "lab.inert"},
        {"lab.inert@900000000", "lab.inert@900000000:"},
        {"math.root", "not a benchmark"},
        {"lab.chain chain.yaml", "two benchmarks would be named lab.chain"},
        {"--steps 0", "from 1 to"},
        {"--backend ref --math native", "do not go with --backend ref"},
        {"--baseline run.json", "run.json: no \"benchmarks\" list"},
        {"--baseline unit.json", "unit.json: benchmark 1 needs"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        const command_result run = shell("brisance bench %s --out out", refusals[i][0]);
        expect_status(run, 2);
        expect_text(run.err, refusals[i][1]);
    }
    cr_expect_not(os_is_folder(scratch("out")));
}

Test(bench, a_baseline_of_a_newer_version_is_refused) {
    failure why;
    const char *newer = "{\"context\": {\"format_version\": 2}, \"benchmarks\": []}";
    cr_expect_null(baseline_read(write_scratch("newer.json", newer), &why));
    expect_text(why.message, "newer.json: benchmarks of version 2");
}
