/* Writes and reads a golden's text. */
#include "conformance/golden.h"

#include "core/hash.h"
#include "formats/cursor.h"

#include <stdio.h>
#include <stdlib.h>

#define MAGIC "brisance golden"

char *golden_format(const golden *trace, const char *name, failure *why) {
    text out = {0};
    text_add(&out, MAGIC " %d\nscene %s\n", GOLDEN_VERSION, name);
    if (*trace->file)
        text_add(&out, "file %s\n", trace->file);
    text_add(&out, "scene_hash " HASH_FORMAT "\nrevision %u\n", trace->scene_hash, trace->revision);
    if (trace->event_count)
        text_add(&out, "\n#   substep   seconds kind     x y z value object\n");
    for (size_t i = 0; i < trace->event_count; i++) {
        const golden_event *noted = &trace->events[i];
        text_add(&out, "event %5u %9.6f %-8s %.9g %.9g %.9g %.9g%s%s\n", noted->substep,
                 noted->seconds, noted->kind, noted->figures[0], noted->figures[1],
                 noted->figures[2], noted->figures[3], *noted->object ? " " : "", noted->object);
    }
    text_add(&out, "\n%-23s", "checkpoints");
    for (int i = 0; i < GOLDEN_CHECKPOINTS; i++)
        text_add(&out, " %16u", trace->checkpoints[i]);
    for (const golden_lane *noted = trace->lanes; noted < trace->lanes + trace->lane_count;
         noted++) {
        text_add(&out, "\nlane %-18s", noted->name);
        for (int i = 0; i < GOLDEN_CHECKPOINTS; i++)
            text_add(&out, " " HASH_FORMAT, noted->hashes[i]);
    }
    text_add(&out, "\n\nrunning_hash " HASH_FORMAT "\nend\n", trace->running_hash);
    return text_finish(&out, why);
}

/* Each `take` consumes the next word of a line, and is false if that is absent or malformed. */
static bool take_word(const char **line, char word[GOLDEN_WORD_SIZE]) {
    *line += strspn(*line, " ");
    const size_t length = strcspn(*line, " ");
    snprintf(word, GOLDEN_WORD_SIZE, "%.*s", (int)length, *line);
    *line += length;
    return length > 0 && length < GOLDEN_WORD_SIZE;
}

static bool take_number(const char **line, double *number) {
    char word[GOLDEN_WORD_SIZE];
    return take_word(line, word) && text_to_number(word, number);
}

static bool take_count(const char **line, uint32_t *count) {
    double number = 0;
    if (!take_number(line, &number) || number < 0 || number > UINT32_MAX)
        return false;
    *count = (uint32_t)number;
    return *count == number;
}

static bool take_hash(const char **line, uint64_t *hash) {
    char word[GOLDEN_WORD_SIZE];
    if (!take_word(line, word) || strlen(word) != 2 * sizeof *hash ||
        word[strspn(word, "0123456789abcdef")])
        return false;
    *hash = strtoull(word, NULL, 16);
    return true;
}

static bool take_rest(const char *line, char *rest, size_t size) {
    return (size_t)snprintf(rest, size, "%s", line + (*line == ' ')) < size;
}

static bool take_event(const char *line, golden *trace, failure *why) {
    golden_event noted = {0};
    bool good = take_count(&line, &noted.substep) && take_number(&line, &noted.seconds) &&
                take_word(&line, noted.kind);
    for (size_t i = 0; i < COUNT_OF(noted.figures); i++)
        good = good && take_number(&line, &noted.figures[i]);
    golden_event *events = good && take_rest(line, noted.object, sizeof noted.object)
                               ? grow(trace->events, trace->event_count, sizeof noted, why)
                               : NULL;
    if (!events)
        return false;
    trace->events = events;
    events[trace->event_count++] = noted;
    return true;
}

static bool take_lane(const char *line, golden *trace) {
    if (trace->lane_count == COUNT_OF(trace->lanes))
        return false;
    golden_lane *noted = &trace->lanes[trace->lane_count++];
    bool good = take_word(&line, noted->name);
    for (int i = 0; i < GOLDEN_CHECKPOINTS; i++)
        good = good && take_hash(&line, &noted->hashes[i]);
    return good;
}

static bool take_line(const char *line, golden *trace, failure *why) {
    char label[GOLDEN_WORD_SIZE];
    if (!*line || *line == '#')
        return true;
    if (!take_word(&line, label))
        return false;
    if (strcmp(label, "event") == 0)
        return take_event(line, trace, why);
    if (strcmp(label, "lane") == 0)
        return take_lane(line, trace);
    if (strcmp(label, "file") == 0)
        return take_rest(line, trace->file, sizeof trace->file);
    if (strcmp(label, "scene_hash") == 0)
        return take_hash(&line, &trace->scene_hash);
    if (strcmp(label, "running_hash") == 0)
        return take_hash(&line, &trace->running_hash);
    if (strcmp(label, "revision") == 0)
        return take_count(&line, &trace->revision);
    if (strcmp(label, "checkpoints") != 0)
        return strcmp(label, "scene") == 0 || strcmp(label, "end") == 0;
    bool good = true;
    for (int i = 0; i < GOLDEN_CHECKPOINTS; i++)
        good = good && take_count(&line, &trace->checkpoints[i]);
    return good;
}

/* Cuts the next line off `rest`, without its line ending. */
static char *cut_line(char **rest) {
    char *line = *rest;
    const size_t length = strcspn(line, "\n");
    *rest += length + (line[length] != '\0');
    line[length - (length > 0 && line[length - 1] == '\r')] = '\0';
    return line;
}

static bool parse(char *content, const char *path, golden *trace, failure *why) {
    for (size_t end = strlen(content); end && strchr(" \t\r\n", content[end - 1]); end--)
        content[end - 1] = '\0';
    const bool ends = text_ends_with(content, "\nend");
    const char *first = cut_line(&content);
    const bool ours = strncmp(first, MAGIC, strlen(MAGIC)) == 0;
    first += ours ? strlen(MAGIC) : 0;
    uint32_t version = 0;
    if (ours && take_count(&first, &version) && version > GOLDEN_VERSION)
        return FAIL(why, FAILURE_INPUT, "%s:1: of format version %u; this Brisance reads up to %d",
                    path, version, GOLDEN_VERSION);
    if (!ends && (ours || !*content))
        return FAIL(why, FAILURE_INPUT, "%s: truncated: its last line is not \"end\"", path);
    if (version == 0)
        return FAIL(why, FAILURE_INPUT, "%s:1: damaged: expected \"" MAGIC " %d\"", path,
                    GOLDEN_VERSION);
    for (int number = 2; *content; number++) {
        const char *line = cut_line(&content);
        if (!take_line(line, trace, why))
            return FAIL(why, FAILURE_INPUT, "%s:%d: damaged: cannot read \"%.60s\"", path, number,
                        line);
    }
    if (!trace->scene_hash || !trace->revision || !trace->lane_count)
        return FAIL(why, FAILURE_INPUT, "%s: damaged: scene_hash, revision or the lanes are gone",
                    path);
    return true;
}

golden *golden_read(const catalog *goldens, const char *name, failure *why) {
    size_t size = 0;
    char *path = catalog_path(goldens, name, why);
    char *content = path ? catalog_read(goldens, name, &size, why) : NULL;
    golden *trace = content ? allocate(1, sizeof *trace, why) : NULL;
    if (trace && !parse(content + byte_order_mark_size(content, size), path, trace, why)) {
        golden_destroy(trace);
        trace = NULL;
    }
    free(content);
    free(path);
    return trace;
}
