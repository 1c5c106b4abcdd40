#include "tests/support/support.h"

#include "formats/yaml.h"

#include <stdlib.h>

static void release_node(void *thing) {
    node_destroy(thing);
}

static const node *document(const char *source) {
    failure why;
    node *root = yaml_parse(source, strlen(source), "x.yaml", true, &why);
    cr_assert_not_null(root, "%s", why.message);
    return kept(root, release_node);
}

static const char *refusal(const char *source) {
    failure why;
    cr_assert_null(yaml_parse(source, strlen(source), "x.yaml", true, &why), "%.200s", source);
    cr_expect_eq(why.code, FAILURE_INPUT);
    return formatted("%s", why.message);
}

static void expect_same(const char *a, const char *b) {
    cr_expect_eq(node_hash(document(a)), node_hash(document(b)), "\n%s\nis not\n%s", a, b);
}

/* `pattern` once for each number from `first`, which it may print. */
static const char *repeated(const char *pattern, int first, int count) {
    failure why;
    text all = {0};
    for (int i = first; i < first + count; i++)
        text_add(&all, pattern, i);
    return kept(text_finish(&all, &why), free);
}

#define PLAIN "a: 1\nb:\n  - x\n  - {c: 2.5}\n"

Test(yaml, every_value_knows_its_line_and_column) {
    const node *c = node_find(node_find(document(PLAIN), "b")->children[1], "c");
    cr_expect_str_eq(c->text, "2.5");
    cr_expect(c->at.line == 4 && c->at.column == 9 && c->key_at.column == 6);
}

Test(yaml, line_ends_and_a_byte_order_mark_change_nothing) {
    expect_same(PLAIN, "a: 1\r\nb:\r\n  - x\r\n  - {c: 2.5}\r\n");
    expect_same(PLAIN, "a: 1\rb:\r  - x\r  - {c: 2.5}");
    expect_same(PLAIN, "\xef\xbb\xbf" PLAIN);
    expect_same(PLAIN, "---\n" PLAIN "...\n");
    expect_text(refusal("\xef\xbb\xbf"
                        "a: 1\r\n\r\na: 2\r\n"),
                "x.yaml:3:1: repeated key");
}

Test(yaml, utf16_with_its_mark_is_read) {
    char wide[2 * sizeof PLAIN] = "\xff\xfe";
    for (size_t i = 0; i < strlen(PLAIN); i++)
        wide[2 + 2 * i] = PLAIN[i];
    failure why;
    const node *root = kept(yaml_parse(wide, sizeof wide, "x.yaml", true, &why), release_node);
    cr_assert_not_null(root, "%s", why.message);
    cr_expect_eq(node_hash(root), node_hash(document(PLAIN)));
}

Test(yaml, json_is_read_however_it_is_spaced) {
    expect_same(PLAIN, "{\"a\":1,\"b\":[\"x\",{\"c\":2.5}]}");
    expect_same(PLAIN, "{\n\t\"a\": 1,\n\t\"b\": [\n\t\t\"x\",\n\t\t{\"c\": 25e-1}\n\t]\n}\n");
}

Test(yaml, json_that_yaml_would_refuse_or_change_is_read_as_json) {
    static const char *const cases[][2] = {
        {"{\"a\": \"\\ud83d\\uDCA5!\"}", "\xf0\x9f\x92\xa5!"},
        {"{\"a\": \"\\ud83d\\u00e9\\udca5\"}", "\xef\xbf\xbd\xc3\xa9\xef\xbf\xbd"},
        {"{\"a\": \"\x7f\xc2\x85 \xe2\x80\xa8\xef\xbf\xbf\"}",
         "\x7f\xc2\x85 \xe2\x80\xa8\xef\xbf\xbf"},
        {"{\"a\": \"\\\"\\\\\\/\\b\\f\\n\\r\\t\"}", "\"\\/\b\f\n\r\t"},
        {"\xef\xbb\xbf\t{\"b\":[[],{},\"\"],\"a\"\r\n:\n-1.5E+3}\t\n\t", "-1.5E+3"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(node_find(document(cases[i][0]), "a")->text, cases[i][1]);
    cr_expect_eq(document(formatted("{\"%s\": 1}", repeated("k", 0, 2000)))->count, 1);
}

Test(yaml, json_is_refused_with_its_line_and_column_too) {
    expect_text(refusal("{\"a\": \"\\ud83d\\udca5\",\r\n \"\xc3\xa9\": 1, \"a\": 2}"),
                "x.yaml:2:10: repeated key \"a\", first given on line 1");
    expect_text(refusal("[\n\"a\\u0000\"]"), "x.yaml:2:1: the text holds a NUL");
    expect_text(refusal("[\n\"caf\xe9 noir\"]"), "expected UTF-8 text");
}

Test(yaml, what_is_nearly_json_is_read_too) {
    expect_same("[1, 2]", "[1, 2,] # a comment");
    expect_same("[1, 'a//b']", "// a: note\n[1, // another\r\n \"a//b\"]");
    cr_expect_str_eq(document("1 //two")->text, "1 //two");
    cr_expect_str_eq(document("//server/file")->text, "//server/file");
}

Test(yaml, an_alias_stands_for_the_latest_anchor_of_its_name) {
    expect_same("a: &v [1, 2]\nb: *v\nc: &v 3\nd: *v\n", "{a: [1, 2], b: [1, 2], c: 3, d: 3}");
    expect_text(refusal("a: 1\nb: *v\n"), "x.yaml:2:4: *v names no anchor");
    expect_text(refusal("a: &v [*v]\n"), "*v names no anchor");
}

Test(yaml, a_merge_yields_to_own_keys_and_to_earlier_merges) {
    expect_same("[&p {x: 1, y: 1}, &q {y: 2, z: 2}, {<<: [*p, *q], x: 3}]",
                "[{x: 1, y: 1}, {y: 2, z: 2}, {x: 3, y: 1, z: 2}]");
    expect_text(refusal("{<<: 1}"), "<< takes a map");
}

Test(yaml, aliases_that_multiply_are_refused_before_they_fill_memory, .timeout = 60) {
    const char *source = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
    for (int level = 1; level < 12; level++)
        source = formatted("%sa%d: &a%d [%s]\n", source, level, level,
                           repeated(formatted("*a%d, ", level - 1), 0, 8));
    expect_text(refusal(source), "over the limit of 200000 values");
    expect_text(refusal(formatted("[&long %s, %s]", repeated("x", 0, 1000000),
                                  repeated("*long, ", 0, 1000))),
                "values for a file of this size");
}

static const char *nested(int levels, const char *inner) {
    return formatted("%s%s%s", repeated("[", 0, levels), inner, repeated("]", 0, levels));
}

Test(yaml, nesting_is_limited_through_aliases_too, .timeout = 60) {
    document(nested(YAML_MAX_DEPTH, "x"));
    expect_text(refusal(nested(YAML_MAX_DEPTH + 1, "x")), "limit of 32 levels");
    expect_text(refusal(nested(1000000, "x")), "limit of 32 levels");
    expect_text(refusal(formatted("[&deep %s, %s]", nested(20, "x"), nested(20, "*deep"))),
                "limit of 32 levels");
}

Test(yaml, keys_and_anchors_are_limited_through_merges_too) {
    const char *full = repeated("k%d: 1, ", 0, YAML_MAX_KEYS);
    cr_expect_eq(document(formatted("{%s}", full))->count, YAML_MAX_KEYS);
    expect_text(refusal(formatted("{%s more: 1}", full)), "limit of 1024 keys");
    expect_text(refusal(formatted("{<<: [{%s}, {more: 1}]}", full)), "limit of 1024 keys");
    expect_text(refusal(formatted("[%s]", repeated("&a%d x, ", 0, YAML_MAX_KEYS + 1))),
                "limit of 1024 anchors");
}

Test(yaml, what_is_not_one_document_of_text_is_refused_with_its_place) {
    expect_text(refusal("# only a comment\n"), "empty");
    expect_text(refusal("a: 1\n---\na: 2\n"), "x.yaml:3:1: a second document");
    expect_text(refusal("a:\n\tb: 1\n"), "indent with spaces, not tabs");
    expect_text(refusal("```yaml\na: 1\n```\n"), "remove this Markdown fence");
    expect_text(refusal("a:\xc2\xa0x\nb: 2\n"), "the line before holds a no-break space");
    expect_text(refusal("a: 1\nb: caf\xe9 noir\n"), "x.yaml:2:");
    expect_text(refusal("a: 1\nb: caf\xe9 noir\n"), "expected UTF-8 text");
    expect_text(refusal("a: [1, 2\nb: 3\n"), "not YAML");
    expect_text(refusal("[1]: 2\n"), "a key must be a word");
    expect_text(refusal("a: \"peat\\0 and more\"\n"), "x.yaml:1:4: the text holds a NUL");
}
