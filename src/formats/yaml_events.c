#include "formats/yaml_events.h"

#include "formats/cursor.h"

#include <errno.h>
#include <stdlib.h>

static bool lack_memory(const yaml_events *in, failure *why) {
    return FAIL(why, FAILURE_MEMORY, "out of memory while reading %s", in->origin);
}

bool yaml_events_open(yaml_events *in, failure *why) {
    in->json.at = in->source + byte_order_mark_size(in->source, in->size);
    in->json.end = in->source + in->size;
    if (in->is_json)
        return true;
    if (!yaml_parser_initialize(&in->parser))
        return lack_memory(in, why);
    yaml_parser_set_input_string(&in->parser, (const unsigned char *)in->source, in->size);
    return true;
}

void yaml_events_close(yaml_events *in) {
    yaml_event_delete(&in->event);
    yaml_parser_delete(&in->parser);
    free(in->json.scalar.data);
}

static place place_of(const yaml_events *in, yaml_mark_t mark) {
    return (place){in->origin, in->numbered ? (int)mark.line + 1 : 0, (int)mark.column + 1};
}

place yaml_events_place(const yaml_events *in) {
    return place_of(in, in->event.start_mark);
}

place yaml_events_place_of_value(yaml_events *in) {
    place at = yaml_events_place(in);
    if (in->event.type != YAML_SCALAR_EVENT || !at.line || !in->event.data.scalar.length ||
        in->event.data.scalar.style != YAML_LITERAL_SCALAR_STYLE)
        return at;
    while (in->passed_lines < (size_t)at.line && in->passed_bytes < in->size)
        in->passed_lines += in->source[in->passed_bytes++] == '\n';
    at.line++;
    at.column = 1;
    for (size_t offset = in->passed_bytes; offset < in->size && in->source[offset] == ' '; offset++)
        at.column++;
    return at;
}

static bool line_has(const yaml_events *in, size_t wanted, const char *bytes) {
    const size_t length = strlen(bytes);
    size_t line = 0;
    for (size_t i = 0; i + length <= in->size && line <= wanted; i++) {
        if (line == wanted && memcmp(in->source + i, bytes, length) == 0)
            return true;
        line += in->source[i] == '\n';
    }
    return false;
}

/* Names a likely cause that is easily missed. libyaml may stumble a line after it. */
static const char *unseen_cause(const yaml_events *in, size_t line) {
    const char *no_break_space = "\xc2\xa0";
    if (line_has(in, line, no_break_space))
        return "; this line holds a no-break space, which should be a plain one";
    if (line > 0 && line_has(in, line - 1, no_break_space))
        return "; the line before holds a no-break space, which should be a plain one";
    if (line_has(in, line, "```"))
        return "; remove this Markdown fence";
    return line_has(in, line, "\t") ? "; indent with spaces, not tabs" : "";
}

static bool refuse_syntax(const yaml_events *in, failure *why) {
    const yaml_parser_t *parser = &in->parser;
    if (parser->error == YAML_MEMORY_ERROR)
        return lack_memory(in, why);
    yaml_mark_t mark = parser->problem_mark;
    if (parser->error == YAML_READER_ERROR) {
        mark = (yaml_mark_t){0};
        for (size_t i = 0; i < parser->problem_offset && i < in->size; i++) {
            mark.column = in->source[i] == '\n' ? 0 : mark.column + 1;
            mark.line += in->source[i] == '\n';
        }
        return REFUSE(place_of(in, mark), why, "%s; expected UTF-8 text", parser->problem);
    }
    return REFUSE(place_of(in, mark), why, "not YAML: %s%s%s%s", parser->problem,
                  parser->context ? " " : "", parser->context ? parser->context : "",
                  unseen_cause(in, mark.line));
}

/* libyaml refuses a scalar that is not UTF-8, and leaves errno to tell that from a lack of memory.
 */
static bool advance_in_json(yaml_events *in, failure *why) {
    static const yaml_event_type_t types[] = {
        [JSON_TOKEN_END] = YAML_STREAM_END_EVENT,
        [JSON_TOKEN_MAP] = YAML_MAPPING_START_EVENT,
        [JSON_TOKEN_MAP_END] = YAML_MAPPING_END_EVENT,
        [JSON_TOKEN_LIST] = YAML_SEQUENCE_START_EVENT,
        [JSON_TOKEN_LIST_END] = YAML_SEQUENCE_END_EVENT,
    };
    const json_token token = json_next_token(&in->json);
    const text *scalar = &in->json.scalar;
    if (scalar->out_of_memory)
        return lack_memory(in, why);
    errno = 0;
    if (token == JSON_TOKEN_SCALAR)
        yaml_scalar_event_initialize(&in->event, NULL, NULL,
                                     (yaml_char_t *)(scalar->length ? scalar->data : ""),
                                     (int)scalar->length, true, true, YAML_ANY_SCALAR_STYLE);
    else
        in->event.type = types[token];
    in->event.start_mark =
        (yaml_mark_t){.line = in->json.token_line, .column = in->json.token_column};
    if (in->event.type == YAML_NO_EVENT && errno == ENOMEM)
        return lack_memory(in, why);
    in->is_json = in->event.type != YAML_NO_EVENT;
    return in->is_json || REFUSE(yaml_events_place(in), why, "not JSON");
}

bool yaml_events_advance(yaml_events *in, failure *why) {
    yaml_event_delete(&in->event);
    if (in->is_json)
        return advance_in_json(in, why);
    return yaml_parser_parse(&in->parser, &in->event) || refuse_syntax(in, why);
}
