// A GPU that the CPU plays, linked into a copy of weft in place of CUDA's. It runs the kernels of
// GPU lowering with no compiler, a group at a time, and aborts if one goes outside an array. Fresh
// memory holds rubbish. With WEFT_SIMULATE_WEBGPU set, it has the least that WebGPU allows.
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "device/cpu/cpu.h"
#include "device/library/kernels.h"
#include "kernel/loops.h"
#include "kernel/passes/lockstep.h"

enum { HEADER_BYTES = 64, RUBBISH = 0x7B, MOST_WORDS = 4096 };

typedef struct {
  Kernel *kernel;
  Executable *in_lockstep;
} Simulated;

static Device device;

// The bytes that were asked for, which may be fewer than the block has.
static size_t *size_of(void *block) { return (size_t *)((char *)block - HEADER_BYTES); }

static void *allocate_block(size_t bytes) {
  char *memory = aligned_alloc(HEADER_BYTES, HEADER_BYTES + bytes);
  return memory ? memory + HEADER_BYTES : NULL;
}

static void release_block(void *block, size_t bytes) {
  (void)bytes;
  free(size_of(block));
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
void *__real_pool_take(Pool *pool, size_t bytes);
void *__wrap_pool_take(Pool *pool, size_t bytes);
Device *__wrap_cuda_device(void);

void *__wrap_pool_take(Pool *pool, size_t bytes) {
  void *block = __real_pool_take(pool, bytes);
  if (block && pool == &device.pool) memset(block, RUBBISH, *size_of(block) = bytes);
  return block;
}

static void discard(Executable *executable) {
  Simulated *simulated = (Simulated *)executable;
  if (simulated->in_lockstep) cpu_discard(simulated->in_lockstep);
  kernel_free(simulated->kernel);
  free(simulated);
}

static Executable *prepare(Kernel *kernel) {
  Simulated *simulated = allocate_zeroed(1, sizeof *simulated);
  if (!simulated) return kernel_free(kernel), NULL;
  simulated->kernel = kernel;
  Kernel *serial = kernel_in_lockstep(kernel, cpu_loops()->vector_bytes / (int)sizeof(f32), true);
  if (serial && (simulated->in_lockstep = cpu_prepare(serial))) return (Executable *)simulated;
  discard((Executable *)simulated);
  return NULL;
}

static Status launch(Executable *executable, const Launch *given) {
  const Simulated *simulated = (Simulated *)executable;
  const Kernel *kernel = simulated->kernel;
  if (kernel->parameter_count + kernel->memory_count >= MOST_WORDS) return out_of_memory();
  void *memories[MOST_WORDS];
  Scalar parameters[MOST_WORDS];
  // With no work counted, groups run in order on one thread.
  Launch serial = {memories, parameters, 0, kernel->parameter_count, .groups = given->groups};
  for (int slot = 0; slot < kernel->parameter_count; slot++)
    parameters[slot] = given->parameters[slot];
  for (int m = 0; m < kernel->memory_count; m++) {
    if (kernel->memories[m].local_count) continue;
    void *block = memories[serial.memory_count] = given->memories[serial.memory_count];
    parameters[serial.parameter_count++].bits =
        block ? *size_of(block) / type_size(kernel->memories[m].type) : 0;
    serial.memory_count++;
  }
  i64 fault = 0;
  memories[serial.memory_count++] = &fault;
  TRY(cpu_launch(simulated->in_lockstep, &serial));
  if (!fault) return OK;
  i64 memory = (fault - 1) & (FAULT_MEMORIES - 1);
  fprintf(stderr, "A kernel went outside its memory %d, to element %lld.\n", (int)memory,
          (long long)((fault - 1 - memory) / FAULT_MEMORIES));
  abort();
}

static Status copy(void *to, const void *from, size_t bytes) { return memcpy(to, from, bytes), OK; }
static Status clear(void *block, size_t bytes) { return memset(block, 0, bytes), OK; }
static Status wait_for_work(void) { return OK; }
static void close_device(void) { pool_empty(&device.pool); }

static Status product(const Product *job) {
  bool has_kernels = device.limits.no_waiting && job->type != TYPE_F16;
  return has_kernels ? run_product_kernels(&device, job) : cpu_product(job);
}

Device *__wrap_cuda_device(void) {
  if (device.name) return &device;
  device = (Device){.name = "cuda",
                    .description = "simulated",
                    .is_gpu = true,
                    .units = 4, // so that small arrays fill it
                    .pool = {allocate_block, release_block, .limit = POOL_UNLIMITED},
                    .prepare = prepare,
                    .launch = launch,
                    .discard = discard,
                    .clear = clear,
                    .copy = copy,
                    .product = product,
                    .transform = cpu_transform,
                    .transforms_reals = true,
                    .upload = copy,
                    .download = copy,
                    .wait = wait_for_work,
                    .close = close_device};
  if (getenv("WEFT_SIMULATE_WEBGPU"))
    device.limits = (DeviceLimits){8, 256, 16 << 10, true, true, true};
  return &device;
}
// NOLINTEND(bugprone-reserved-identifier)
