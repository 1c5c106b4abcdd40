/* What deqp-runner asks besides cases: before its first batch, it has the device described. */
#ifndef CLI_DEQP_H
#define CLI_DEQP_H

#include "conformance/suite.h"

/* Reads the value of --deqp-case, in which commas part the names. */
bool deqp_split_names(const char *names, case_names *result, failure *why);

/* Whether that value, which may be NULL, names such cases as math.info.renderer. */
bool deqp_asks_for_info(const char *names);

/* Gives them to the observer as cases that pass. With no device it fails, which stops the runner:
 * it would count a run of NotSupported cases as good. */
bool deqp_give_info(const char *names, const suite_settings *settings, failure *why);

#endif
