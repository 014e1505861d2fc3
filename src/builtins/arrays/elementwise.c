// Elementwise mathematical functions that are single operations of the array API.
#include "builtins/arrays/elementwise.h"

static Status give_scalar(Call *call, double value, bool is_logical) {
  call->results[0] = is_logical ? value_bool(value != 0) : value_real(value);
  return OK;
}

static Status give_unary(Call *call, Unary function) {
  Value a = call->arguments[0];
  double result;
  bool is_logical;
  if (a.kind == VALUE_REAL && scalar_unary(function, a.real, &result, &is_logical))
    return give_scalar(call, result, is_logical);
  return give_array(call, 0, array_unary(function, argument_array(call, 0)));
}

Status give_binary(Call *call, Binary function) {
  Value a = call->arguments[0], b = call->arguments[1];
  double result;
  bool is_logical;
  if (a.kind == VALUE_REAL && b.kind == VALUE_REAL &&
      scalar_binary(function, a.real, b.real, &result, &is_logical))
    return give_scalar(call, result, is_logical);
  Array *left = argument_array(call, 0);
  return give_array(call, 0, array_binary(function, left, argument_array(call, 1)));
}

Status run_unary(Call *call) { return give_unary(call, (Unary)call->builtin->variant); }
Status run_binary(Call *call) { return give_binary(call, (Binary)call->builtin->variant); }

static Status run_real(Call *call) {
  Value a = call->arguments[0];
  bool is_last_use = a.kind == VALUE_ARRAY && a.counted->references == 1;
  return is_last_use ? give_array(call, 0, array_real_alone(a.array)) : run_unary(call);
}

BUILTIN_VARIANT(abs, run_unary, UNARY_ABS, 1, 1, 1, "y = abs(x)  Magnitude.",
                "assert(isequal(abs([-2 3+4i]), [2 5]))");
BUILTIN_VARIANT(sign, run_unary, UNARY_SIGN, 1, 1, 1, "y = sign(x)  x ./ abs(x), and 0 at zero.",
                "assert(isequal(sign([-2 0 3]), [-1 0 1]))");
BUILTIN_VARIANT(real, run_real, UNARY_REAL, 1, 1, 1, "y = real(x)  Real part.",
                "assert(real(3 + 4i) == 3)");
BUILTIN_VARIANT(imag, run_unary, UNARY_IMAG, 1, 1, 1, "y = imag(x)  Imaginary part.",
                "assert(imag(3 + 4i) == 4)");
BUILTIN_VARIANT(conj, run_unary, UNARY_CONJ, 1, 1, 1, "y = conj(x)  Complex conjugate.",
                "assert(conj(3 + 4i) == 3 - 4i)");
BUILTIN_VARIANT(angle, run_unary, UNARY_ANGLE, 1, 1, 1, "y = angle(x)  Phase, from -pi to pi.",
                "assert(angle(-1) == pi)");
BUILTIN_VARIANT(floor, run_unary, UNARY_FLOOR, 1, 1, 1, "y = floor(x)  Rounds down.",
                "assert(floor(-1.5) == -2)");
BUILTIN_VARIANT(ceil, run_unary, UNARY_CEIL, 1, 1, 1, "y = ceil(x)  Rounds up.",
                "assert(ceil(-1.5) == -1)");
BUILTIN_VARIANT(fix, run_unary, UNARY_FIX, 1, 1, 1, "y = fix(x)  Rounds towards zero.",
                "assert(fix(-1.7) == -1)");
BUILTIN_VARIANT(isnan, run_unary, UNARY_ISNAN, 1, 1, 1, "y = isnan(x)  True where x is NaN.",
                "assert(isnan(0 / 0) && ~isnan(Inf))");
BUILTIN_VARIANT(isinf, run_unary, UNARY_ISINF, 1, 1, 1, "y = isinf(x)  True where x is infinite.",
                "assert(isinf(-1 / 0) && ~isinf(NaN))");
BUILTIN_VARIANT(isfinite, run_unary, UNARY_ISFINITE, 1, 1, 1,
                "y = isfinite(x)  True where x is neither infinite nor NaN.",
                "assert(isequal(isfinite([1 Inf NaN]), [1 0 0]))");
BUILTIN_VARIANT(sqrt, run_unary, UNARY_SQRT, 1, 1, 1,
                "y = sqrt(x)  Square root, complex where x is negative.",
                "assert(isequal(sqrt([9 -4]), [3 2i]))");

BUILTIN_VARIANT(mod, run_binary, BINARY_MOD, 2, 2, 1,
                "r = mod(a, b)  Remainder with the sign of b; a where b is 0.",
                "assert(mod(-7, 3) == 2)");
BUILTIN_VARIANT(rem, run_binary, BINARY_REM, 2, 2, 1,
                "r = rem(a, b)  Remainder with the sign of a.", "assert(rem(-7, 3) == -1)");
BUILTIN_VARIANT(atan2, run_binary, BINARY_ATAN2, 2, 2, 1,
                "t = atan2(y, x)  Angle of the point (x, y), from -pi to pi.",
                "assert(atan2(0, -1) == pi)");
BUILTIN_VARIANT(hypot, run_binary, BINARY_HYPOT, 2, 2, 1,
                "r = hypot(a, b)  sqrt(abs(a).^2 + abs(b).^2) without overflow.",
                "assert(hypot(3, 4) == 5)");

static Status run_log2(Call *call) {
  if (call->wanted < 2) return give_unary(call, UNARY_LOG2);
  Array *x = array_unary(UNARY_REAL, argument_float(call, 0));
  Array *exponent = binary_exponent(x);
  Array *scaled = array_divide(x, array_binary(BINARY_POWER, array_scalar(2), exponent));
  Array *special = array_unary(UNARY_NOT, array_unary(UNARY_ISFINITE, exponent));
  TRY(give_array(call, 0, array_select(special, x, with_number(BINARY_RDIVIDE, scaled, 2))));
  return give_array(call, 1, replace_where(special, 0, with_number(BINARY_PLUS, exponent, 1)));
}

// Only log2 has a second result.
#define ELEMENTARY(id, name, routine, domain, at_z, slope, help, example)                          \
  BUILTIN_VARIANT(name, UNARY_##id == UNARY_LOG2 ? run_log2 : run_unary, UNARY_##id, 1, 1,         \
                  1 + (UNARY_##id == UNARY_LOG2), help, example);
#include "kernel/elementary.def"

typedef enum { TIE_FROM_ZERO, TIE_TO_ZERO, TIE_EVEN, TIE_ODD, TIE_UP, TIE_DOWN } Tie;

static Array *round_with(Array *x, Tie tie) {
  Array *away = array_unary(UNARY_ROUND, x);
  if (tie == TIE_FROM_ZERO || !away) return away;
  if (array_is_complex(x))
    return array_complex(round_with(array_unary(UNARY_REAL, x), tie),
                         round_with(array_unary(UNARY_IMAG, x), tie));
  Array *towards = array_unary(UNARY_FIX, x);
  Array *goes_back =
      with_number(BINARY_EQ, array_unary(UNARY_ABS, array_subtract(x, towards)), 0.5);
  if (tie == TIE_EVEN || tie == TIE_ODD)
    goes_back =
        array_binary(BINARY_AND, goes_back,
                     with_number(BINARY_EQ, with_number(BINARY_MOD, towards, 2), tie == TIE_ODD));
  else if (tie != TIE_TO_ZERO)
    goes_back = array_binary(BINARY_AND, goes_back,
                             with_number(tie == TIE_UP ? BINARY_LT : BINARY_GT, x, 0));
  return array_select(goes_back, towards, away);
}

// Scales by a whole power of ten, which is exact where its reciprocal is not.
static Array *round_to_digits(Array *x, Array *digits, Tie tie) {
  Array *ten = array_scalar(10);
  Array *up = array_binary(BINARY_POWER, ten, with_number(BINARY_MAX, digits, 0));
  Array *down = array_binary(BINARY_POWER, ten,
                             with_number(BINARY_MAX, array_unary(UNARY_UMINUS, digits), 0));
  Array *scaled = array_divide(array_multiply(x, up), down);
  Array *rounded = array_multiply(array_divide(round_with(scaled, tie), up), down);
  Array *has_fraction = with_number(BINARY_LT, array_unary(UNARY_ABS, scaled), 0x1p52);
  Array *usable = array_binary(BINARY_AND, has_fraction, array_unary(UNARY_ISFINITE, rounded));
  return array_select(usable, rounded, x);
}

BUILTIN(
    round, 1, 5, 1,
    "y = round(x)  Nearest integer, with halves away from zero.\n"
    "y = round(x, n)  Rounds to n decimals.\n"
    "y = round(x, n, 'significant')  Rounds to n significant digits.\n"
    "y = round(..., 'TieBreaker', rule)  Sends halves 'fromzero', 'tozero', to 'even' or 'odd', or "
    "to 'plusinf' or 'minusinf'.",
    "assert(round(-2.5) == -3 && round(pi, 2) == 3.14 && round(1234, 2, 'significant') == 1200)") {
  if (call->count == 1) return give_unary(call, UNARY_ROUND);
  static const char *const kinds[] = {"decimals", "significant", NULL};
  static const char *const ties[] = {"fromzero", "tozero",   "even", "odd",
                                     "plusinf",  "minusinf", NULL};
  int64_t count = 0;
  int significant = 0, tie = TIE_FROM_ZERO, end = call->count;
  if (argument_is(call, end - 2, "TieBreaker")) {
    end -= 2;
    TRY(option_choice(call, end, ties, &tie));
  }
  if (end > 3) return argument_error(call, 3, "'TieBreaker', followed by a rule");
  Array *x = argument_float(call, 0);
  NEED(x);
  if (end > 1) TRY(argument_integer(call, 1, &count));
  if (end == 3) TRY(argument_choice(call, 2, kinds, &significant));
  Array *digits = array_scalar((double)count);
  if (significant) {
    if (count < 1) return argument_error(call, 1, "a positive number of digits");
    Array *place = array_unary(UNARY_FLOOR, array_unary(UNARY_LOG10, array_unary(UNARY_ABS, x)));
    digits = array_subtract(digits, with_number(BINARY_PLUS, place, 1));
  }
  return give_array(call, 0, round_to_digits(x, digits, (Tie)tie));
}

BUILTIN(complex, 1, 2, 1,
        "z = complex(a, b)  a + b*i, which stays complex where b is zero.\n"
        "z = complex(x)  x, stored as complex.",
        "assert(complex(1, 2) == 1 + 2i && ~isreal(complex(1)))") {
  Array *a = argument_array(call, 0);
  NEED(a);
  if (call->count == 1)
    return give_array(call, 0,
                      array_complex(array_unary(UNARY_REAL, a), array_unary(UNARY_IMAG, a)));
  Array *b = argument_array(call, 1);
  NEED(b);
  if (array_is_complex(a)) return argument_error(call, 0, "real");
  if (array_is_complex(b)) return argument_error(call, 1, "real");
  return give_array(call, 0, array_complex(a, b));
}

// A third argument names the integer class that doubles stand for.
static Status run_bitwise(Call *call) {
  Binary function = (Binary)call->builtin->variant;
  if (call->count == 2) return give_binary(call, function);
  Array *a = argument_array(call, 0), *b = argument_array(call, 1);
  const char *name = argument_text(call, 2);
  NEED(a && b && name);
  Class assumed;
  if (!class_from_name(name, &assumed) || !class_is_integer(assumed))
    return argument_error(call, 2, "the name of an integer class");
  if (function != BINARY_BITSHIFT) b = array_cast(b, assumed);
  return give_array(call, 0,
                    array_cast(array_binary(function, array_cast(a, assumed), b), array_class(a)));
}

BUILTIN_VARIANT(bitand, run_bitwise, BINARY_BITAND, 2, 3, 1,
                "c = bitand(a, b, class)  Bits set in both. The class is optional.",
                "assert(bitand(12, 10) == 8)");
BUILTIN_VARIANT(bitor, run_bitwise, BINARY_BITOR, 2, 3, 1,
                "c = bitor(a, b, class)  Bits set in either. The class is optional.",
                "assert(bitor(12, 10) == 14)");
BUILTIN_VARIANT(bitxor, run_bitwise, BINARY_BITXOR, 2, 3, 1,
                "c = bitxor(a, b, class)  Bits set in just one. The class is optional.",
                "assert(bitxor(12, 10) == 6)");
BUILTIN_VARIANT(bitshift, run_bitwise, BINARY_BITSHIFT, 2, 3, 1,
                "c = bitshift(a, b, class)  Shifts a left by b bits, or right if b is negative. "
                "The class is optional.",
                "assert(bitshift(uint8(255), 4) == 240)");
