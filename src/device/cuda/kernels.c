// Loads kernels and launches them. Those that the cache lacks wait to be compiled together.
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "device/cuda/cuda.h"
#include "emit/emit.h"
#include "kernel/kernel.h"

enum { ATTRIBUTE_DYNAMIC_SHARED_BYTES = 8, MOST_WAITING = 64 };

typedef struct {
  Executable *executable;
  void *stream;
  int64_t groups;
  Scalar words[]; // the kernel's argument
} Call;

struct Executable {
  void *module, *function; // the function is NULL until it can be launched
  int threads, shared_bytes, memory_count, parameter_count;
  bool has_run; // so the GPU will not refuse it
  int table_count;
  struct ConstantTable {
    int memory, word; // the second has the address to copy from
    void *address;
    size_t bytes;
  } * tables;
  Call *call; // room for one
};

static _Thread_local struct {
  Compilation jobs[MOST_WAITING];
  Executable *executables[MOST_WAITING];
  int count;
} waiting;

static Status load(Executable *executable, const Compilation *job) {
  void *function = NULL;
  int result =
      executable->module ? 0 : cuda_driver.cuModuleLoadData(&executable->module, job->image);
  if (!result)
    result = cuda_driver.cuModuleGetFunction(&function, executable->module,
                                             job->entry ? job->entry : "kernel");
  if (!result && executable->shared_bytes)
    result = cuda_driver.cuFuncSetAttribute(function, ATTRIBUTE_DYNAMIC_SHARED_BYTES,
                                            executable->shared_bytes);
  for (int i = 0; !result && i < executable->table_count; i++) {
    struct ConstantTable *table = &executable->tables[i];
    char name[24];
    snprintf(name, sizeof name, "table%d", table->memory);
    result =
        cuda_driver.cuModuleGetGlobal(&table->address, &table->bytes, executable->module, name);
  }
  if (!result) executable->function = function;
  return cuda_check(result, "load a kernel");
}

static void free_job(Compilation *job) {
  free(job->image);
  text_free(&job->source);
}

static void stop_waiting(int i) {
  free_job(&waiting.jobs[i]);
  waiting.jobs[i] = waiting.jobs[--waiting.count];
  waiting.executables[i] = waiting.executables[waiting.count];
}

Status cuda_compile_waiting(void) {
  TRY(cuda_compile(waiting.jobs, waiting.count));
  for (int last = waiting.count - 1; last >= 0; last--) {
    TRY(load(waiting.executables[last], &waiting.jobs[last]));
    stop_waiting(last);
  }
  return OK;
}

static Status discard(void *arguments) {
  Executable *executable = *(Executable **)arguments;
  for (int i = waiting.count - 1; i >= 0; i--)
    if (waiting.executables[i] == executable) stop_waiting(i);
  if (executable->module) cuda_driver.cuModuleUnload(executable->module);
  free(executable->tables);
  free(executable->call);
  free(executable);
  return OK;
}

void cuda_discard(Executable *executable) {
  if (cuda_submit(discard, (void *)&executable, sizeof(Executable *)) != OK) error_clear();
}

// These take an executable that has never been launched, and discard it on failure.
static Executable *kept_if(Executable *executable, Status status) {
  if (executable && status != OK) (void)discard((void *)&executable);
  return status == OK ? executable : NULL;
}

static Status wait_with_others(Executable *executable, Compilation *job) {
  if (waiting.count == MOST_WAITING) TRY(cuda_catch_up());
  TRY(cuda_begin_backlog());
  // The longest go first, so that the cores finish together.
  int place = waiting.count++;
  for (; place > 0 && waiting.jobs[place - 1].source.length < job->source.length; place--) {
    waiting.jobs[place] = waiting.jobs[place - 1];
    waiting.executables[place] = waiting.executables[place - 1];
  }
  waiting.jobs[place] = *job;
  waiting.executables[place] = executable;
  *job = (Compilation){0};
  return OK;
}

static Status give_code(Executable *executable, Compilation *job, bool may_wait) {
  NEED(!job->source.failed);
  if (cuda_find_compiled(job)) return load(executable, job);
  if (may_wait) return wait_with_others(executable, job);
  TRY(cuda_compile(job, 1));
  return load(executable, job);
}

static Executable *with_source(Executable *executable, const Text *source, const char *entry,
                               bool may_wait) {
  if (!executable) return NULL;
  Compilation job = {.entry = entry};
  text_append(&job.source, source->bytes, source->length);
  Status status = give_code(executable, &job, may_wait);
  free_job(&job);
  return kept_if(executable, status);
}

static Executable *executable_new(int words) {
  Executable *executable = allocate_zeroed(1, sizeof *executable);
  if (executable) executable->call = allocate_zeroed(1, sizeof(Call) + words * sizeof(Scalar));
  return kept_if(executable, executable && executable->call ? OK : FAILED);
}

static Executable *from_text(const char *source, const char *entry, bool may_wait) {
  return with_source(executable_new(0), &(Text){(char *)source, strlen(source), 0, false}, entry,
                     may_wait);
}

Executable *cuda_load_source(const char *source, const char *entry) {
  return from_text(source, entry, false);
}

Executable *cuda_load_source_soon(const char *source, const char *entry) {
  return from_text(source, entry, true);
}

Executable *cuda_prepare_source(const Text *source, int threads) {
  Executable *executable = executable_new(1);
  if (executable) executable->threads = threads, executable->memory_count = 1;
  return with_source(executable, source, NULL, false);
}

void *cuda_function(const Executable *executable) { return executable->function; }

static Status describe(Executable *executable, const Kernel *kernel) {
  executable->threads = kernel->threads;
  executable->shared_bytes = (int)cuda_dynamic_shared_bytes(kernel);
  executable->parameter_count = kernel->parameter_count;
  NEED(executable->tables = allocate(kernel->memory_count, sizeof *executable->tables));
  for (int m = 0; m < kernel->memory_count; m++) {
    if (cuda_table_bytes(kernel, m))
      executable->tables[executable->table_count++] =
          (struct ConstantTable){.memory = m, .word = executable->memory_count};
    executable->memory_count += !kernel->memories[m].local_count;
  }
  return OK;
}

static Executable *from_kernel(const Kernel *kernel, const char *const *names, bool may_wait) {
  Executable *executable = executable_new(kernel->memory_count + kernel->parameter_count);
  Text source = {0}, readable = {0};
  Status status = executable ? describe(executable, kernel) : FAILED;
  if (status == OK) status = emit_cuda(kernel, !names, &source);
  if (status == OK && names)
    status = emit_readable(kernel, source.bytes, names, kernel->memory_count, &readable);
  executable =
      with_source(kept_if(executable, status), names ? &readable : &source, NULL, may_wait);
  text_free(&source);
  text_free(&readable);
  return executable;
}

Executable *cuda_load_kernel(const Kernel *kernel, const char *const *names) {
  return from_kernel(kernel, names, false);
}

// A kernel that the GPU might refuse is tried at once, while its plan can still be changed.
Executable *cuda_prepare(Kernel *kernel) {
  bool fits = cuda_dynamic_shared_bytes(kernel) <= (size_t)cuda_driver.most_shared_bytes;
  Executable *executable = from_kernel(kernel, NULL, fits);
  kernel_free(kernel);
  return executable;
}

static Grid grid_of(const Call *call) {
  const Executable *executable = call->executable;
  return (Grid){executable->function, (int)call->groups, executable->threads,
                executable->shared_bytes};
}

static Status launch_now(void *arguments) {
  Call *call = arguments;
  Executable *executable = call->executable;
  for (int i = 0; i < executable->table_count; i++) {
    const struct ConstantTable *table = &executable->tables[i];
    const void *from;
    memcpy((void *)&from, &call->words[table->word], sizeof from);
    TRY(cuda_check(cuda_driver.cuMemcpyDtoDAsync(table->address, from, table->bytes, call->stream),
                   "copy an array"));
  }
  Grid grid = grid_of(call);
  TRY(cuda_check(cuda_launch_grid(&grid, call->words, call->stream), "launch a kernel"));
  executable->has_run = true;
  return OK;
}

static int word_count(const Executable *executable) {
  return executable->memory_count + executable->parameter_count;
}

static Status fill_call(Executable *executable, const Launch *launch, void *stream) {
  if (launch->groups > INT32_MAX) return out_of_memory();
  Call *call = executable->call;
  *call = (Call){executable, stream, launch->groups};
  for (int m = 0; m < executable->memory_count; m++)
    call->words[m].bits = (uintptr_t)launch->memories[m];
  memcpy(call->words + executable->memory_count, launch->parameters,
         executable->parameter_count * sizeof(Scalar));
  return OK;
}

Status cuda_launch_on(Executable *executable, const Launch *launch, void *stream) {
  TRY(fill_call(executable, launch, stream));
  return cuda_submit(launch_now, executable->call,
                     sizeof(Call) + word_count(executable) * sizeof(Scalar));
}

Status cuda_launch(Executable *executable, const Launch *launch) {
  if (executable->table_count || !executable->has_run || cuda_has_backlog())
    return cuda_launch_on(executable, launch, NULL);
  TRY(fill_call(executable, launch, NULL));
  Grid grid = grid_of(executable->call);
  return cuda_launch_soon(&grid, executable->call->words, word_count(executable));
}
