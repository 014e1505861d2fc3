// Decides what to evaluate and when, and finds or makes its plan.
#include "array/engine/account.h"
#include "array/engine/placement.h"
#include "array/engine/reports.h"
#include "array/engine/round_trips.h"
#include "array/internal.h"
#include "array/scheduling/plans.h"
#include "array/unknown.h"
#include "base/table.h"

// In the units of Node.weight. A loop runs its pending work once it reaches the first; any program
// does at the second.
enum { WEIGHT_PER_LOOP_FLUSH = 240, MOST_PENDING_WEIGHT = 2000 };
// A loop gathers more steps if the ends of its plans cost extra.
enum { WEIGHT_PER_COSTLY_FLUSH = 720 };
// So does one that a GPU runs as a single pass over memory, since the passes are then fewer.
enum { WEIGHT_PER_ONE_PASS_FLUSH = 560 };
// Pending work can keep each iteration's arrays alive at little weight.
enum { GROWTH_PER_LOOP_FLUSH = 32 << 20 }; // bytes
enum { SMALLEST_FIELD = 1 << 15 };         // elements, below which a second pass costs little
enum { DEEPEST_PROBE = 6, MOST_CACHED_PLANS = 1024, MOST_TARGETS = 256 };

typedef struct {
  Plan *on_cpu, *on_gpu;
  Intent intent;
  bool lacks_room; // on the GPU, for a kernel that takes several steps and so cannot work in place
} Plans;

static _Thread_local struct {
  Program program;
  Table plans;
  Node **targets;
  size_t target_capacity;
  int target_count;
  Feedback *feedback; // if the plan is to run more than once
  bool is_awaited;    // the host needs the results now
  int plan_weight;    // that a loop should gather for plans like the last
  int loop_weight;    // the same for the last that a back edge ran; 0 once the host has waited
  int64_t most_bytes; // that arrays may take before a loop flushes, or 0 if not yet set
} state;

static void free_plans(void *value) {
  Plans *plans = value;
  plan_free(plans->on_cpu);
  plan_free(plans->on_gpu);
  free(plans);
}

void flush_stop(void) {
  table_clear(&state.plans, free_plans);
  accounts_stop();
  program_free(&state.program);
  free(state.targets);
  state = (__typeof__(state)){0};
}

static Plans *plans_for(Program *program) {
  if (scheduling.is_active && scheduling_describe(program) != OK) return NULL;
  size_t bytes = program->key_length * sizeof *program->key;
  Plans *plans = table_find(&state.plans, program->key, bytes);
  if (plans) return plans;
  if (state.plans.count >= MOST_CACHED_PLANS) table_clear(&state.plans, free_plans);
  plans = allocate_zeroed(1, sizeof *plans);
  if (plans) plans->intent = scheduling_intent(program);
  if (!plans || table_set(&state.plans, program->key, bytes, plans) == OK) return plans;
  free(plans);
  return NULL;
}

static Status add_target(Node *node) {
  TRY(RESERVE(state.targets, state.target_capacity, state.target_count + 1));
  state.targets[state.target_count++] = retain(node);
  return OK;
}

static Status flush_from(int first, Status status, Device *device);

// Evaluates what a node needs wherever suits it, and then the node itself on the CPU.
static Status clear_obstacle(Node *node) {
  int first = state.target_count;
  engine_explain("an operation of line %d runs on the CPU, since the GPU lacks it",
                 node->site ? node->site->line : 0);
  Status status = OK;
  for (int k = 0; status == OK && k < node->input_count; k++)
    status = add_target(through_reshapes(node->inputs[k]));
  TRY(flush_from(first, status, NULL));
  return flush_from(first, add_target(node), cpu_device());
}

// A large array that one iteration of a loop has left for the next.
static bool is_field(const Node *node) {
  return node->count >= SMALLEST_FIELD && (node->kind == NODE_MAP || node->kind == NODE_UPDATE) &&
         node->iteration < graph.iteration && node->counted.references > node->uses && node->site &&
         node->site->reused;
}

// If the host waits for one field of a time step, the others are best computed in the same pass.
static Status add_other_fields(const Program *program) {
  const Node *field = NULL;
  for (int i = 0; i < program->count; i++)
    if (is_field(program->nodes[i])) field = program->nodes[i];
  for (Node *node = graph.newest; field && node; node = node->previous)
    if (node->index < 0 && node->count == field->count && is_field(node)) TRY(add_target(node));
  return OK;
}

static Status run_targets(int first, Device **device, Node **obstacle);

static Status run_plan(Plans *plans, Plan *plan, int first, Device **device, Node **obstacle) {
  const Program *program = &state.program;
  Status status =
      state.feedback ? plan_repeat(plan, program->nodes, program->count, state.feedback) : OK;
  if (status == OK) status = plan_run(plan, program->nodes);
  if (status == OK || plan != plans->on_gpu || !plan_is_grouped(plan) || !is_out_of_memory())
    return status;
  error_clear();
  engine_explain("steps run one at a time, since the GPU has no room for two copies of each array");
  plan_free(plan);
  plans->on_gpu = NULL;
  plans->lacks_room = true;
  return run_targets(first, device, obstacle);
}

// Runs the targets from `first` on, and leaves `device` as the one that was tried. If that cannot
// compute one of the nodes, nothing runs and that node is left in `obstacle`.
static Status run_targets(int first, Device **device, Node **obstacle) {
  Program *program = &state.program;
  int pending = 0;
  if (state.target_count == first) return OK;
  Node **targets = state.targets + first;
  for (int i = 0; i < state.target_count - first; i++) {
    Node *target = targets[i];
    if (!node_is_pending(target)) continue;
    targets[i] = targets[pending];
    targets[pending++] = target;
  }
  if (pending == 0) return OK;
  Status status = program_gather(program, targets, pending);
  int count = state.target_count;
  if (status == OK && state.is_awaited && first == 0) status = add_other_fields(program);
  if (status == OK && state.target_count > count)
    return program_forget(program), run_targets(first, device, obstacle);
  if (status == OK && !state.feedback) bounds_carry(program->nodes, program->count);
  Plans *plans = status == OK ? plans_for(program) : NULL;
  Plan *plan = NULL;
  if (plans) {
    int64_t runs = state.feedback ? state.feedback->repeats + 1 : 1;
    if (plans->intent == FOR_GPU) placement_prefer_gpu();
    if (!*device)
      *device = plans->intent == FOR_CPU ? cpu_device()
                                         : placement_choose(program, runs, plans->on_gpu != NULL);
    *obstacle = placement_obstacle(program, *device);
    if (*obstacle && (*obstacle)->unknown)
      return program_forget(program), unknown_refuse_node(*obstacle);
    // A plan that repeats must be whole.
    if (*obstacle && state.feedback) *obstacle = NULL, *device = cpu_device();
    if (*obstacle) return program_forget(program), OK;
    Plan **slot = (*device)->is_gpu ? &plans->on_gpu : &plans->on_cpu;
    if (!*slot) *slot = scheduling_plan(program, *device, !(*device)->is_gpu || !plans->lacks_room);
    if (*slot && (!(*device)->is_gpu || !state.is_awaited || round_trips_note(program) == OK) &&
        (!scheduling.tuner || tuner_visit(scheduling.tuner, program, *device, runs, slot) == OK))
      plan = *slot;
  }
  for (int i = 0; state.feedback && i < state.feedback->count; i++)
    state.feedback->results[i] = state.feedback->ends[i]->index;
  program_forget(program);
  graph.observations++;
  NEED(plan);
  state.plan_weight = plan_has_costly_ends(plan)                    ? WEIGHT_PER_COSTLY_FLUSH
                      : (*device)->is_gpu && plan_is_one_pass(plan) ? WEIGHT_PER_ONE_PASS_FLUSH
                                                                    : WEIGHT_PER_LOOP_FLUSH;
  return run_plan(plans, plan, first, device, obstacle);
}

// Evaluates the targets that were added from `first` on, unless adding them failed.
static Status flush_from(int first, Status status, Device *device) {
  Node *obstacle = NULL;
  if (status == OK) status = run_targets(first, &device, &obstacle);
  while (status == OK && obstacle) {
    status = clear_obstacle(obstacle);
    device = NULL, obstacle = NULL;
    if (status == OK) status = run_targets(first, &device, &obstacle);
  }
  // What does not fit on the GPU runs on the CPU, as does anything that a GPU chosen by us refuses.
  if (status != OK && device && device->is_gpu && !graph.recorder && !schedule_was_refused() &&
      (engine_options.placement == PLACE_AUTO || is_out_of_memory())) {
    engine_explain("running on the CPU instead: %s", error_message());
    error_clear();
    device = cpu_device();
    status = run_targets(first, &device, &obstacle);
  }
  while (state.target_count > first) release(state.targets[--state.target_count]);
  return status;
}

// Planning takes time and memory for each pair of a step and a node, so very many targets go in
// batches.
static Status flush(Status status) {
  while (status == OK && state.target_count > MOST_TARGETS && !state.feedback)
    status = flush_from(state.target_count - MOST_TARGETS / 2, status, NULL);
  return flush_from(0, status, NULL);
}

// If the host waits for an element of a pending array, nothing was gained by leaving that pending.
// It is stored now, and at that place in the source from now on.
static Status add_probed_arrays(Node *node, int depth) {
  if (node->count > 1 || !node_is_pending(node) || node_is_fold(node) || depth == 0) return OK;
  if (node->kind == NODE_VIEW && node->site && node->site->elements == ELEMENTS_PROBED) {
    node->site->elements = ELEMENTS_WALKED;
    return add_target(through_reshapes(node->inputs[0]));
  }
  for (int k = 0; k < node->input_count; k++) TRY(add_probed_arrays(node->inputs[k], depth - 1));
  return OK;
}

Status engine_evaluate(Node *const *nodes, int count) {
  Status status = OK;
  for (int i = 0; status == OK && i < count; i++)
    if (nodes[i] && node_is_pending(nodes[i]) &&
        (status = add_probed_arrays(nodes[i], DEEPEST_PROBE)) == OK)
      status = add_target(through_reshapes(nodes[i]));
  if (state.target_count == 0) return status;
  for (int i = 0; i < state.target_count; i++) state.targets[i]->unclaimed = !state.feedback;
  state.is_awaited = !state.feedback;
  status = flush(status);
  if (state.is_awaited) state.loop_weight = 0;
  state.is_awaited = false;
  TRY(status);
  for (int i = 0; i < count; i++)
    if (nodes[i] && nodes[i]->kind == NODE_RESHAPE)
      node_store(nodes[i], retain(through_reshapes(nodes[i])->buffer));
  return OK;
}

Status engine_evaluate_repeatedly(Node *const *starts, Node *const *ends, int count, int64_t runs) {
  Feedback feedback = {starts, ends, temporary_memory(count, sizeof(int)), count, runs - 1};
  NEED(feedback.results);
  state.feedback = &feedback;
  Status status = engine_evaluate(ends, count);
  state.feedback = NULL;
  return status;
}

Status engine_evaluate_smaller(int64_t count) {
  Status status = OK;
  for (Node *node = graph.newest; node && status == OK; node = node->previous)
    if (node->counted.references > node->uses && node->count < count)
      status = add_target(through_reshapes(node));
  return flush(status);
}

// A thin slice of an array that is yet to be computed would keep all of it alive.
static bool can_stay_a_view(const Node *node) {
  enum { THIN = 16 };
  return node->kind == NODE_VIEW &&
         !(node_is_pending(node->inputs[0]) && node->count * THIN <= node->inputs[0]->count);
}

typedef enum { ALL_BUT_REPORTS, ALL_WORK, ALL_AND_VIEWS } Extent;

// Everything that has not been computed leads to a node that nothing uses yet. If that is only a
// view, what it looks at is the work, and it stays a view.
static Status flush_all(Extent extent) {
  Status status = OK;
  state.most_bytes = 0;
  for (Node *node = graph.newest; node; node = node->previous) {
    node->is_put_off = extent == ALL_BUT_REPORTS && !node->uses && is_unread_report(node);
    node->uses_in_program = 0;
  }
  for (Node *node = graph.newest, *previous; node && status == OK; node = previous) {
    previous = node->previous;
    // Users are newer than their inputs, so by now this counts the listed ones.
    bool is_end = node->uses_in_program == 0;
    if (is_end && node->is_put_off) {
      for (int k = 0; k < node->input_count; k++)
        node->inputs[k]->is_put_off = node->inputs[k]->counted.references == node->inputs[k]->uses;
      continue;
    }
    if (is_end && node->kind == NODE_RESHAPE) node_unlist(node);
    if (is_end &&
        (node->kind == NODE_RESHAPE || (extent != ALL_AND_VIEWS && can_stay_a_view(node))))
      continue;
    if (is_end) status = add_target(node);
    for (int k = 0; k < node->input_count; k++) node->inputs[k]->uses_in_program++;
  }
  return flush(status);
}

// Whether a loop is part of the way through the few pages of an array, which one kernel can write.
static bool is_between_pages(const Node *update) {
  enum { FEW_PAGES = 32 };
  if (!update || update->kind != NODE_UPDATE || !placement_gpu()) return false;
  int last = update->shape.rank - 1;
  int64_t pages = update->shape.extent[last];
  return pages <= FEW_PAGES && update->inputs[1]->count * pages == update->count &&
         update->inputs[1]->shape.extent[last] == 1 && update->strides[last].offset + 1 < pages;
}

// What ran before a loop has no say in where it is cut, so that a second run needs no new kernels.
Status engine_loop_edge(void) {
  graph.iteration++;
  if (!graph.newest) return state.most_bytes = 0, OK;
  int weight = is_between_pages(graph.newest) ? WEIGHT_PER_COSTLY_FLUSH
               : state.loop_weight            ? state.loop_weight
                                              : WEIGHT_PER_LOOP_FLUSH;
  int64_t bytes = device_counters.live_bytes;
  if (!state.most_bytes || bytes + GROWTH_PER_LOOP_FLUSH < state.most_bytes)
    state.most_bytes = bytes + GROWTH_PER_LOOP_FLUSH;
  if (engine_recorded < weight && bytes <= state.most_bytes) return OK;
  // Until its second cut, a loop's running totals look like reports.
  Status status = flush_all(state.loop_weight ? ALL_BUT_REPORTS : ALL_WORK);
  state.loop_weight = state.plan_weight;
  return status;
}

Status engine_end_loop(void) {
  state.loop_weight = 0;
  return flush_all(ALL_WORK);
}

Status engine_limit_pending(void) {
  if (engine_recorded < MOST_PENDING_WEIGHT) return OK;
  accounts.is_routine = true;
  Status status = flush_all(ALL_WORK);
  accounts.is_routine = false;
  return status;
}

Status engine_finish(void) {
  state.loop_weight = 0;
  // A node that a kernel needed only part of is an end of its own the next time round.
  while (graph.newest) TRY(flush_all(ALL_AND_VIEWS));
  return placement_gpu() ? placement_gpu()->wait() : OK;
}
