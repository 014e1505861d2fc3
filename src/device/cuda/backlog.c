// NVRTC takes a tenth of a second or more for a kernel. So work that needs a new one is put off,
// with all that follows it, until the host must have a result. By then there are usually many
// kernels to compile, and they share the cores.
#include <string.h>

#include "base/memory.h"
#include "device/cuda/cuda.h"

enum { BACKLOG_BYTES = 2 << 20 };

typedef struct {
  Errand *errand;
  size_t size; // of the whole entry
  Scalar arguments[];
} Entry;

static _Thread_local struct {
  char *entries; // NULL unless work is being put off
  size_t first, end;
} backlog;

Status cuda_begin_backlog(void) {
  if (!backlog.entries) NEED(backlog.entries = allocate(BACKLOG_BYTES, 1));
  return OK;
}

bool cuda_has_backlog(void) { return backlog.entries; }

void cuda_forget_backlog(void) {
  free(backlog.entries);
  backlog = (__typeof__(backlog)){0};
}

// What fails stays first, so nothing that depends on it is ever read.
Status cuda_catch_up(void) {
  TRY(cuda_await_courier());
  if (!backlog.entries) return OK;
  TRY(cuda_compile_waiting());
  while (backlog.first < backlog.end) {
    Entry *entry = (Entry *)(backlog.entries + backlog.first);
    TRY(entry->errand(entry->arguments));
    backlog.first += entry->size;
  }
  cuda_forget_backlog();
  return OK;
}

Status cuda_submit(Errand *errand, void *arguments, size_t bytes) {
  size_t size = sizeof(Entry) + divide_up((int64_t)bytes, sizeof(Scalar)) * sizeof(Scalar);
  if (backlog.end + size > BACKLOG_BYTES) TRY(cuda_catch_up());
  if (!backlog.entries) return cuda_await_courier() == OK ? errand(arguments) : FAILED;
  Entry *entry = (Entry *)(backlog.entries + backlog.end);
  *entry = (Entry){errand, size};
  memcpy(entry->arguments, arguments, bytes);
  backlog.end += size;
  return OK;
}
