/* One line of progress on standard error, if that is a terminal. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "core/failure.h"

void progress_show(const char *format, ...) PRINTF_LIKE(1);
/* The same, but a log gets a line too. */
void progress_log(const char *format, ...) PRINTF_LIKE(1);
void progress_clear(void);

#endif
