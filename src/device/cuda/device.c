// The first CUDA GPU as a device. All work goes to the default stream, in order, so a buffer can be
// reused as soon as the last kernel that needs it has been launched.
#include <stdio.h>

#include "base/memory.h"
#include "device/cuda/cuda.h"
#include "device/ordinal.h"

enum { ERROR_OUT_OF_MEMORY = 2 };
enum { ATTRIBUTE_MULTIPROCESSORS = 16, ATTRIBUTE_MAJOR = 75, ATTRIBUTE_MINOR = 76 };
enum { ATTRIBUTE_MOST_SHARED_BYTES = 97 };

Driver cuda_driver;

Status cuda_check(int result, const char *action) {
  if (result == 0) return OK;
  if (result == ERROR_OUT_OF_MEMORY) return out_of_memory();
  const char *text = NULL;
  cuda_driver.cuGetErrorString(result, &text);
  return fail("weft:cuda", "CUDA could not %s: %s.", action, text ? text : "unknown error");
}

Status cuda_check_library(const char *library, int result, int allocation_failed) {
  if (result == 0) return OK;
  if (result == allocation_failed) return out_of_memory();
  return fail("weft:cuda", "%s failed with status %d.", library, result);
}

// The backlog may hold blocks that are to be freed.
static void *allocate_block(size_t bytes) {
  void *address;
  if (cuda_driver.cuMemAlloc(&address, bytes) == 0) return address;
  if (!cuda_has_backlog()) return NULL;
  if (cuda_catch_up() == OK) return allocate_block(bytes);
  error_clear();
  return NULL;
}

typedef struct {
  void *to;
  const void *from; // or NULL, for zeros
  size_t bytes;
} Span;

static Status free_now(void *arguments) {
  cuda_driver.cuMemFree(((Span *)arguments)->to);
  return OK;
}

static void release_block(void *address, size_t bytes) {
  if (cuda_submit(free_now, &(Span){address, NULL, bytes}, sizeof(Span)) != OK) error_clear();
}

static Status copy_now(void *arguments) {
  const Span *span = arguments;
  return cuda_check(span->from
                        ? cuda_driver.cuMemcpyDtoDAsync(span->to, span->from, span->bytes, NULL)
                        : cuda_driver.cuMemsetD8Async(span->to, 0, span->bytes, NULL),
                    "fill an array");
}

static Status copy(void *to, const void *from, size_t bytes) {
  return cuda_submit(copy_now, &(Span){to, from, bytes}, sizeof(Span));
}

static Status clear(void *address, size_t bytes) { return copy(address, NULL, bytes); }

static Status wait_for_work(void) {
  TRY(cuda_catch_up());
  return cuda_check(cuda_driver.cuCtxSynchronize(), "finish its work");
}

static void close_device(void);

static _Thread_local Device device = {.name = "cuda",
                                      .is_gpu = true,
                                      .pool = {allocate_block, release_block},
                                      .prepare = cuda_prepare,
                                      .finish_preparing = cuda_catch_up,
                                      .launch = cuda_launch,
                                      .discard = cuda_discard,
                                      .clear = clear,
                                      .copy = copy,
                                      .product = cuda_product,
                                      .transform = cuda_transform,
                                      .transforms_reals = true,
                                      .upload = cuda_upload,
                                      .download = cuda_download,
                                      .wait = wait_for_work,
                                      .close = close_device};

static void close_device(void) {
  if (cuda_catch_up() != OK) error_clear();
  cuda_forget_backlog();
  cuda_close_courier();
  cuda_close_products();
  cuda_close_transforms();
  cuda_close_transfers();
  pool_empty(&device.pool);
}

static Status load_driver(Driver *functions) {
  static Library library = {{"libcuda.so.1"}, "NVIDIA's driver", NULL};
  EACH_DRIVER_FUNCTION(LOAD_FUNCTION)
  return OK;
}

// NVRTC may be too old or too new for the GPU, or too new for its driver. The GPU is then absent.
static Status try_compiler(void) {
  int64_t compiles = device_counters.compiles;
  Executable *empty = cuda_load_source("extern \"C\" __global__ void empty() {}", "empty");
  device_counters.compiles = compiles;
  if (empty) return cuda_discard(empty), OK;
  const char *cause = pool_format("%s", error_message());
  error_clear();
  return fail("weft:cuda", "The CUDA toolkit does not suit this GPU or its driver. %s", cause);
}

_Thread_local int gpu_ordinal;

static Status start(void) {
  Driver *driver = &cuda_driver;
  int count, handle, major, minor;
  void *context;
  char name[128];
  size_t memory;
  TRY(load_driver(driver));
  TRY(cuda_check(driver->cuInit(0), "start"));
  TRY(cuda_check(driver->cuDeviceGetCount(&count), "find a GPU"));
  TRY(cuda_check(driver->cuDeviceGet(&handle, count ? gpu_ordinal % count : 0), "find a GPU"));
  TRY(cuda_load_compiler());
  TRY(cuda_check(driver->cuDevicePrimaryCtxRetain(&context, handle), "open the GPU"));
  TRY(cuda_check(driver->cuCtxSetCurrent(context), "open the GPU"));
  int result = driver->cuDeviceGetName(name, sizeof name, handle);
  if (!result) result = driver->cuDeviceTotalMem(&memory, handle);
  if (!result)
    result = driver->cuDeviceGetAttribute(&device.units, ATTRIBUTE_MULTIPROCESSORS, handle);
  if (!result) result = driver->cuDeviceGetAttribute(&major, ATTRIBUTE_MAJOR, handle);
  if (!result) result = driver->cuDeviceGetAttribute(&minor, ATTRIBUTE_MINOR, handle);
  if (!result)
    result = driver->cuDeviceGetAttribute(&driver->most_shared_bytes, ATTRIBUTE_MOST_SHARED_BYTES,
                                          handle);
  if (result) return cuda_check(result, "describe the GPU");
  driver->architecture = 10 * major + minor;
  TRY(try_compiler());
  device.pool.limit = memory;
  snprintf(device.description, sizeof device.description,
           "%s, compute capability %d.%d, %d multiprocessors", name, major, minor, device.units);
  return OK;
}

Device *cuda_device(void) { return device.pool.limit || start() == OK ? &device : NULL; }
