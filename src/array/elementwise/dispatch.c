// Chooses how an elementwise function is computed, from the classes and values of its operands.
#include <math.h>

#include "array/internal.h"

const char *unary_name(Unary function) {
  static const char *const names[] = {
#define UNARY(id, name) #name,
#include "array/functions.def"
  };
  return names[function];
}

const char *binary_name(Binary function) {
  static const char *const names[] = {
#define BINARY(id, name) #name,
#include "array/functions.def"
  };
  return names[function];
}

static Array *undefined_for(const char *name, Class class) {
  return fail_null("MATLAB:UndefinedFunction",
                   "Undefined function '%s' for input arguments of type '%s'.", name,
                   class_name(class));
}

// The array before its mask is applied. If the function looks at values in order to choose a class
// or raise an error, what the mask leaves out is replaced by 1, which every function accepts.
static Array *unmasked(Array *array, bool looks_at_values) {
  if (!array->mask) return array;
  if (!looks_at_values) return wrap_like(array, array->parts);
  return MAP_PARTS(array, node_select(array->mask, part, node_number(part->type, k == REAL)));
}

static Array *integer_unary(Unary function, Array *a) {
  Node *real = a->parts[REAL];
  switch (function) {
  case UNARY_UMINUS: return array_subtract(array_scalar(0), a);
  case UNARY_ABS: return array_binary(BINARY_MAX, a, array_unary(UNARY_UMINUS, a));
  case UNARY_SIGN:
  case UNARY_IMAG: {
    Node *value = real_unary(function, node_convert(real, TYPE_F64));
    return wrap_real(a->class, node_convert(value, real->type), a->gpu);
  }
  default:
    if (function == UNARY_ANGLE || function >= UNARY_SQRT)
      return undefined_for(unary_name(function), a->class);
    return a;
  }
}

static Array *float_unary(Unary function, Array *a, Class class) {
  const RealFunction *row = real_function(function);
  bool is_real = true;
  if (row && isfinite(row->low) && node_within(a->parts[REAL], row->low, row->high, &is_real) != OK)
    return NULL;
  if (!is_real) return complex_unary(function, a, class);
  Type type = working_type(class, a->parts[REAL], NULL);
  if (function >= UNARY_SQRT && engine_options.single_precision && a->parts[REAL]->count > 1)
    type = TYPE_F32;
  Node *result = real_unary(function, node_convert(a->parts[REAL], type));
  return result ? wrap_real(result->type == TYPE_BOOL ? CLASS_LOGICAL : class, result, a->gpu)
                : NULL;
}

Array *array_unary(Unary function, Array *a) {
  if (!a) return NULL;
  if (is_traced(a)) return TRACE_ONE(a, PRIMITIVE_UNARY, function);
  if (a->class == CLASS_HALF) return rounded_to_half(array_unary(function, array_widened(a)));
  Small small;
  RETURN_IF_SMALL(small_of_array(a, &small), small_unary(function, &small));
  const RealFunction *row = real_function(function);
  if (a->mask) {
    bool looks = function == UNARY_NOT || (row && isfinite(row->low)) ||
                 (a->parts[IMAGINARY] && function >= UNARY_SQRT);
    return masked(array_unary(function, unmasked(a, looks)), a->mask);
  }
  if (function == UNARY_NOT) {
    a = array_cast(a, CLASS_LOGICAL);
    return a ? wrap_real(CLASS_LOGICAL, node_not(a->parts[REAL]), a->gpu) : NULL;
  }
  // On a branch cut, a zero imaginary part is not the same as none.
  bool has_cuts = function >= UNARY_SQRT && function != UNARY_EXP;
  if ((has_cuts || class_is_integer(a->class)) && !narrowed(a)) return NULL;
  Class class = class_is_numeric(a->class) ? a->class : CLASS_DOUBLE;
  if (a->parts[IMAGINARY]) return complex_unary(function, a, class);
  if (class_is_float(class)) return float_unary(function, a, class);
  if (function < UNARY_ISNAN || function > UNARY_ISFINITE) return integer_unary(function, a);
  return array_with_gpu(array_filled(CLASS_LOGICAL, array_shape(a), function == UNARY_ISFINITE),
                        a->gpu);
}

bool arithmetic_class(Binary function, Class a, Class b, Class *class) {
  if (class_is_integer(a) && class_is_integer(b) && a != b && !is_comparison(function))
    return false;
  bool keeps_logical = function == BINARY_MAX || function == BINARY_MIN || function >= BINARY_EQ;
  *class = class_is_integer(a)                             ? a
           : class_is_integer(b)                           ? b
           : a == CLASS_SINGLE || b == CLASS_SINGLE        ? CLASS_SINGLE
           : a == CLASS_LOGICAL && b == a && keeps_logical ? CLASS_LOGICAL
                                                           : CLASS_DOUBLE;
  return true;
}

// Whether a negative base meets a fractional exponent.
static Status power_is_complex(Node *base, Node *exponent, bool *is_complex) {
  *is_complex = false;
  if (node_bounds(exponent).whole) return OK;
  bool never_negative;
  TRY(node_within(base, 0, INFINITY, &never_negative));
  if (never_negative || node_is_unknown(exponent)) return OK;
  Node *fractional = node_binary(OP_LESS, node_unary(OP_FLOOR, exponent), exponent);
  return node_any(node_binary(OP_AND, node_with(OP_LESS, base, 0), fractional), is_complex);
}

static Array *real_arithmetic(Binary function, Array *a, Array *b, Class class) {
  Node *left = a->parts[REAL], *right = b->parts[REAL];
  bool gpu = a->gpu || b->gpu;
  bool is_exact = is_comparison(function) || function == BINARY_MAX || function == BINARY_MIN;
  if (is_exact && left->type == right->type && class != CLASS_DOUBLE)
    return wrap_real(is_comparison(function) ? CLASS_LOGICAL : class,
                     real_binary(function, left, right), gpu);
  if (class_is_wide(a->class) || class_is_wide(b->class)) return wide_binary(function, a, b, class);
  // Doubles hold every other integer exactly, and one rounding of their result is MATLAB's.
  Type type = class_is_float(class) ? working_type(class, left, right) : TYPE_F64;
  left = node_convert(left, type);
  right = node_convert(right, type);
  if (!left || !right) return NULL;
  bool is_complex = false;
  if (function == BINARY_POWER && class_is_float(class) &&
      power_is_complex(left, right, &is_complex) != OK)
    return NULL;
  if (is_complex) return complex_binary(function, a, b, class);
  Node *result = real_binary(function, left, right);
  if (is_comparison(function)) return wrap_real(CLASS_LOGICAL, result, gpu);
  return wrap_real(
      class, class_is_integer(class) ? node_saturate(result, class_type(class)) : result, gpu);
}

static bool is_plain_scalar(const Array *array) {
  return !array->mask && array->parts[REAL]->count == 1;
}

static bool share_mask(const Array *a, const Array *b) {
  // Integers take only real operands, which is for the chosen elements to say.
  if ((class_is_integer(a->class) || class_is_integer(b->class)) &&
      (a->parts[IMAGINARY] || b->parts[IMAGINARY]))
    return false;
  // Sizes that do not match are reported as they are once the mask is applied.
  if (a->mask && b->mask)
    return node_equal(a->mask, b->mask) && (!array_masks_lines(a) || !array_masks_lines(b) ||
                                            a->parts[REAL]->count == b->parts[REAL]->count);
  return is_plain_scalar(a) || is_plain_scalar(b);
}

static Array *masked_binary(Binary function, Array *a, Array *b) {
  double exponent;
  bool is_whole_power = array_peek_scalar(b, &exponent) && exponent == floor(exponent);
  bool looks = function >= BINARY_AND || (function == BINARY_POWER && !is_whole_power) ||
               (function > BINARY_POWER && (a->parts[IMAGINARY] || b->parts[IMAGINARY]));
  return masked(array_binary(function, unmasked(a, looks), unmasked(b, looks)),
                a->mask ? a->mask : b->mask);
}

static Array *complex_scale(Array *a, Array *b) {
  Array *zero = array_scalar(0);
  Array *has_zero =
      array_binary(BINARY_OR, array_binary(BINARY_EQ, a, zero), array_binary(BINARY_EQ, b, zero));
  return array_select(has_zero, zero, array_multiply(a, b));
}

Array *array_binary(Binary function, Array *a, Array *b) {
  if (!a || !b) return NULL;
  if (is_traced(a) || is_traced(b)) return TRACE_TWO(a, b, PRIMITIVE_BINARY, function);
  if (a->class == CLASS_HALF || b->class == CLASS_HALF)
    return rounded_to_half(array_binary(function, array_widened(a), array_widened(b)));
  Small left, right;
  RETURN_IF_SMALL(small_of_array(a, &left) && small_of_array(b, &right),
                  small_binary(function, &left, &right));
  RETURN_IF_SMALL(a->parts[IMAGINARY] || b->parts[IMAGINARY], small_complex_binary(function, a, b));
  if (a->mask || b->mask) {
    if (share_mask(a, b)) return masked_binary(function, a, b);
    if (!settled(a) || !settled(b)) return NULL;
  }
  if (function >= BINARY_AND && function <= BINARY_XOR) {
    a = array_cast(a, CLASS_LOGICAL);
    b = array_cast(b, CLASS_LOGICAL);
    if (!a || !b) return NULL;
    return wrap_real(CLASS_LOGICAL, real_binary(function, a->parts[REAL], b->parts[REAL]),
                     a->gpu || b->gpu);
  }
  Class class;
  if (!arithmetic_class(function, a->class, b->class, &class))
    return fail_null("MATLAB:mixedClasses",
                     "Integers can only be combined with integers of the same class, or doubles.");
  if (class_is_integer(class) && (function == BINARY_ATAN2 || function == BINARY_HYPOT))
    return undefined_for(binary_name(function), class);
  bool needs_real =
      (function > BINARY_POWER || class_is_integer(class)) && !is_comparison(function);
  if (needs_real && (!narrowed(a) || !narrowed(b))) return NULL;
  if (a->parts[IMAGINARY] || b->parts[IMAGINARY])
    return function == BINARY_SCALE ? complex_scale(a, b) : complex_binary(function, a, b, class);
  if (function >= BINARY_BITAND) return bit_binary(function, a, b, class);
  return real_arithmetic(function, a, b, class);
}

Array *array_select(Array *condition, Array *a, Array *b) {
  Class class;
  condition = settled(array_cast(condition, CLASS_LOGICAL));
  if (is_traced(a) || is_traced(b))
    return trace_apply(&(Operation){.primitive = PRIMITIVE_SELECT}, (Array *[]){condition, a, b},
                       3);
  if (!condition || !settled(a) || !settled(b) ||
      class_concatenated(a->class, b->class, &class) != OK)
    return NULL;
  bool gpu = condition->gpu || a->gpu || b->gpu;
  Type type = working_type(class, a->parts[REAL], b->parts[REAL]);
  a = array_in_type(array_cast(a, class), type);
  b = array_in_type(array_cast(b, class), type);
  if (!a || !b) return NULL;
  Node *test = condition->parts[REAL], *real = node_select(test, a->parts[REAL], b->parts[REAL]);
  if (!a->parts[IMAGINARY] && !b->parts[IMAGINARY]) return wrap_real(class, real, gpu);
  return wrap_complex(class, real, node_select(test, imaginary_part(a), imaginary_part(b)), gpu);
}
