/* scripts/conform and the check of includes, on copies. The scripts see only stand-ins for the
 * machine's tools, which note how they were called, so nothing is installed or built. */
#include "tests/support/support.h"

static void add_tool(const char *path, const char *body) {
    write_scratch(path, formatted("#!/bin/sh\n%s\n", body));
    shell("chmod +x %s", path);
}

/* A Debian machine, as root, that lacks the given packages. */
static void make_machine(const char *missing) {
    shell("mkdir bin build && cp -r '" SOURCE_FOLDER "/scripts' . && : >calls && "
          "for tool in bash dirname env flock getconf readlink tr true; do "
          "ln -s \"$(which $tool)\" bin; done");
    add_tool("bin/id", "echo 0");
    add_tool("bin/dpkg-query",
             formatted("case ' %s ' in *\" $4 \"*) echo not-installed ;; *) echo installed ;; esac",
                       missing));
    add_tool("bin/apt-get", "echo \"apt-get $*\" >>calls; echo noise");
    add_tool("bin/cmake", "echo noise");
    add_tool("build/brisance", "[ $1 = devices ] && exit 0; printf '[%s]' \"$@\"; exit 1");
}

static command_result conform(const char *arguments) {
    return shell("PATH=$PWD/bin scripts/conform %s </dev/null", arguments);
}

static const char *calls(void) {
    return read_whole(scratch("calls"));
}

Test(scripts, conform_passes_on_arguments_output_and_status_and_installs_nothing_needless) {
    make_machine("mesa-vulkan-drivers");
    const command_result result = conform("--json 'lab.* x'");
    expect_status(result, 1);
    cr_expect_str_eq(result.out, "[conform][--json][lab.* x]");
    cr_expect_str_empty(calls());
}

Test(scripts, conform_installs_only_what_is_missing_and_keeps_standard_output_clean) {
    make_machine("cmake libyaml-dev");
    cr_expect_str_eq(conform("").out, "[conform]");
    expect_text(calls(), "--no-install-recommends --no-remove cmake libyaml-dev\n");
}

Test(scripts, conform_installs_lavapipe_only_if_no_driver_works_and_none_is_named) {
    make_machine("mesa-vulkan-drivers");
    add_tool("build/brisance", "exit 3");
    conform("--icd mine.json");
    cr_expect_str_empty(calls());
    const command_result result = conform("");
    expect_status(result, 3);
    expect_text(calls(), " mesa-vulkan-drivers\n");
}

Test(scripts, without_root_conform_uses_sudo_or_lists_what_to_install) {
    make_machine("libyaml-dev");
    add_tool("bin/id", "echo 1000");
    const command_result listed = conform("");
    expect_text(listed.err, "apt-get install --no-install-recommends libyaml-dev\n");
    cr_expect_str_empty(calls());
    add_tool("bin/sudo", "echo sudo >>calls; shift; \"$@\"");
    conform("");
    expect_text(calls(), "sudo\napt-get install");
}

Test(scripts, without_apt_conform_lists_the_packages_and_a_failed_build_checks_nothing) {
    make_machine("");
    shell("rm bin/apt-get bin/dpkg-query");
    add_tool("bin/cmake", "echo 'no yaml.h'; exit 1");
    const command_result result = conform("");
    expect_status(result, 3);
    expect_text(result.err, " libvulkan-volk-dev ");
    expect_text(result.err, "no yaml.h");
    cr_expect_str_empty(result.out);
}

Test(scripts, a_test_filter_that_matches_nothing_fails) {
    /* Criterion's runner marks its workers in the environment, which a fresh runner must not see.
     */
    const command_result result = shell("env -u BXFI_MAP brisance_tests --filter 'absent/*'");
    expect_status(result, 2);
    expect_text(result.err, "No test ran");
}

Test(scripts, includes_that_go_the_wrong_way_are_found) {
    shell("mkdir -p src/core src/engine gpu attic && : >src/engine/world.h && : >attic/old.c");
    write_scratch("src/core/a.c", "#include \"core/a.h\"\n#include \"engine/world.h\"\n"
                                  "#include <volk.h>\n#include \"core/../engine/world.h\"\n");
    write_scratch("gpu/b.c", "#include <volk.h>\n#include <engine/world.h>\n");
    const command_result result = shell("python3 '" SOURCE_FOLDER "/.ci/includes.py'");
    expect_status(result, 1);
    const char *const places[] = {"a.c:2:", "a.c:3:", "a.c:4:", "b.c:2:", "old.c:", "wrong way: 5"};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        expect_text(result.out, places[i]);
}
