/* XML and HTML. */
#ifndef FORMATS_MARKUP_H
#define FORMATS_MARKUP_H

#include "core/text.h"

/* Appends markup in which each %s, the only conversion, is escaped so that it stays text. */
void markup_add(text *target, const char *format, ...) PRINTF_LIKE(2);

#endif
