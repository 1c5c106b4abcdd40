/* SVG plots, drawn by gnuplot from the scripts in plots/. */
#ifndef RENDER_PLOT_H
#define RENDER_PLOT_H

#include "core/text.h"

/* Appends users' text as a gnuplot string in which nothing is run or expanded. */
void plot_add_string(text *target, const char *words);

/* Writes `<folder>/<name>.gp`: plots/style.gp, then `data` (gnuplot variables and data blocks),
 * then plots/<script>.gp. If gnuplot is installed it also draws `<folder>/<name>.svg`, and says so
 * in `drawn`. */
bool plot_draw(const char *script, const char *data, const char *folder, const char *name,
               bool *drawn, failure *why);

#endif
