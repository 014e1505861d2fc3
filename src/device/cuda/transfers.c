// Copies between the host and the GPU go through two stages of pinned memory. All threads fill or
// empty one while the GPU has the other, and an upload need not wait for the launches before it.
#include <string.h>

#include "base/memory.h"
#include "base/threads.h"
#include "device/cuda/cuda.h"

enum { STAGE_BYTES = 8 << 20, PIECE_BYTES = 256 << 10, ALIGNMENT = 256 };
enum { EVENT_WITHOUT_TIMING = 2 };

static _Thread_local struct {
  char *memory;
  void *events[2]; // each follows the GPU's last use of a stage that is not being filled
  bool was_tried;
  int current;
  size_t used; // of the current stage
} stages;

void cuda_close_transfers(void) {
  if (stages.memory) cuda_driver.cuCtxSynchronize();
  if (stages.memory) cuda_driver.cuMemFreeHost(stages.memory);
  for (int k = 0; k < 2; k++)
    if (stages.events[k]) cuda_driver.cuEventDestroy(stages.events[k]);
  stages = (__typeof__(stages)){0};
}

// Without them, the driver copies more slowly by itself.
static bool has_stages(void) {
  if (stages.was_tried) return stages.memory;
  void *memory = NULL;
  bool made = cuda_driver.cuEventCreate(&stages.events[0], EVENT_WITHOUT_TIMING) == 0 &&
              cuda_driver.cuEventCreate(&stages.events[1], EVENT_WITHOUT_TIMING) == 0 &&
              cuda_driver.cuMemHostAlloc(&memory, 2 * (size_t)STAGE_BYTES, 0) == 0;
  stages.was_tried = true;
  stages.memory = made ? memory : NULL;
  return made;
}

static char *stage(int number) { return stages.memory + (size_t)number * STAGE_BYTES; }

// Moves to the other stage, once the GPU has finished with it. Gives the driver's result.
static int change_stage(void) {
  int result = cuda_driver.cuEventRecordWithFlags(stages.events[stages.current], NULL, 0);
  stages.current = !stages.current;
  stages.used = 0;
  return result ? result : cuda_driver.cuEventSynchronize(stages.events[stages.current]);
}

typedef struct {
  char *to;
  const char *from;
  size_t bytes;
} Copy;

static void copy_piece(void *context, int64_t piece, int worker) {
  (void)worker;
  const Copy *copy = context;
  size_t first = (size_t)piece * PIECE_BYTES;
  memcpy(copy->to + first, copy->from + first,
         smaller((int64_t)(copy->bytes - first), PIECE_BYTES));
}

static void copy_on_host(void *to, const void *from, size_t bytes) {
  parallel_for(divide_up((int64_t)bytes, PIECE_BYTES), copy_piece, &(Copy){to, from, bytes});
}

static size_t next_part(size_t bytes, size_t done) {
  return smaller((int64_t)(bytes - done), STAGE_BYTES);
}

static Status upload(void *to, const void *from, size_t bytes) {
  int result = has_stages() ? 0 : cuda_driver.cuMemcpyHtoD(to, from, bytes);
  for (size_t done = 0; stages.memory && !result && done < bytes; done += STAGE_BYTES) {
    size_t part = next_part(bytes, done);
    if (stages.used + part > STAGE_BYTES && (result = change_stage())) break;
    char *place = stage(stages.current) + stages.used;
    stages.used += divide_up((int64_t)part, ALIGNMENT) * ALIGNMENT;
    copy_on_host(place, (const char *)from + done, part);
    result = cuda_driver.cuMemcpyHtoDAsync((char *)to + done, place, part, NULL);
  }
  return cuda_check(result, "upload an array");
}

typedef struct {
  void *to;
  size_t bytes;
  char elements[];
} Upload;

static Status upload_kept(void *arguments) {
  const Upload *kept = arguments;
  return upload(kept->to, kept->elements, kept->bytes);
}

Status cuda_upload(void *to, const void *from, size_t bytes) {
  if (bytes > PIECE_BYTES || !cuda_has_backlog()) TRY(cuda_catch_up());
  if (!cuda_has_backlog()) return upload(to, from, bytes);
  Upload *kept = allocate(1, sizeof *kept + bytes);
  NEED(kept);
  *kept = (Upload){to, bytes};
  memcpy(kept->elements, from, bytes);
  Status status = cuda_submit(upload_kept, kept, sizeof *kept + bytes);
  free(kept);
  return status;
}

// The stream keeps its order, so this cannot overwrite an upload that has yet to leave the stage.
static int start_download(const void *from, size_t bytes, size_t done) {
  if (done >= bytes) return 0;
  return cuda_driver.cuMemcpyDtoHAsync(stage(stages.current), (const char *)from + done,
                                       next_part(bytes, done), NULL);
}

static int download_in_stages(void *to, const void *from, size_t bytes) {
  int result = start_download(from, bytes, 0);
  if (!result) result = change_stage();
  for (size_t done = 0; !result && done < bytes; done += STAGE_BYTES) {
    result = start_download(from, bytes, done + STAGE_BYTES);
    if (!result) result = change_stage();
    if (!result) copy_on_host((char *)to + done, stage(stages.current), next_part(bytes, done));
  }
  return result;
}

Status cuda_download(void *to, const void *from, size_t bytes) {
  TRY(cuda_catch_up());
  bool is_staged = bytes > 4 * (size_t)PIECE_BYTES && has_stages();
  return cuda_check(is_staged ? download_in_stages(to, from, bytes)
                              : cuda_driver.cuMemcpyDtoH(to, from, bytes),
                    "download an array");
}
