// The CPU as a device.
#include <string.h>
#include <sys/mman.h>

#include "base/memory.h"
#include "base/room.h"
#include "base/threads.h"
#include "device/cpu/cpu.h"

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20, STAGGER = 4096 + 5 * CACHE_LINE, STAGGERS = 16 };
enum { BYTES_PER_TASK = 1 << 19 };

// Large blocks get huge pages, and start at staggered offsets so that arrays of the same
// power-of-two size do not compete for the same cache sets.
static void *allocate_block(size_t bytes) {
  static _Thread_local size_t turn;
  if (bytes < HUGE_PAGE) return allocate_aligned(CACHE_LINE, bytes);
  size_t stagger = turn++ % STAGGERS * STAGGER;
  void *block = allocate_aligned(HUGE_PAGE, bytes + stagger);
  if (!block) return NULL;
  madvise(block, bytes + stagger, MADV_HUGEPAGE);
  return (char *)block + stagger;
}

static void release_block(void *address, size_t bytes) {
  cpu_run_queue();
  free((char *)address - (bytes < HUGE_PAGE ? 0 : (uintptr_t)address % HUGE_PAGE));
}

typedef struct {
  char *to;
  const char *from; // NULL to clear
  size_t bytes;
} Transfer;

static void transfer_part(void *context, int64_t index, int worker) {
  (void)worker;
  const Transfer *transfer = context;
  int64_t start = index * BYTES_PER_TASK,
          bytes = smaller(BYTES_PER_TASK, (int64_t)transfer->bytes - start);
  if (transfer->from)
    memcpy(transfer->to + start, transfer->from + start, bytes);
  else
    memset(transfer->to + start, 0, bytes);
}

static Status wait_for_work(void) {
  cpu_run_queue();
  return OK;
}

static Status copy(void *to, const void *from, size_t bytes) {
  cpu_run_queue();
  parallel_for(divide_up((int64_t)bytes, BYTES_PER_TASK), transfer_part,
               &(Transfer){to, from, bytes});
  return OK;
}

static Status clear(void *address, size_t bytes) { return copy(address, NULL, bytes); }

// Queued launches may still use free blocks.
static void drop_spares(void) {
  if (!cpu_has_queue()) pool_empty(&cpu_device()->pool);
}

static void close_device(void) {
  cpu_forget_transforms();
  cpu_free_frames();
  pool_empty(&cpu_device()->pool);
}

Device *cpu_device(void) {
  static _Thread_local Device device = {.name = "cpu",
                                        .pool = {allocate_block, release_block},
                                        .prepare = cpu_prepare,
                                        .launch = cpu_launch,
                                        .discard = cpu_discard,
                                        .clear = clear,
                                        .copy = copy,
                                        .product = cpu_product,
                                        .transform = cpu_transform,
                                        .transforms_reals = true,
                                        .transpose = cpu_transpose,
                                        .wait = wait_for_work,
                                        .close = close_device};
  if (device.pool.limit) return &device;
  device.pool.limit = memory_limit();
  memory_drop_spares = drop_spares;
  return &device;
}
