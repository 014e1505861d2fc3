#include "graph/eager.h"

#include <string.h>

#include "base/threads.h"
#include "kernel/loops.h"

// Runs `statement` with the type T of `size` bytes.
#define BY_SIZE(size, statement)                                                                   \
  switch (size) {                                                                                  \
  case 1: {                                                                                        \
    typedef u8 T;                                                                                  \
    statement;                                                                                     \
  } break;                                                                                         \
  case 2: {                                                                                        \
    typedef u16 T;                                                                                 \
    statement;                                                                                     \
  } break;                                                                                         \
  case 4: {                                                                                        \
    typedef u32 __attribute__((may_alias)) T;                                                      \
    statement;                                                                                     \
  } break;                                                                                         \
  default: {                                                                                       \
    typedef u64 __attribute__((may_alias)) T;                                                      \
    statement;                                                                                     \
  }                                                                                                \
  }

void elements_gather(void *to, const void *from, size_t size, const int64_t *offsets,
                     int64_t count) {
  BY_SIZE(size, for (int64_t i = 0; i < count; i++)((T *)to)[i] = ((const T *)from)[offsets[i]])
}

void elements_scatter(void *to, const void *from, int64_t step, size_t size, const int64_t *offsets,
                      int64_t count) {
  BY_SIZE(size,
          for (int64_t i = 0; i < count; i++)((T *)to)[offsets[i]] = ((const T *)from)[i * step])
}

static void copy_run(void *to, int64_t to_step, const void *from, int64_t from_step, size_t size,
                     int64_t count) {
  if (to_step == 1 && from_step == 1 && count > 4) {
    memcpy(to, from, count * size);
    return;
  }
  BY_SIZE(size, for (int64_t i = 0; i < count; i++)((T *)to)[i * to_step] =
                    ((const T *)from)[i * from_step])
}

// A walk over a packed array in step with a strided one. Distances are in elements.
typedef struct {
  size_t size;
  bool writes_strided, packed_is_uniform;
  int64_t start;
  int rank;
  struct WalkAxis {
    int64_t extent, step, wraps_at, wrap_distance;
  } axes[MAX_RANK];
} Walk;

// Drops dimensions of extent 1 and joins those that are contiguous, so that runs are long.
static void simplify_walk(Walk *walk) {
  int rank = 0;
  for (int d = 0; d < walk->rank; d++) {
    struct WalkAxis axis = walk->axes[d], *last = &walk->axes[rank ? rank - 1 : 0];
    if (axis.extent == 1) continue;
    if (rank && !axis.wrap_distance && !last->wrap_distance &&
        axis.step == last->step * last->extent)
      last->wraps_at = last->extent *= axis.extent;
    else
      walk->axes[rank++] = axis;
  }
  walk->rank = (int)larger(rank, 1);
}

static void plan_walk(Walk *walk, const Shape *packed, const Shape *strided,
                      const Stride *strides) {
  walk->rank = packed->rank;
  for (int d = 0; d < walk->rank; d++)
    walk->axes[d] = (struct WalkAxis){.extent = packed->extent[d], .wraps_at = packed->extent[d]};
  walk->start = 0;
  for (int64_t d = 0, distance = 1; d < strided->rank; distance *= strided->extent[d++]) {
    const Stride *stride = &strides[d];
    walk->start += stride->offset * distance;
    if (stride->step == 0 || stride->from >= walk->rank) continue;
    walk->axes[stride->from].step += stride->step * distance;
    if (!stride->wraps) continue;
    walk->axes[stride->from].wraps_at = strided->extent[d] - stride->offset;
    walk->axes[stride->from].wrap_distance = strided->extent[d] * distance;
  }
  simplify_walk(walk);
}

// Returns the packed address after the elements that it moved.
static char *walk_axis(const Walk *walk, int d, char *packed, char *strided, int64_t at) {
  int64_t extent = walk->axes[d].extent, step = walk->axes[d].step, size = (int64_t)walk->size;
  int64_t packed_step = !walk->packed_is_uniform, turn = smaller(walk->axes[d].wraps_at, extent);
  for (int64_t i = 0, run; i < extent; i += run) {
    int64_t here = at + i * step - (i >= turn ? walk->axes[d].wrap_distance : 0);
    run = d > 0 ? 1 : i < turn ? turn : extent - turn;
    if (d > 0) {
      packed = walk_axis(walk, d - 1, packed, strided, here);
      continue;
    }
    if (walk->writes_strided)
      copy_run(strided + here * size, step, packed, packed_step, size, run);
    else
      copy_run(packed, 1, strided + here * size, step, size, run);
    packed += run * packed_step * size;
  }
  return packed;
}

static void *elements_or_constant(Node *node) {
  return node->kind == NODE_CONSTANT ? &node->constant : eager_elements(node);
}

enum { FEWEST_WRITTEN_BY_TASK = 1 << 14 };
typedef struct {
  const Walk *walk;
  char *packed, *strided;
  int64_t count, tasks;
} Writing;

// Each task takes a stretch of the last axis.
static void write_share(void *context, int64_t task, int worker) {
  (void)worker;
  const Writing *writing = context;
  Walk walk = *writing->walk;
  struct WalkAxis *axis = &walk.axes[walk.rank - 1];
  int64_t first = axis->extent * task / writing->tasks;
  int64_t skipped = walk.packed_is_uniform ? 0 : writing->count / axis->extent * first;
  axis->extent = axis->extent * (task + 1) / writing->tasks - first;
  axis->wraps_at = axis->extent;
  walk_axis(&walk, walk.rank - 1, writing->packed + skipped * walk.size, writing->strided,
            walk.start + first * axis->step);
}

Status eager_write_region(void *elements, const Shape *shape, Node *value, const Stride *strides) {
  if (value->count == 0) return OK;
  char *packed = elements_or_constant(value);
  NEED(packed);
  Walk walk;
  walk.size = type_size(value->type);
  walk.writes_strided = true;
  walk.packed_is_uniform = value->kind == NODE_CONSTANT;
  plan_walk(&walk, &value->shape, shape, strides);
  // With one task for each thread, most find in their own cache what they have just computed.
  int64_t tasks = value->count / FEWEST_WRITTEN_BY_TASK;
  if (tasks < 2 || walk.axes[walk.rank - 1].wrap_distance) {
    walk_axis(&walk, walk.rank - 1, packed, elements, walk.start);
    return OK;
  }
  tasks = smaller(tasks, threads_count());
  parallel_for(tasks, write_share, &(Writing){&walk, packed, elements, value->count, tasks});
  return OK;
}

static void read_view(void *result, const Shape *shape, const Node *input, void *elements,
                      const Stride *strides) {
  Walk walk;
  walk.size = type_size(input->type);
  walk.writes_strided = walk.packed_is_uniform = false;
  plan_walk(&walk, shape, &input->shape, strides);
  walk_axis(&walk, walk.rank - 1, result, elements, walk.start);
}

static void fill_generated(const Node *node, void *result) {
  if (node->kind == NODE_CONSTANT && node->constant.bits == 0)
    memset(result, 0, node_bytes(node));
  else if (node->kind == NODE_CONSTANT)
    copy_run(result, 1, &node->constant, 0, type_size(node->type), node->count);
  else if (node->type == TYPE_F64)
    for (int64_t i = 0; i < node->count; i++)
      ((f64 *)result)[i] = (f64)(node->first + i * node->step);
  else
    for (int64_t i = 0; i < node->count; i++) ((u64 *)result)[i] = node->first + i * node->step;
}

static Status run_map(const Node *node, int64_t count, void *result) {
  const void *operands[3] = {0};
  unsigned uniform = 0;
  for (int k = 0; k < node->input_count; k++) {
    Node *input = node->inputs[k];
    if (input->kind == NODE_CONSTANT || input->count == 1)
      uniform |= 1U << k;
    else if (input->count != node->count)
      NEED(input = node_expand(input, &node->shape));
    NEED(operands[k] = elements_or_constant(input));
  }
  Type operand = node->inputs[node->input_count - 1]->type;
  loop_for(node->op, operand, node->type, false)(result, operands, count, uniform);
  return OK;
}

static void run_gather(const Node *node, const char *elements, const f64 *subscripts,
                       char *result) {
  Axis axis = shape_axis(&node->inputs[0]->shape, node->dimension);
  size_t size = type_size(node->type), run = axis.inner * size;
  for (int64_t o = 0; o < axis.outer; o++, elements += axis.length * run)
    for (int64_t i = 0; i < node->inputs[1]->count; i++, result += run)
      copy_run(result, 1, elements + ((int64_t)subscripts[i] - 1) * run, 1, size, axis.inner);
}

static void run_reduce(const Node *node, const char *elements, char *result) {
  Axis axis = shape_axis(&node->inputs[0]->shape, node->dimension);
  size_t size = type_size(node->type), run = axis.inner * size;
  const Loops *loops = cpu_loops();
  Scalar identity = op_identity(node->op, node->type);
  for (int64_t o = 0; o < axis.outer; o++, result += run, elements += axis.length * run) {
    if (axis.inner == 1) {
      loops->fold[node->op][node->type](result, elements, axis.length);
      continue;
    }
    copy_run(result, 1, &identity, 0, size, axis.inner);
    for (int64_t r = 0; r < axis.length; r++)
      loops->apply[node->op][node->type](result, (const void *[]){result, elements + r * run},
                                         axis.inner, 0);
  }
}

static Status run_scan(const Node *node, const char *elements, char *result) {
  Axis axis = shape_axis(&node->shape, node->dimension);
  size_t size = type_size(node->type);
  Scalar coefficient = node->op == OP_FMA ? node->inputs[1]->constant : (Scalar){0};
  char *line = temporary_memory(axis.length, size);
  NEED(line);
  for (int64_t k = 0; k < axis.inner * axis.outer; k++) {
    size_t start = (k % axis.inner + k / axis.inner * axis.inner * axis.length) * size;
    copy_run(line, 1, elements + start, axis.inner, size, axis.length);
    cpu_loops()->scan[node->op][node->type](line, axis.length, &coefficient, NULL, NULL);
    copy_run(result + start, axis.inner, line, 1, size, axis.length);
  }
  return OK;
}

static void transpose(const Node *view, Device *device, const void *input, void *result) {
  const Shape *from = &view->inputs[0]->shape;
  Transposition work = {view->type, view->shape, .input = input, .output = result};
  for (int d = 0; d < from->rank; d++)
    if (from->extent[d] > 1) work.distance[view->strides[d].from] = shape_axis(from, d).inner;
  device->transpose(&work);
}

Status run_library_node(const Node *node, Device *device, void *const *inputs, void *result) {
  if (node->kind == NODE_VIEW) return transpose(node, device, inputs[0], result), OK;
  if (node->kind == NODE_PRODUCT)
    return device->product(&(Product){node->type, node->shape.extent[0], node->shape.extent[1],
                                      node->inputs[0]->shape.extent[!node->transpose_left],
                                      node->transpose_left, node->transpose_right, inputs[0],
                                      inputs[1], result});
  Transform transform = {.type = node->type,
                         .first = node->dimension - 1,
                         .count = node->dimension_count,
                         .inverse = node->inverse,
                         .may_be_real = node->may_be_real,
                         .is_real = transform_is_real(node),
                         .input = inputs[0],
                         .output = result};
  TRY(shape_from(&transform.shape, node->shape.extent + 1, MAX_RANK - 1));
  return device->transform(&transform);
}

static Status run_update(const Node *node, void *result) {
  Node *base = node->inputs[0];
  if (node_is_generated(base)) {
    fill_generated(base, result);
  } else {
    const void *elements = eager_elements(base);
    NEED(elements);
    memcpy(result, elements, node_bytes(node));
  }
  return eager_write_region(result, &node->shape, node->inputs[1], node->strides);
}

static Status run(const Node *node, char *result) {
  if (node->count == 0) return OK;
  if (node->kind == NODE_MAP) return run_map(node, node->count, result);
  if (node->kind == NODE_UPDATE) return run_update(node, result);
  void *inputs[3] = {0};
  for (int k = 0; k < node->input_count; k++) NEED(inputs[k] = eager_elements(node->inputs[k]));
  size_t size = type_size(node->type);
  switch (node->kind) {
  case NODE_VIEW: read_view(result, &node->shape, node->inputs[0], inputs[0], node->strides); break;
  case NODE_GATHER: run_gather(node, inputs[0], inputs[1], result); break;
  case NODE_REDUCE: run_reduce(node, inputs[0], result); break;
  case NODE_SCAN: return run_scan(node, inputs[0], result);
  case NODE_INTERLEAVE:
    for (int k = 0; k < 2; k++) copy_run(result + k * size, 2, inputs[k], 1, size, node->count / 2);
    break;
  case NODE_PRODUCT:
  case NODE_TRANSFORM: return run_library_node(node, cpu_device(), inputs, result);
  default: fill_generated(node, result);
  }
  return OK;
}

static bool is_constant_map(const Node *node) {
  if (node->kind != NODE_MAP) return false;
  for (int k = 0; k < node->input_count; k++)
    if (node->inputs[k]->kind != NODE_CONSTANT) return false;
  return true;
}

Status eager_evaluate(Node *node) {
  if (node->count == 1 || is_constant_map(node)) {
    Scalar value = {0};
    TRY(node->kind == NODE_MAP ? run_map(node, 1, &value) : run(node, (char *)&value));
    node_store(node, NULL);
    node->kind = NODE_CONSTANT;
    node->constant = value;
    node->arbitrary = false;
    return OK;
  }
  Buffer *buffer = buffer_new(cpu_device(), node_bytes(node));
  NEED(buffer);
  if (run(node, buffer->host) != OK) {
    release(buffer);
    return FAILED;
  }
  node_store(node, buffer);
  return OK;
}

void *eager_elements(Node *node) {
  if (node->kind == NODE_CONSTANT && node->count == 1) return &node->constant;
  if (node->kind != NODE_DATA && eager_evaluate(node) != OK) return NULL;
  return node->buffer->host ? node->buffer->host : buffer_address(node->buffer, cpu_device());
}

bool eager_is_worthwhile(const Node *node) {
  if ((is_constant_map(node) && (node->count == 1 || !graph.keeps_constants)) ||
      (node->count == 0 && node->kind == NODE_MAP))
    return true;
  if (node->unknown) return node->count == 0;
  bool only_moves = node->kind >= NODE_RESHAPE && node->kind <= NODE_UPDATE;
  bool offloads = graph_offloads_small_work() && !only_moves && node->op != OP_CONVERT &&
                  type_is_float(node->inputs[0]->type);
  int64_t small = offloads ? 2 : graph.small;
  if (node->count >= small || (node->kind == NODE_REDUCE && node->block)) return false;
  for (int k = 0; k < node->input_count; k++) {
    const Node *input = node->inputs[k];
    if (node_is_pending(input)) return false;
    if (only_moves && node_is_on_host(input)) continue;
    if (input->count >= small) return false;
    // A small array that is already on the GPU stays there when one was asked for.
    if (graph.offload_all && input->kind == NODE_DATA && !input->buffer->host && node->count > 1)
      return false;
  }
  return true;
}
