// Classes, the types that store them, and conversions between them.
#include <math.h>
#include <string.h>

#include "array/internal.h"

static const char *const names[CLASS_COUNT] = {"double",  "single", "int8",   "int16",  "int32",
                                               "int64",   "uint8",  "uint16", "uint32", "uint64",
                                               "logical", "char",   "half"};

const char *class_name(Class class) { return names[class]; }

bool class_from_name(const char *name, Class *class) {
  for (int candidate = 0; candidate < CLASS_COUNT; candidate++) {
    if (strcmp(name, names[candidate]) != 0) continue;
    *class = candidate;
    return true;
  }
  return false;
}

_Static_assert((int)CLASS_LOGICAL == (int)TYPE_BOOL, "classes and types are listed in one order");

Type class_type(Class class) { return small_type(class); }

size_t class_size(Class class) { return type_size(class_type(class)); }

Status class_concatenated(Class a, Class b, Class *result) {
  if (a == CLASS_CHAR || b == CLASS_CHAR) {
    if (a == CLASS_LOGICAL || b == CLASS_LOGICAL)
      return fail("MATLAB:invalidConversion", "Conversion to char from logical is not possible.");
    *result = CLASS_CHAR;
  } else if (class_is_integer(a) || b == CLASS_LOGICAL) {
    *result = a;
  } else if (a == CLASS_HALF || b == CLASS_HALF) {
    *result = class_is_integer(b) ? b : CLASS_HALF;
  } else {
    *result = class_is_integer(b) || a != CLASS_SINGLE ? b : a;
  }
  return OK;
}

// Arrays of whole numbers may be subscripts, so they stay exact, as scalars do.
Type working_type(Class class, Node *a, Node *b) {
  if (class != CLASS_DOUBLE || !engine_options.single_precision) return class_type(class);
  if (a->count == 1 && (!b || b->count == 1)) return TYPE_F64;
  for (Node *node = a; node; node = node == b ? NULL : b)
    if (node->type == TYPE_F32 || !node_bounds(node).whole) return TYPE_F32;
  return TYPE_F64;
}

static Node *saturate_float(Node *node, Type type) {
  const TypeInfo *info = &type_info[type];
  node = node_convert(node, TYPE_F64);
  if (!node) return NULL;
  // Conversion truncates, and adding just under a half makes that round away from zero.
  Node *half = node_binary(OP_COPYSIGN, node_number(TYPE_F64, nextafter(0.5, 0)), node);
  double highest = info->size == 8 ? nextafter(info->highest, 0) : info->highest;
  Node *clamped = node_map(OP_SATURATE, node_binary(OP_ADD, node, half),
                           node_number(TYPE_F64, info->lowest), node_number(TYPE_F64, highest));
  Node *converted = node_convert(clamped, type);
  if (info->size < 8 || !converted) return converted;
  Shape one = shape_matrix(1, 1);
  Node *largest = node_constant(type, &one, (Scalar){UINT64_MAX >> type_is_signed(type)});
  return node_select(node_binary(OP_LESS, node_number(TYPE_F64, highest), node), largest,
                     converted);
}

Node *node_saturate(Node *node, Type type) {
  if (!node || node->type == type) return node;
  if (type_is_float(node->type)) return saturate_float(node, type);
  const TypeInfo *from = &type_info[node->type], *to = &type_info[type];
  if (from->lowest < to->lowest) node = node_with(OP_MAX, node, to->lowest);
  if (node && from->highest > to->highest) {
    Shape one = shape_matrix(1, 1);
    Scalar highest = {UINT64_MAX >> (64 - 8 * to->size + type_is_signed(type))};
    node = node_binary(OP_MIN, node, node_constant(node->type, &one, highest));
  }
  return node_convert(node, type);
}

Node *node_to_logical(Node *part) {
  if (part && type_is_float(part->type) && !node_is_unknown(part)) {
    bool has_no_nan;
    if (node_fits(part, (Bounds){-INFINITY, INFINITY, .no_nan = true}, &has_no_nan) != OK)
      return NULL;
    if (!has_no_nan)
      return fail_null("MATLAB:nologicalnan", "NaN values cannot be converted to logicals.");
  }
  return node_convert(part, TYPE_BOOL);
}

Array *array_in_type(Array *array, Type type) {
  if (!array || array->parts[REAL]->type == type) return array;
  return MAP_PARTS(array, node_convert(part, type));
}

static Node *cast_part(Node *part, Class class) {
  if (class == CLASS_LOGICAL) return node_to_logical(part);
  if (!class_is_float(class)) return node_saturate(part, class_type(class));
  return node_convert(part, working_type(class, part, NULL));
}

Array *array_cast(Array *array, Class class) {
  if (!array || array->class == class) return array;
  if (is_traced(array)) return TRACE_ONE(array, PRIMITIVE_CAST, class);
  Small small;
  RETURN_IF_SMALL(small_of_array(array, &small), small_cast(&small, class));
  if (!class_is_numeric(class) || (array->mask && array->parts[IMAGINARY])) {
    if (!narrowed(array)) return NULL;
    if (array->parts[IMAGINARY] && !class_is_numeric(class))
      return fail_null("MATLAB:nologicalcomplex", "Complex values cannot be converted to %s.",
                       class_name(class));
  }
  Node *real = cast_part(array->parts[REAL], class);
  if (array->parts[IMAGINARY])
    return wrap_complex(class, real,
                        real ? node_convert(cast_part(array->parts[IMAGINARY], class), real->type)
                             : NULL,
                        array->gpu);
  Array *result = wrap_real(class, real, array->gpu);
  if (result) result->mask = retain(array->mask);
  return result;
}

Array *array_widened(Array *array) {
  return array && array->class == CLASS_HALF ? array_cast(array, CLASS_SINGLE) : array;
}

Array *rounded_to_half(Array *array) {
  return array && array->class == CLASS_SINGLE ? array_cast(array, CLASS_HALF) : array;
}
