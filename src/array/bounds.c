// Interval proofs. They show that a square root stays real or that a subscript is in range without
// running anything, which would end fusion there. Rounding is monotonic, so an operation's extremes
// are that operation on the extremes.
#include <math.h>

#include "array/engine/placement.h"
#include "array/internal.h"
#include "array/unknown.h"

enum { MOST_MEASURED_ON_HOST = 1 << 14 }; // in the time of a round trip to a GPU

static Bounds of_type(Type type) {
  bool is_whole = !type_is_float(type);
  return (Bounds){type_info[type].lowest, type_info[type].highest, is_whole, is_whole, true};
}

static bool is_finite(Bounds bounds) {
  return bounds.no_nan && isfinite(bounds.low) && isfinite(bounds.high);
}

static Bounds either(Bounds a, Bounds b) {
  return (Bounds){fmin(a.low, b.low), fmax(a.high, b.high), a.whole && b.whole,
                  a.no_nan && b.no_nan, true};
}

static Bounds of_elements(Type type, const void *elements, int64_t count) {
  Bounds bounds = {INFINITY, -INFINITY, true, true, true};
  for (int64_t i = 0; i < count; i++) {
    double value =
        type == TYPE_F64 ? ((const f64 *)elements)[i] : element_to_double(type, elements, i);
    if (value < bounds.low) bounds.low = value;
    if (value > bounds.high) bounds.high = value;
    bounds.no_nan &= value == value;
    bounds.whole &= fabs(value) < 0x1p52 ? value == (double)(int64_t)value : isfinite(value);
  }
  if (bounds.low > bounds.high) bounds.low = bounds.high = 1;
  return bounds;
}

static double apply(Op op, double a, double b) {
  double result = op == OP_ADD        ? a + b
                  : op == OP_SUBTRACT ? a - b
                  : op == OP_DIVIDE   ? a / b
                                      : a * b;
  return isnan(result) && op == OP_MULTIPLY ? 0 : result;
}

static Bounds arithmetic(Op op, Bounds a, Bounds b) {
  if (op == OP_DIVIDE && b.low <= 0 && b.high >= 0) return of_type(TYPE_F64);
  Bounds result = {INFINITY, -INFINITY, a.whole && b.whole && op != OP_DIVIDE,
                   is_finite(a) && is_finite(b), true};
  for (int corner = 0; corner < 4; corner++) {
    double value = apply(op, corner & 1 ? a.high : a.low, corner & 2 ? b.high : b.low);
    result.low = fmin(result.low, value);
    result.high = fmax(result.high, value);
  }
  return result.low <= result.high ? result : of_type(TYPE_F64);
}

static Bounds magnitude(Bounds a) {
  Bounds result = a;
  result.low = a.low > 0 ? a.low : a.high < 0 ? -a.high : 0;
  result.high = fmax(fabs(a.low), fabs(a.high));
  return result;
}

// For results that are not correctly rounded. A bound keeps its sign.
static Bounds widened(Bounds a) {
  a.low *= a.low > 0 ? 1 - 1e-5 : 1 + 1e-5;
  a.high *= a.high > 0 ? 1 + 1e-5 : 1 - 1e-5;
  a.whole = false;
  return a;
}

static Bounds rising(double (*function)(double), Bounds a, double lowest) {
  return (Bounds){function(fmax(a.low, lowest)), function(fmax(a.high, lowest)), false,
                  a.no_nan && a.low >= lowest, true};
}

static Bounds rounded(double (*function)(double), Bounds a) {
  return (Bounds){function(a.low), function(a.high), is_finite(a), a.no_nan, true};
}

// MAX ignores NaN, so an operand that may be NaN cannot raise the lower bound.
static Bounds larger_of(Bounds a, Bounds b) {
  Bounds result = either(a, b);
  if (a.no_nan) result.low = fmax(result.low, a.low);
  if (b.no_nan) result.low = fmax(result.low, b.low);
  result.no_nan = a.no_nan || b.no_nan;
  return result;
}

static Bounds negated(Bounds a) { return (Bounds){-a.high, -a.low, a.whole, a.no_nan, true}; }

static Bounds of_routine(Op op, Bounds a, Bounds b) {
  Bounds result = {op_info[op].low, op_info[op].high, .known = true};
  switch (op) {
  case OP_EXP: return widened(rising(exp, a, -INFINITY));
  case OP_LOG: return widened(rising(log, a, 0));
  case OP_POWER:
    if (a.low > 0 || (a.low == 0 && b.low >= 0) || (b.low == b.high && fmod(b.low, 2) == 0))
      result.low = 0;
    return result;
  case OP_MODULO:
  case OP_REMAINDER:
    if (b.low <= 0 || (op == OP_REMAINDER && a.low < 0) || isinf(b.high)) return result;
    result.whole = a.whole && b.whole;
    return (Bounds){0, b.high - result.whole, result.whole, is_finite(a) && b.no_nan, true};
  case OP_SIN:
  case OP_COS: result.no_nan = is_finite(a); return result;
  default: return result;
  }
}

static Bounds of_map(Node *node) {
  if (node->type == TYPE_BOOL || node->op == OP_REINTERPRET) return of_type(node->type);
  Bounds operands[3] = {{0}};
  for (int k = 0; k < node->input_count; k++) operands[k] = node_bounds(node->inputs[k]);
  Bounds a = operands[0], b = operands[1], c = operands[2];
  switch (node->op) {
  case OP_SELECT: return either(b, c);
  case OP_CONVERT: return type_is_float(node->type) ? a : rounded(trunc, a);
  case OP_MAX: return larger_of(a, b);
  case OP_MIN: return negated(larger_of(negated(a), negated(b)));
  default:
    if (!type_is_float(node->type)) return of_type(node->type);
  }
  switch (node->op) {
  case OP_MULTIPLY:
    if (node_equal(node->inputs[0], node->inputs[1])) a = b = magnitude(a);
    return arithmetic(OP_MULTIPLY, a, b);
  case OP_SCALE: return arithmetic(OP_MULTIPLY, a, b);
  case OP_ADD:
  case OP_SUBTRACT:
  case OP_DIVIDE: return arithmetic(node->op, a, b);
  case OP_FMA: return widened(arithmetic(OP_ADD, widened(arithmetic(OP_MULTIPLY, a, b)), c));
  case OP_NEGATE: return negated(a);
  case OP_ABS: return magnitude(a);
  case OP_COPYSIGN:
    return b.low > 0 && b.no_nan ? magnitude(a) : either(negated(magnitude(a)), magnitude(a));
  case OP_SQRT: return rising(sqrt, a, 0);
  case OP_FLOOR: return rounded(floor, a);
  case OP_CEIL: return rounded(ceil, a);
  case OP_TRUNCATE: return rounded(trunc, a);
  case OP_SATURATE:
    if (!a.no_nan) a = either(a, (Bounds){0});
    return (Bounds){fmin(fmax(a.low, b.low), c.low), fmax(fmin(a.high, c.high), b.high), false,
                    true, true};
  default:
    // Only routines state a range.
    return op_info[node->op].low < op_info[node->op].high ? of_routine(node->op, a, b)
                                                          : of_type(node->type);
  }
}

static Bounds of_fold(Node *node) {
  Node *input = node->inputs[0];
  Bounds a = node_bounds(input), result = of_type(node->type);
  if (node->op == OP_MAX || node->op == OP_MIN) return a;
  if (node->op == OP_ADD && a.whole) {
    Bounds counts = {1, (double)input->shape.extent[node->dimension], true, true, true};
    Bounds total = arithmetic(OP_MULTIPLY, a, counts);
    if (magnitude(total).high < (node->type == TYPE_F64 ? 0x1p53 : 0x1p24)) return total;
  }
  if (a.low >= 0 && (node->op != OP_FMA || node_bounds(node->inputs[1]).low >= 0)) result.low = 0;
  return result;
}

static Bounds of_data(Node *node) {
  Bounds bounds;
  if (node->buffer->host && node->count < graph.small)
    return of_elements(node->type, node->buffer->host, node->count);
  // Measuring costs a pass, so it waits until a proof has once failed for want of it.
  if (node->doubted && !node_is_unknown(node) && node_measure(node, &bounds) == OK) return bounds;
  bounds = of_type(node->type);
  bounds.known = false;
  return bounds;
}

static Bounds derive(Node *node) {
  switch (node->kind) {
  case NODE_DATA: return of_data(node);
  case NODE_CONSTANT: return of_elements(node->type, &node->constant, 1);
  case NODE_IOTA: {
    double ends[] = {(double)node->first, (double)(node->first + (node->count - 1) * node->step)};
    return of_elements(TYPE_F64, ends, 2);
  }
  case NODE_MAP: return of_map(node);
  case NODE_RESHAPE:
  case NODE_VIEW:
  case NODE_GATHER: return node_bounds(node->inputs[0]);
  case NODE_UPDATE: return either(node_bounds(node->inputs[0]), node_bounds(node->inputs[1]));
  case NODE_REDUCE:
  case NODE_SCAN: return node->circuit ? of_type(node->type) : of_fold(node);
  default: return of_type(node->type);
  }
}

static double as_half(double value) {
  Scalar half = scalar_from_double(TYPE_F16, value);
  return element_to_double(TYPE_F16, &half, 0);
}

Bounds node_bounds(Node *node) {
  graph.observations += node_is_pending(node);
  if (node->bounds.known) return node->bounds;
  node->measured = false;
  node->progression = STEPS_UNKNOWN;
  Bounds bounds = derive(node);
  if (node->type == TYPE_F32) bounds.low = (f32)bounds.low, bounds.high = (f32)bounds.high;
  if (node->type == TYPE_F16) bounds.low = as_half(bounds.low), bounds.high = as_half(bounds.high);
  bounds.whole &= is_finite(bounds);
  bounds.known |= node_is_pending(node);
  return node->bounds = bounds;
}

static void doubt_inputs(Node *node) {
  if (node->doubted) return;
  node->doubted = true;
  for (int k = 0; k < node->input_count; k++) doubt_inputs(node->inputs[k]);
}

// Each download from a GPU takes longer than a launch, so the numbers are put together there first.
static Status read_numbers(Node *const *numbers, int count, double *values) {
  for (int k = 0; k < count; k++) NEED(numbers[k]);
  Node *together = NULL;
  Shape shape = shape_matrix(count, 1);
  Type type = numbers[0]->type == TYPE_F64 ? TYPE_F64 : TYPE_F32;
  for (int k = 0; placement_gpu() && k < count; k++) {
    Node *number = node_convert(numbers[k], type);
    Node *is_here = node_with(OP_EQUAL, node_iota(TYPE_F64, &shape, 0, 1), k);
    NEED(together = together ? node_select(is_here, number, together) : number);
  }
  if (!together) TRY(engine_evaluate(numbers, count));
  for (int k = 0; k < count; k++) {
    const void *elements = node_read(together ? together : numbers[k]);
    NEED(elements);
    values[k] = element_to_double(together ? type : numbers[k]->type, elements, together ? k : 0);
  }
  return OK;
}

static Status measure_with_kernel(Node *node, Bounds *bounds) {
  Node *all = node_flatten(type_is_float(node->type) ? node : node_convert(node, TYPE_F64));
  Node *fraction = node_binary(OP_SUBTRACT, all, node_unary(OP_FLOOR, all));
  Node *facts[] = {node_reduce(OP_MIN, all, 0), node_reduce(OP_MAX, all, 0),
                   node_reduce(OP_AND, node_with(OP_EQUAL, fraction, 0), 0),
                   node_reduce(OP_AND, node_binary(OP_EQUAL, all, all), 0)};
  double values[COUNT(facts)];
  TRY(read_numbers(facts, COUNT(facts), values));
  if (isnan(values[0])) values[0] = values[1] = 1;
  *bounds = (Bounds){values[0], values[1], values[2] != 0, values[3] != 0, true};
  return OK;
}

Status node_measure(Node *node, Bounds *bounds) {
  if (node_is_unknown(node))
    return unknown_refuse("whole numbers that depend on the inputs must be provably in range, as "
                          "floor(min(max(k, 1), n)) is");
  doubt_inputs(node);
  size_t mark = pool_mark();
  Status status = OK;
  bool spares_gpu =
      placement_gpu() && node_is_on_host(node) && node->count <= MOST_MEASURED_ON_HOST;
  if (node->count >= graph.small && !spares_gpu) {
    status = measure_with_kernel(node, bounds);
  } else {
    const void *elements = node_read(node);
    if (elements) *bounds = of_elements(node->type, elements, node->count);
    status = elements ? OK : FAILED;
  }
  pool_release(mark);
  if (!node->bounds.known) node->progression = STEPS_UNKNOWN;
  if (status == OK) node->bounds = *bounds;
  node->measured = status == OK;
  return status;
}

static bool implies(Bounds known, Bounds wanted) {
  return known.low >= wanted.low && known.high <= wanted.high && known.whole >= wanted.whole &&
         known.no_nan >= wanted.no_nan;
}

// Stored arrays are measured instead, since later proofs start from them.
static bool is_worth_testing(const Node *node, Bounds wanted) {
  bool has_exact_ends =
      node->type == TYPE_F64 ||
      (node->type == TYPE_F32 && (f32)wanted.low == wanted.low && (f32)wanted.high == wanted.high);
  return node_is_pending(node) && node->count >= graph.small && !node_is_unknown(node) &&
         has_exact_ends && (!wanted.whole || isfinite(wanted.high - wanted.low));
}

// Tests only what `known` leaves open. A NaN is not equal to its floor, nor to itself.
static Node *misfits(Node *node, Bounds known, Bounds wanted) {
  Node *tests[3];
  int count = 0;
  if (known.low < wanted.low) tests[count++] = node_with(OP_LESS, node, wanted.low);
  if (known.high > wanted.high)
    tests[count++] = node_binary(OP_LESS, node_number(node->type, wanted.high), node);
  if (known.whole < wanted.whole || known.no_nan < wanted.no_nan)
    tests[count++] =
        node_binary(OP_NOT_EQUAL, node, wanted.whole ? node_unary(OP_FLOOR, node) : node);
  Node *any = NULL;
  for (int k = 0; k < count; k++) any = k ? node_binary(OP_OR, any, tests[k]) : tests[k];
  return any;
}

Status node_fits(Node *node, Bounds wanted, bool *fits) {
  Bounds known = node_bounds(node);
  if ((*fits = implies(known, wanted)) || node->measured) return OK;
  if (!is_worth_testing(node, wanted)) {
    TRY(node_measure(node, &known));
    *fits = implies(known, wanted);
    return OK;
  }
  doubt_inputs(node);
  size_t mark = pool_mark();
  bool has_misfits = true;
  Status status = node_any(misfits(node, known, wanted), &has_misfits);
  pool_release(mark);
  if (!(*fits = !has_misfits)) return status;
  double low = fmax(known.low, wanted.low), high = fmin(known.high, wanted.high);
  bool is_whole = known.whole || wanted.whole;
  // The ends cross if every element is NaN.
  node->bounds =
      (Bounds){low, fmax(low, high), is_whole, is_whole || known.no_nan || wanted.no_nan, true};
  return status;
}

Status node_within(Node *node, double low, double high, bool *within) {
  // Exported code gives NaN where a result would turn complex.
  if ((*within = node_is_unknown(node))) return OK;
  return node_fits(node, (Bounds){.low = low, .high = high}, within);
}
