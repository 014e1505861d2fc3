// Reductions and scans.
#include <math.h>

#include "array/internal.h"
#include "kernel/loops.h"

static const Op operations[] = {
    [FOLD_SUM] = OP_ADD, [FOLD_PRODUCT] = OP_MULTIPLY, [FOLD_MAX] = OP_MAX,
    [FOLD_MIN] = OP_MIN, [FOLD_ANY] = OP_OR,           [FOLD_ALL] = OP_AND};
static const Binary functions[] = {[FOLD_SUM] = BINARY_PLUS,
                                   [FOLD_PRODUCT] = BINARY_TIMES,
                                   [FOLD_MAX] = BINARY_MAX,
                                   [FOLD_MIN] = BINARY_MIN};

static bool is_extreme(Fold fold) { return fold == FOLD_MAX || fold == FOLD_MIN; }

static Class result_class(Fold fold, Class class) {
  return class_is_numeric(class) || (class == CLASS_LOGICAL && is_extreme(fold)) ? class
                                                                                 : CLASS_DOUBLE;
}

// The float node in which a part is folded.
static Node *as_float(Node *part) {
  return type_is_float(part->type) ? part : node_convert(part, TYPE_F64);
}

static Node *in_class(Node *node, Class class) {
  if (class_is_float(class)) return node;
  return class == CLASS_LOGICAL ? node_convert(node, TYPE_BOOL)
                                : node_saturate(node, class_type(class));
}

// Integers saturate at each step, so only sums and products that cannot come back from a limit may
// be folded in doubles. The others, and 64-bit integers, go in order on the host.
static bool needs_order(Fold fold, Array *array) {
  if (!class_is_integer(array->class)) return false;
  if (class_is_wide(array->class) || fold == FOLD_PRODUCT) return true;
  return fold == FOLD_SUM && node_bounds(array->parts[REAL]).low < 0;
}

// Complex products and running extremes take log(length) steps of doubling.
static Array *scan_by_doubling(Fold fold, Array *array, int dimension) {
  int64_t length = shape_extent(array_shape(array), dimension);
  for (int64_t reach = 1; array && reach < length; reach *= 2) {
    Array *later =
        array_binary(functions[fold], array_slice(array, dimension, 0, 1, length - reach),
                     array_slice(array, dimension, reach, 1, length - reach));
    Array *pieces[] = {array_slice(array, dimension, 0, 1, reach), later};
    array = array_concatenate(dimension, pieces, 2, false);
  }
  return array;
}

static Array *product_by_halving(Array *array, int dimension) {
  int64_t length = shape_extent(array_shape(array), dimension), half = length / 2;
  if (length == 1) return array;
  Array *pairs = array_multiply(array_slice(array, dimension, 0, 1, half),
                                array_slice(array, dimension, half, 1, half));
  Array *total = pairs ? product_by_halving(pairs, dimension) : NULL;
  return length % 2 ? array_multiply(total, array_slice(array, dimension, length - 1, 1, 1))
                    : total;
}

static Array *reduce_logical(Fold fold, Array *array, int dimension) {
  Array *test = array;
  if (array->class != CLASS_LOGICAL) {
    Array *size =
        array->parts[IMAGINARY] || fold == FOLD_ANY ? array_unary(UNARY_ABS, array) : array;
    test = array_binary(fold == FOLD_ANY ? BINARY_GT : BINARY_NE, size, array_scalar(0));
  }
  if (!test) return NULL;
  return wrap_real(CLASS_LOGICAL, node_reduce(operations[fold], test->parts[REAL], dimension),
                   array->gpu);
}

// A masked vector's sum, any or all is that of the whole with the rest made neutral.
static Array *neutralised(Fold fold, Array *array) {
  if (!array->mask || is_extreme(fold) || (array->parts[IMAGINARY] && fold != FOLD_SUM))
    return settled(array);
  double neutral = fold == FOLD_PRODUCT || fold == FOLD_ALL;
  return array_column(
      MAP_PARTS(array, node_select(array->mask, part, node_number(part->type, neutral))));
}

Array *array_reduce(Fold fold, Array *array, int dimension) {
  if (!settled(array)) return NULL;
  if (is_traced(array)) return TRACE_ONE(array, PRIMITIVE_REDUCE, fold, .dimension = dimension);
  if (array->class == CLASS_HALF)
    return rounded_to_half(array_reduce(fold, array_widened(array), dimension));
  Small small;
  RETURN_IF_SMALL(small_of_array(array, &small), small_reduce(fold, &small, dimension));
  if (fold == FOLD_ANY || fold == FOLD_ALL) return reduce_logical(fold, array, dimension);
  Class class = result_class(fold, array->class);
  int64_t length = shape_extent(array_shape(array), dimension);
  if (length == 1 || (length == 0 && is_extreme(fold))) return array_cast(array, class);
  if (fold != FOLD_SUM && !narrowed(array)) return NULL;
  if (array->parts[IMAGINARY] && is_extreme(fold))
    return array_extreme(fold, array, dimension, &array);
  if (array->parts[IMAGINARY] && fold == FOLD_PRODUCT) return product_by_halving(array, dimension);
  if (needs_order(fold, array))
    return MAP_PARTS(array, fold_integers(functions[fold], part, dimension, false));
  Array model = *array;
  model.class = class;
  return MAP_PARTS(&model,
                   in_class(node_reduce(operations[fold], as_float(part), dimension), class));
}

Array *array_reduce_all(Fold fold, Array *array) {
  return array ? array_reduce(fold, array_column(neutralised(fold, array)), 0) : NULL;
}

// The first subscript along a dimension at which `test` holds, or 1 if it never does.
static Node *first_subscript(Node *test, int dimension) {
  if (!test) return NULL;
  Shape line = shape_matrix(1, 1);
  shape_set(&line, dimension, test->shape.extent[dimension]);
  Node *candidates =
      node_select(test, node_iota(TYPE_F64, &line, 1, 1), node_number(TYPE_F64, NAN));
  Node *first = node_with(OP_MAX, node_reduce(OP_MIN, candidates, dimension), 1);
  if (first && node_is_pending(first))
    first->bounds = (Bounds){1, (double)line.extent[dimension], true, true, .known = true};
  return first;
}

// Compares slices one by one, so that a short dimension of a large array takes a single pass.
static Node *extreme_of_slices(Fold fold, Node *part, int dimension, Node **subscript) {
  Node *best = node_unrolled_slice(part, dimension, 0);
  *subscript = best ? node_constant(TYPE_F64, &best->shape, (Scalar){.f64 = 1}) : NULL;
  for (int64_t r = 1; r < part->shape.extent[dimension]; r++) {
    Node *next = node_unrolled_slice(part, dimension, r);
    Node *better = node_binary(operations[fold], next, best);
    // The best changes when it is beaten, or when a number follows NaN.
    Node *changes = node_binary(OP_AND, node_binary(OP_NOT_EQUAL, better, best),
                                node_binary(OP_EQUAL, better, next));
    *subscript = node_select(changes, node_number(TYPE_F64, (double)(r + 1)), *subscript);
    best = better;
  }
  return best;
}

static Array *complex_extreme(Fold fold, Array *array, int dimension, Array **subscript) {
  Array *size = array_unary(UNARY_ABS, array), *position;
  Array *is_tied = array_binary(BINARY_EQ, size, array_reduce(fold, size, dimension));
  Array *angles = array_select(is_tied, array_unary(UNARY_ANGLE, array), array_scalar(NAN));
  if (!array_extreme(fold, angles, dimension, &position)) return NULL;
  Shape line = shape_matrix(1, 1);
  shape_set(&line, dimension, array_shape(array)->extent[dimension]);
  Array *is_chosen = array_binary(BINARY_EQ, array_positions(&line), position);
  Array *best = array_reduce(FOLD_SUM, array_select(is_chosen, array, array_scalar(0)), dimension);
  *subscript = position;
  return best;
}

Array *array_extreme(Fold fold, Array *array, int dimension, Array **subscript) {
  if (!narrowed(array)) return NULL;
  if (is_traced(array))
    return array_extreme(fold, array_constant(array), dimension, subscript)
               ? array_reduce(fold, array, dimension)
               : NULL;
  Node *part = array->parts[REAL], *position;
  int64_t length = shape_extent(&part->shape, dimension);
  if (length <= 1) {
    *subscript = array_filled(CLASS_DOUBLE, &part->shape, 1);
    return *subscript ? array_reduce(fold, array, dimension) : NULL;
  }
  if (array->parts[IMAGINARY]) return complex_extreme(fold, array, dimension, subscript);
  Array *best;
  if (length <= SEQUENTIAL_FOLD && part->count >= graph.small && class_is_float(array->class)) {
    best = wrap_real(array->class, extreme_of_slices(fold, part, dimension, &position), array->gpu);
  } else {
    best = array_reduce(fold, array, dimension);
    Small small;
    if (small_of_array(array, &small) && (*subscript = temporary(small_position(&small, best))))
      return best;
    Array *is_best = array_binary(BINARY_EQ, array, best);
    position = is_best ? first_subscript(is_best->parts[REAL], dimension) : NULL;
  }
  *subscript = wrap_real(CLASS_DOUBLE, position, array->gpu);
  return *subscript ? best : NULL;
}

Array *array_scan(Fold fold, Array *array, int dimension) {
  if (!settled(array) || (fold != FOLD_SUM && !narrowed(array))) return NULL;
  Class class = result_class(fold, array->class);
  if (shape_extent(array_shape(array), dimension) <= 1) return array_cast(array, class);
  if (is_traced(array)) return TRACE_ONE(array, PRIMITIVE_SCAN, fold, .dimension = dimension);
  if (array->class == CLASS_HALF)
    return rounded_to_half(array_scan(fold, array_widened(array), dimension));
  if (array->parts[IMAGINARY] && fold != FOLD_SUM) return scan_by_doubling(fold, array, dimension);
  if (needs_order(fold, array))
    return MAP_PARTS(array, fold_integers(functions[fold], part, dimension, true));
  Array model = *array;
  model.class = class;
  return MAP_PARTS(&model,
                   in_class(node_scan(operations[fold], as_float(part), dimension, 0), class));
}

Array *array_recurrence(Array *array, double coefficient, int dimension) {
  if (!settled(array)) return NULL;
  if (!class_is_float(array->class) && !(array = array_cast(array, CLASS_DOUBLE))) return NULL;
  if (is_traced(array))
    return TRACE_ONE(array, PRIMITIVE_RECURRENCE, 0, dimension, .coefficient = coefficient);
  return MAP_PARTS(array, node_scan(OP_FMA, part, dimension, coefficient));
}
