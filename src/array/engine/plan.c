#include "array/engine/plan.h"

#include "array/engine.h"
#include "array/engine/account.h"
#include "array/engine/plan_account.h"
#include "base/interrupt.h"
#include "base/threads.h"
#include "graph/eager.h"

// A core has up to 2 MB to itself, but arrays that fill that much keep pushing each other out.
enum { CACHE_BYTES = 16 << 20, CACHE_BYTES_PER_THREAD = 1400 << 10 };
enum { LARGE_STEP = 1 << 21 }; // elements
enum { LONG_WORK = 1000000000, LONG_WORK_PER_BYTE = 16 };

typedef struct {
  StepKind kind;
  int node;        // of a library call
  int sources[2];  // the nodes that hold its inputs
  bool overwrites; // its first input, which nothing needs afterwards
  Lowered lowered;
  Executable *executable;
} Action;

struct Plan {
  Device *device;
  PlanAccount *account; // NULL unless someone is watching
  bool interleaves;     // its launches, to keep large arrays in cache between them
  bool is_grouped;      // by the autoscheduler
  bool has_windows, has_phases, has_transforms;
  int large_count; // of its steps
  int action_count, lazy_count;
  struct Lazy {
    int node;
    bool partial;
  } * lazy; // the nodes that stay pending afterwards
  int ending_count;
  struct Ending {
    int action, node;
  } * endings;      // of results that only the plan itself needs, in order
  void **addresses; // room for the bindings of any action
  Buffer **buffers;
  Action actions[];
};

void plan_free(Plan *plan) {
  if (!plan) return;
  for (int i = 0; i < plan->action_count; i++) lowered_free(&plan->actions[i].lowered);
  account_free(plan->account);
  free(plan->lazy);
  free(plan->endings);
  free(plan->addresses);
  free(plan->buffers);
  free(plan);
}

static const Device *scheduled_for(const Device *device) {
  return device->runs_cpu_kernels ? cpu_device() : device;
}

// Whether the kernel could outlast Ctrl-C, and works so long on each byte that new buffers cost
// it little. A sum over an array that is never stored may take hours.
static bool is_long(const Program *program, const Lowered *lowered) {
  int64_t bytes = 0;
  for (int i = 0; i < lowered->binding_count; i++)
    if (lowered->bindings[i].kind != BIND_SCRATCH)
      bytes += (int64_t)node_bytes(program->nodes[lowered->bindings[i].node]);
  return lowered->launch.work > larger(LONG_WORK, LONG_WORK_PER_BYTE * bytes);
}

static Status prepare_action(Plan *plan, const Program *program, const Schedule *schedule,
                             int index) {
  const Step *step = &schedule->steps[index];
  Action *action = &plan->actions[index];
  action->kind = step->kind;
  plan->has_windows |= step->kind == STEP_WINDOW;
  plan->has_phases |= step->phases > 1;
  plan->large_count += step->count >= LARGE_STEP;
  action->node = step->members[step->member_count - 1].node;
  const Node *node = program->nodes[action->node];
  for (int k = 0; step->kind == STEP_LIBRARY && k < node->input_count; k++)
    action->sources[k] = through_reshapes(node->inputs[k])->index;
  if (node->kind == NODE_TRANSFORM) {
    plan->has_transforms = true;
    const Stage *input = &schedule->stages[action->sources[0]];
    action->overwrites =
        !input->outlives && input->last_reader == index && !transform_is_real(node);
  }
  if (step->kind == STEP_LIBRARY) return OK;
  TRY(lower_step(program, schedule, index, &action->lowered));
  action->executable = device_executable(plan->device, action->lowered.kernel);
  action->lowered.kernel = NULL;
  action->lowered.launch.may_stop = !plan->device->is_gpu && is_long(program, &action->lowered);
  action->overwrites &= !action->lowered.launch.may_stop;
  return action->executable ? OK : FAILED;
}

bool plan_is_grouped(const Plan *plan) { return plan->is_grouped; }
bool plan_has_costly_ends(const Plan *plan) { return plan->has_windows || plan->has_transforms; }
bool plan_is_one_pass(const Plan *plan) {
  return plan->large_count == 1 && !plan->has_windows && !plan->has_phases;
}

// Whether the action goes in order through something larger than the caches.
static bool streams(const Action *action) {
  const Lowered *lowered = &action->lowered;
  size_t bytes = 0;
  for (int i = 0; lowered->launch.group_share > 0 && i < lowered->binding_count; i++) {
    if (lowered->footprints[i].reach < 1) bytes += lowered->footprints[i].bytes;
  }
  return bytes > (size_t)larger(CACHE_BYTES, threads_count() * CACHE_BYTES_PER_THREAD);
}

static Status prepare(Plan *plan, const Program *program, const Schedule *schedule) {
  int64_t most_bindings = 0, streaming = 0;
  for (int i = 0; i < schedule->step_count; i++) {
    TRY(prepare_action(plan, program, schedule, i));
    plan->interleaves = (streaming += streams(&plan->actions[i])) > 1;
    most_bindings = larger(most_bindings, plan->actions[i].lowered.binding_count);
  }
  // Otherwise the compiler's time would pass for a kernel's.
  if (accounts.times_kernels && plan->device->finish_preparing)
    TRY(plan->device->finish_preparing());
  NEED(plan->addresses = allocate(most_bindings, sizeof *plan->addresses));
  NEED(plan->buffers = allocate(most_bindings, sizeof *plan->buffers));
  NEED(plan->endings = allocate(program->count, sizeof *plan->endings));
  for (int step = 0; step < schedule->step_count; step++)
    for (int i = 0; i < program->count; i++)
      if (schedule->stages[i].written && !schedule->stages[i].outlives &&
          schedule->stages[i].last_reader == step)
        plan->endings[plan->ending_count++] = (struct Ending){step, i};
  NEED(plan->lazy = allocate(program->count, sizeof *plan->lazy));
  for (int i = 0; i < program->count; i++) {
    const Stage *stage = &schedule->stages[i];
    if (stage->outlives && !stage->written && node_is_pending(program->nodes[i]))
      plan->lazy[plan->lazy_count++] = (struct Lazy){i, stage->partial};
  }
  return OK;
}

static Plan *plan_from(const Program *program, Device *device, const Schedule *schedule) {
  Plan *plan = allocate_zeroed(1, sizeof *plan + schedule->step_count * sizeof(Action));
  if (!plan) return NULL;
  plan->device = device;
  plan->action_count = schedule->step_count;
  plan->is_grouped = schedule->is_automatic;
  plan->account = account_new(program, schedule, device);
  return prepare(plan, program, schedule) == OK ? plan : (plan_free(plan), NULL);
}

Plan *plan_new(const Program *program, Device *device, Directives *directives, bool may_group) {
  size_t mark = pool_mark();
  Schedule schedule = {0};
  Plan *plan = NULL;
  for (;; may_group = false) {
    if (schedule_make(program, scheduled_for(device), directives, may_group, &schedule) == OK)
      plan = plan_from(program, device, &schedule);
    // The device may refuse a kernel that the cost model expected to fit.
    if (plan || !schedule.is_automatic) break;
    engine_explain("stages run apart, since their kernel was refused: %s", error_message());
    error_clear();
  }
  if (plan) schedule_note_use(&schedule);
  pool_release(mark);
  return plan;
}

// Results go into their nodes, or while a plan is being repeated into `held`, by place.
typedef struct {
  Plan *plan;
  Node *const *nodes;
  Buffer **held;
} Run;

static Buffer *buffer_at(const Run *run, int place) {
  return run->held && run->held[place] ? run->held[place] : run->nodes[place]->buffer;
}

static void deliver(const Run *run, int place, Buffer *buffer) {
  if (!run->held) return node_store(run->nodes[place], buffer);
  release(run->held[place]);
  run->held[place] = buffer;
}

// The buffer of a dead node, with a new reference, if no other node shares it.
static Buffer *inherit(const Run *run, int donor) {
  Buffer *buffer = buffer_at(run, donor);
  if (buffer->counted.references != 1 || !buffer_address_for_writing(buffer, run->plan->device))
    return NULL;
  return retain(buffer);
}

// A buffer that holds whatever of its base an assignment leaves.
static Buffer *region_buffer(const Run *run, const Binding *binding) {
  Device *device = run->plan->device;
  const Node *node = run->nodes[binding->node];
  int base = binding->base;
  Buffer *buffer = binding->donor >= 0 ? inherit(run, base) : NULL;
  if (buffer || !(buffer = buffer_new(device, node_bytes(node))) ||
      pages_cover(node, binding->regions))
    return buffer;
  void *address = buffer_address(buffer, device), *source = NULL;
  Status status = OK;
  if (!binding->starts_blank)
    status = (source = buffer_address(buffer_at(run, base), device))
                 ? device->copy(address, source, buffer->bytes)
                 : FAILED;
  else if (!run->nodes[base]->arbitrary)
    status = device->clear(address, buffer->bytes);
  if (status == OK) return buffer;
  release(buffer);
  return NULL;
}

static Status bind(const Run *run, const Action *action, int index) {
  const Binding *binding = &action->lowered.bindings[index];
  Device *device = run->plan->device;
  Buffer **buffer = &run->plan->buffers[index];
  void **address = &run->plan->addresses[index];
  if (binding->kind == BIND_INPUT)
    return (*address = buffer_address(buffer_at(run, binding->node), device)) ? OK : FAILED;
  if (binding->regions)
    NEED(*buffer = region_buffer(run, binding));
  else if (binding->donor < 0 || device->limits.no_aliasing || action->lowered.launch.may_stop ||
           !(*buffer = inherit(run, binding->donor)))
    NEED(*buffer = buffer_new(device, binding->kind == BIND_SCRATCH
                                          ? binding->bytes
                                          : node_bytes(run->nodes[binding->node])));
  *address = buffer_address(*buffer, device);
  return binding->kind == BIND_SCRATCH ? device->clear(*address, binding->bytes) : OK;
}

// A launch that is put off still needs its memory, and small buffers do not come from the pool.
static Status keep_small_buffers(const Run *run, const Lowered *lowered) {
  for (int i = 0; i < lowered->binding_count; i++) {
    Buffer *buffer = lowered->bindings[i].kind == BIND_INPUT
                         ? buffer_at(run, lowered->bindings[i].node)
                         : run->plan->buffers[i];
    if (buffer->host == buffer->embedded) NEED(temporary(retain(buffer)));
  }
  return OK;
}

static Status run_kernel(const Run *run, Action *action) {
  Plan *plan = run->plan;
  Lowered *lowered = &action->lowered;
  Status status = OK;
  int bound = 0;
  for (; status == OK && bound < lowered->binding_count; bound++) {
    plan->buffers[bound] = NULL;
    status = bind(run, action, bound);
  }
  lowered_patch(lowered, run->nodes);
  lowered->launch.memories = plan->addresses;
  lowered->launch.footprints =
      plan->interleaves && !lowered->launch.may_stop ? lowered->footprints : NULL;
  if (status == OK && plan->interleaves) status = keep_small_buffers(run, lowered);
  for (int pass = 0; status == OK && pass <= lowered->passes.extra; pass++) {
    lowered_set_pass(lowered, pass);
    status = plan->device->launch(action->executable, &lowered->launch);
  }
  // Storing one output frees the nodes that only it needed, which must not yet include another.
  for (int i = 0; i < bound; i++)
    if (lowered->bindings[i].kind == BIND_OUTPUT) retain(run->nodes[lowered->bindings[i].node]);
  for (int i = 0; i < bound; i++) {
    Node *output =
        lowered->bindings[i].kind == BIND_OUTPUT ? run->nodes[lowered->bindings[i].node] : NULL;
    if (output && status == OK)
      deliver(run, lowered->bindings[i].node, plan->buffers[i]);
    else
      release(plan->buffers[i]);
    release(output);
  }
  return status;
}

static Status run_library(const Run *run, const Action *action) {
  Device *device = run->plan->device;
  const Node *node = run->nodes[action->node];
  void *inputs[2];
  for (int k = 0; k < node->input_count; k++)
    NEED(inputs[k] = buffer_address(buffer_at(run, action->sources[k]), device));
  Buffer *buffer =
      action->overwrites && !device->limits.no_aliasing ? inherit(run, action->sources[0]) : NULL;
  if (!buffer) NEED(buffer = buffer_new(device, node_bytes(node)));
  Status status = run_library_node(node, device, inputs, buffer_address(buffer, device));
  if (status == OK)
    deliver(run, action->node, buffer);
  else
    release(buffer);
  return status;
}

static Status run_actions(const Run *run) {
  Plan *plan = run->plan;
  size_t mark = pool_mark();
  Status status = OK;
  if (plan->account) account_start(plan->account, run->nodes);
  for (int i = 0, next = 0; status == OK && i < plan->action_count; i++) {
    if ((status = interrupt_check()) != OK) break;
    Action *action = &plan->actions[i];
    device_counters.launches++;
    status = action->kind == STEP_LIBRARY ? run_library(run, action) : run_kernel(run, action);
    if (plan->account && !plan->interleaves) account_ran(plan->account, i, i + 1);
    for (; run->held && next < plan->ending_count && plan->endings[next].action == i; next++) {
      release(run->held[plan->endings[next].node]);
      run->held[plan->endings[next].node] = NULL;
    }
  }
  if (plan->interleaves && plan->device->wait() != OK) status = FAILED;
  if (plan->account && plan->interleaves) account_ran(plan->account, 0, plan->action_count);
  pool_release(mark);
  return status;
}

Status plan_run(Plan *plan, Node *const *nodes) {
  for (int i = 0; i < plan->lazy_count; i++) {
    nodes[plan->lazy[i].node]->visited = true;
    if (!plan->lazy[i].partial) node_unlist(nodes[plan->lazy[i].node]);
  }
  return run_actions(&(Run){plan, nodes, NULL});
}

Status plan_repeat(Plan *plan, Node *const *nodes, int node_count, Feedback *feedback) {
  Run run = {plan, nodes, temporary_memory(node_count + feedback->count, sizeof(Buffer *))};
  NEED(run.held);
  Buffer **firsts = run.held + node_count;
  for (int i = 0; i < feedback->count; i++) firsts[i] = retain(feedback->starts[i]->buffer);
  Status status = OK;
  for (int64_t repeat = 0; status == OK && repeat < feedback->repeats; repeat++) {
    status = run_actions(&run);
    for (int i = 0; status == OK && i < feedback->count; i++) {
      release(feedback->starts[i]->buffer);
      feedback->starts[i]->buffer = retain(run.held[feedback->results[i]]);
    }
    for (int i = 0; i < feedback->count; i++) {
      release(run.held[feedback->results[i]]);
      run.held[feedback->results[i]] = NULL;
    }
  }
  for (int i = 0; status != OK && i < feedback->count; i++) {
    release(feedback->starts[i]->buffer);
    feedback->starts[i]->buffer = retain(firsts[i]);
  }
  if (status == OK) feedback->repeats = 0;
  for (int i = 0; i < node_count + feedback->count; i++) release(run.held[i]);
  return status;
}
