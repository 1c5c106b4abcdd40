/* libyaml's events for a text, or the same events made from its tokens if it is JSON. */
#ifndef FORMATS_YAML_EVENTS_H
#define FORMATS_YAML_EVENTS_H

#include "core/node.h"
#include "formats/json_tokens.h"

#include <yaml.h>

typedef struct {
    const char *source, *origin;
    size_t size;
    bool numbered;
    bool is_json; /* it is cleared, and the event fails, once the text proves to be none */
    yaml_event_t event;
    yaml_parser_t parser;
    json_scanner json;
    size_t passed_lines, passed_bytes; /* up to the latest `|` block */
} yaml_events;

/* Fill in the first five members first. Close them whether or not this succeeds. */
bool yaml_events_open(yaml_events *in, failure *why);
void yaml_events_close(yaml_events *in);
bool yaml_events_advance(yaml_events *in, failure *why);

place yaml_events_place(const yaml_events *in);

/* Where the current value starts. For a `|` block that is its first character, on the next line, so
 * that a place within it can be counted from there. */
place yaml_events_place_of_value(yaml_events *in);

#endif
