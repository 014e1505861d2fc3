#include "array/ordering/offload.h"

#include <string.h>

#include "array/engine/placement.h"
#include "array/ordering.h"
#include "base/table.h"

typedef struct {
  Executable *executable;
  int memory_count, parameter_count;
  bool written[MOST_OFFLOAD_ARGUMENTS];
} Prepared;

static _Thread_local Table prepared_kernels;

void offload_stop(void) { table_clear(&prepared_kernels, free); }

static bool is_quick_on_host(Node *const *inputs, int input_count, int64_t elements) {
  for (int k = 0; k < input_count; k++)
    if (node_is_unknown(inputs[k]) ||
        (inputs[k]->count >= graph.small && !node_is_on_host(inputs[k])))
      return false;
  return elements < graph.small;
}

// Placement weighs a stand-in for the work, with all that is pending behind it.
Device *offload_choose(Node *const *inputs, int input_count, int64_t elements, int cost) {
  if ((engine_options.placement == PLACE_CPU && !graph.recorder) ||
      is_quick_on_host(inputs, input_count, elements) || elements == 0 || elements > MOST_OFFLOADED)
    return NULL;
  for (int k = 0; k < input_count; k++)
    if (inputs[k]->count > MOST_OFFLOADED) return NULL;
  size_t mark = pool_mark();
  Shape column = shape_matrix(elements, 1);
  Node *stand_in = node_new(NODE_MAP, inputs[0]->type, &column, inputs, input_count);
  Program program = {0};
  Device *device = NULL;
  if (stand_in) {
    stand_in->op = OP_CONVERT;
    stand_in->weight = cost;
    if (program_gather(&program, &stand_in, 1) == OK) device = placement_choose(&program, 1, false);
  }
  program_forget(&program);
  program_free(&program);
  pool_release(mark);
  return device && device->is_gpu ? device : NULL;
}

bool offload_falls_back(void) {
  if (graph.recorder || (engine_options.placement != PLACE_AUTO && !is_out_of_memory()))
    return false;
  engine_explain("running on the CPU instead: %s", error_message());
  error_clear();
  return true;
}

bool array_suits_gpu(Array *array, int cost) {
  return settled(array) && offload_choose(array->parts, 1, array_count(array), cost);
}

Node *offload_new(Device *gpu, Type type, int64_t count) {
  Shape column = shape_matrix(count, 1);
  Node *node = node_new(NODE_DATA, type, &column, NULL, 0);
  if (!node || !(node->buffer = buffer_new(gpu, node_bytes(node)))) return NULL;
  node->unclaimed = true;
  return node;
}

Node *offload_zeros(Device *gpu, Type type, int64_t count) {
  Node *node = offload_new(gpu, type, count);
  return node && gpu->clear(node->buffer->on_gpu, node_bytes(node)) == OK ? node : NULL;
}

Node *node_as_data(Node *node) {
  if (node_is_generated(node) && node->count >= graph.small) {
    if (!(node = node_new(NODE_MAP, node->type, &node->shape, (Node *[]){node, node}, 2)))
      return NULL;
    node->op = OP_MAX;
    node_record(node);
  }
  if (node_is_pending(node) && engine_evaluate(&node, 1) != OK) return NULL;
  if (node->kind == NODE_DATA) return node;
  const void *elements = eager_elements(node);
  void *copy;
  Node *data = elements ? node_data(node->type, &node->shape, &copy) : NULL;
  if (data) memcpy(copy, elements, node_bytes(data));
  return data;
}

Node *node_stretch_of(Node *node, int64_t *skipped) {
  enum { FEW_STRETCHES = 4 };
  *skipped = 0;
  Node *view = node->kind == NODE_RESHAPE ? node->inputs[0] : node;
  if (view->kind != NODE_VIEW) return node;
  Node *whole = view->inputs[0];
  int64_t first = 0, distance = 1, run = 1;
  for (int d = 0; d < whole->shape.rank; distance *= whole->shape.extent[d++]) {
    Stride stride = view->strides[d];
    first += stride.offset * distance;
    if (stride.step == 0) continue;
    if (stride.step != 1 || stride.wraps || stride.from != d || run != distance) return node;
    run *= view->shape.extent[d];
  }
  // A variable's few other columns are likely to be wanted next.
  bool is_wanted = node_is_pending(whole) && whole->counted.references > whole->uses &&
                   whole->count <= FEW_STRETCHES * run;
  if (run != view->count || !(whole->kind == NODE_DATA || is_wanted) ||
      whole->count > MOST_OFFLOADED)
    return node;
  *skipped = first;
  return whole;
}

Node *offload_copy(Device *gpu, Node *node) {
  if (node && node->kind == NODE_CONSTANT && node->constant.bits == 0)
    return offload_zeros(gpu, node->type, node->count);
  const void *from = node && (node = node_as_data(node)) ? buffer_address(node->buffer, gpu) : NULL;
  Node *copy = from ? offload_new(gpu, node->type, node->count) : NULL;
  return copy && gpu->copy(copy->buffer->on_gpu, from, node_bytes(copy)) == OK ? copy : NULL;
}

static Status prepare(Device *gpu, const Offload *offload, Prepared *prepared) {
  Builder *builder = build_begin();
  NEED(builder);
  offload->writer(builder, offload->variant);
  Kernel *kernel = build_finish(builder, GROUP_THREADS);
  NEED(kernel);
  prepared->parameter_count = kernel->parameter_count;
  for (int m = 0; m < kernel->memory_count && !kernel->memories[m].local_count; m++)
    prepared->written[prepared->memory_count++] = kernel->memories[m].written;
  NEED(prepared->executable = device_executable(gpu, kernel));
  return OK;
}

static const Prepared *find_prepared(Device *gpu, const Offload *offload) {
  uintptr_t key[] = {(uintptr_t)gpu, (uintptr_t)offload->writer, offload->variant};
  Prepared *prepared = table_find(&prepared_kernels, key, sizeof key);
  if (prepared || !(prepared = allocate_zeroed(1, sizeof *prepared))) return prepared;
  if (prepare(gpu, offload, prepared) == OK &&
      table_set(&prepared_kernels, key, sizeof key, prepared) == OK)
    return prepared;
  free(prepared);
  return NULL;
}

Status offload_run(Device *gpu, const Offload *offload) {
  const Prepared *prepared = error_pending() ? NULL : find_prepared(gpu, offload);
  NEED(prepared);
  TRY(engine_evaluate(offload->memories, prepared->memory_count));
  void *addresses[MOST_OFFLOAD_ARGUMENTS];
  Scalar parameters[MOST_OFFLOAD_ARGUMENTS];
  for (int m = 0; m < prepared->memory_count; m++) {
    Node *node = node_as_data(offload->memories[m]);
    NEED(node);
    NEED(addresses[m] = (prepared->written[m] ? buffer_address_for_writing
                                              : buffer_address)(node->buffer, gpu));
  }
  for (int k = 0; k < prepared->parameter_count; k++)
    parameters[k] = scalar_from_integer(TYPE_I32, offload->parameters[k]);
  graph.observations++;
  device_counters.launches++;
  return gpu->launch(prepared->executable, &(Launch){.memories = addresses,
                                                     .parameters = parameters,
                                                     .memory_count = prepared->memory_count,
                                                     .parameter_count = prepared->parameter_count,
                                                     .groups = offload->groups});
}

// In two levels, which takes few barriers: within each team of threads, then over the teams'
// totals.
Ref ir_sum_before(Builder *builder, SumSpace space, Ref count, Ref *total) {
  enum { TEAM = 16 };
  Ref thread = ir_thread(builder), zero = ir_number(builder, 0), before = zero, all = zero;
  Ref member = build_with(builder, OP_AND, thread, TEAM - 1);
  Ref team = build_with(builder, OP_SHIFT_RIGHT, thread, __builtin_ctz(TEAM));
  ir_store_signed(builder, space.memory, ir_plus(builder, thread, space.first), count);
  build_barrier(builder);
  for (int k = 0; k < TEAM - 1; k++) {
    Ref other =
        ir_load_signed(builder, space.memory,
                       ir_plus(builder, ir_subtract(builder, thread, member), space.first + k));
    before =
        ir_add(builder, before,
               build_select(builder, ir_less(builder, ir_number(builder, k), member), other, zero));
  }
  build_open_if(builder);
  ir_store_signed(builder, space.memory, ir_plus(builder, team, space.first + GROUP_THREADS),
                  ir_add(builder, before, count));
  build_end_if(builder, build_with(builder, OP_EQUAL, member, TEAM - 1));
  build_barrier(builder);
  for (int k = 0; k < GROUP_THREADS / TEAM; k++) {
    Ref other =
        ir_load_signed(builder, space.memory, ir_number(builder, space.first + GROUP_THREADS + k));
    all = ir_add(builder, all, other);
    before =
        ir_add(builder, before,
               build_select(builder, ir_less(builder, ir_number(builder, k), team), other, zero));
  }
  if (total) *total = all;
  return before;
}

// A group takes a row, and each thread a stretch of it.
static void write_prefix_sums(Builder *builder, int variant) {
  (void)variant;
  int counts = ir_output(builder, TYPE_I32), totals = ir_output(builder, TYPE_I32);
  Ref length = ir_parameter(builder), stretch = ir_parameter(builder), total;
  Ref origin = ir_multiply(builder, ir_group(builder), length);
  Ref first = ir_add(builder, origin, ir_multiply(builder, ir_thread(builder), stretch));
  Ref end = build_binary(builder, OP_MIN, ir_add(builder, first, stretch),
                         ir_add(builder, origin, length));
  Ref sum = build_variable(builder, ir_number(builder, 0));
  ir_increase(builder, sum, ir_load(builder, counts, build_open_loop(builder, TYPE_I32)));
  build_end_loop(builder, first, end);
  build_set(builder, sum,
            ir_sum_before(builder, ir_sum_space(builder), build_get(builder, sum), &total));
  Ref i = build_open_loop(builder, TYPE_I32), count = ir_load(builder, counts, i);
  ir_store(builder, counts, i, build_get(builder, sum));
  ir_increase(builder, sum, count);
  build_end_loop(builder, first, end);
  ir_store_if(builder, build_with(builder, OP_EQUAL, ir_thread(builder), 0), totals,
              ir_group(builder), total);
}

Node *offload_prefix_sums(Device *gpu, Node *counts, int64_t rows, int64_t length) {
  Node *totals = offload_new(gpu, TYPE_I32, rows);
  Offload sums = {
      write_prefix_sums, 0, rows, {counts, totals}, {length, divide_up(length, GROUP_THREADS)}};
  return offload_run(gpu, &sums) == OK ? totals : NULL;
}
