#include "formats/json_tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DEPTH = 64, ESCAPE_DIGITS = 4 };
enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATE_BITS = 10 };
enum { FIRST_PAIRED = 0x10000, REPLACEMENT = 0xfffd };
enum { TRAIL_BITS = 6, TRAIL_MARK = 0x80, TRAIL_MASK = 0xc0 }; /* of UTF-8's later bytes */

static char peek(const json_scanner *in) {
    if (in->at == in->end)
        return '\0';
    return *in->at;
}

static char take(json_scanner *in) {
    const char byte = peek(in);
    in->at += in->at < in->end;
    in->column += ((unsigned char)byte & TRAIL_MASK) != TRAIL_MARK;
    if (byte == '\n' || (byte == '\r' && peek(in) != '\n')) {
        in->line++;
        in->column = 0;
    }
    return byte;
}

static bool is_next(const json_scanner *in, const char *set) {
    return peek(in) && strchr(set, peek(in));
}

/* JSON has no comments, but many editors put them in it. */
static bool is_at_comment(const json_scanner *in) {
    const bool after_root = !in->depth && in->wants == JSON_WANTS_COMMA;
    return !after_root && in->end - in->at >= 2 && memcmp(in->at, "//", 2) == 0;
}

static void skip_space(json_scanner *in) {
    for (bool in_comment = false; peek(in);) {
        in_comment = (in_comment || is_at_comment(in)) && !is_next(in, "\r\n");
        if (!in_comment && !is_next(in, " \t\r\n"))
            break;
        take(in);
    }
    in->token_line = in->line;
    in->token_column = in->column;
}

static void add_character(text *target, uint32_t code) {
    static const uint32_t limits[] = {0x80, 0x800, 0x10000, UINT32_MAX};
    static const uint8_t marks[] = {0, 0xc0, 0xe0, 0xf0};
    size_t trail = 0;
    while (code >= limits[trail])
        trail++;
    uint8_t bytes[COUNT_OF(marks)];
    for (size_t i = trail; i > 0; i--, code >>= TRAIL_BITS)
        bytes[i] = (uint8_t)(TRAIL_MARK | code % (1 << TRAIL_BITS));
    bytes[0] = (uint8_t)(marks[trail] | code);
    text_add_bytes(target, bytes, trail + 1);
}

/* Takes "\uXXXX". */
static bool take_code(json_scanner *in, uint32_t *code) {
    char digits[ESCAPE_DIGITS + 1] = "";
    const char backslash = take(in);
    bool good = backslash == '\\' && take(in) == 'u';
    for (int i = 0; good && i < ESCAPE_DIGITS; i++) {
        digits[i] = take(in);
        good = isxdigit((unsigned char)digits[i]);
    }
    *code = (uint32_t)strtoul(digits, NULL, 16);
    return good;
}

static bool is_surrogate(uint32_t code, uint32_t first) {
    return code - first < 1 << SURROGATE_BITS;
}

static bool take_escape(json_scanner *in) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = in->end - in->at > 1 && in->at[1] ? strchr(letters, in->at[1]) : NULL;
    if (letter) {
        take(in);
        take(in);
        text_add_bytes(&in->scalar, &meanings[letter - letters], 1);
        return true;
    }
    uint32_t code = 0, low = 0;
    if (!take_code(in, &code))
        return false;
    json_scanner ahead = *in;
    if (is_surrogate(code, HIGH_SURROGATE) && take_code(&ahead, &low) &&
        is_surrogate(low, LOW_SURROGATE)) {
        code = FIRST_PAIRED + ((code - HIGH_SURROGATE) << SURROGATE_BITS) + low - LOW_SURROGATE;
        *in = ahead;
    }
    const bool is_half = is_surrogate(code, HIGH_SURROGATE) || is_surrogate(code, LOW_SURROGATE);
    add_character(&in->scalar, is_half ? REPLACEMENT : code);
    return true;
}

static bool take_string(json_scanner *in) {
    if (take(in) != '"')
        return false;
    while (peek(in) != '"') {
        if ((unsigned char)peek(in) < ' ')
            return false;
        if (peek(in) != '\\')
            text_add_bytes(&in->scalar, (char[]){take(in)}, 1);
        else if (!take_escape(in))
            return false;
    }
    take(in);
    return true;
}

/* A malformed number passes, as the text that YAML would make of it. */
static bool take_word(json_scanner *in) {
    const char *start = in->at;
    if (peek(in) == '-')
        take(in);
    const bool is_number = isdigit((unsigned char)peek(in));
    while (is_next(in, is_number ? "0123456789.eE+-" : "truefalsn"))
        take(in);
    text_add_bytes(&in->scalar, start, (size_t)(in->at - start));
    const char *word = in->scalar.out_of_memory ? "" : in->scalar.data;
    return is_number || strcmp(word, "true") == 0 || strcmp(word, "false") == 0 ||
           strcmp(word, "null") == 0;
}

static json_token take_value(json_scanner *in) {
    if (!is_next(in, "{[")) {
        in->wants = JSON_WANTS_COMMA;
        return (peek(in) == '"' ? take_string : take_word)(in) ? JSON_TOKEN_SCALAR
                                                               : JSON_TOKEN_INVALID;
    }
    if (in->depth++ == MOST_DEPTH)
        return JSON_TOKEN_INVALID;
    const bool is_map = take(in) == '{';
    in->maps = in->maps << 1 | is_map;
    in->wants = JSON_WANTS_FIRST;
    return is_map ? JSON_TOKEN_MAP : JSON_TOKEN_LIST;
}

json_token json_next_token(json_scanner *in) {
    const json_wants wants = in->wants;
    const bool in_map = in->maps & 1;
    in->scalar.length = 0;
    skip_space(in);
    if (!in->depth && wants == JSON_WANTS_COMMA)
        return in->at == in->end ? JSON_TOKEN_END : JSON_TOKEN_INVALID;
    if ((wants == JSON_WANTS_FIRST || wants == JSON_WANTS_COMMA) &&
        is_next(in, in_map ? "}" : "]")) {
        take(in);
        in->depth--;
        in->maps >>= 1;
        in->wants = JSON_WANTS_COMMA;
        return in_map ? JSON_TOKEN_MAP_END : JSON_TOKEN_LIST_END;
    }
    if ((wants == JSON_WANTS_COMMA && take(in) != ',') ||
        (wants == JSON_WANTS_COLON && take(in) != ':'))
        return JSON_TOKEN_INVALID;
    skip_space(in);
    if (!in_map || wants == JSON_WANTS_COLON)
        return take_value(in);
    in->wants = JSON_WANTS_COLON;
    return take_string(in) ? JSON_TOKEN_SCALAR : JSON_TOKEN_INVALID;
}
