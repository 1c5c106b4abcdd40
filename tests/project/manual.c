/* Runs the manual: each `brisance` command of a page's sh blocks, in order and cut short, and each
 * of its scenes. A scene file that a command names is the page's latest yaml block. */
#include "tests/support/support.h"

typedef struct {
    const char *page;
    const char *scene; /* the latest whole one */
    size_t commands, scenes;
} reading;

static bool starts_with(const char *whole, const char *start) {
    return strncmp(whole, start, strlen(start)) == 0;
}

/* Of two options the later counts. */
static const char *shortening(const char *words) {
    if (starts_with(words, "run "))
        return "--steps 1";
    if (starts_with(words, "conform") || starts_with(words, "bench"))
        return "--list";
    return starts_with(words, "golden") && !strstr(words, "--dir") ? "lab.ladder" : "";
}

static void provide_scenes(const reading *state, const char *words) {
    char *rest = formatted("%s", words);
    for (const char *word = NULL; (word = strtok_r(rest, " ", &rest));)
        if (text_ends_with(word, ".yaml") && !strchr(word, '/'))
            write_scratch(word, state->scene);
}

static void run_command(reading *state, char *line) {
    line[strcspn(line, "#")] = '\0';
    line += starts_with(line, "build/") ? strlen("build/") : 0;
    if (!starts_with(line, "brisance "))
        return;
    const char *words = line + strlen("brisance ");
#ifndef WITH_VULKAN
    if (strstr(words, "vulkan") || starts_with(words, "devices"))
        return;
#endif
    provide_scenes(state, words);
    /* With no display, the viewer gets as far as its window. */
    const command_result result =
        shell("unset DISPLAY WAYLAND_DISPLAY; %s %s", line, shortening(words));
    cr_expect_eq(result.status, starts_with(words, "view ") ? 3 : 0, "%s: %s\n%s", state->page,
                 line, result.err);
    state->commands++;
}

static void run_block(reading *state, char *block) {
    for (char *joint = NULL; (joint = strstr(block, "\\\n"));)
        joint[0] = joint[1] = ' ';
    for (char *line = NULL; (line = strtok_r(block, "\n", &block));)
        run_command(state, line);
}

static void read_page(reading *state, const char *page) {
    state->page = page;
    state->scene = small_scene;
    for (char *next = read_whole(page); (next = strstr(next, "\n```"));) {
        const char *language = next + strlen("\n```");
        char *block = strchr(language, '\n') + 1, *end = strstr(block, "```");
        cr_assert_not_null(end, "%s: a block does not end", page);
        *end = '\0';
        next = end + 1;
        if (starts_with(language, "sh\n"))
            run_block(state, block);
        if (starts_with(language, "yaml\nversion: ") && !strstr(block, "waivers:")) {
            state->scene = block;
            state->scenes += scene_from_text(block) != NULL;
        }
    }
}

static name_list pages(void) {
    failure why;
    name_list names;
    cr_assert(os_list_folder(SOURCE_FOLDER "/docs", ".md", &names, &why), "%s", why.message);
    return names;
}

Test(manual, its_commands_run_and_its_scenes_are_read) {
    shell("ln -s '" SOURCE_FOLDER "/bench' bench");
    reading state = {0};
    read_page(&state, SOURCE_FOLDER "/README.md");
    name_list names = pages();
    for (size_t i = 0; i < names.count; i++)
        read_page(&state, formatted(SOURCE_FOLDER "/docs/%s.md", names.names[i]));
    name_list_release(&names);
    cr_expect(state.commands > 20 && state.scenes > 5, "%zu, %zu", state.commands, state.scenes);
}

static void expect_links_to_hold(const char *folder, const char *page) {
    const char *content = read_whole(formatted("%s/%s.md", folder, page));
    for (const char *link = content; (link = strstr(link, "]("));) {
        link += strlen("](");
        const char *path = formatted("%s/%.*s", folder, (int)strcspn(link, "#)"), link);
        cr_expect(starts_with(link, "http") || os_is_file(path) || os_is_folder(path), "%s: %s",
                  page, path);
    }
}

Test(manual, its_links_lead_somewhere_and_the_readme_has_one_to_each_page) {
    expect_links_to_hold(SOURCE_FOLDER, "README");
    const char *readme = read_whole(SOURCE_FOLDER "/README.md");
    name_list names = pages();
    for (size_t i = 0; i < names.count; i++) {
        expect_links_to_hold(SOURCE_FOLDER "/docs", names.names[i]);
        cr_expect_not_null(strstr(readme, formatted("(docs/%s.md", names.names[i])), "%s",
                           names.names[i]);
    }
    name_list_release(&names);
}

Test(manual, the_man_page_has_every_command) {
    const char *page = read_whole(SOURCE_FOLDER "/docs/brisance.1");
    char *rest = shell("brisance --help | awk '$1 == \"brisance\" {print $2}'").out;
    expect_text(rest, "conform\n");
    for (const char *name = NULL; (name = strtok_r(rest, "\n", &rest));)
        cr_expect(strstr(page, formatted(".TP\n.B %s", name)) ||
                      strstr(page, formatted(".TP\n.BI %s", name)) ||
                      strstr(page, formatted(".TP\n.BR %s", name)),
                  "%s", name);
}
