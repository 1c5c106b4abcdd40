/* Makes docs/keys.md from the tables that scenes are read with, and checks the committed one. */
#include "tests/support/support.h"

#include "engine/registry.h"

#include <math.h>
#include <stdlib.h>

#define REMADE BUILD_FOLDER "/keys.md"

static const char introduction[] =
    "# Keys\n\n"
    "Every key that a scene may have, made from the reader's own tables. [scenes.md](scenes.md)\n"
    "and each system's page say what the keys mean, and which limits hold between them. Where no\n"
    "default is shown, they also say what happens without the key. A command takes some of its\n"
    "system's keys, with the same ranges.\n\n"
    "`[]` stands for each item of a list, `[box]` for an item of that `kind`, and `*` for a name\n"
    "of your own. After a change to a table, the test `key_reference/*` writes the new page.\n";

enum { MOST_TABLES = 64 };

typedef struct {
    text page;
    struct {
        const key *table;
        const char *path;
    } listed[MOST_TABLES];
    size_t listed_count;
} manual;

static const char *figure(double value) {
    const double power = round(log10(fabs(value)));
    if (value != 0 && fabs(power) > 4 && fabs(value) == strtod(formatted("1e%.0f", power), NULL))
        return formatted("%s1e%.0f", value < 0 ? "-" : "", power);
    const char *decimal = formatted("%.10g", value);
    const double parts = round(1 / value);
    return strlen(decimal) > strlen("0.000001") && value < 1 && value == 1 / parts && parts < 1e4
               ? formatted("1/%.0f", parts)
               : decimal;
}

static const char *default_of(const key *row) {
    if (row->required)
        return "required";
    if (row->type == KEY_FLAG)
        return row->fallback[0] != 0 ? "true" : "false";
    if (row->type == KEY_CHOICE)
        return formatted("`%s`", row->choices[(int)row->fallback[0]]);
    /* A fallback that is out of range only marks the key as absent. */
    if ((row->type != KEY_NUMBER && row->type != KEY_INTEGER) ||
        !(row->fallback[0] >= row->min && row->fallback[0] <= row->max))
        return "";
    const char *values = figure(row->fallback[0]);
    for (int i = 1; i < row->length; i++)
        values = formatted("%s, %s", values, figure(row->fallback[i]));
    return row->length ? formatted("[%s]", values) : values;
}

static const char *accepted_by(const key *row) {
    switch (row->type) {
    case KEY_NUMBER:
    case KEY_INTEGER:
        return formatted("%s%snumber%s from %s to %s",
                         row->length ? formatted("%d ", row->length) : "a ",
                         row->type == KEY_INTEGER ? "whole " : "", row->length ? "s" : "",
                         figure(row->min), figure(row->max));
    case KEY_FLAG:
        return "a flag";
    case KEY_TEXT:
        return "text";
    case KEY_CHOICE: {
        const char *words = formatted("`%s`", row->choices[0]);
        for (const char *const *next = row->choices + 1; *next; next++)
            words = formatted("%s%s`%s`", words, next[1] ? ", " : " or ", *next);
        return words;
    }
    case KEY_LIST:
        return formatted("a list of up to %s, each %s", figure(row->max),
                         row->item      ? accepted_by(row->item)
                         : row->accepts ? row->accepts
                                        : "a map");
    case KEY_MAP:
    case KEY_NODE:
        break;
    }
    return row->accepts ? row->accepts : "a map";
}

/* Where a table was first listed, or NULL if that is here. */
static const char *listed_before(manual *out, const key *table, const char *path) {
    for (size_t i = 0; i < out->listed_count; i++)
        if (out->listed[i].table == table)
            return out->listed[i].path;
    cr_assert_lt(out->listed_count, MOST_TABLES);
    out->listed[out->listed_count].table = table;
    out->listed[out->listed_count++].path = path;
    return NULL;
}

/* Keys whose row has a fallback that the scene's reader does not always use. */
static const struct {
    const char *pattern, *instead;
} unused_defaults[] = {
    {"duration", "4, unless the system runs to its own end"},
    {"bodies.edits??.time", NULL},
    {"bodies.edits??.asleep", NULL},
    {"bodies.edits??.*", "no change"},
};

static const char *defaults_of(const key *row, const char *path) {
    for (size_t i = 0; !row->required && i < COUNT_OF(unused_defaults); i++)
        if (os_matches(unused_defaults[i].pattern, path))
            return unused_defaults[i].instead ? unused_defaults[i].instead : default_of(row);
    return row->in_version_2 ? formatted("%s; in version 2, %s", default_of(row), row->in_version_2)
                             : default_of(row);
}

static void add_rows(manual *out, key_variant form, const char *parent);

/* Only such a row leads to a further table, so if each names its own, none is missing. */
static void add_row(manual *out, const key *row, const char *path) {
    if (row->type == KEY_LIST || row->type == KEY_NODE)
        cr_expect(row->keys || row->variants || row->item || row->accepts,
                  "the row of %s does not say what reads it: see src/core/keys.h", path);
    const char *inner = formatted("%s%s", path, row->type == KEY_LIST ? "[]" : "");
    const char *earlier = row->keys ? listed_before(out, row->keys, inner) : NULL;
    const char *unit = (row->item ? row->item : row)->unit;
    text_add(&out->page, "| `%s` | %s%s | %s | %s |\n", path, accepted_by(row),
             earlier ? formatted(", as `%s`", earlier) : "", defaults_of(row, path),
             unit ? unit : "");
    if (row->keys && !earlier)
        add_rows(out, (key_variant){"", .keys = row->keys}, inner);
    for (const key_variant *form = row->variants; form && form->step; form++)
        add_rows(out, *form, path);
}

static void add_rows(manual *out, key_variant form, const char *parent) {
    for (size_t i = 0; form.count ? i < form.count : form.keys[i].name != NULL; i++)
        add_row(out, &form.keys[i],
                formatted("%s%s%s%s", parent, form.step, *parent ? "." : "", form.keys[i].name));
}

static void add_section(manual *out, const char *title, const char *path, const key *table) {
    cr_assert_not_null(table, "%s names no table", title);
    text_add(&out->page, "\n## %s\n\n| Key | Accepts | Default | Unit |\n|---|---|---|---|\n",
             title);
    add_rows(out, (key_variant){"", .keys = table}, path);
}

Test(key_reference, the_page_is_what_the_tables_say) {
    failure why;
    manual out = {0};
    text_add(&out.page, "%s", introduction);
    add_section(&out, "Top level", "", scene_table);
    for (size_t i = 0; systems[i]; i++)
        add_section(&out, systems[i]->name, systems[i]->name, systems[i]->keys);
    const char *page = kept(text_finish(&out.page, &why), free);
    if (strcmp(page, read_whole(SOURCE_FOLDER "/docs/keys.md")) == 0)
        return;
    cr_assert(os_write_file(REMADE, page, strlen(page), &why), "%s", why.message);
    cr_expect_fail("the page is stale: cp '" REMADE "' '" SOURCE_FOLDER "/docs'");
}

static bool has_key(const key *row, const node *value);

static bool has_keys(key_variant form, const node *map) {
    for (size_t i = 0; i < map->count; i++) {
        size_t at = 0;
        while (form.keys[at].name && strcmp(form.keys[at].name, map->children[i]->key) != 0)
            at++;
        if (!form.keys[at].name || (form.count && at >= form.count) ||
            !has_key(&form.keys[at], map->children[i]))
            return false;
    }
    return true;
}

static bool has_a_form(const key *row, const node *map) {
    bool found = row->keys && has_keys((key_variant){.keys = row->keys}, map);
    for (const key_variant *form = row->variants; form && form->step; form++)
        found = found || has_keys(*form, map);
    return found;
}

static bool has_key(const key *row, const node *value) {
    if (!row->keys && !row->variants)
        return true;
    if (row->type != KEY_LIST && !row->variants)
        return has_a_form(row, value);
    for (size_t i = 0; i < value->count; i++)
        if (!has_a_form(row, value->children[i]))
            return false;
    return true;
}

Test(key_reference, rows_name_the_tables_that_the_stock_scenes_are_read_with, .timeout = 120) {
    for (scene *const *next = stock_scenes_loaded(); *next; next++)
        for (size_t part = 0; part < scene_system_count(*next); part++) {
            const system_kind *system = scene_part(*next, part)->system;
            cr_expect(has_keys((key_variant){.keys = system->keys},
                               node_find((*next)->root, system->name)),
                      "%s has a key that the page would lack", (*next)->name);
        }
}
