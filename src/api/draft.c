#include "api/draft.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static node *add(draft *self, node *parent, const char *key, node_type type, size_t room) {
    const place at = {.origin = self->origin};
    node *added = &self->nodes[self->node_count++];
    *added = (node){type,        at, (char *)"",
                    (char *)key, at, .children = &self->children[self->child_count]};
    self->child_count += room;
    if (parent)
        parent->children[parent->count++] = added;
    return added;
}

node *draft_begin(draft *self, const char *origin) {
    self->origin = origin;
    self->node_count = self->child_count = 0;
    return draft_map(self, NULL, NULL);
}

node *draft_map(draft *self, node *parent, const char *key) {
    return add(self, parent, key, NODE_MAP, DRAFT_MAX_CHILDREN);
}

node *draft_list(draft *self, node *parent, const char *key, size_t count) {
    return add(self, parent, key, NODE_LIST, count);
}

void draft_text(draft *self, node *parent, const char *key, const char *words) {
    add(self, parent, key, NODE_SCALAR, 0)->text = (char *)words;
}

void draft_flag(draft *self, node *parent, const char *key, bool flag) {
    draft_text(self, parent, key, flag ? "true" : "false");
}

void draft_integer(draft *self, node *parent, const char *key, int64_t number) {
    char *digits = self->numbers[self->node_count];
    snprintf(digits, DRAFT_NUMBER_SIZE, "%" PRId64, number);
    draft_text(self, parent, key, digits);
}

/* With the fewest digits that give it back, so that 0.1f means what 0.1 does in a scene. */
void draft_number(draft *self, node *parent, const char *key, float number) {
    char *digits = self->numbers[self->node_count];
    for (int count = FLT_DIG; count <= FLT_DECIMAL_DIG; count++)
        if (snprintf(digits, DRAFT_NUMBER_SIZE, "%.*g", count, (double)number) < 0 ||
            (float)strtod(digits, NULL) == number)
            break;
    draft_text(self, parent, key, digits);
}

void draft_numbers(draft *self, node *parent, const char *key, const float *numbers, size_t count) {
    node *list = draft_list(self, parent, key, count);
    for (size_t i = 0; i < count; i++)
        draft_number(self, list, NULL, numbers[i]);
}
