// The parts of the CUDA device. NVIDIA's libraries are loaded on first use and declared here, so
// one binary serves machines with and without them.
#pragma once

#include "base/library.h"
#include "base/text.h"
#include "device/device.h"

// Handles are pointers, enumerations are ints, device addresses are 64 bits, and 0 is success.
#define EACH_DRIVER_FUNCTION(X)                                                                    \
  X(cuInit, , unsigned flags)                                                                      \
  X(cuGetErrorString, , int error, const char **text)                                              \
  X(cuDeviceGet, , int *device, int ordinal)                                                       \
  X(cuDeviceGetCount, , int *count)                                                                \
  X(cuDeviceGetName, , char *name, int size, int device)                                           \
  X(cuDeviceGetAttribute, , int *value, int attribute, int device)                                 \
  X(cuDeviceTotalMem, _v2, size_t *bytes, int device)                                              \
  X(cuDevicePrimaryCtxRetain, , void **context, int device)                                        \
  X(cuCtxGetCurrent, , void **context)                                                             \
  X(cuCtxSetCurrent, , void *context)                                                              \
  X(cuCtxSynchronize, , void)                                                                      \
  X(cuMemAlloc, _v2, void **address, size_t bytes)                                                 \
  X(cuMemFree, _v2, void *address)                                                                 \
  X(cuMemcpyHtoD, _v2, void *to, const void *from, size_t bytes)                                   \
  X(cuMemcpyDtoH, _v2, void *to, const void *from, size_t bytes)                                   \
  X(cuMemcpyDtoDAsync, _v2, void *to, const void *from, size_t bytes, void *stream)                \
  X(cuMemsetD8Async, , void *address, unsigned char value, size_t bytes, void *stream)             \
  X(cuModuleLoadData, , void **module, const void *image)                                          \
  X(cuModuleGetFunction, , void **function, void *module, const char *name)                        \
  X(cuModuleGetGlobal, _v2, void **address, size_t *bytes, void *module, const char *name)         \
  X(cuModuleUnload, , void *module)                                                                \
  X(cuFuncSetAttribute, , void *function, int attribute, int value)                                \
  X(cuMemHostAlloc, , void **address, size_t bytes, unsigned flags)                                \
  X(cuMemFreeHost, , void *address)                                                                \
  X(cuMemcpyHtoDAsync, _v2, void *to, const void *from, size_t bytes, void *stream)                \
  X(cuMemcpyDtoHAsync, _v2, void *to, const void *from, size_t bytes, void *stream)                \
  X(cuStreamCreate, , void **stream, unsigned flags)                                               \
  X(cuStreamDestroy, _v2, void *stream)                                                            \
  X(cuStreamBeginCapture, _v2, void *stream, int mode)                                             \
  X(cuStreamEndCapture, , void *stream, void **graph)                                              \
  X(cuGraphInstantiateWithFlags, , void **instance, void *graph, unsigned long long flags)         \
  X(cuGraphLaunch, , void *instance, void *stream)                                                 \
  X(cuGraphDestroy, , void *graph)                                                                 \
  X(cuGraphExecDestroy, , void *instance)                                                          \
  X(cuEventCreate, , void **event, unsigned flags)                                                 \
  X(cuEventDestroy, _v2, void *event)                                                              \
  X(cuEventRecordWithFlags, , void *event, void *stream, unsigned flags)                           \
  X(cuEventQuery, , void *event)                                                                   \
  X(cuEventSynchronize, , void *event)                                                             \
  X(cuEventElapsedTime, , float *milliseconds, void *start, void *end)                             \
  X(cuLaunchKernel, , void *function, unsigned grid_x, unsigned grid_y, unsigned grid_z,           \
    unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes, void *stream,     \
    void **arguments, void **extra)

#define DECLARE_FUNCTION(name, version, ...) int (*name)(__VA_ARGS__);
// Fills a member of `functions` from `library`, or returns FAILED.
#define LOAD_FUNCTION(name, version, ...)                                                          \
  NEED(functions->name = library_symbol(&library, #name #version));

// The file names of a library of the toolkit: on the loader's path, then where its installer puts
// it.
#define TOOLKIT_FILES(name, newer, older)                                                          \
  {                                                                                                \
    name ".so." newer, name ".so." older, "/usr/local/cuda/lib64/" name ".so." newer,              \
        "/usr/local/cuda/lib64/" name ".so." older, name ".so"                                     \
  }

typedef struct {
  EACH_DRIVER_FUNCTION(DECLARE_FUNCTION)
  int architecture; // 90 for compute capability 9.0
  int most_shared_bytes;
} Driver;
extern Driver cuda_driver;

// Raises the error for a result of the driver's.
Status cuda_check(int result, const char *action) MUST_USE;
// The same for a library, which has its own number for a lack of memory.
Status cuda_check_library(const char *library, int result, int allocation_failed) MUST_USE;

typedef struct {
  Text source;
  const char *entry; // the function's name, if the source is a user's
  char *image;       // the result, for the caller to free; NULL after a failure
  size_t size;
  char *log; // of a failure
  bool is_new;
} Compilation;
Status cuda_load_compiler(void) MUST_USE;
// Gives a job its image if the cache has that.
bool cuda_find_compiled(Compilation *job);
// Compiles those that have no image yet.
Status cuda_compile(Compilation *jobs, int count) MUST_USE;
// These raise no error, so any thread may call them. They tell whether the job has its image.
bool cuda_compile_here(Compilation *job);
bool cuda_compile_in_helper(Compilation *job);
// A program that calls this first may be started again as a helper, when this does not return.
void cuda_offer_helpers(int count, char **arguments);

// Work for the default stream. It is done at once, unless there is a backlog, which copies its
// arguments.
typedef Status Errand(void *arguments);
Status cuda_submit(Errand *errand, void *arguments, size_t bytes) MUST_USE;
Status cuda_begin_backlog(void) MUST_USE;
bool cuda_has_backlog(void);
// Ends any backlog. Whatever uses the GPU's memory other than through cuda_submit calls this first.
Status cuda_catch_up(void) MUST_USE;
void cuda_forget_backlog(void);

typedef struct {
  void *function;
  int groups, threads, shared_bytes;
} Grid;
// Gives the driver's result. The kernel has one argument.
int cuda_launch_grid(const Grid *grid, void *argument, void *stream);
// The same on the default stream, perhaps by another thread. A failure may then come to light only
// at a later wait, and at each one after that.
Status cuda_launch_soon(const Grid *grid, Scalar *words, int word_count) MUST_USE;
// Waits until those launches have been made. cuda_submit and cuda_catch_up do so.
Status cuda_await_courier(void) MUST_USE;
void cuda_close_courier(void);

Status cuda_compile_waiting(void) MUST_USE;
Executable *cuda_prepare(Kernel *kernel);
// For the source of procedures, whose one word is launched as a memory.
Executable *cuda_prepare_source(const Text *source, int threads);
Status cuda_launch(Executable *executable, const Launch *launch) MUST_USE;
// The same two, where the caller keeps the kernel and chooses the stream. Given the names of its
// memories, what is compiled is the source that a user would be shown.
Executable *cuda_load_kernel(const Kernel *kernel, const char *const *names);
Status cuda_launch_on(Executable *executable, const Launch *launch, void *stream) MUST_USE;
// A user's own CUDA, whose function the caller launches.
Executable *cuda_load_source(const char *source, const char *entry);
// The same, but only an errand may ask for its function.
Executable *cuda_load_source_soon(const char *source, const char *entry);
void *cuda_function(const Executable *executable);
void cuda_discard(Executable *executable);

// The host's memory may be used again as soon as these return.
Status cuda_upload(void *to, const void *from, size_t bytes) MUST_USE;
Status cuda_download(void *to, const void *from, size_t bytes) MUST_USE;
void cuda_close_transfers(void);

Status cuda_product(const Product *product) MUST_USE;
Status cuda_transform(const Transform *transform) MUST_USE;
void cuda_close_products(void);
void cuda_close_transforms(void);

// These go before and after a forward transform. The second does nothing if the first found any.
Status cuda_note_imaginary_parts(const Transform *transform) MUST_USE;
Status cuda_mirror_spectrum(const Transform *transform) MUST_USE;
void cuda_close_symmetry(void);
