// Bit operations.
#include <math.h>

#include "array/internal.h"

// Converts an operand that must hold whole numbers between `low` and `high`.
static Node *whole_operand(Binary function, Node *node, Type type, double low, double high) {
  if (!type_is_float(node->type)) return node_saturate(node, type);
  bool fits;
  if (node_fits(node, (Bounds){low, high, .whole = true}, &fits) != OK) return NULL;
  if (fits) return node_saturate(node, type);
  return fail_null("MATLAB:bitFcn:outOfRange", "%s: the arguments must be whole numbers in range.",
                   binary_name(function));
}

static Node *shifted(Node *value, Node *distance) {
  if (!value || !distance) return NULL;
  Type type = value->type, wide = type_is_signed(type) ? TYPE_I64 : TYPE_U64;
  value = node_convert(value, wide);
  Node *back = node_binary(OP_SUBTRACT, node_number(TYPE_I32, 0), node_with(OP_MAX, distance, -64));
  // Each shift goes in two steps, since one by the whole width is undefined.
  Node *result = value;
  for (int direction = 0; direction < 2; direction++) {
    Node *total = node_with(OP_MIN, node_with(OP_MAX, direction ? back : distance, 0), 64);
    Node *first = node_with(OP_MIN, total, 32), *second = node_binary(OP_SUBTRACT, total, first);
    Op op = direction ? OP_SHIFT_RIGHT : OP_SHIFT_LEFT;
    result = node_binary(op, node_binary(op, result, node_convert(first, wide)),
                         node_convert(second, wide));
  }
  return node_convert(result, type);
}

Array *bit_binary(Binary function, Array *a, Array *b, Class class) {
  if (function == BINARY_BITSHIFT) class = class_is_numeric(a->class) ? a->class : CLASS_DOUBLE;
  Type type = class_is_float(class) ? TYPE_U64 : class_type(class);
  double low = type_info[type].lowest, high = type_info[type].highest;
  Node *left = whole_operand(function, a->parts[REAL], type, low, high), *result;
  if (function == BINARY_BITSHIFT)
    result = shifted(left, whole_operand(function, b->parts[REAL], TYPE_I32, -INFINITY, INFINITY));
  else
    result = real_binary(function, left, whole_operand(function, b->parts[REAL], type, low, high));
  return wrap_real(class, node_convert(result, class_type(class)), a->gpu || b->gpu);
}

bool scalar_bits(Binary function, double a, double b, double *result) {
  if (a != floor(a) || b != floor(b) || a < 0 || a >= 0x1p64 || fabs(b) >= 0x1p64) return false;
  u64 x = (u64)a, y = (u64)fabs(b);
  if (function == BINARY_BITSHIFT)
    *result = (double)(y >= 64 ? 0 : b < 0 ? x >> y : x << y);
  else
    *result = (double)(function == BINARY_BITAND  ? x & y
                       : function == BINARY_BITOR ? x | y
                                                  : x ^ y);
  return function == BINARY_BITSHIFT || b >= 0;
}
