// Hand-written kernels on the CPU. Every index is checked.
#include "device/stages.h"

#include <pthread.h>
#include <string.h>

#include "base/memory.h"
#include "base/stopwatch.h"
#include "base/threads.h"
#include "device/cpu/cpu.h"
#include "device/jit.h"
#include "kernel/loops.h"
#include "kernel/passes/lockstep.h"

// No more than the largest GPUs have would be of use; and a guess at the trips of a loop.
enum { WORKGROUP_BYTES = 256 << 10, LOOP_TRIPS = 256 };

struct Loaded {
  Executable *executable;
  const Kernel *code;
  int64_t group_work; // 0 keeps all groups on one thread
  i64 fault;
  void **memories;
  Scalar *parameters;
  const char *names[];
};

static size_t workgroup_bytes(void) { return WORKGROUP_BYTES; }

static void unload(Loaded *loaded) {
  if (loaded->executable) cpu_discard(loaded->executable);
  free(loaded->memories);
  free(loaded->parameters);
  free(loaded);
}

static int64_t group_work(const Kernel *code) {
  for (Ref at = 1; at < code->code_count; at++)
    if (code->code[at].code == CODE_ATOMIC && !code->memories[code->code[at].memory].local_count)
      return 0;
  return (int64_t)code->threads * code->code_count *
         (kernel_uses_code(code, CODE_LOOP) ? LOOP_TRIPS : 4);
}

static Loaded *load(const Routine *routine) {
  const Kernel *code = routine->code;
  size_t name_bytes = code->memory_count * sizeof(char *);
  Loaded *loaded = allocate_zeroed(1, sizeof *loaded + name_bytes);
  if (!loaded) return NULL;
  memcpy(loaded->names, routine->memory_names, name_bytes);
  loaded->code = code;
  loaded->group_work = group_work(code);
  loaded->memories = allocate(routine->port_count + 1, sizeof *loaded->memories);
  loaded->parameters = allocate(code->parameter_count + routine->port_count + 1, sizeof(Scalar));
  Kernel *serial = kernel_in_lockstep(code, cpu_loops()->vector_bytes / (int)sizeof(f32), true);
  loaded->executable = serial ? cpu_prepare(serial) : NULL;
  if (loaded->executable && loaded->memories && loaded->parameters) return loaded;
  unload(loaded);
  return NULL;
}

static Status run_stage(const Stage *stage) {
  Loaded *loaded = stage->loaded;
  const Kernel *code = loaded->code;
  Launch launch = {loaded->memories, loaded->parameters, 0, code->parameter_count,
                   .groups = stage->groups[0] * stage->groups[1] * stage->groups[2]};
  launch.work = launch.groups * loaded->group_work;
  memcpy(loaded->parameters, stage->parameters, code->parameter_count * sizeof(Scalar));
  for (int m = 0; m < code->memory_count; m++) {
    if (code->memories[m].local_count) continue;
    loaded->parameters[launch.parameter_count++].bits =
        stage->sizes[launch.memory_count] / type_size(code->memories[m].type);
    loaded->memories[launch.memory_count] = stage->addresses[launch.memory_count];
    launch.memory_count++;
  }
  loaded->fault = 0;
  loaded->memories[launch.memory_count++] = &loaded->fault;
  // The interpreter is slow on scalar code, so it serves only where there is no compiler.
  JitMode mode = cpu_jit_mode;
  if (mode == JIT_AUTO) cpu_jit_mode = JIT_ALWAYS;
  Status status = cpu_launch(loaded->executable, &launch);
  cpu_jit_mode = mode;
  return status;
}

static Status run_stages(Batch *batch) {
  for (int i = 0; i < batch->stage_count; i++) {
    Stage *stage = &batch->stages[i];
    double start = monotonic_seconds();
    TRY(run_stage(stage));
    stage->seconds = monotonic_seconds() - start;
    if (stage->loaded->fault) break;
  }
  return OK;
}

// A batch that runs on a thread of its own, with the settings of the one that submitted it.
typedef struct {
  pthread_t thread;
  int threads;
  JitMode jit;
  atomic_bool is_done;
  Status status;
} Background;

static void *run_in_background(void *batch) {
  Background *background = ((Batch *)batch)->resources;
  threads_set_count(background->threads);
  cpu_jit_mode = background->jit;
  background->status = run_stages(batch);
  error_clear();
  cpu_device()->close();
  background->is_done = true;
  return NULL;
}

static Status submit(Batch *batch) {
  if (batch->is_awaited) return run_stages(batch);
  Background *background = batch->resources = allocate(1, sizeof *background);
  NEED(background);
  *background = (Background){.threads = threads_count(), .jit = cpu_jit_mode};
  int error = threads_start(&background->thread, run_in_background, batch);
  if (!error) return OK;
  free(background);
  batch->resources = NULL;
  return run_stages(batch);
}

static bool is_done(Batch *batch) {
  return !batch->resources || ((Background *)batch->resources)->is_done;
}

// Running out of memory is the only way in which a launch fails.
static Status join(Batch *batch) {
  Background *background = batch->resources;
  pthread_join(background->thread, NULL);
  Status status = background->status == OK ? OK : out_of_memory();
  free(background);
  batch->resources = NULL;
  return status;
}

static Status finish(Batch *batch) {
  if (batch->resources) TRY(join(batch));
  for (int i = 0; i < batch->readback_count; i++)
    batch->readbacks[i].host = batch->readbacks[i].address;
  for (int i = 0; i < batch->stage_count; i++) {
    const Loaded *loaded = batch->stages[i].loaded;
    if (!loaded->fault) continue;
    int64_t memory = (loaded->fault - 1) & (FAULT_MEMORIES - 1);
    return fail("weft:pipeline:index", "Stage '%s' went outside buffer '%s', to its scalar %lld.",
                batch->stages[i].name, loaded->names[memory],
                (long long)((loaded->fault - 1 - memory) / FAULT_MEMORIES));
  }
  return OK;
}

const StageRunner cpu_stages = {workgroup_bytes, load, unload, submit, is_done, finish, NULL};
