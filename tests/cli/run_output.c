/* The animation and the lanes that `run --out` writes, as other programs read them. */
#include "tests/support/support.h"

#include "formats/webp.h"

#include <stdlib.h>

static command_result run_small(const char *arguments) {
    write_scratch("small.yaml", small_scene);
    return shell("brisance run small.yaml --threads 1 --set lab.picture.pixels=96 %s", arguments);
}

static double mean_difference(const char *one, const char *other) {
    failure why;
    image a, b;
    cr_assert(image_read_png(scratch(one), &a, &why), "%s", why.message);
    cr_assert(image_read_png(scratch(other), &b, &why), "%s", why.message);
    cr_assert(a.width == b.width && a.height == b.height);
    const int count = 4 * a.width * a.height;
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += abs(a.pixels[i] - b.pixels[i]);
    free(a.pixels);
    free(b.pixels);
    return sum / count;
}

Test(run_output, the_animation_shows_each_frame_for_its_time_or_the_run_says_why_there_is_none) {
    const command_result run = run_small("--out out --fps 10 --quality 95");
    expect_status(run, 0);
    if (!webp_is_available()) {
        expect_text(run.err, "no libwebp");
        return;
    }
    if (shell("command -v webpinfo").status != 0)
        cr_skip_test("webpinfo is not installed");
    const command_result info = shell("webpinfo out/animation.webp");
    expect_text(info.out, "No error detected");
    expect_text(info.out, "Loop count      : 0");
    cr_expect_str_eq(shell("webpinfo out/animation.webp | grep -c 'Duration: 100$'").out, "5\n");
    expect_status(
        shell("webpmux -get frame 4 out/animation.webp -o 3.webp && dwebp 3.webp -o 3.png"), 0);
    cr_expect_lt(mean_difference("3.png", "out/frame_00003.png"), 3);
    cr_expect_gt(mean_difference("3.png", "out/frame_00001.png"), 10);
}

Test(run_output, numpy_reads_every_lane_with_its_values) {
    if (shell("/usr/bin/python3 -c 'import numpy'").status != 0)
        cr_skip_test("python3-numpy is not installed");
    shell("mkdir -p out/lanes && touch out/lanes/stale.npy");
    expect_status(run_small("--out out --fps 1 --npy"), 0);
    world *same = world_from("%s", small_scene);
    run_for(same, 0.4);
    const command_result read =
        shell("/usr/bin/python3 -c 'import numpy, os\n"
              "for name in os.listdir(\"out/lanes\"):\n"
              "  a = numpy.load(\"out/lanes/\" + name)\n"
              "  print(name, a.dtype.kind, *a.shape, a.view(\"u4\")[-1].sum(dtype=\"u4\"))'");
    expect_status(read, 0);
    cr_expect_null(strstr(read.out, "lab.grid"));
    cr_expect_null(strstr(read.out, "stale"));
    const char *kinds = "fiuu"; /* NumPy's, by lane_type */
    for (const lane *own = same->plan.lanes; own < same->plan.lanes + same->plan.lane_count;
         own++) {
        uint32_t sum = 0;
        for (uint32_t i = 0; i < own->count; i++)
            sum += ((const uint32_t *)lane_plane(own, own->planes - 1))[i];
        if (own->kind != LANE_TRANSIENT)
            expect_text(read.out, formatted("%s.npy %c %u %u %u\n", own->name, kinds[own->type],
                                            own->planes, own->count, sum));
    }
}

Test(run_output, its_options_need_a_folder) {
    const char *const options[] = {"--npy", "--fps 5", "--quality 50"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const command_result result = run_small(options[i]);
        expect_status(result, 2);
        expect_text(result.err, "need --out DIR");
    }
}
