/* A scene's hash, its name, and assignments. */
#include "tests/support/support.h"

static scene *load(const char *path, const char *const *assignments) {
    failure why;
    scene *loaded = scene_parse(small_scene, strlen(small_scene), path, assignments, &why);
    cr_assert_not_null(loaded, "%s", why.message);
    return loaded;
}

static uint64_t hash_after(const char *first, const char *second) {
    scene *loaded = load("test.yaml", (const char *[]){first, second, NULL});
    const uint64_t hash = loaded->hash;
    scene_destroy(loaded);
    return hash;
}

/* The hash of the small scene with one piece of its text replaced. */
static uint64_t hash_edited(const char *old, const char *new) {
    const char *at = strstr(small_scene, old);
    cr_assert_not_null(at);
    return scene_from_text(
               formatted("%.*s%s%s", (int)(at - small_scene), small_scene, new, at + strlen(old)))
        ->hash;
}

Test(scene, its_hash_ignores_comments_key_order_and_the_spelling_of_numbers) {
    const scene *reworded = scene_from_text(
        "# The same scene.\n"
        "about: Other words.\n"
        "lab:\n"
        "  objects:\n"
        "  - {temperature: 7e2, disc: {radius: .10, center: [0.30, +0.1]}, name: 'a',\n"
        "     material: \"firecracker\"} # lit\n"
        "  - {box: {max: [0.9, 0.1], min: [0.8, 0.0]}, material: sealed_charge, name: b}\n"
        "  cells:\n  - 32\n  - 16.0\n"
        "seed: 1\nversion: 1\nduration: 0.40\n");
    cr_expect_eq(reworded->hash, scene_from_text(small_scene)->hash);
}

Test(scene, its_hash_changes_with_anything_that_changes_the_run) {
    const uint64_t hashes[] = {
        hash_after(NULL, NULL),
        hash_after("seed=2", NULL),
        hash_after("duration=0.5", NULL),
        hash_edited("700", "700.0001"),
        hash_edited("[32, 16]", "[32, 17]"),
        hash_after("lab.gravity=[1, 2]", NULL),
        hash_after("lab.gravity=[2, 1]", NULL),
        hash_after("lab.friction=0.1", "lab.enclosure=0.2"),
        hash_after("lab.friction=0.2", "lab.enclosure=0.1"),
    };
    for (size_t i = 0; i < COUNT_OF(hashes); i++)
        for (size_t j = 0; j < i; j++)
            cr_expect_neq(hashes[i], hashes[j], "scenes %zu and %zu", j, i);
}

Test(scene, an_assignment_is_the_same_as_editing_the_file) {
    cr_expect_eq(hash_after("lab.objects.a.temperature=650", NULL), hash_edited("700", "650"));
    cr_expect_eq(hash_after("lab.objects.0.temperature=650", NULL), hash_edited("700", "650"));
    cr_expect_eq(hash_after("lab.cells=[40, 16]", NULL), hash_edited("32", "40"));
    cr_expect_eq(hash_after("lab.cells.1=20", NULL), hash_edited("16", "20"));
    cr_expect_eq(hash_after("lab.air.ramp=5", NULL),
                 hash_edited("lab:\n", "lab:\n  air: {ramp: 5}\n"));
}

Test(scene, the_later_of_two_assignments_counts) {
    cr_expect_eq(hash_after("seed=2", "seed=3"), hash_after("seed=3", NULL));
}

Test(scene, an_assignment_to_an_alias_leaves_its_anchor_alone) {
    const char *source =
        "lab:\n  objects:\n"
        "  - &first {name: a, material: solid, disc: {center: [1, 1], radius: .1}}\n"
        "  - {<<: *first, name: b}\n";
    write_scratch("twins.yaml", source);
    const command_result together = shell("brisance run twins.yaml --steps 0");
    expect_text(together.err, "\"b\" gets no particle");
    const command_result apart =
        shell("brisance run twins.yaml --steps 0 --set lab.objects.b.disc.center.0=2");
    expect_status(apart, 0);
}

Test(scene, it_is_named_by_its_system_and_its_file) {
    const char *const paths[] = {"keg.yaml", "a.b/keg.yml", "keg.json", "lab.keg.yaml", "keg"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        scene *loaded = load(paths[i], NULL);
        cr_expect_str_eq(loaded->name, "lab.keg", "%s gives %s", paths[i], loaded->name);
        scene_destroy(loaded);
    }
}
