// Matrix products.
#include <math.h>

#include "array/diagonal.h"
#include "array/internal.h"

// Up to these sizes the sum is written out as a map, which fuses with its neighbours.
enum { MOST_UNROLLED_DEPTH = 8, MOST_UNROLLED_COLUMNS = 16, MOST_UNROLLED_ROWS = 4 };
// So it is for the products of all pairs of points, which are then seldom stored.
enum { MOST_PAIRED_DEPTH = 6, FEWEST_PAIRED_ROWS = 32, FEWEST_PAIRS = 1 << 14 };
// A smaller matrix is stored in cache, and shorter columns do not fill a vector.
enum { FEWEST_FUSED_ELEMENTS = 1 << 18, FEWEST_FUSED_ROWS = 8, MOST_FUSED_VECTORS = 4 };

Array *apply_bilinear(Bilinear *function, Array *a, Array *b, Convolution part) {
  if (!a || !b) return NULL;
  if (a->class == CLASS_HALF || b->class == CLASS_HALF)
    return rounded_to_half(apply_bilinear(function, array_widened(a), array_widened(b), part));
  Class class = a->class == CLASS_SINGLE || b->class == CLASS_SINGLE ? CLASS_SINGLE : CLASS_DOUBLE;
  Type type = working_type(class, a->parts[REAL], b->parts[REAL]);
  a = array_in_type(array_cast(a, class), type);
  b = array_in_type(array_cast(b, class), type);
  if (!a || !b) return NULL;
  Node *terms[2][2] = {{0}};
  for (int i = 0; i < 2 && a->parts[i]; i++)
    for (int j = 0; j < 2 && b->parts[j]; j++)
      if (!(terms[i][j] = function(a->parts[i], b->parts[j], part))) return NULL;
  bool gpu = a->gpu || b->gpu;
  if (terms[1][1])
    return wrap_complex(class, node_binary(OP_SUBTRACT, terms[0][0], terms[1][1]),
                        node_binary(OP_ADD, terms[0][1], terms[1][0]), gpu);
  Node *imaginary = terms[0][1] ? terms[0][1] : terms[1][0];
  return imaginary ? wrap_complex(class, terms[0][0], imaginary, gpu)
                   : wrap_real(class, terms[0][0], gpu);
}

// Whether it is a view of neighbouring rows and columns of a matrix, or their transpose.
static bool is_block(const Node *node, bool transposed) {
  bool is = node->kind == NODE_VIEW && node->shape.rank == 2 && node->inputs[0]->shape.rank == 2;
  for (int d = 0; is && d < 2; d++)
    is = node->strides[d].step == 1 && !node->strides[d].wraps &&
         node->strides[d].from == (transposed ? 1 - d : d);
  return is;
}

static bool is_same_operand(const Node *a, const Node *b) {
  return a == b ||
         (is_block(a, false) && is_block(b, false) && a->inputs[0] == b->inputs[0] &&
          shape_equal(&a->shape, &b->shape) && a->strides[0].offset == b->strides[0].offset &&
          a->strides[1].offset == b->strides[1].offset);
}

// The library transposes for nothing, so a pending transpose is peeled off.
static Node *untransposed(Node *node, bool *transposed) {
  if (!(*transposed = is_block(node, true))) return node;
  if (node->count == node->inputs[0]->count) return temporary(retain(node->inputs[0]));
  return node_swap_inner(node, (Axis){node->shape.extent[0], node->shape.extent[1], 1});
}

// A loop that is replayed must go on reading what an earlier iteration made, and not behind it.
static bool is_fresh(const Node *node, Op op) {
  return node->kind == NODE_MAP && node->op == op && node->iteration == graph.iteration;
}

// Likewise through a scalar factor, as in `rate * X' * y`.
static Node *untransposed_multiple(Node *node, bool *transposed) {
  *transposed = false;
  if (!is_fresh(node, OP_MULTIPLY)) return untransposed(node, transposed);
  int factor = node->inputs[1]->count == 1;
  if (node->inputs[factor]->count != 1) return node;
  Node *input = untransposed(node->inputs[!factor], transposed);
  return *transposed ? node_binary(OP_MULTIPLY, node->inputs[factor], input) : node;
}

// Folds a matrix with a vector along one dimension, so that a formula need not be stored for the
// library to read it once.
static Node *fused_product(Node *matrix, int dimension, Node *vector, const Shape *shape) {
  Shape along = dimension == 0 ? shape_matrix(vector->count, 1) : shape_matrix(1, vector->count);
  Node *terms = node_binary(OP_MULTIPLY, matrix, node_reshape(vector, &along));
  return node_reshape(node_reduce(OP_ADD, terms, dimension), shape);
}

// The same for each of a few columns. They share a kernel.
static Node *fused_products(Node *matrix, int dimension, Node *columns, const Shape *shape) {
  Node *products[MOST_FUSED_VECTORS];
  Shape each = shape_matrix(shape->extent[0], 1);
  int64_t count = shape->extent[1];
  for (int64_t k = 0; k < count; k++) {
    Node *column = node_unrolled_slice(columns, 1, k);
    if (!column || !(products[k] = fused_product(matrix, dimension, column, &each))) return NULL;
  }
  return count == 1 ? products[0] : join_by_updates(1, products, count, shape);
}

static Node *unrolled_product(Node *a, Node *b) {
  Node *total = NULL;
  for (int64_t k = 0, small = graph.small; k < a->shape.extent[1]; k++) {
    // The rows stay views, so that a kernel reads them all from one buffer.
    graph.small = 0;
    Node *row = node_unrolled_slice(b, 0, k);
    graph.small = small;
    Node *column = node_unrolled_slice(a, 1, k);
    total = k == 0 ? node_binary(OP_MULTIPLY, column, row) : node_map(OP_FMA, column, row, total);
  }
  return total;
}

// A small transpose has been computed at once, and is known by its elements.
static bool holds_transpose(const Node *a, const Node *b, double sign) {
  int64_t rows = a->shape.extent[0], columns = a->shape.extent[1];
  return node_is_on_host(a) && node_is_on_host(b) && a->count < graph.small &&
         b->shape.extent[0] == columns && b->shape.extent[1] == rows &&
         small_is_transpose(a->type, a->buffer->host, b->buffer->host, rows, columns, sign);
}

// Halves are summed in single. A device that is given one array twice gives a symmetric result.
static Node *library_product(Node *a, Node *b) {
  if (holds_transpose(a, b, 1)) return node_product(b, true, b, false);
  bool transpose_left, transpose_right;
  a = untransposed(a, &transpose_left);
  b = untransposed(b, &transpose_right);
  return node_product(a, transpose_left, a && b && is_same_operand(a, b) ? a : b, transpose_right);
}

// Whether it is an array times or over a number that is far from overflow and underflow.
static bool is_modest_multiple(const Node *node, int *factor) {
  enum { LARGEST_EXPONENT = 24 };
  if (!is_fresh(node, OP_MULTIPLY) && !is_fresh(node, OP_DIVIDE)) return false;
  *factor = node->op == OP_DIVIDE || node->inputs[1]->count == 1;
  const Node *number = node->inputs[*factor];
  if (number->kind != NODE_CONSTANT || number->count != 1) return false;
  double size = fabs(element_to_double(number->type, &number->constant, 0));
  return size <= 1 << LARGEST_EXPONENT && size >= 1.0 / (1 << LARGEST_EXPONENT);
}

// In `rate * X' * Y`, scaling the result instead saves a copy of X, unless other work needs that.
static Node *scaled_product(Node *a, Node *b, int64_t result_count) {
  Node *operands[] = {a, b};
  for (int side = 0, factor; side < 2; side++) {
    const Node *multiple = operands[side];
    if (multiple->count <= result_count || multiple->uses || !is_modest_multiple(multiple, &factor))
      continue;
    Node *number = temporary(retain(multiple->inputs[factor]));
    Op op = multiple->op;
    operands[side] = temporary(retain(multiple->inputs[!factor]));
    if (!number || !operands[side]) return NULL;
    return node_binary(op, scaled_product(operands[0], operands[1], result_count), number);
  }
  return library_product(a, b);
}

static Node *real_product(Node *a, Node *b, Convolution unused) {
  (void)unused;
  int64_t rows = a->shape.extent[0], depth = a->shape.extent[1], columns = b->shape.extent[1];
  Shape shape = shape_matrix(rows, columns);
  if (rows == 0 || depth == 0 || columns == 0) return node_constant(a->type, &shape, (Scalar){0});
  if (node_is_diagonal(a) || node_is_diagonal(b)) return diagonal_product(a, b);
  if (rows == 1 && columns == 1)
    return node_reduce(OP_ADD, node_binary(OP_MULTIPLY, node_flatten(a), b), 0);
  bool is_tall =
      depth <= MOST_UNROLLED_DEPTH && columns <= MOST_UNROLLED_COLUMNS && rows >= graph.small;
  bool is_points = larger(rows, depth) <= MOST_UNROLLED_ROWS && columns >= graph.small;
  bool is_all_pairs =
      depth <= MOST_PAIRED_DEPTH && rows >= FEWEST_PAIRED_ROWS && rows * columns >= FEWEST_PAIRS;
  if (depth == 1 || is_tall || is_points || is_all_pairs) return unrolled_product(a, b);
  if (rows == 1 || columns == 1 ||
      (columns <= MOST_FUSED_VECTORS && rows > MOST_UNROLLED_COLUMNS)) {
    bool is_left = rows > 1, transposed;
    Node *matrix = untransposed_multiple(is_left ? a : b, &transposed);
    if (!matrix) return NULL;
    if ((matrix->kind == NODE_MAP || is_block(matrix, false)) &&
        matrix->count >= FEWEST_FUSED_ELEMENTS && matrix->shape.extent[0] >= FEWEST_FUSED_ROWS)
      return is_left ? fused_products(matrix, !transposed, b, &shape)
                     : fused_product(matrix, transposed, a, &shape);
  }
  return scaled_product(a, b, rows * columns);
}

// Whether `a` is the transpose of `b`, times `sign`.
static bool mirrors(Node *a, Node *b, double sign) {
  if (holds_transpose(a, b, sign)) return true;
  bool is_turned = false;
  Node *sides[] = {a, b};
  for (int k = 0; k < 2; k++)
    for (bool turns = true; turns && sides[k]; is_turned ^= turns) {
      if (is_fresh(sides[k], OP_NEGATE)) sides[k] = sides[k]->inputs[0], sign = -sign;
      sides[k] = untransposed(sides[k], &turns);
    }
  return sides[0] && sides[1] && is_same_operand(sides[0], sides[1]) && is_turned && sign > 0;
}

// z' * z is exactly Hermitian, as in MATLAB, and needs three products, two of them symmetric.
static Array *hermitian_product(const Array *a, const Array *b) {
  Node *reals = library_product(a->parts[REAL], b->parts[REAL]);
  Node *across = library_product(a->parts[REAL], b->parts[IMAGINARY]);
  bool turns;
  Node *imaginary = untransposed(b->parts[IMAGINARY], &turns);
  if (!across || !imaginary) return NULL;
  Node *turned =
      node_swap_inner(across, (Axis){across->shape.extent[0], across->shape.extent[1], 1});
  return wrap_complex(a->class,
                      node_binary(OP_ADD, reals, node_product(imaginary, !turns, imaginary, turns)),
                      node_binary(OP_SUBTRACT, across, turned), a->gpu || b->gpu);
}

static bool is_gram_matrix(const Array *a, const Array *b) {
  const Node *part = a->parts[IMAGINARY];
  return part && b->parts[IMAGINARY] && a->class == b->class && part->type != TYPE_F16 &&
         part->type == b->parts[IMAGINARY]->type && part->count > 0 &&
         !shape_is_vector(&part->shape) && mirrors(a->parts[REAL], b->parts[REAL], 1) &&
         mirrors(a->parts[IMAGINARY], b->parts[IMAGINARY], -1);
}

Array *array_matmul(Array *a, Array *b) {
  if (!a || !b) return NULL;
  for (Array *operand = a; operand; operand = operand == b ? NULL : b)
    if (!operand->mask && operand->parts[REAL]->count == 1) return array_multiply(a, b);
  if (!settled(a) || !settled(b)) return NULL;
  if (array_count(a) == 1 || array_count(b) == 1) return array_multiply(a, b);
  const Shape *left = array_shape(a), *right = array_shape(b);
  if (left->rank > 2 || right->rank > 2)
    return fail_null("MATLAB:mtimes:inputsMustBe2D",
                     "Arguments must be 2-D, or at least one argument must be scalar.");
  if (left->extent[1] != right->extent[0])
    return fail_null("MATLAB:innerdim",
                     "Incorrect dimensions for matrix multiplication: %s times %s. For elementwise "
                     "multiplication, use '.*'.",
                     shape_name(left).text, shape_name(right).text);
  if (class_is_integer(a->class) || class_is_integer(b->class))
    return fail_null("MATLAB:mtimes:integerNotSupported",
                     "A matrix product of integers needs at least one scalar argument.");
  if (is_traced(a) || is_traced(b)) return TRACE_TWO(a, b, PRIMITIVE_MATMUL);
  if (a->class == CLASS_HALF && b->class == CLASS_HALF && !a->parts[IMAGINARY] &&
      !b->parts[IMAGINARY] && left->extent[1] > MOST_UNROLLED_DEPTH &&
      left->extent[0] * right->extent[1] > 1)
    return wrap_real(CLASS_HALF, library_product(a->parts[REAL], b->parts[REAL]), a->gpu || b->gpu);
  if (is_gram_matrix(a, b)) return hermitian_product(a, b);
  return apply_bilinear(real_product, a, b, CONVOLVE_FULL);
}
