// Constructors of the nodes that compute. They simplify only where NaN, Inf and -0 survive.
#include <math.h>

#include "graph/pieces.h"
#include "kernel/loops.h"

Node *node_constant(Type type, const Shape *shape, Scalar value) {
  Node *node = node_new(NODE_CONSTANT, type, shape, NULL, 0);
  if (node) node->constant = value;
  return node;
}

Node *node_number(Type type, double value) {
  static const Shape one = {2, {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}};
  return node_constant(type, &one,
                       type == TYPE_F64 ? (Scalar){.f64 = value} : scalar_from_double(type, value));
}

Node *node_iota(Type type, const Shape *shape, int64_t first, int64_t step) {
  if (shape_count(shape) == 1) return node_constant(type, shape, scalar_from_integer(type, first));
  Node *node = node_new(NODE_IOTA, type, shape, NULL, 0);
  if (!node) return NULL;
  node->first = first;
  node->step = step;
  return node;
}

// Keeps `i - 1` and `2 * i` ranges, so that they still index as slices. NULL if it does not apply.
static Node *shifted_iota(Op op, const Node *a, const Node *b) {
  const Node *range = a->kind == NODE_IOTA ? a : b, *number = range == a ? b : a;
  if (range->kind != NODE_IOTA || range->type != TYPE_F64 || number->kind != NODE_CONSTANT ||
      number->count != 1)
    return NULL;
  double k = number->constant.f64, first = (double)range->first, step = (double)range->step;
  if (k != floor(k) ||
      (fabs(first) + fabs(step) * (double)range->count + 1) * (fabs(k) + 1) > 0x1p53)
    return NULL;
  if (op == OP_ADD)
    first += k;
  else if (op == OP_SUBTRACT && range == a)
    first -= k;
  else if (op == OP_SUBTRACT && !signbit(k))
    first = k - first, step = -step;
  else if (op == OP_MULTIPLY && k > 0)
    first *= k, step *= k;
  else
    return NULL;
  return node_iota(TYPE_F64, &range->shape, (int64_t)first, (int64_t)step);
}

static Node *make_map(Op op, Type type, Node **inputs) {
  int arity = op_info[op].arity;
  const Shape *shape = &inputs[0]->shape;
  Shape expanded;
  for (int k = 0; k < arity; k++) {
    if (inputs[k]->count == 1 || shape_equal(shape, &inputs[k]->shape)) continue;
    if (shape_expand(shape, &inputs[k]->shape, &expanded) != OK) return NULL;
    shape = &expanded;
  }
  int cut = pieces_of_map(inputs, arity, shape);
  if (cut >= 0) return map_pieces(op, type, inputs, shape, cut);
  Node *node = node_new(NODE_MAP, type, shape, inputs, arity);
  if (!node) return NULL;
  node->op = op;
  return node_finish(node);
}

// Multiplying by that is quicker than dividing, and rounds the same.
static bool has_exact_reciprocal(const Node *node) {
  enum { LARGEST_EXPONENT = 100 };
  int exponent;
  return node->kind == NODE_CONSTANT && node->count == 1 && type_is_float(node->type) &&
         frexp(element_to_double(node->type, &node->constant, 0), &exponent) == 0.5 &&
         exponent > 1 && exponent < LARGEST_EXPONENT;
}

// Kernels compute on halves as singles.
static Node *widened(Node *node) { return node_convert(node, TYPE_F32); }

Node *node_map(Op op, Node *a, Node *b, Node *c) {
  Node *inputs[3] = {a, b, c};
  int arity = op_info[op].arity;
  if (!a || (arity > 1 && !b) || (arity > 2 && !c)) return NULL;
  if (a->type == TYPE_F16) {
    Node *wide = node_map(op, widened(a), widened(b), widened(c));
    return op_info[op].is_test ? wide : node_convert(wide, TYPE_F16);
  }
  if (op == OP_DIVIDE && a->count >= graph.small && has_exact_reciprocal(b))
    return node_with(OP_MULTIPLY, a, 1 / element_to_double(b->type, &b->constant, 0));
  if (arity == 2 && (a->kind == NODE_IOTA || b->kind == NODE_IOTA)) {
    Node *range = shifted_iota(op, a, b);
    if (range) return range;
  }
  return make_map(op, op_info[op].is_test ? TYPE_BOOL : inputs[arity - 1]->type, inputs);
}

Node *node_convert(Node *node, Type type) {
  return !node || node->type == type ? node : make_map(OP_CONVERT, type, (Node *[3]){node});
}

Node *node_reinterpret(Node *node, Type type) {
  return node ? make_map(OP_REINTERPRET, type, (Node *[3]){node}) : NULL;
}

enum { NARROWEST_REDUCED = 8, NARROWEST_SCANNED = 32, SHORTEST_RUN = 32, RUNS_WANTED = 1 << 18 };
enum { LONGEST_HELD_ROW = 2048 };

static Node *along(NodeKind kind, Op op, Node **inputs, int dimension, int64_t block) {
  if (!inputs[0]) return NULL;
  Shape shape = inputs[0]->shape;
  if (kind == NODE_REDUCE)
    shape_set(&shape, dimension, block ? divide_up(shape.extent[dimension], block) : 1);
  Node *node = node_new(kind, inputs[0]->type, &shape, inputs, inputs[1] ? 2 : 1);
  if (!node) return NULL;
  node->op = op;
  node->dimension = dimension;
  node->block = (int)block;
  return node_finish(node);
}

// This gives a fold along a few long rows, as of a 3-by-n array, something to vectorise and to
// share among threads.
Node *node_swap_inner(Node *node, Axis axis) {
  Shape seen = shape_matrix(axis.inner, axis.length),
        swapped = shape_matrix(axis.length, axis.inner);
  shape_set(&seen, 2, axis.outer);
  shape_set(&swapped, 2, axis.outer);
  Stride strides[] = {{0, 1, 1, false}, {0, 1, 0, false}, {0, 1, 2, false}};
  return node_view(node_reshape(node, &seen), &swapped, strides);
}

// A short fold of a large array is a map of its slices, and so fuses with what follows.
static Node *reduce_slices(Op op, Node *node, int dimension) {
  Node *total = op == OP_ADD ? node_number(node->type, 0) : NULL;
  for (int64_t r = 0; r < node->shape.extent[dimension]; r++) {
    Node *slice = node_unrolled_slice(node, dimension, r);
    total = r == 0 && op != OP_ADD ? slice : node_binary(op, total, slice);
  }
  return total;
}

// A long fold is one of runs and then one of their totals. The cut depends on the shape alone, so
// the result does not depend on fusion or on the number of threads.
Node *node_reduce(Op op, Node *node, int dimension) {
  if (!node || shape_extent(&node->shape, dimension) == 1) return node;
  if (node->type == TYPE_F16)
    return node_convert(node_reduce(op, widened(node), dimension), TYPE_F16);
  Shape shape = node->shape;
  Axis axis = shape_axis(&shape, dimension);
  shape_set(&shape, dimension, 1);
  if (node->count == 0) return node_constant(node->type, &shape, op_identity(op, node->type));
  if (node->count < graph.small) return along(NODE_REDUCE, op, (Node *[2]){node}, dimension, 0);
  if (axis.length <= SEQUENTIAL_FOLD) return reduce_slices(op, node, dimension);
  if (axis.inner > 1 && axis.inner < NARROWEST_REDUCED)
    return node_reshape(node_reduce(op, node_swap_inner(node, axis), 0), &shape);
  // A GPU shares a row among threads, which keeps it in one kernel with what uses its total.
  int64_t run = axis.inner == 1 || (graph.has_gpu && axis.length <= LONGEST_HELD_ROW)
                    ? FOLD_BLOCK
                    : smaller(FOLD_BLOCK, larger(SHORTEST_RUN, node->count / RUNS_WANTED));
  if (axis.length <= run) return along(NODE_REDUCE, op, (Node *[2]){node}, dimension, 0);
  Node *totals = along(NODE_REDUCE, op, (Node *[2]){node}, dimension, run);
  if (totals && axis.inner == 1 && totals->shape.extent[dimension] > SEQUENTIAL_FOLD)
    return along(NODE_REDUCE, op, (Node *[2]){totals}, dimension, 0);
  return node_reduce(op, totals, dimension);
}

Node *node_reduce_runs(Op op, Node *column) {
  if (!column || column->count <= larger(FOLD_BLOCK, graph.small))
    return node_reduce(op, column, 0);
  return along(NODE_REDUCE, op, (Node *[2]){column}, 0, FOLD_BLOCK);
}

Node *node_scan(Op op, Node *node, int dimension, double coefficient) {
  if (!node || node->count == 0 || shape_extent(&node->shape, dimension) == 1) return node;
  if (node->type == TYPE_F16)
    return node_convert(node_scan(op, widened(node), dimension, coefficient), TYPE_F16);
  Axis axis = shape_axis(&node->shape, dimension);
  if (node->count >= graph.small && axis.inner > 1 && axis.inner < NARROWEST_SCANNED &&
      axis.length > FOLD_BLOCK) {
    Node *scanned = node_scan(op, node_swap_inner(node, axis), 0, coefficient);
    return node_reshape(node_swap_inner(scanned, (Axis){axis.length, axis.inner, axis.outer}),
                        &node->shape);
  }
  Node *inputs[2] = {node};
  if (op == OP_FMA && !(inputs[1] = node_number(node->type, coefficient))) return NULL;
  return along(NODE_SCAN, op, inputs, dimension, 0);
}

static Status shape_of_parts(const Shape *shape, int parts, Shape *joined) {
  int64_t extents[MAX_RANK + 1] = {parts};
  for (int d = 0; d < MAX_RANK; d++) extents[d + 1] = shape->extent[d];
  return shape_from(joined, extents, COUNT(extents));
}

Node *node_interleave(Node *real, Node *imaginary) {
  Shape shape;
  if (!real || !imaginary || shape_of_parts(&real->shape, 2, &shape) != OK) return NULL;
  return node_finish(node_new(NODE_INTERLEAVE, real->type, &shape, (Node *[]){real, imaginary}, 2));
}

Node *node_product(Node *left, bool transpose_left, Node *right, bool transpose_right) {
  if (!left || !right) return NULL;
  Shape shape =
      shape_matrix(left->shape.extent[transpose_left], right->shape.extent[!transpose_right]);
  Node *node = node_new(NODE_PRODUCT, left->type, &shape, (Node *[]){left, right}, 2);
  if (!node) return NULL;
  node->transpose_left = transpose_left;
  node->transpose_right = transpose_right;
  return node_finish(node);
}

Node *node_transform(Node *input, const Shape *shape, int first, int end, Course course) {
  Shape joined;
  if (!input || shape_of_parts(shape, course == GO_BACK_TO_REAL ? 1 : 2, &joined) != OK)
    return NULL;
  Node *node = node_new(NODE_TRANSFORM, input->type, &joined, &input, 1);
  if (!node) return NULL;
  node->dimension = first + 1;
  node->dimension_count = end - first;
  node->inverse = course >= GO_BACK;
  node->may_be_real = course == GO_FORWARD_PERHAPS_REAL;
  node->follows_real_spectrum = !node->inverse && transform_is_real(node);
  return node_finish(node);
}
