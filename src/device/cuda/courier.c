// The driver takes about as long over a launch as the interpreter takes to record a small step. So
// in a long run of launches, a second thread makes them while the first goes on.
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/threads.h"
#include "device/cuda/cuda.h"

enum { SHORTEST_RUN = 32, SLOTS = 256, MOST_WORDS = 124, SPINS_BEFORE_LEAVING = 2600 };
static const uint64_t has_left = (uint64_t)1 << 63;

typedef struct {
  _Alignas(64) _Atomic uint64_t sent; // the courier adds `has_left` once it has nothing to do
  _Alignas(64) _Atomic uint64_t done;
  atomic_int failure; // the driver's first result but 0, after which nothing is launched
  void *context;
  struct Slot {
    _Alignas(64) Grid grid;
    Scalar words[MOST_WORDS];
  } slots[SLOTS];
} Queue;

static _Thread_local struct {
  Queue *queue;
  pthread_t thread;
  bool has_thread; // which may have left, but has not been joined
  int64_t run;     // launches since anything else was asked of the GPU
} courier;

int cuda_launch_grid(const Grid *grid, void *argument, void *stream) {
  return cuda_driver.cuLaunchKernel(grid->function, grid->groups, 1, 1, grid->threads, 1, 1,
                                    grid->shared_bytes, stream, &argument, NULL);
}

static void *deliver(void *argument) {
  Queue *queue = argument;
  int result = queue->failure ? queue->failure : cuda_driver.cuCtxSetCurrent(queue->context);
  for (uint64_t done = queue->done;; queue->done = ++done) {
    for (unsigned spins = 0; queue->sent == done; spin_pause(&spins))
      if (spins >= SPINS_BEFORE_LEAVING &&
          atomic_compare_exchange_strong(&queue->sent, &(uint64_t){done}, done | has_left))
        return NULL;
    struct Slot *slot = &queue->slots[done % SLOTS];
    if (!result) result = cuda_launch_grid(&slot->grid, slot->words, NULL);
    if (result) queue->failure = result;
  }
}

static void join(void) {
  if (courier.has_thread) pthread_join(courier.thread, NULL);
  courier.has_thread = false;
}

static void await_queue_of(uint64_t most) {
  Queue *queue = courier.queue;
  uint64_t sent = queue->sent & ~has_left;
  for (unsigned spins = 0; sent - queue->done > most;) spin_pause(&spins);
}

static bool hand_over(const Grid *grid, const Scalar *words, int word_count) {
  if (!courier.queue) {
    if (!(courier.queue = aligned_alloc(_Alignof(Queue), sizeof(Queue)))) return false;
    atomic_init(&courier.queue->sent, has_left);
    atomic_init(&courier.queue->done, 0);
    atomic_init(&courier.queue->failure, cuda_driver.cuCtxGetCurrent(&courier.queue->context));
  }
  Queue *queue = courier.queue;
  await_queue_of(SLOTS - 1);
  struct Slot *slot = &queue->slots[(queue->sent & ~has_left) % SLOTS];
  slot->grid = *grid;
  memcpy(slot->words, words, word_count * sizeof *words);
  if (!(queue->sent++ & has_left)) return true;
  join();
  queue->sent &= ~has_left;
  courier.has_thread = threads_start(&courier.thread, deliver, queue) == 0;
  if (!courier.has_thread) queue->sent = queue->done | has_left;
  return courier.has_thread;
}

static Status await_delivery(void) {
  if (!courier.queue) return OK;
  await_queue_of(0);
  return cuda_check(courier.queue->failure, "launch a kernel");
}

Status cuda_launch_soon(const Grid *grid, Scalar *words, int word_count) {
  if (++courier.run >= SHORTEST_RUN && word_count <= MOST_WORDS && threads_count() > 1 &&
      hand_over(grid, words, word_count))
    return OK;
  TRY(await_delivery());
  return cuda_check(cuda_launch_grid(grid, words, NULL), "launch a kernel");
}

Status cuda_await_courier(void) {
  courier.run = 0;
  return await_delivery();
}

void cuda_close_courier(void) {
  join();
  free(courier.queue);
  courier = (__typeof__(courier)){0};
}
