#include "render/lettering.h"

#include <string.h>

enum { COLUMNS = 3, ROWS = 5, DOT = 2 };

static const char characters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:;-_+=/()[]\"'?";

/* An octal digit for each row, from the top. */
static const uint16_t shapes[sizeof characters - 1] = {
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655,
    044447, 057755, 065555, 025552, 065644, 025563, 065655, 034216, 072222, 055557, 055552,
    055775, 055255, 055222, 071247, 075557, 026227, 071747, 071317, 055711, 074717, 074757,
    071122, 075757, 075717, 000002, 000024, 002020, 002024, 000700, 000007, 002720, 007070,
    011244, 012221, 042224, 032223, 062226, 055000, 022000, 061202};

void lettering_draw(image *canvas, int x, int y, const char *words, colour paint) {
    for (; *words; words++, x += LETTER_WIDTH) {
        const char *known =
            strchr(characters, *words >= 'a' && *words <= 'z' ? *words - 'a' + 'A' : *words);
        for (int up = 0; known && up < ROWS * DOT; up++)
            for (int across = 0; across < COLUMNS * DOT; across++)
                if (shapes[known - characters] >>
                        (up / DOT * COLUMNS + COLUMNS - 1 - across / DOT) &
                    1)
                    canvas_blend(canvas, x + across, y + up, paint, 1);
    }
}
