// Repeats one recorded iteration of a loop without the interpreter.
//
// The iteration is the graph between the nodes that the loop's arrays held before it and those that
// they hold after it. A few copies of it are chained into one program, whose plan then runs many
// times over, with its results fed back to its inputs.
#include <string.h>

#include "array/internal.h"
#include "base/interrupt.h"

enum {
  LARGEST_REPLAYED = 1 << 19, // elements, above which recording costs nothing by comparison
  LARGEST_IN_SHORT_LOOP = 1 << 16,
  SHORT_LOOP = 64,
  WEIGHT_PER_PLAN = 600,
  MOST_ITERATIONS_PER_PLAN = 24,
  FUSED_STEPS = 6, // a multiple of those that a kernel may hold
  FEWEST_RUNS = 3, // a plan is shortened to get these, since its iterations are recorded too
  RUNS_PER_PLACEMENT = 64, // the choice of device is made again after this many
};

// A node that the loop replaces each time round.
typedef struct {
  Node *before, *after;
  Node *current;  // its value so far, with a reference
  bool is_needed; // by the next iteration
} Carried;

typedef struct {
  Carried *carried;
  int carried_count;
  // The iteration's own nodes, inputs first, after one for each of `carried`. A node's `index` is
  // its place here while they are being found.
  Node **nodes;
  size_t capacity;
  int count, weight;
  int64_t largest;            // of its arrays
  int (*inputs)[MOST_INPUTS]; // places in `nodes`, or -1 for a node that never changes
  int *results;               // likewise, for each `after`
} Iteration;

LoopMark engine_loop_mark(void) {
  const RandomState *random = random_state();
  return (LoopMark){++graph.iteration,
                    graph.observations + (int64_t)random->counter + random->twister[TWISTER_WORDS]};
}

static bool array_is_unchanged(Array *before, Array *after) {
  if (before->class != after->class || before->mask || after->mask) return before == after;
  for (int k = 0; k < 2; k++) {
    const Node *a = before->parts[k], *b = after->parts[k];
    if (a == b) continue;
    if (!a || !b || node_is_pending(a) || node_is_pending(b)) return false;
    bool has_same_bytes = node_is_on_host(a) && node_is_on_host(b) && a->count < graph.small &&
                          a->type == b->type && shape_equal(&a->shape, &b->shape) &&
                          !memcmp(a->buffer->host, b->buffer->host, node_bytes(a));
    if (!has_same_bytes && !node_equal(a, b)) return false;
  }
  return true;
}

// Recording looks through views and reshapes, so the next iteration would not refer to one itself.
static bool can_be_carried(const Node *before, const Node *after) {
  return before && after && node_is_pending(before) && node_is_pending(after) &&
         before->kind != NODE_VIEW && before->kind != NODE_RESHAPE && after->kind != NODE_VIEW &&
         after->kind != NODE_RESHAPE && before->type == after->type &&
         shape_equal(&before->shape, &after->shape);
}

// Fails without an error if the arrays are not what a repeating iteration leaves.
static bool find_carried(Iteration *iteration, Array *const *before, Array **const *after,
                         int count) {
  for (int i = 0; i < count; i++) {
    // A tape must see every iteration.
    if (is_traced(before[i]) || is_traced(*after[i])) return false;
    if (array_is_unchanged(before[i], *after[i])) continue;
    if (before[i]->class != (*after[i])->class || before[i]->mask || (*after[i])->mask)
      return false;
    for (int k = 0; k < 2 && (before[i]->parts[k] || (*after[i])->parts[k]); k++) {
      if (!can_be_carried(before[i]->parts[k], (*after[i])->parts[k])) return false;
      iteration->carried[iteration->carried_count++] =
          (Carried){before[i]->parts[k], (*after[i])->parts[k], NULL, false};
    }
  }
  // Two arrays that were one must have stayed one, or the graph cannot say which of them it read.
  for (int c = 0; c < iteration->carried_count; c++)
    for (int i = 0; i < count; i++)
      for (int k = 0; k < 2; k++)
        if (before[i]->parts[k] == iteration->carried[c].before &&
            (*after[i])->parts[k] != iteration->carried[c].after)
          return false;
  return iteration->carried_count > 0;
}

static Status add_node(Iteration *iteration, Node *node) {
  TRY(RESERVE(iteration->nodes, iteration->capacity, iteration->count + 1));
  node->index = iteration->count;
  iteration->nodes[iteration->count++] = node;
  return OK;
}

static Status find_nodes(Iteration *iteration, Node *node, int64_t since) {
  if (node->index >= 0 && node->index < iteration->carried_count)
    iteration->carried[node->index].is_needed = true;
  if (node->index >= 0 || !node_is_pending(node) || node->iteration < since) return OK;
  for (int k = 0; k < node->input_count; k++) TRY(find_nodes(iteration, node->inputs[k], since));
  iteration->weight += node->weight + 1;
  for (int k = 0; k < node->input_count; k++)
    iteration->largest = larger(iteration->largest, node->inputs[k]->count);
  return add_node(iteration, node);
}

// Takes a copy of the iteration's structure, since evaluating its nodes will cut them loose.
static Status describe(Iteration *iteration, int64_t since) {
  Status status = OK;
  for (int c = 0; status == OK && c < iteration->carried_count; c++)
    status = add_node(iteration, iteration->carried[c].before);
  for (int c = 0; status == OK && c < iteration->carried_count; c++)
    status = find_nodes(iteration, iteration->carried[c].after, since);
  iteration->inputs = temporary_memory(iteration->count, sizeof *iteration->inputs);
  iteration->results = temporary_memory(iteration->carried_count, sizeof *iteration->results);
  if (!iteration->inputs || !iteration->results) status = FAILED;
  for (int i = iteration->carried_count; status == OK && i < iteration->count; i++)
    for (int k = 0; k < iteration->nodes[i]->input_count; k++)
      iteration->inputs[i][k] = iteration->nodes[i]->inputs[k]->index;
  for (int c = 0; status == OK && c < iteration->carried_count; c++)
    iteration->results[c] = iteration->carried[c].after->index;
  for (int i = 0; i < iteration->count; i++) iteration->nodes[i]->index = -1;
  return status;
}

// Replaces each of the iteration's nodes by a copy that nothing will evaluate. Its changing inputs
// are stand-ins; the others are real.
static Status detach(Iteration *iteration) {
  Node *stand_in = node_number(TYPE_F64, 0);
  NEED(stand_in);
  for (int i = iteration->carried_count; i < iteration->count; i++) {
    Node *inputs[MOST_INPUTS];
    for (int k = 0; k < iteration->nodes[i]->input_count; k++)
      inputs[k] = iteration->inputs[i][k] < 0 ? iteration->nodes[i]->inputs[k] : stand_in;
    NEED(iteration->nodes[i] = node_copy(iteration->nodes[i], inputs));
  }
  return OK;
}

// Records the iteration once more on `values`, which hold the carried nodes and then its own.
static Status record_again(const Iteration *iteration, Node **values, Node **next) {
  for (int i = iteration->carried_count; i < iteration->count; i++) {
    const Node *model = iteration->nodes[i];
    Node *inputs[MOST_INPUTS];
    for (int k = 0; k < model->input_count; k++)
      inputs[k] = iteration->inputs[i][k] < 0 ? model->inputs[k] : values[iteration->inputs[i][k]];
    NEED(values[i] = node_copy(model, inputs));
    node_record(values[i]);
  }
  for (int c = 0; c < iteration->carried_count; c++)
    next[c] = iteration->carried[c].is_needed ? values[iteration->results[c]] : NULL;
  memcpy(values, next, iteration->carried_count * sizeof *next);
  return OK;
}

// Records `length` iterations on `starts`, and gives their results with references.
static Status record_chain(const Iteration *iteration, int length, Node *const *starts,
                           Node **ends) {
  size_t mark = pool_mark();
  int count = iteration->carried_count;
  Node **values = temporary_memory(iteration->count + count, sizeof *values);
  Status status = values ? OK : FAILED;
  for (int c = 0, at = 0; values && c < count; c++)
    values[c] = iteration->carried[c].is_needed ? starts[at++] : NULL;
  for (int round = 0; status == OK && round < length; round++)
    status = record_again(iteration, values, values + iteration->count);
  for (int c = 0, at = 0; status == OK && c < count; c++)
    if (iteration->carried[c].is_needed) ends[at++] = retain(values[c]);
  pool_release(mark);
  return status;
}

// Runs a plan of `length` iterations `*runs` times, or sets that to zero if it cannot.
static Status run_chunk(Iteration *iteration, int length, int64_t *runs) {
  int count = iteration->carried_count, needed = 0;
  Node **starts = temporary_memory(2 * (size_t)count, sizeof *starts), **ends = starts + count;
  NEED(starts);
  // Each input gets a node of its own, whose buffer the plan is then free to replace.
  for (int c = 0; c < count; c++) {
    const Node *current = iteration->carried[c].current;
    if (!current) continue;
    NEED(starts[needed] = node_new(NODE_DATA, current->type, &current->shape, NULL, 0));
    starts[needed++]->buffer = retain(current->buffer);
  }
  TRY(record_chain(iteration, length, starts, ends));
  // Arrays that only swap places are never computed.
  for (int i = 0; i < needed; i++) *runs *= node_is_pending(ends[i]);
  Status status = *runs ? engine_evaluate_repeatedly(starts, ends, needed, *runs) : OK;
  for (int c = 0, at = 0; c < count; c++) {
    Node **current = &iteration->carried[c].current, *end = *current ? ends[at++] : NULL;
    release(*runs ? *current : end);
    if (*runs) *current = end;
  }
  return status;
}

// Evaluates all that the first copy will read. A plan that is repeated must compute nothing else.
static Status evaluate_inputs(Iteration *iteration) {
  Node **inputs = temporary_memory(MOST_INPUTS * (size_t)iteration->count, sizeof *inputs);
  NEED(inputs);
  int count = 0;
  for (int c = 0; c < iteration->carried_count; c++)
    if (iteration->carried[c].is_needed)
      inputs[count++] = iteration->carried[c].current = retain(iteration->carried[c].after);
  for (int i = iteration->carried_count; i < iteration->count; i++)
    for (int k = 0; k < iteration->nodes[i]->input_count; k++)
      inputs[count++] = iteration->nodes[i]->inputs[k];
  return engine_evaluate(inputs, count);
}

static Status run(Iteration *iteration, int64_t available, int64_t *done) {
  int64_t length = smaller(MOST_ITERATIONS_PER_PLAN, WEIGHT_PER_PLAN / iteration->weight);
  length = smaller(length, available / FEWEST_RUNS / FUSED_STEPS * FUSED_STEPS);
  length = larger(length, iteration->carried_count);
  if (iteration->weight <= WEIGHT_PER_PLAN / 3)
    length = divide_up(length, FUSED_STEPS) * FUSED_STEPS;
  if (available < length || length * iteration->weight > 3 * WEIGHT_PER_PLAN) return OK;
  TRY(detach(iteration));
  TRY(evaluate_inputs(iteration));
  for (int64_t runs = 1; runs > 0 && available - *done >= length; *done += runs * length) {
    TRY(interrupt_check());
    size_t mark = pool_mark();
    runs = smaller(RUNS_PER_PLACEMENT, (available - *done) / length);
    Status status = run_chunk(iteration, (int)length, &runs);
    pool_release(mark);
    TRY(status);
  }
  return OK;
}

static Status hand_back(const Iteration *iteration, Array **const *after, int count) {
  for (int i = 0; i < count; i++) {
    Array *old = *after[i];
    Node *parts[2] = {old->parts[REAL], old->parts[IMAGINARY]};
    for (int c = 0; c < iteration->carried_count; c++)
      for (int k = 0; k < 2; k++)
        if (old->parts[k] == iteration->carried[c].after && iteration->carried[c].current)
          parts[k] = iteration->carried[c].current;
    if (parts[REAL] == old->parts[REAL] && parts[IMAGINARY] == old->parts[IMAGINARY]) continue;
    Array *fresh = wrap_like(old, parts);
    NEED(fresh);
    *after[i] = retain(fresh);
    release(old);
  }
  return OK;
}

Status engine_replay(LoopMark mark, Array *const *before, Array **const *after, int count,
                     int64_t available, int64_t *done) {
  *done = 0;
  Iteration iteration = {.carried = temporary_memory(2 * (size_t)count, sizeof(Carried))};
  NEED(iteration.carried);
  if (engine_loop_mark().observations != mark.observations ||
      !find_carried(&iteration, before, after, count))
    return OK;
  Status status = describe(&iteration, mark.iteration);
  bool is_large =
      iteration.largest > (available < SHORT_LOOP ? LARGEST_IN_SHORT_LOOP : LARGEST_REPLAYED);
  bool computes = status == OK && !is_large && iteration.weight > 0;
  for (int c = 0; computes && c < iteration.carried_count; c++)
    computes = iteration.results[c] >= 0;
  if (computes)
    status = run(&iteration, available, done) == OK ? hand_back(&iteration, after, count) : FAILED;
  for (int c = 0; c < iteration.carried_count; c++) release(iteration.carried[c].current);
  free(iteration.nodes);
  return status;
}
