#include "cli/commands.h"
#include "cli/progress.h"
#include "conformance/cases.h"

typedef enum { CHECK, DIFF, UPDATE, ACTION_COUNT } action;

typedef struct {
    action wanted;
    catalog goldens;
    ref_options ref;
    const char *form;
    size_t untouched, differing, rewritten;
} session;

static void show_progress(void *context, double share_done) {
    progress_show("%s %.0f%%", (const char *)context, 100 * share_done);
}

static void tell(const session *run, const subject *item, const golden_finding *finding,
                 bool rewritten) {
    printf("%s: %s%s\n", item->name, finding->words, rewritten ? " [written]" : "");
    if (item->scene && finding->state == GOLDEN_MOVED && run->wanted != CHECK)
        printf("  The scene is unchanged, so the model has moved. If that is intended, raise %s's "
               "model revision (now %d, in src/systems/%s/system.c) and update again.\n",
               item->scene->system->name, item->scene->system->revision, item->scene->system->name);
}

static bool handle(session *run, const subject *item, failure *why) {
    const heartbeat sign = {show_progress, item->name};
    golden *fresh =
        item->scene ? golden_record_form(item->scene, run->ref, run->form, sign, why) : NULL;
    if (item->scene && !fresh)
        return false;
    const golden_finding finding = fresh ? golden_compare(&run->goldens, item->scene, fresh)
                                         : orphan_finding(item, &run->goldens);
    const bool current = finding.state == GOLDEN_CURRENT,
               rewrites = run->wanted == UPDATE && fresh && !current;
    const bool good = !rewrites || golden_update(&run->goldens, item->scene,
                                                 item->origin == SUBJECT_FILE ? item->source : NULL,
                                                 fresh, run->ref, sign, why);
    golden_destroy(fresh);
    progress_clear();
    if (good && !current)
        tell(run, item, &finding, rewrites);
    run->untouched += current;
    run->rewritten += rewrites;
    run->differing += !current && !rewrites;
    return good;
}

static bool prepare(const options *given, session *run, failure *why) {
    static const char *const actions[ACTION_COUNT] = {"check", "diff", "update"};
    while (run->wanted < ACTION_COUNT && strcmp(given->words[0], actions[run->wanted]) != 0)
        run->wanted++;
    if (run->wanted == ACTION_COUNT)
        return FAIL(why, FAILURE_INPUT, "unknown action \"%s\"; %s", given->words[0],
                    text_advise(given->words[0], actions, ACTION_COUNT).words);
    run->goldens = goldens_or_stock(given->dir);
    run->ref = options_for_world(given).ref;
    run->ref.divide_all = given->threads != NOT_GIVEN;
    run->form = given->form ? given->form : "plain";
    if (run->wanted == UPDATE && strcmp(run->form, "plain") != 0)
        return FAIL(why, FAILURE_INPUT,
                    "goldens are written from the plain form; --form is for check and diff");
    if (run->wanted == UPDATE && !*run->goldens.folder)
        return FAIL(why, FAILURE_INPUT,
                    "outside a checkout the goldens are built in; name a folder with --dir");
    for (size_t i = 1; !given->dir && i < given->word_count; i++)
        if (os_is_file(given->words[i]))
            return FAIL(why, FAILURE_INPUT,
                        "%s: a scene file's golden needs a folder; name one with --dir, or give a "
                        "stock scene's name",
                        given->words[i]);
    return true;
}

exit_status command_golden(const options *given) {
    failure why;
    session run = {0};
    case_list cases = {0};
    bool good = prepare(given, &run, &why) &&
                cases_select(&(case_filter){given->words + 1, given->dir, .goldens_only = true},
                             &cases, &why);
    for (size_t i = 0; good && i < cases.count; i++)
        good = handle(&run, cases.items[i].subject, &why);
    progress_clear();
    cases_release(&cases);
    if (!good)
        return complain(&why);
    if (run.rewritten)
        printf("%zu written, ", run.rewritten);
    if (run.differing)
        printf("%zu %s, ", run.differing, run.differing == 1 ? "differs" : "differ");
    printf("%zu %s untouched; goldens in %s\n", run.untouched,
           run.untouched == 1 ? "scene" : "scenes", catalog_describe(&run.goldens));
    return run.differing ? EXIT_CHECK_FAILED : EXIT_GOOD;
}
