/* Users' text in gnuplot scripts, checked with gnuplot itself. */
#include "tests/support/support.h"

#include "render/plot.h"

#include <stdlib.h>

/* The text of a plot with that title, as an XML parser reads it from the SVG. */
static const char *drawn_title(const char *title) {
    failure why;
    text script = {0};
    text_add(&script, "load '" SOURCE_FOLDER "/plots/style.gp'\nmacro = 'expanded'\nset title ");
    plot_add_string(&script, title);
    text_add(&script, "\nplot x notitle\n");
    write_scratch("plot.gp", kept(text_finish(&script, &why), free));
    const command_result result = shell(
        "gnuplot -d plot.gp >plot.svg && xmllint --nonet --xpath 'normalize-space(/)' plot.svg");
    expect_status(result, 0);
    cr_expect_not(os_is_file(scratch("ran")), "gnuplot ran part of: %s", title);
    return result.out;
}

Test(plot_text, ordinary_text_is_drawn_as_it_is) {
    const char *const titles[] = {"lab.sealed_box x^2 {a}", "<b>fast & loose</b>",
                                  "@macro 100%s # ; $1",    "caf\xc3\xa9",
                                  "a]]>b <![CDATA[ ]]]>",   "&#x41; &#x &amp;"};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        const char *drawn = drawn_title(titles[i]);
        expect_text(drawn, titles[i]);
    }
}

Test(plot_text, nothing_in_it_is_run) {
    const char *const titles[] = {"`touch ran`", "\"`touch ran`\"", "'; system 'touch ran",
                                  "a\nsystem 'touch ran'\n", "touch ran\\"};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        const char *drawn = drawn_title(titles[i]);
        expect_text(drawn, "touch ran");
    }
}

Test(plot_text, bytes_that_are_not_utf8_still_give_a_valid_svg) {
    const char *drawn = drawn_title("caf\xe9 noir");
    expect_text(drawn, "caf? noir");
}
