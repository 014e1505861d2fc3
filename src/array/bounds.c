// Interval proofs. They show that a square root stays real or that a subscript is in range without
// running anything, which would end fusion there. Rounding is monotonic, so an operation's extremes
// are that operation on the extremes.
#include <math.h>

#include "array/internal.h"

enum { FEW_ELEMENTS = 64 };

static _Thread_local struct {
  int64_t asked_at, carries_until; // values of graph.iteration
  bool only_recalls;               // what is known already
} state;

static Bounds of_type(Type type) {
  bool is_whole = !type_is_float(type);
  return (Bounds){
      type_info[type].lowest, type_info[type].highest, is_whole, is_whole, true, is_whole};
}

static bool is_finite(Bounds bounds) {
  return bounds.no_nan && isfinite(bounds.low) && isfinite(bounds.high);
}

static Bounds either(Bounds a, Bounds b) {
  return (Bounds){fmin(a.low, b.low), fmax(a.high, b.high), a.whole && b.whole,
                  a.no_nan && b.no_nan, .known = true};
}

Bounds bounds_of_elements(Type type, const void *elements, int64_t count) {
  Bounds bounds = {INFINITY, -INFINITY, true, true, true, true};
  for (int64_t i = 0; i < count; i++) {
    double value =
        type == TYPE_F64 ? ((const f64 *)elements)[i] : element_to_double(type, elements, i);
    if (value < bounds.low) bounds.low = value;
    if (value > bounds.high) bounds.high = value;
    bounds.no_nan &= value == value;
    bounds.no_minus_zero &= value != 0 || !signbit(value);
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

static const Bounds not_negative = {0, INFINITY, .known = true};

static bool has_plus_sign(Bounds a) { return a.low > 0 || (a.low == 0 && a.no_minus_zero); }

static Bounds arithmetic(Op op, Bounds a, Bounds b) {
  if (op == OP_DIVIDE && a.low >= 0 && b.low == 0 && b.no_minus_zero) return not_negative;
  if (op == OP_DIVIDE && b.low <= 0 && b.high >= 0) return of_type(TYPE_F64);
  Bounds result = {INFINITY, -INFINITY, a.whole && b.whole && op != OP_DIVIDE,
                   is_finite(a) && is_finite(b), .known = true};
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
                  a.no_nan && a.low >= lowest, .known = true};
}

static Bounds rounded(double (*function)(double), Bounds a) {
  return (Bounds){function(a.low), function(a.high), is_finite(a), a.no_nan, .known = true};
}

// MAX ignores NaN, so an operand that may be NaN cannot raise the lower bound.
static Bounds larger_of(Bounds a, Bounds b) {
  Bounds result = either(a, b);
  if (a.no_nan) result.low = fmax(result.low, a.low);
  if (b.no_nan) result.low = fmax(result.low, b.low);
  result.no_nan = a.no_nan || b.no_nan;
  return result;
}

static Bounds negated(Bounds a) {
  return (Bounds){-a.high, -a.low, a.whole, a.no_nan, .known = true};
}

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
    return (Bounds){0, b.high - result.whole, result.whole, is_finite(a) && b.no_nan,
                    .known = true};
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
                    true, .known = true};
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
    Bounds counts = {1, (double)input->shape.extent[node->dimension], true, true, .known = true};
    Bounds total = arithmetic(OP_MULTIPLY, a, counts);
    if (magnitude(total).high < (node->type == TYPE_F64 ? 0x1p53 : 0x1p24)) return total;
  }
  if (a.low >= 0 && (node->op != OP_FMA || node_bounds(node->inputs[1]).low >= 0)) result.low = 0;
  return result;
}

static Bounds of_data(Node *node) {
  Bounds bounds;
  if (node->buffer->host && node->count < (state.only_recalls ? FEW_ELEMENTS : graph.small))
    return bounds_of_elements(node->type, node->buffer->host, node->count);
  // Measuring costs a pass, so it waits until a proof has once failed for want of it.
  if (node->doubted && !state.only_recalls && !node_is_unknown(node) &&
      node_measure(node, &bounds) == OK)
    return bounds;
  bounds = of_type(node->type);
  bounds.known = false;
  return bounds;
}

static Bounds derive(Node *node) {
  switch (node->kind) {
  case NODE_DATA: return of_data(node);
  case NODE_CONSTANT: return bounds_of_elements(node->type, &node->constant, 1);
  case NODE_IOTA: {
    double ends[] = {(double)node->first, (double)(node->first + (node->count - 1) * node->step)};
    return bounds_of_elements(TYPE_F64, ends, 2);
  }
  case NODE_MAP: return of_map(node);
  case NODE_RESHAPE:
  case NODE_VIEW:
  case NODE_GATHER: return node_bounds(node->inputs[0]);
  case NODE_UPDATE: return either(node_bounds(node->inputs[0]), node_bounds(node->inputs[1]));
  case NODE_REDUCE:
  case NODE_SCAN: return node->circuit ? of_type(node->type) : of_fold(node);
  case NODE_PRODUCT:
    return node_bounds(node->inputs[0]).low >= 0 && node_bounds(node->inputs[1]).low >= 0
               ? not_negative
               : of_type(node->type);
  default: return of_type(node->type);
  }
}

// For a pending node that is not negative.
static bool lacks_minus_zero(Node *node) {
  if (!type_is_float(node->type)) return true;
  Node *const *inputs = node->inputs;
  if (node->kind == NODE_MAP) switch (node->op) {
    case OP_ABS:
    case OP_EXP: return true;
    case OP_ADD:
      return has_plus_sign(node_bounds(inputs[0])) || has_plus_sign(node_bounds(inputs[1]));
    case OP_MULTIPLY:
      if (inputs[0] == inputs[1]) return true;
      break;
    case OP_DIVIDE:
    case OP_FMA:
    case OP_SQRT:
    case OP_POWER:
    case OP_MAX:
    case OP_MIN:
    case OP_SELECT:
    case OP_CONVERT: break;
    default: return false;
    }
  for (int k = 0; k < (node->kind == NODE_GATHER ? 1 : node->input_count); k++)
    if (!has_plus_sign(node_bounds(inputs[k]))) return false;
  return !node->circuit;
}

static double as_half(double value) {
  Scalar half = scalar_from_double(TYPE_F16, value);
  return element_to_double(TYPE_F16, &half, 0);
}

static Bounds find_bounds(Node *node) {
  node->measured = false;
  node->progression = STEPS_UNKNOWN;
  Bounds bounds = derive(node);
  if (node->type == TYPE_F32) bounds.low = (f32)bounds.low, bounds.high = (f32)bounds.high;
  if (node->type == TYPE_F16) bounds.low = as_half(bounds.low), bounds.high = as_half(bounds.high);
  bounds.whole &= is_finite(bounds);
  bounds.known |= node_is_pending(node);
  if (node_is_pending(node)) bounds.no_minus_zero = bounds.low >= 0 && lacks_minus_zero(node);
  return node->bounds = bounds;
}

Bounds node_bounds(Node *node) {
  graph.observations += node_is_pending(node);
  if (node->bounds.known) return node->bounds;
  return state.only_recalls && node_is_pending(node) ? of_type(node->type) : find_bounds(node);
}

// It should come after as many iterations as this one did, with those of inner loops.
void bounds_expect_proof(void) {
  enum { LONGEST_GAP = 64 };
  int64_t gap = graph.iteration - state.asked_at;
  state.asked_at = graph.iteration;
  state.carries_until =
      larger(state.carries_until, graph.iteration + 2 + (gap <= LONGEST_GAP ? gap : 0));
}

// A loop's next proof starts from what this turn has stored.
void bounds_carry(Node *const *nodes, int count) {
  if (graph.iteration >= state.carries_until) return;
  state.only_recalls = true;
  for (int i = 0; i < count; i++)
    if (node_is_pending(nodes[i]) && !nodes[i]->bounds.known)
      nodes[i]->bounds.known = find_bounds(nodes[i]).low > -INFINITY;
  state.only_recalls = false;
}
