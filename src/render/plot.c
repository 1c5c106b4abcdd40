#include "render/plot.h"

#include "core/embedded.h"
#include "core/os.h"
#include "formats/json.h"
#include "formats/output.h"

#include <stdlib.h>

#define PATIENCE 60.0         /* seconds */
enum { NOT_INSTALLED = 127 }; /* the status that the shell's script ends with */

extern const embedded_file embedded_plots[];

/* gnuplot escapes what XML needs, but for the end of "]]>", and it passes "&#x" on as markup. */
static bool needs_reference(const char *start, const char *at) {
    return strncmp(at, "&#x", strlen("&#x")) == 0 ||
           (at - start >= 2 && strncmp(at - 2, "]]>", strlen("]]>")) == 0);
}

void plot_add_string(text *target, const char *words) {
    /* Single quotes expand nothing. A second kind of quote is dropped as well, because gnuplot
     * tracks both when it looks for backquotes to run. */
    text_add(target, "'");
    json_t *utf8 = json_text(words); /* any other bytes would make the SVG ill-formed */
    const char *start = json_string_value(utf8);
    for (words = start; words && *words; words++) {
        const bool unsafe = (unsigned char)*words < ' ' || strchr("'\"`\\", *words);
        if (needs_reference(start, words))
            text_add(target, "&#x%x;", (unsigned)*words);
        else
            text_add_bytes(target, unsafe ? "?" : words, 1);
    }
    json_decref(utf8);
    text_add(target, "'");
}

static bool run_gnuplot(const char *script_path, const char *picture_path, bool *drawn,
                        failure *why) {
    os_child gnuplot;
    failure absent;
    /* The picture comes back on the child's channel, so no path has to be quoted for gnuplot. */
    const char *command = "command -v gnuplot >/dev/null || exit 127; "
                          "export LC_ALL=C.UTF-8; " /* or it warns on a machine with no locale */
                          "exec gnuplot -d -c \"$0\" >&0 </dev/null";
    const char *const arguments[] = {"sh", "-c", command, script_path, NULL};
    if (!os_spawn(arguments, &gnuplot, &absent))
        return true;
    text picture = {0};
    char block[4096];
    for (long got = 0; (got = os_receive(gnuplot.channel, block, sizeof block, PATIENCE)) > 0;)
        text_add_bytes(&picture, block, (size_t)got);
    const int status = os_reap(&gnuplot, PATIENCE);
    *drawn = status == 0 && output_save(picture_path, &picture, why);
    free(picture.data);
    if (status != 0 && status != NOT_INSTALLED)
        return FAIL(why, FAILURE_FILE, "%s: gnuplot ended with status %d", script_path, status);
    return *drawn || status == NOT_INSTALLED;
}

bool plot_draw(const char *script, const char *data, const char *folder, const char *name,
               bool *drawn, failure *why) {
    *drawn = false;
    const embedded_file *style = embedded_find(embedded_plots, "style"),
                        *body = embedded_find(embedded_plots, script);
    if (!style || !body)
        return FAIL(why, FAILURE_INTERNAL, "there is no plot script %s", script);
    char *whole =
        text_format(why, "%s\n%s\n%s", (const char *)style->data, data, (const char *)body->data);
    char *script_path = text_format(why, "%s/%s.gp", folder, name);
    char *picture_path = text_format(why, "%s/%s.svg", folder, name);
    const bool good = whole && script_path && picture_path &&
                      os_write_file(script_path, whole, strlen(whole), why) &&
                      run_gnuplot(script_path, picture_path, drawn, why);
    free(picture_path);
    free(script_path);
    free(whole);
    return good;
}
