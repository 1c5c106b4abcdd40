#include "core/heap.h"

#include <stdint.h>
#include <string.h>

/* Here the names mean the C library's. */
#undef free
#undef realloc

/* A block of class c has room for SMALLEST << c bytes. Larger ones, of over 4 MiB, are not kept. */
enum { SMALLEST = 64, CLASSES = 17, FIRST_CAPACITY = 256 };
/* What a first frame finds: a few blocks of each size up to 64 KiB. */
enum { STOCKED_CLASSES = 11, STOCK = 3 };
#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

typedef struct {
    void *memory; /* NULL in an empty entry */
    size_t size;
} block;

/* Libraries hand us memory of their own, which free() must tell from the heap's. So the blocks are
 * listed in a table, by linear probing, and have no headers. */
struct heap {
    heap_source source;
    block *table;
    size_t capacity, count;
    bool recycles;
    void *spare[CLASSES]; /* each a list, linked through its blocks' first words */
};

static _Thread_local heap *current;

static void *take_raw(const heap_source *source, size_t size) {
    return source->allocate ? source->allocate(source->context, size) : malloc(size);
}

/* The pages that calloc gives take no memory until they are written. */
void *heap_source_take(const heap_source *source, size_t size) {
    void *memory = source->allocate ? take_raw(source, size) : calloc(size, 1);
    return memory && source->allocate ? memset(memory, 0, size) : memory;
}

void heap_source_give(const heap_source *source, void *memory, size_t size) {
    if (!source->release)
        free(memory);
    else if (memory)
        source->release(source->context, memory, size);
}

static size_t home_of(const heap *self, const void *memory) {
    return (size_t)((uintptr_t)memory * GOLDEN_RATIO >> 32) & (self->capacity - 1);
}

/* Its entry, or the empty one that it would get. */
static block *entry_of(const heap *self, const void *memory) {
    size_t at = home_of(self, memory);
    while (self->table[at].memory && self->table[at].memory != memory)
        at = (at + 1) & (self->capacity - 1);
    return &self->table[at];
}

static bool resize_table(heap *self, size_t capacity) {
    block *old = self->table, *table = heap_source_take(&self->source, capacity * sizeof *table);
    const size_t old_capacity = self->capacity;
    if (!table)
        return false;
    self->table = table;
    self->capacity = capacity;
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].memory)
            *entry_of(self, old[i].memory) = old[i];
    heap_source_give(&self->source, old, old_capacity * sizeof *old);
    return true;
}

/* Later entries move up, so that no search ends early at the gap. */
static void remove_entry(heap *self, block *entry) {
    const size_t mask = self->capacity - 1;
    size_t gap = (size_t)(entry - self->table);
    for (size_t at = (gap + 1) & mask; self->table[at].memory; at = (at + 1) & mask)
        if (((at - home_of(self, self->table[at].memory)) & mask) >= ((at - gap) & mask)) {
            self->table[gap] = self->table[at];
            gap = at;
        }
    self->table[gap] = (block){0};
    self->count--;
}

/* CLASSES or more, if it is too large for any. */
static size_t class_holding(size_t size) {
    size_t size_class = 0;
    while (size_class < CLASSES && (size_t)SMALLEST << size_class < size)
        size_class++;
    return size_class;
}

static void *take_new(heap *self, size_t size, bool zeroed) {
    if (2 * self->count >= self->capacity && !resize_table(self, 2 * self->capacity))
        return NULL;
    void *memory = (zeroed ? heap_source_take : take_raw)(&self->source, size);
    if (memory) {
        *entry_of(self, memory) = (block){memory, size};
        self->count++;
    }
    return memory;
}

static void *take(heap *self, size_t size, bool zeroed) {
    const size_t size_class = class_holding(size);
    if (!self->recycles || size_class == CLASSES)
        return take_new(self, size, zeroed);
    void *memory = self->spare[size_class];
    if (!memory)
        return take_new(self, (size_t)SMALLEST << size_class, zeroed);
    self->spare[size_class] = *(void **)memory;
    return zeroed ? memset(memory, 0, size) : memory;
}

static void give(heap *self, block *entry) {
    const block given = *entry;
    const size_t size_class = class_holding(given.size);
    if (self->recycles && size_class < CLASSES && given.size == (size_t)SMALLEST << size_class) {
        *(void **)given.memory = self->spare[size_class];
        self->spare[size_class] = given.memory;
        return;
    }
    remove_entry(self, entry);
    heap_source_give(&self->source, given.memory, given.size);
}

heap *heap_create(heap_source source, failure *why) {
    heap *made = heap_source_take(&source, sizeof *made);
    if (made) {
        made->source = source;
        if (resize_table(made, FIRST_CAPACITY))
            return made;
    }
    heap_source_give(&source, made, sizeof *made);
    failure_set(why, FAILURE_MEMORY, "out of memory for a world's heap");
    return NULL;
}

void heap_destroy(heap *self) {
    if (!self)
        return;
    const heap_source source = self->source;
    for (size_t size_class = 0; size_class < CLASSES; size_class++)
        for (void *next = self->spare[size_class]; next;) {
            void *memory = next;
            next = *(void **)memory;
            heap_source_give(&source, memory, (size_t)SMALLEST << size_class);
        }
    heap_source_give(&source, self->table, self->capacity * sizeof *self->table);
    heap_source_give(&source, self, sizeof *self);
}

heap_source heap_source_of(const heap *self) {
    return self ? self->source : (heap_source){0};
}

bool heap_start_recycling(heap *self, failure *why) {
    self->recycles = true;
    for (size_t i = 0; i < (size_t)STOCKED_CLASSES * STOCK; i++) {
        void *memory = take_new(self, (size_t)SMALLEST << i / STOCK, false);
        if (!memory)
            return FAIL(why, FAILURE_MEMORY, "out of memory for a world's heap");
        give(self, entry_of(self, memory));
    }
    return true;
}

heap *heap_enter(heap *self) {
    heap *before = current;
    current = self;
    return before;
}

void *heap_zeroed(size_t size) {
    return current ? take(current, size, true) : calloc(size, 1);
}

static block *own_entry(const void *memory) {
    block *entry = current && memory ? entry_of(current, memory) : NULL;
    return entry && entry->memory ? entry : NULL;
}

void heap_free(void *memory) {
    block *entry = own_entry(memory);
    if (entry)
        give(current, entry);
    else
        free(memory);
}

void *heap_realloc(void *memory, size_t size) {
    const block *entry = own_entry(memory);
    if (!entry)
        return current && !memory ? take(current, size, false) : realloc(memory, size);
    const size_t held = entry->size;
    if (size <= held)
        return memory;
    void *larger = take(current, size, false);
    if (larger) {
        memcpy(larger, memory, held);
        heap_free(memory);
    }
    return larger;
}
