#include "conformance/cases.h"

#include "engine/backends.h"

#include <stdio.h>
#include <stdlib.h>

static bool is_pattern(const char *word) {
    return !os_is_file(word);
}

static bool gather_subjects(const case_filter *filter, subject_list *subjects, failure *why) {
    bool wants_stock = !*filter->words && !filter->random_count;
    for (const char *const *word = filter->words; *word; word++) {
        wants_stock |= is_pattern(*word);
        if (!is_pattern(*word) && !subjects_add_file(subjects, *word, why))
            return false;
    }
    if (!subjects_add_random(subjects, filter->random_count, filter->random_seed, why))
        return false;
    if (!wants_stock)
        return true;
    const catalog goldens = goldens_or_stock(filter->golden_folder);
    if (!subjects_add_from_goldens(subjects, &goldens, why))
        return false;
    /* With no words, a folder of goldens stands for just its own scenes. */
    return (filter->golden_folder && subjects->count && !*filter->words) ||
           (subjects_add_stock(subjects, why) &&
            (filter->goldens_only || subjects_add_stages(subjects, why)));
}

static const char *form_name(const case_filter *filter) {
    return filter->form ? filter->form : "tuned";
}

static bool wants_form(const case_filter *filter, const generated_form *form) {
    return !filter->form || strcmp(filter->form, EVERY_GENERATED_FORM) == 0 ||
           strcmp(filter->form, form->name) == 0;
}

static bool applies(const case_filter *filter, const subject *item, check_kind kind) {
    if (kind == CHECK_FORM &&
        !(item->scene && form_may_apply(item->scene, form_name(filter), true)))
        return false;
    if (kind != CHECK_FORM && kind != CHECK_GENERATED && filter->form &&
        strcmp(filter->form, "plain") != 0)
        return false;
    if (item->origin == SUBJECT_STAGE || kind == CHECK_COMPILE)
        return item->origin == SUBJECT_STAGE && kind == CHECK_COMPILE;
    if (kind == CHECK_GOLDEN)
        return !filter->uses && item->origin != SUBJECT_RANDOM &&
               (item->origin != SUBJECT_FILE || filter->golden_folder || filter->goldens_only);
    if (filter->goldens_only || !item->scene)
        return false;
    if (item->scene->system->judge || kind == CHECK_PROBE)
        return item->scene->system->judge && kind == CHECK_PROBE;
    return filter->maths >> check_math(kind) & 1;
}

/* Without --full, a generated form runs on its sample, and where it is asked for by name. */
static bool is_unasked_form(const case_filter *filter, const char *word,
                            const test_case *candidate) {
    return candidate->generated && !candidate->is_sample && !filter->full && !filter->listed &&
           !filter->form && !strstr(word, ".form.");
}

static bool needs_full(const case_filter *filter, const test_case *candidate) {
    const subject *item = candidate->subject;
    return !filter->full && !filter->listed && item->origin == SUBJECT_STOCK &&
           candidate->kind != CHECK_GOLDEN && item->scene->full_only;
}

static bool pattern_matches(const char *pattern, const test_case *candidate) {
    return os_matches(pattern, candidate->name) || os_matches(pattern, candidate->subject->name);
}

static bool word_matches(const char *word, const test_case *candidate) {
    if (!is_pattern(word))
        return strcmp(word, candidate->subject->source) == 0;
    return pattern_matches(word, candidate);
}

/* Spelling out a scene's name selects it even without --full. */
static bool word_selects(const case_filter *filter, const char *word, const test_case *candidate) {
    const size_t length = strlen(candidate->subject->name);
    const bool spelt_out = strncmp(word, candidate->subject->name, length) == 0 &&
                           (word[length] == '\0' || word[length] == '.');
    return word_matches(word, candidate) && !is_unasked_form(filter, word, candidate) &&
           (spelt_out || !needs_full(filter, candidate));
}

static bool is_selected(const case_filter *filter, const test_case *candidate) {
    if (!*filter->words || candidate->subject->origin == SUBJECT_RANDOM)
        return !needs_full(filter, candidate) && !is_unasked_form(filter, "", candidate);
    for (const char *const *word = filter->words; *word; word++)
        if (word_selects(filter, *word, candidate))
            return true;
    return false;
}

static bool is_excluded(const case_filter *filter, const test_case *candidate) {
    for (const char *const *pattern = filter->excluded; pattern && *pattern; pattern++)
        if (pattern_matches(*pattern, candidate))
            return true;
    for (size_t i = 0; filter->listed && i < filter->listed->lines.count; i++)
        if (os_matches(filter->listed->lines.names[i], candidate->name))
            return false;
    return filter->listed != NULL;
}

static bool add_case(const case_filter *filter, case_list *list, test_case added, failure *why) {
    test_case *items = grow(list->items, list->count, sizeof *items, why);
    if (!items)
        return false;
    list->items = items;
    const char *scene_name = added.subject->name;
    if (added.kind <= CHECK_COMPILE)
        added.name = text_copy(scene_name, why);
    else if (added.kind == CHECK_FORM || added.generated)
        added.name = text_format(why, "%s.form.%s", scene_name,
                                 added.generated ? added.generated->name : form_name(filter));
    else
        added.name = text_format(why, "%s.%s", scene_name, check_names[added.kind]);
    if (added.name)
        items[list->count++] = added;
    return added.name != NULL;
}

static bool add_cases(const case_filter *filter, case_list *list, const subject *item,
                      check_kind kind, failure *why) {
    if (kind != CHECK_GENERATED)
        return add_case(filter, list, (test_case){.subject = item, .kind = kind}, why);
    for (const generated_form *form = generated_forms; form->name; form++) {
        const bool is_sample =
            item == subjects_sample(&list->subjects, (size_t)(form - generated_forms));
        if (wants_form(filter, form) &&
            !add_case(filter, list, (test_case){NULL, item, kind, form, is_sample}, why))
            return false;
    }
    return true;
}

typedef enum { TURN_PROBES, TURN_STAGES, TURN_SCENES, TURN_COUNT } turn;

static turn turn_of(const subject *item) {
    if (item->origin == SUBJECT_STAGE)
        return TURN_STAGES;
    return item->scene && item->scene->system->judge ? TURN_PROBES : TURN_SCENES;
}

static bool list_candidates(const case_filter *filter, case_list *list, failure *why) {
    for (turn now = TURN_PROBES; now < TURN_COUNT; now++)
        for (const subject *item = list->subjects.items;
             item < list->subjects.items + list->subjects.count; item++)
            for (check_kind kind = CHECK_PROBE; turn_of(item) == now && kind < CHECK_COUNT; kind++)
                if (applies(filter, item, kind) && !add_cases(filter, list, item, kind, why))
                    return false;
    return true;
}

/* A line may name a case that other options leave out, but not one that does not exist. */
static bool check_listed(const case_filter *filter, const subject_list *subjects, failure *why) {
    const case_filter widest = {.golden_folder = filter->golden_folder, .maths = BOTH_MATHS};
    case_list all = {.subjects = *subjects};
    bool good = list_candidates(&widest, &all, why);
    for (size_t line = 0; good && line < filter->listed->lines.count; line++) {
        const char *pattern = filter->listed->lines.names[line];
        good = !*pattern;
        for (size_t i = 0; !good && i < all.count; i++)
            good = os_matches(pattern, all.items[i].name);
        if (!good)
            failure_set(
                why, FAILURE_INPUT,
                "%s:%zu: no case matches \"%.200s\"; `brisance conform --full --list` names them",
                filter->listed->path, line + 1, pattern);
    }
    all.subjects = (subject_list){0};
    cases_release(&all);
    return good;
}

static bool check_word(const case_filter *filter, const case_list *candidates, const char *word,
                       failure *why) {
    bool in_full = false;
    for (size_t i = 0; i < candidates->count; i++) {
        if (word_selects(filter, word, &candidates->items[i]))
            return true;
        in_full |= word_matches(word, &candidates->items[i]);
    }
    if (in_full)
        return FAIL(why, FAILURE_INPUT, "%s: only cases of the full suite match; add --full", word);
    return FAIL(why, FAILURE_INPUT, "%s: no such file, and no %s matches; `brisance %s` names them",
                word, filter->goldens_only ? "scene" : "case",
                filter->goldens_only ? "scenes" : "conform --full --list");
}

static bool has_stage(const plan *source, size_t first, const char *stage_name) {
    for (size_t i = first; i < source->dispatch_count; i++)
        if (strcmp(source->dispatches[i].stage->name, stage_name) == 0)
            return true;
    return false;
}

/* A form's case counts only for the stages that the form itself dispatches. */
static bool runs_stage(const case_filter *filter, const test_case *candidate, bool *runs,
                       failure *why) {
    const subject *item = candidate->subject;
    if (item->origin == SUBJECT_STAGE) {
        *runs = strcmp(item->source, filter->uses) == 0;
        return true;
    }
    world *built = world_create(item->scene, (world_options){.ref = {.threads = 1}}, why);
    const bool is_form = candidate->kind == CHECK_FORM;
    tuned_form *tuned = built && is_form ? form_of(built, form_name(filter), true, why) : NULL;
    const bool good = built && (tuned || !is_form);
    *runs = good && (tuned ? has_stage(&tuned->plan, built->plan.dispatch_count, filter->uses)
                           : has_stage(&built->plan, 0, filter->uses));
    form_destroy(tuned);
    world_destroy(built);
    return good;
}

bool cases_select(const case_filter *filter, case_list *result, failure *why) {
    *result = (case_list){0};
    bool good =
        gather_subjects(filter, &result->subjects, why) && list_candidates(filter, result, why);
    for (const char *const *word = filter->words; good && *word; word++)
        good = check_word(filter, result, *word, why);
    good = good && (!filter->listed || check_listed(filter, &result->subjects, why));
    size_t selected = 0, kept = 0;
    for (size_t i = 0; i < result->count; i++) {
        const test_case candidate = result->items[i];
        bool wanted = good && is_selected(filter, &candidate) && !is_excluded(filter, &candidate);
        if (wanted && filter->uses)
            good = runs_stage(filter, &candidate, &wanted, why);
        selected += wanted;
        if (wanted && (!filter->shards || (selected - 1) % filter->shards == filter->shard))
            result->items[kept++] = candidate;
        else
            free(candidate.name);
    }
    result->count = kept;
    if (good && filter->uses && !selected)
        return FAIL(why, FAILURE_INPUT, "no selected case runs the stage %s", filter->uses);
    if (good && !selected && !filter->goldens_only)
        return FAIL(why, FAILURE_INPUT, "no case is left to run; see --exclude and --caselist");
    return good;
}

void cases_release(case_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].name);
    free(list->items);
    subjects_release(&list->subjects);
    *list = (case_list){0};
}

golden_finding orphan_finding(const subject *orphan, const catalog *goldens) {
    failure why;
    golden *trace = golden_read(goldens, orphan->name, &why);
    golden_finding finding = {.state = trace ? GOLDEN_ORPHANED : GOLDEN_UNREADABLE};
    if (trace)
        snprintf(finding.words, sizeof finding.words,
                 "orphaned: its scene, %.300s, is gone; delete the golden from %.300s",
                 orphan->source, catalog_describe(goldens));
    else
        snprintf(finding.words, sizeof finding.words, "%s", why.message);
    golden_destroy(trace);
    return finding;
}
