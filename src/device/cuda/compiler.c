// Compiles CUDA source with NVRTC, through the cache on disk.
#include <stdio.h>

#include "base/memory.h"
#include "base/threads.h"
#include "device/cache.h"
#include "device/cuda/cuda.h"

#define EACH_COMPILER_FUNCTION(X)                                                                  \
  X(nvrtcVersion, , int *major, int *minor)                                                        \
  X(nvrtcCreateProgram, , void **program, const char *source, const char *name, int header_count,  \
    const char *const *headers, const char *const *header_names)                                   \
  X(nvrtcCompileProgram, , void *program, int option_count, const char *const *options)            \
  X(nvrtcGetProgramLogSize, , void *program, size_t *size)                                         \
  X(nvrtcGetProgramLog, , void *program, char *log)                                                \
  X(nvrtcGetCUBINSize, , void *program, size_t *size)                                              \
  X(nvrtcGetCUBIN, , void *program, char *image)                                                   \
  X(nvrtcDestroyProgram, , void **program)

static struct { EACH_COMPILER_FUNCTION(DECLARE_FUNCTION) } nvrtc;

Status cuda_load_compiler(void) {
  static Library library = {TOOLKIT_FILES("libnvrtc", "13", "12"), "the CUDA toolkit's NVRTC",
                            NULL};
  __typeof__(nvrtc) *functions = &nvrtc;
  EACH_COMPILER_FUNCTION(LOAD_FUNCTION)
  return OK;
}

// 1209 for 12.9.
static int compiler_version(void) {
  int major = 0, minor = 0;
  nvrtc.nvrtcVersion(&major, &minor);
  return 100 * major + minor;
}

static CacheEntry entry_of(const Compilation *job) {
  char recipe[64];
  snprintf(recipe, sizeof recipe, "weft %s nvrtc %d sm_%d%s", WEFT_VERSION, compiler_version(),
           cuda_driver.architecture, job->entry ? " given" : "");
  return cache_entry(&job->source, recipe);
}

static void take_result(Compilation *job, void *program, bool is_compiled) {
  if (is_compiled && nvrtc.nvrtcGetCUBINSize(program, &job->size) == 0) {
    if ((job->image = malloc(job->size))) nvrtc.nvrtcGetCUBIN(program, job->image);
    return;
  }
  size_t size = 0;
  nvrtc.nvrtcGetProgramLogSize(program, &size);
  if ((job->log = calloc(size + 1, 1))) nvrtc.nvrtcGetProgramLog(program, job->log);
}

// A user's source may include the toolkit's headers, and contract. NVRTC's own cache would repeat
// ours, and start the driver in each helper.
bool cuda_compile_here(Compilation *job) {
  enum { FIRST_WITH_CACHE = 1209 };
  char architecture[32];
  snprintf(architecture, sizeof architecture, "--gpu-architecture=sm_%d", cuda_driver.architecture);
  const char *options[] = {architecture, "--disable-warnings",
                           job->entry ? "--include-path=/usr/local/cuda/include" : "--fmad=false",
                           "--no-cache"};
  int option_count = COUNT(options) - (compiler_version() < FIRST_WITH_CACHE);
  void *program;
  if (nvrtc.nvrtcCreateProgram(&program, job->source.bytes, job->entry ? job->entry : "kernel", 0,
                               NULL, NULL) != 0)
    return false;
  take_result(job, program, nvrtc.nvrtcCompileProgram(program, option_count, options) == 0);
  nvrtc.nvrtcDestroyProgram(&program);
  return job->image;
}

// What a helper fails at is compiled here, which tells why.
static void compile(void *context, int64_t index, int worker) {
  enum { THREADS_THAT_SELDOM_WAIT = 2 };
  Compilation *job = (Compilation *)context + index;
  if (!(job->is_new = !job->image)) return;
  if (worker < THREADS_THAT_SELDOM_WAIT || job->entry || !cuda_compile_in_helper(job))
    cuda_compile_here(job);
}

bool cuda_find_compiled(Compilation *job) {
  CacheEntry entry = entry_of(job);
  return (job->image = cache_read(&entry, &job->size));
}

static Status keep_result(const Compilation *job) {
  device_counters.compiles++;
  if (job->log) return fail("weft:cuda", "NVRTC could not compile a kernel: %.2000s", job->log);
  if (!job->image) return out_of_memory();
  CacheEntry entry = entry_of(job);
  cache_write(&entry, job->image, job->size);
  return OK;
}

Status cuda_compile(Compilation *jobs, int count) {
  parallel_for(count, compile, jobs);
  Status status = OK;
  for (Compilation *job = jobs; job < jobs + count; job++) {
    if (job->is_new && (job->image || status == OK) && keep_result(job) != OK) status = FAILED;
    free(job->log);
    job->log = NULL;
  }
  return status;
}
