#include "core/keys.h"

#include "core/text.h"

#include <math.h>
#include <string.h>

enum { MAX_KEYS = 32 };

static const char *described(const node *value) {
    if (value->type != NODE_SCALAR)
        return value->type == NODE_LIST ? "a list" : "a map";
    return *value->text ? value->text : "empty";
}

static bool read_number(const node *value, const key *row, double *number, failure *why) {
    const bool whole = row->type == KEY_INTEGER;
    if (value->type == NODE_SCALAR && text_to_number(value->text, number) && *number >= row->min &&
        *number <= row->max && (!whole || *number == floor(*number)))
        return true;
    return REFUSE(value->at, why, "%s is %.60s; expected a %snumber from %.10g to %.10g%s%s%s",
                  row->name, described(value), whole ? "whole " : "", row->min, row->max,
                  row->unit ? " " : "", row->unit ? row->unit : "",
                  strchr(value->text, ',') ? KEYS_POINT_ADVICE : "");
}

static bool read_numbers(const node *value, const key *row, void *target, failure *why) {
    if (value && row->length && (value->type != NODE_LIST || value->count != (size_t)row->length))
        return REFUSE(value->at, why, "%s must be a list of %d numbers, as in [1, 2.5]%s",
                      row->name, row->length,
                      value->count > (size_t)row->length ? KEYS_POINT_ADVICE : "");
    for (int i = 0; i < (row->length ? row->length : 1); i++) {
        double number = row->fallback[i];
        if (value && !read_number(row->length ? value->children[i] : value, row, &number, why))
            return false;
        if (row->type == KEY_INTEGER)
            ((int *)target)[i] = (int)number;
        else
            ((double *)target)[i] = number;
    }
    return true;
}

static bool read_choice(const node *value, const char *name, const char *const *choices,
                        int *chosen, failure *why) {
    int count = 0;
    for (; choices[count]; count++)
        if (text_same_word(value->text, choices[count])) {
            *chosen = count;
            return true;
        }
    return REFUSE(value->at, why, "%s is %.60s; %s", name, described(value),
                  text_advise(value->text, choices, (size_t)count).words);
}

static bool read_flag(const node *value, const key *row, bool *flag, failure *why) {
    static const char *const spellings[] = {"false", "true", "no", "yes", "off", "on", NULL};
    int chosen = (int)row->fallback[0];
    if (value && !read_choice(value, row->name, spellings, &chosen, why))
        return false;
    *flag = chosen % 2;
    return true;
}

bool keys_read_value(const node *value, const key *row, void *target, failure *why) {
    switch (row->type) {
    case KEY_NUMBER:
    case KEY_INTEGER:
        return read_numbers(value, row, target, why);
    case KEY_FLAG:
        return read_flag(value, row, target, why);
    case KEY_TEXT:
        if (value && (value->type != NODE_SCALAR || !*value->text))
            return REFUSE(value->at, why, "%s is %s; expected text", row->name, described(value));
        *(const char **)target = value ? value->text : NULL;
        return true;
    case KEY_CHOICE:
        *(int *)target = (int)row->fallback[0];
        return !value || read_choice(value, row->name, row->choices, target, why);
    case KEY_MAP:
        return keys_read(value, row->keys, target, why);
    case KEY_LIST:
        if (value && value->type != NODE_LIST)
            return REFUSE(value->at, why, "%s is %.60s; expected a list", row->name,
                          described(value));
        if (value && (double)value->count > row->max)
            return REFUSE(value->at, why, "%s has %zu items; the limit is %.0f%s", row->name,
                          value->count, row->max,
                          row->item && row->item->type == KEY_NUMBER ? KEYS_POINT_ADVICE : "");
        break;
    case KEY_NODE:
        break;
    }
    *(const node **)target = value;
    return true;
}

static bool check_names(const node *map, const key *table, failure *why) {
    const char *names[MAX_KEYS];
    size_t count = 0;
    for (; count < MAX_KEYS && table[count].name; count++)
        names[count] = table[count].name;
    if (map->type != NODE_MAP)
        return REFUSE(map->at, why, "%s is %.60s; expected keys and values, such as \"%s: ...\"",
                      map->key ? map->key : "this", described(map), table->name);
    for (size_t i = 0; i < map->count; i++) {
        const node *child = map->children[i];
        size_t row = 0;
        while (row < count && strcmp(names[row], child->key) != 0)
            row++;
        if (row < count)
            continue;
        /* In {radius: 0,12} YAML sees the key "12". */
        double ignored = 0;
        if (text_to_number(child->key, &ignored))
            return REFUSE(child->key_at, why,
                          "\"%.60s\" stands where a key should; write decimals with a point",
                          child->key);
        return REFUSE(child->key_at, why, "unknown key \"%.60s\"; %s", child->key,
                      text_advise(child->key, names, count).words);
    }
    return true;
}

bool keys_read(const node *map, const key *table, void *target, failure *why) {
    if (map && !check_names(map, table, why))
        return false;
    for (const key *row = table; row->name; row++) {
        const node *value = map ? node_find(map, row->name) : NULL;
        if (map && !value && row->required)
            return REFUSE(map->at, why, "the key \"%s\" is needed here", row->name);
        if (!keys_read_value(value, row, (char *)target + row->offset, why))
            return false;
    }
    return true;
}
