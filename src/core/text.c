#include "core/text.h"

#include "core/os.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool reserve(text *target, size_t more) {
    const size_t needed = target->length + more + 1;
    if (!target->out_of_memory && needed > target->capacity) {
        char *data = realloc(target->data, 2 * needed);
        if (data) {
            target->data = data;
            target->capacity = 2 * needed;
        }
        target->out_of_memory = !data;
    }
    return !target->out_of_memory;
}

void text_add_list(text *target, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    if (reserve(target, size)) {
        vsnprintf(target->data + target->length, size + 1, format, again);
        target->length += size;
    }
    va_end(again);
}

void text_add(text *target, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_add_list(target, format, arguments);
    va_end(arguments);
}

void text_add_bytes(text *target, const void *bytes, size_t size) {
    if (!reserve(target, size))
        return;
    memcpy(target->data + target->length, bytes, size);
    target->length += size;
    target->data[target->length] = '\0';
}

void text_add_argument(text *target, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@%=";
    const char *quote = *word && !word[strspn(word, plain)] ? "" : "'";
    text_add(target, "%s%s", quote, *word == '-' ? "./" : ""); /* lest it be read as an option */
    for (; *word; word++)
        text_add(target, *word == '\'' ? "'\\''" : "%c", *word);
    text_add(target, "%s", quote);
}

char *text_finish(text *target, failure *why) {
    text_add_bytes(target, "", 0);
    char *result = target->data;
    if (target->out_of_memory) {
        failure_set(why, FAILURE_MEMORY, "out of memory while building text");
        free(result);
        result = NULL;
    }
    *target = (text){0};
    return result;
}

char *text_copy(const char *source, failure *why) {
    const size_t size = strlen(source) + 1;
    char *copy = allocate(size, 1, why);
    return copy ? memcpy(copy, source, size) : NULL;
}

char *text_format_list(failure *why, const char *format, va_list arguments) {
    text built = {0};
    text_add_list(&built, format, arguments);
    return text_finish(&built, why);
}

char *text_format(failure *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *whole = text_format_list(why, format, arguments);
    va_end(arguments);
    return whole;
}

bool text_ends_with(const char *whole, const char *end) {
    const size_t length = strlen(whole), end_length = strlen(end);
    return length >= end_length && strcmp(whole + length - end_length, end) == 0;
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

void text_to_lower(char *words) {
    for (; *words; words++)
        *words = (char)lower(*words);
}

bool text_same_word(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b)) {
        a++;
        b++;
    }
    return lower(*a) == lower(*b);
}

bool text_mentions(const char *whole, const char *part) {
    for (; *whole; whole++) {
        size_t same = 0;
        while (part[same] && lower(whole[same]) == lower(part[same]))
            same++;
        if (!part[same])
            return true;
    }
    return false;
}

bool text_to_number(const char *source, double *number) {
    if (!*source || source[strspn(source, "0123456789+-.eE")] != '\0')
        return false;
    char *end = NULL;
    *number = os_parse_double(source, &end);
    return *end == '\0' && isfinite(*number);
}

enum { LONGEST_COMPARED = 63, ADVICE_MARGIN = 48 /* for the words round a list */ };

/* Levenshtein distance. */
static size_t edit_distance(const char *a, const char *b) {
    const size_t length = strlen(b);
    if (length > LONGEST_COMPARED)
        return length;
    size_t row[LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t replaced = diagonal + (lower(*a) != lower(b[j - 1]));
            const size_t shifted = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = replaced < shifted ? replaced : shifted;
        }
    }
    return row[length];
}

advice text_advise(const char *unknown, const char *const *names, size_t count) {
    advice result = {"nothing is accepted here"};
    const char *nearest = NULL;
    size_t limit = 2 + strlen(unknown) / 4;
    for (size_t i = 0; i < count; i++) {
        const size_t distance = edit_distance(unknown, names[i]);
        if (distance < limit) {
            limit = distance;
            nearest = names[i];
        }
    }
    if (nearest) {
        snprintf(result.words, sizeof result.words, "did you mean \"%s\"?", nearest);
        return result;
    }
    size_t used = 0, listed = 0;
    for (; listed < count && used + strlen(names[listed]) + ADVICE_MARGIN < sizeof result.words;
         listed++)
        used += (size_t)snprintf(result.words + used, sizeof result.words - used, "%s%s",
                                 listed ? ", " : "expected one of ", names[listed]);
    if (listed < count)
        snprintf(result.words + used, sizeof result.words - used,
                 listed ? ", and %zu more" : "expected one of %zu other names", count - listed);
    return result;
}
