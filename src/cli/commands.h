/* The subcommands. Each returns its exit status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"

typedef enum { EXIT_GOOD, EXIT_CHECK_FAILED, EXIT_BAD_INPUT, EXIT_NOTHING_CHECKED } exit_status;

exit_status command_devices(const options *given);
exit_status command_scenes(const options *given);
exit_status command_run(const options *given);
exit_status command_view(const options *given);
exit_status command_conform(const options *given);
exit_status command_replay(const options *given);
exit_status command_golden(const options *given);
exit_status command_bench(const options *given);

/* Prints a failure, and returns the status that it calls for. */
exit_status complain(const failure *why);
void print_json(const json_t *value);

#endif
