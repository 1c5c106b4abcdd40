/* Scenes as people type them. Each habit is tried on every small stock scene, and a coupled one. */
#include "tests/support/support.h"

#include "formats/yaml.h"

#include <ctype.h>
#include <stdlib.h>

TestSuite(typed, .timeout = 300);

typedef struct {
    const char *path, *source;
    const scene *clean;
} sample;

static void try_on(const char *path, void (*habit)(const sample *)) {
    failure why;
    const scene *clean = kept_scene(scene_load(path, NULL, &why));
    cr_assert_not_null(clean, "%s", why.message);
    if (!clean->full_only)
        habit(&(sample){path, read_whole(path), clean});
}

static void try_on_each(void (*habit)(const sample *)) {
    failure why;
    name_list names;
    cr_assert(os_list_folder(SOURCE_FOLDER "/scenes", ".yaml", &names, &why) && names.count);
    for (size_t i = 0; i < names.count; i++)
        try_on(formatted(SOURCE_FOLDER "/scenes/%s.yaml", names.names[i]), habit);
    name_list_release(&names);
    try_on(SOURCE_FOLDER "/tests/pinned/scene.yaml", habit);
}

static bool is_among(const char *word, const char *const *words) {
    while (word && *words && strcmp(word, *words) != 0)
        words++;
    return word && *words;
}

/* Maps whose keys are the user's own. */
static const char *const free_maps[] = {"resistance", "colours", "legend", NULL};

/* What gives the clean file's result. */

static uint64_t outcome_of(const scene *source) {
    failure why;
    world *running = world_create(source, (world_options){.ref = {.threads = 1}}, &why);
    cr_assert(running && world_advance(running, 1, LANE_STATE, &why), "%s", why.message);
    const uint64_t hash = world_hash(running);
    world_destroy(running);
    return hash;
}

static const scene *accepted(const sample *given, text *typed) {
    failure why;
    const char *source = kept(text_finish(typed, &why), free);
    scene *loaded = scene_parse(source, strlen(source), given->path, NULL, &why);
    cr_assert_not_null(loaded, "%s\n%s", why.message, source);
    return kept_scene(loaded);
}

static void save_on_windows(const sample *given) {
    text typed = {0};
    text_add(&typed, "\xef\xbb\xbf# Größe, déjà vu, 爆発\r\n");
    for (const char *letter = given->source; *letter; letter++)
        text_add(&typed, *letter == '\n' ? "\r%c" : "%c", *letter);
    cr_expect_eq(accepted(given, &typed)->hash, given->clean->hash, "%s", given->path);
}

Test(typed, line_ends_a_byte_order_mark_and_accents_change_nothing) {
    try_on_each(save_on_windows);
}

typedef void scalar_style(text *out, const node *scalar, const char *above);

static void add_quoted(text *out, const char *words) {
    failure why;
    json_t *value = json_string(words);
    char *quoted = json_as_text(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII, &why);
    text_add_bytes(out, quoted, strlen(quoted) - 1);
    free(quoted);
    json_decref(value);
}

/* As JSON, but for the scalars. `above` is the nearest key. */
static void add_tree(text *out, const node *tree, const char *above, scalar_style *style) {
    if (tree->type == NODE_SCALAR) {
        style(out, tree, above);
        return;
    }
    text_add(out, tree->type == NODE_MAP ? "{" : "[");
    for (size_t i = 0; i < tree->count; i++) {
        const node *child = tree->children[i];
        text_add(out, i ? ",\n\t" : "");
        if (child->key) {
            add_quoted(out, child->key);
            text_add(out, ": ");
        }
        add_tree(out, child, child->key ? child->key : above, style);
    }
    text_add(out, tree->type == NODE_MAP ? "}" : "]");
}

static const scene *restyled(const sample *given, scalar_style *style) {
    text typed = {0};
    add_tree(&typed, given->clean->root, NULL, style);
    return accepted(given, &typed);
}

static void quoted(text *out, const node *scalar, const char *above) {
    (void)above;
    add_quoted(out, scalar->text);
}

static void with_exponent(text *out, const node *scalar, const char *above) {
    double number = 0;
    if (text_to_number(scalar->text, &number))
        text_add(out, "%.16e", number);
    else
        quoted(out, scalar, above);
}

static void through_anchor(text *out, const node *scalar, const char *above) {
    const char *anchor = formatted("&a%llx ", (unsigned long long)node_hash(scalar));
    if (strstr(out->data, anchor)) {
        text_add(out, "*%s", anchor + 1);
    } else {
        text_add(out, "%s", anchor);
        quoted(out, scalar, above);
    }
}

static void respell(const sample *given) {
    scalar_style *const styles[] = {quoted, with_exponent, through_anchor};
    const uint64_t usual = outcome_of(given->clean);
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        const scene *typed = restyled(given, styles[i]);
        cr_expect_eq(typed->hash, given->clean->hash, "%s, style %zu", given->path, i);
        cr_expect_eq(outcome_of(typed), usual, "%s, style %zu", given->path, i);
    }
}

Test(typed, json_quoted_numbers_exponents_and_anchors_change_nothing) {
    try_on_each(respell);
}

static void in_capitals(text *out, const node *scalar, const char *above) {
    /* Paths, and the characters of a legend, are not names. */
    static const char *const verbatim[] = {"file", "channel_map", "image", "map", "with", NULL};
    char *words = formatted("%s", scalar->text);
    for (char *letter = words; *letter && !is_among(above, verbatim); letter++)
        *letter = (char)toupper((unsigned char)*letter);
    add_quoted(out, words);
}

static void shout(const sample *given) {
    cr_expect_eq(outcome_of(restyled(given, in_capitals)), outcome_of(given->clean), "%s",
                 given->path);
}

Test(typed, names_go_in_any_letter_case) {
    try_on_each(shout);
}

/* What is refused, with its line and its cause. */

/* Where a place is in the text. Columns count characters. */
static const char *text_at(const char *source, place at) {
    for (int line = 1; line < at.line; line++)
        source = strchr(source, '\n') + 1;
    for (int column = 1; column < at.column; column += (*source & 0xc0) != 0x80)
        source++;
    return source;
}

/* Puts `slip` in place of `length` bytes. A slip that is accepted must have changed nothing. */
static void expect_told(const sample *given, const char *where, size_t length, const char *slip,
                        const char *cause) {
    failure why;
    char *source = text_format(&why, "%.*s%s%s", (int)(where - given->source), given->source, slip,
                               where + length);
    scene *loaded = scene_parse(source, strlen(source), given->path, NULL, &why);
    const size_t named = strlen(given->path);
    if (loaded && loaded->hash != given->clean->hash)
        cr_expect_fail("%s: \"%s\" is misread before: %.40s", given->path, slip, where);
    if (!loaded && !(strncmp(why.message, given->path, named) == 0 &&
                     isdigit(why.message[named + 1]) && strstr(why.message, cause)))
        cr_expect_fail("expected a line and \"%s\" in: %s", cause, why.message);
    scene_destroy(loaded);
    free(source);
}

static void misspell_under(const sample *given, const node *tree) {
    for (size_t i = 0; i < tree->count; i++) {
        const node *child = tree->children[i];
        if (child->key && !is_among(tree->key, free_maps))
            expect_told(given, text_at(given->source, child->key_at), 0, "q",
                        formatted(":%d:%d: unknown key \"q%s\"; did you mean \"%s\"?",
                                  child->key_at.line, child->key_at.column, child->key,
                                  child->key));
        misspell_under(given, child);
    }
}

static void misspell(const sample *given) {
    misspell_under(given, given->clean->root);
}

Test(typed, each_misspelt_key_gets_its_place_and_the_right_name) {
    try_on_each(misspell);
}

static void put_commas_under(const sample *given, const node *tree) {
    double number = 0;
    if (text_to_number(tree->text, &number) && strchr(tree->text, '.'))
        expect_told(given, strchr(text_at(given->source, tree->at), '.'), 1, ",", "with a point");
    for (size_t i = 0; i < tree->count; i++)
        put_commas_under(given, tree->children[i]);
}

static void put_commas(const sample *given) {
    put_commas_under(given, given->clean->root);
}

Test(typed, each_decimal_comma_is_named_as_the_cause) {
    try_on_each(put_commas);
}

static void indent_with_tabs(const sample *given) {
    for (const char *line = given->source; (line = strstr(line, "\n ")); line++)
        expect_told(given, line + 1, strspn(line + 1, " "), "\t", "indent with spaces, not tabs");
}

Test(typed, each_tab_is_named_as_the_cause) {
    try_on_each(indent_with_tabs);
}
