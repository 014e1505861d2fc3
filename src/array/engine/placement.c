// Under --device auto, work stays on the CPU until the time that the GPU would have saved exceeds
// the cost of moving there: its start, its compiler and the uploads. That never loses more than
// that cost again, however the program goes on. What counted loops have yet to do counts too.
#include "array/engine/placement.h"

#include <math.h>

#include "array/engine/forecast.h"
#include "array/engine/resident.h"
#include "base/console.h"
#include "base/threads.h"
#include "device/library/kernels.h"
#include "device/users.h"

// In seconds.
static const double cpu_work = 1e-10, cpu_byte = 4e-11, gpu_work = 1e-13, gpu_byte = 5e-13,
                    transferred_byte = 6e-11, gpu_launch = 1e-5, gpu_start = 0.25,
                    gpu_compile = 0.08;
enum { FLOPS_PER_WORK = 2 };

static _Thread_local struct {
  Placement placement;
  Device *gpu;
  struct {
    bool was_tried;
    Device *device;
    char absence[256];
  } gpus[PLACE_COUNT];
  bool preferred, has_told_of_doubles, sends_doubles;
  double forgone; // seconds that the GPU would have saved since it was last used
} state;

// NULL, with no error, if it is absent.
static Device *started(Placement gpu) {
  if (state.gpus[gpu].was_tried) return state.gpus[gpu].device;
  state.gpus[gpu].was_tried = true;
  if ((state.gpus[gpu].device = device_kinds[gpu].start())) return state.gpus[gpu].device;
  snprintf(state.gpus[gpu].absence, sizeof state.gpus[gpu].absence, "%s", error_message());
  error_clear();
  return NULL;
}

static Device *adopt(Device *gpu) {
  graph.has_gpu = gpu != NULL;
  return state.gpu = gpu;
}

Status placement_start(Placement placement) {
  state.placement = placement;
  // With this, tests check GPU kernels on a software adapter to the last digit.
  state.sends_doubles = getenv("WEFT_WEBGPU_DOUBLES") != NULL;
  devices_enter();
  if (placement < PLACE_FIRST_GPU || adopt(started(placement))) return OK;
  return fail("weft:noDevice", "%s", state.gpus[placement].absence);
}

DeviceReport placement_describe(Placement gpu) {
  bool is_allowed = state.placement == PLACE_AUTO || state.placement == gpu;
  const Device *device = is_allowed ? started(gpu) : NULL;
  DeviceReport report = {device_kinds[gpu].name, device != NULL,
                         .is_gpu = device && (!device->is_software || state.placement == gpu)};
  if (device && device->pool.limit != POOL_UNLIMITED)
    report.memory_bytes = (int64_t)device->pool.limit;
  snprintf(report.description, sizeof report.description,
           is_allowed ? "%s" : "turned off by --device %s",
           device       ? device->description
           : is_allowed ? state.gpus[gpu].absence
                        : device_kinds[state.placement].name);
  return report;
}

void placement_stop(void) {
  for (int gpu = 0; gpu < COUNT(state.gpus); gpu++)
    if (state.gpus[gpu].device) device_close_later(state.gpus[gpu].device);
  devices_leave();
  adopt(NULL);
  state = (__typeof__(state)){0};
}

Device *placement_gpu(void) { return state.gpu; }

void placement_enter_fork(void) {
  for (int gpu = 0; gpu < COUNT(state.gpus); gpu++)
    if (state.gpus[gpu].device) state.placement = PLACE_CPU;
}

Device *engine_cuda(bool adopts) {
  bool is_allowed = state.placement == PLACE_AUTO || state.placement == PLACE_CUDA;
  Device *device = is_allowed ? started(PLACE_CUDA) : NULL;
  if (adopts && !state.gpu) adopt(device);
  return !state.gpu || state.gpu == device ? device : NULL;
}

bool engine_adopts(Device *gpu) {
  if (!state.gpu && state.placement == PLACE_AUTO && !gpu->is_software)
    adopt(started(placement_named(gpu->name)));
  return state.gpu == gpu;
}

void placement_prefer_gpu(void) { state.preferred = true; }

typedef struct {
  double work, bytes, host_bytes, gpu_bytes; // the last two are on that side alone
  double double_work, last_turn_work;
  bool computes;
  bool has_doubles, has_others; // arrays of them; the others are singles and short integers
} Demand;

static double work_of(const Node *node) {
  double count = (double)node->count;
  if (node->kind == NODE_PRODUCT) return count * (double)product_depth(node) / FLOPS_PER_WORK;
  if (node->kind == NODE_TRANSFORM) return 2 * count * log2(count);
  return node->kind == NODE_REDUCE ? (double)node->inputs[0]->count : count * node->weight;
}

static Demand measure(const Program *program) {
  Demand demand = {0};
  for (int i = 0; i < program->count; i++) {
    const Node *node = program->nodes[i];
    double bytes = (double)node_bytes(node);
    if (node->kind == NODE_DATA || program->roles[i] & (ROLE_TARGET | ROLE_REUSED))
      demand.bytes += bytes;
    if (node->kind == NODE_DATA && !node->buffer->on_gpu) demand.host_bytes += bytes;
    if (node->kind == NODE_DATA && !node->buffer->host) demand.gpu_bytes += bytes;
    if (node_is_pending(node)) demand.work += work_of(node);
    if (node_is_pending(node) && node->type == TYPE_F64) demand.double_work += work_of(node);
    if (node_is_pending(node) && node->iteration == graph.iteration - 1)
      demand.last_turn_work += work_of(node);
    demand.computes |= node->kind == NODE_MAP || node->kind >= NODE_REDUCE;
    demand.has_doubles |= node->count > 1 && node->type == TYPE_F64;
    demand.has_others |= node->count > 1 && type_size(node->type) < 8 && node->type != TYPE_BOOL;
  }
  return demand;
}

static bool is_worth_moving(Demand demand, int64_t runs, bool is_compiled) {
  double threads = threads_count();
  double on_cpu = demand.work * cpu_work / threads + demand.bytes * cpu_byte / sqrt(threads) +
                  demand.gpu_bytes * transferred_byte;
  double on_gpu = gpu_launch + demand.work * gpu_work + demand.bytes * gpu_byte;
  if (on_cpu <= on_gpu) return false;
  double saving = (on_cpu - on_gpu) * (double)runs;
  state.forgone += saving;
  double cost = demand.host_bytes * transferred_byte;
  // Once arrays are on the GPU, a compile is cheaper than a round trip for each new kernel.
  if (!state.preferred && !is_compiled && demand.gpu_bytes <= demand.host_bytes)
    cost += gpu_compile;
  if (!state.preferred && !state.gpu) cost += gpu_start;
  double of_last_turn = saving * demand.last_turn_work / fmax(demand.work, 1);
  return state.forgone > cost || state.forgone + forecast_add(saving, of_last_turn) > cost;
}

// Any GPU computes the doubles that other work needs, such as subscripts and counts.
static bool suits(Placement gpu, Demand demand) {
  return device_kinds[gpu].takes_doubles || engine_options.single_precision ||
         state.sends_doubles || !demand.has_doubles || demand.has_others || demand.gpu_bytes > 0;
}

static void tell_of_doubles(void) {
  const DeviceKind *kind = &device_kinds[state.placement];
  if (state.placement == PLACE_AUTO || kind->takes_doubles || state.has_told_of_doubles) return;
  state.has_told_of_doubles = true;
  fprintf(console_messages(),
          "weft: doubles stay on the CPU under --device %s; use single, or --precision single.\n",
          kind->name);
}

static bool is_known_to_be_useless(Placement gpu) {
  const Device *device = state.gpus[gpu].device;
  return state.gpus[gpu].was_tried && (!device || device->is_software);
}

// Whether a GPU that `auto` may choose could run the program, as far as is known without starting
// one.
static bool may_have_gpu(Demand demand) {
  for (Placement gpu = PLACE_FIRST_GPU; gpu < PLACE_COUNT; gpu++)
    if (!is_known_to_be_useless(gpu) && suits(gpu, demand)) return true;
  return false;
}

Device *placement_choose(const Program *program, int64_t runs, bool is_compiled) {
  for (int i = 0; graph.recorder && i < program->count; i++)
    if (node_is_unknown(program->nodes[i])) return graph.recorder;
  if (state.placement == PLACE_CPU) return cpu_device();
  Demand demand = measure(program);
  if (state.placement != PLACE_AUTO && !suits(state.placement, demand)) {
    if (demand.computes) tell_of_doubles();
    return cpu_device();
  }
  // Only moving elements that are on the host is never worth a round trip.
  if (state.placement != PLACE_AUTO)
    return demand.computes || demand.gpu_bytes > 0 || demand.host_bytes == 0 ? state.gpu
                                                                             : cpu_device();
  if (!may_have_gpu(demand) || !is_worth_moving(demand, runs, is_compiled)) return cpu_device();
  state.forgone = 0;
  for (Placement gpu = PLACE_FIRST_GPU; gpu < PLACE_COUNT && !state.gpu; gpu++)
    if (suits(gpu, demand) && started(gpu) && !is_known_to_be_useless(gpu)) adopt(started(gpu));
  // An adapter that emulates doubles takes about a hundred operations for each.
  bool emulates = state.gpu && state.gpu->computes && !state.gpu->computes(OP_FMA, TYPE_F64);
  return state.gpu && !(emulates && 2 * demand.double_work > demand.work) ? state.gpu
                                                                          : cpu_device();
}

static bool can_compute(const Device *device, const Node *node) {
  switch (node->kind) {
  case NODE_MAP: return device->computes(node->op, node->inputs[node->input_count - 1]->type);
  case NODE_REDUCE:
  case NODE_SCAN: return node->op == OP_COUNT || device->computes(node->op, node->type);
  case NODE_PRODUCT: return node->type != TYPE_F64 || device->computes(OP_FMA, TYPE_F64);
  case NODE_TRANSFORM:
    return !transform_is_real(node) && !node->may_be_real &&
           has_transform_kernels(node->type, &node->shape, node->dimension, node->dimension_count);
  default: return true;
  }
}

Node *placement_obstacle(const Program *program, const Device *device) {
  for (int i = 0; device->computes && i < program->count; i++) {
    Node *node = program->nodes[i];
    if (can_compute(device, node)) continue;
    if (node->type == TYPE_F64 && node->count > 1 && !engine_options.single_precision &&
        !graph.recorder)
      tell_of_doubles();
    return node;
  }
  return NULL;
}
