#include "base/memory.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/room.h"

Status out_of_memory(void) { return fail("MATLAB:nomem", "Out of memory."); }

bool is_out_of_memory(void) { return !strcmp(error_identifier(), "MATLAB:nomem"); }

static bool may_take(size_t bytes) {
  static _Thread_local size_t unchecked;
  if (bytes < UNCHECKED_BYTES && (unchecked += bytes) < UNCHECKED_BYTES) return true;
  unchecked = 0;
  return memory_has_room(bytes);
}

static bool measure(size_t count, size_t size, size_t *bytes) {
  if (__builtin_mul_overflow(count, size, bytes)) return false;
  if (*bytes == 0) *bytes = 1;
  return *bytes < UNCHECKED_BYTES || *bytes <= memory_limit();
}

static void *checked(void *memory) {
  if (!memory) out_of_memory();
  return memory;
}

// Faulting a large block in by small pages can cost as much as the work done on it.
static void *in_huge_pages(void *memory, size_t bytes) {
  if (!memory || bytes < ((size_t)1 << 22)) return memory;
  size_t offset = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
  madvise((char *)memory - offset, bytes + offset, MADV_HUGEPAGE);
  return memory;
}

void *allocate(size_t count, size_t size) {
  size_t bytes;
  bool fits = measure(count, size, &bytes) && may_take(bytes);
  return checked(fits ? in_huge_pages(malloc(bytes), bytes) : NULL);
}

void *allocate_zeroed(size_t count, size_t size) {
  size_t bytes;
  bool fits = measure(count, size, &bytes) && may_take(bytes);
  return checked(fits ? in_huge_pages(calloc(1, bytes), bytes) : NULL);
}

void *allocate_aligned(size_t alignment, size_t bytes) {
  void *memory;
  return may_take(bytes) && posix_memalign(&memory, alignment, bytes) == 0 ? memory : NULL;
}

char *copy_string(const char *text) { return checked(strdup(text)); }

Status grow_items(void *items_address, size_t *capacity, size_t needed, size_t size) {
  size_t wanted = needed > 2 * *capacity + 8 ? needed : 2 * *capacity + 8, bytes;
  void *items;
  memcpy(&items, items_address, sizeof items);
  bool fits = measure(wanted, size, &bytes) && may_take(bytes - *capacity * size);
  items = checked(fits ? realloc(items, bytes) : NULL);
  NEED(items);
  memcpy(items_address, &items, sizeof items);
  *capacity = wanted;
  return OK;
}

static _Thread_local struct {
  void **objects;
  size_t count, capacity;
} pool;

void *temporary(void *object) {
  if (!object) return NULL;
  if (RESERVE(pool.objects, pool.capacity, pool.count + 1) != OK) {
    release(object);
    return NULL;
  }
  pool.objects[pool.count++] = object;
  return object;
}

void *temporary_memory(size_t count, size_t size) {
  size_t bytes;
  if (!measure(count, size, &bytes)) return checked(NULL);
  Counted *header = allocate_zeroed(1, sizeof *header + bytes);
  if (!header) return NULL;
  *header = (Counted){1, free};
  return temporary(header) ? header + 1 : NULL;
}

size_t pool_mark(void) { return pool.count; }

void pool_release(size_t mark) {
  while (pool.count > mark) release(pool.objects[--pool.count]);
}

void pool_stop(void) {
  pool_release(0);
  free((void *)pool.objects);
  pool = (__typeof__(pool)){0};
}
