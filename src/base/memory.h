// Allocation that raises "out of memory", reference counts, and the pool of temporaries.
#pragma once

#include <stdint.h>
#include <stdlib.h>

#include "base/error.h"

// These return NULL after raising an error. Release their results with free().
void *allocate(size_t count, size_t size) MUST_USE;
void *allocate_zeroed(size_t count, size_t size) MUST_USE;
char *copy_string(const char *text) MUST_USE;
Status out_of_memory(void);
bool is_out_of_memory(void); // whether the raised error is of that kind

// This one raises no error.
void *allocate_aligned(size_t alignment, size_t bytes) MUST_USE;

// Makes room for `needed` items in a growable array whose capacity is a size_t.
#define RESERVE(items, capacity, needed)                                                           \
  ((size_t)(needed) <= (capacity) ? OK : grow_items(&(items), &(capacity), needed, sizeof *(items)))
Status grow_items(void *items_address, size_t *capacity, size_t needed, size_t size) MUST_USE;

// The first member of every reference-counted object. A new object has one reference.
typedef struct Counted {
  int64_t references;
  void (*destroy)(void *object);
} Counted;

static inline void *retain(void *object) {
  if (object) ((Counted *)object)->references++;
  return object;
}

static inline void release(void *object) {
  Counted *counted = object;
  if (counted && --counted->references == 0) counted->destroy(object);
}

// Hands one reference to this thread's pool, so that the caller may return at any point without
// leaking. Returns `object`, or NULL if it was NULL or the pool could not grow.
void *temporary(void *object);

// Zeroed memory that lives in the pool.
void *temporary_memory(size_t count, size_t size) MUST_USE;

// pool_release drops every temporary made since the matching pool_mark.
size_t pool_mark(void);
void pool_release(size_t mark);
// Drops them all and frees the pool, before this thread ends.
void pool_stop(void);

static inline int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }
static inline int64_t divide_up(int64_t a, int64_t b) { return (a + b - 1) / b; }
