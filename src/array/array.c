// The life of an array: making, describing and reading one.
#include <math.h>
#include <string.h>

#include "array/engine/placement.h"
#include "array/internal.h"
#include "base/room.h"

// Longer chains of pending nodes are evaluated, which bounds recursion and the size of kernels.
enum { DEEPEST_CHAIN = 400 };
// Reading one element from a GPU costs about as much as downloading this many bytes.
enum { BYTES_PER_ELEMENT_READ = 64 << 10 };
// Likewise for one of a range or a constant, against filling in this many.
enum { ELEMENTS_FILLED_PER_READ = 256 };

void array_destroy(void *object) {
  Array *array = object;
  release(array->parts[REAL]);
  release(array->parts[IMAGINARY]);
  release(array->mask);
  release(array->trace.tracer);
  release(array->primal);
  free(array);
}

static Array *make(Class class, Node *real, Node *imaginary, bool gpu) {
  bool too_deep = real->depth > DEEPEST_CHAIN || (imaginary && imaginary->depth > DEEPEST_CHAIN);
  if (too_deep && engine_evaluate((Node *[]){real, imaginary}, 2) != OK) return NULL;
  if (real->depth > 0 && engine_limit_pending() != OK) return NULL;
  Array *array = allocate(1, sizeof *array);
  if (!array) return NULL;
  *array = (Array){{1, array_destroy}, class, gpu, .parts = {retain(real), retain(imaginary)}};
  return temporary(array);
}

Array *array_copy(const Array *array) {
  Array *copy = make(array->class, array->parts[REAL], array->parts[IMAGINARY], array->gpu);
  if (copy) copy->known_complex = array->known_complex;
  return copy;
}

Array *wrap_real(Class class, Node *real, bool gpu) {
  return real ? make(class, real, NULL, gpu) : NULL;
}

Array *wrap_complex(Class class, Node *real, Node *imaginary, bool gpu) {
  Shape shape;
  if (!real || !imaginary || shape_expand(&real->shape, &imaginary->shape, &shape) != OK)
    return NULL;
  real = node_expand(real, &shape);
  imaginary = node_expand(imaginary, &shape);
  if (!real || !imaginary) return NULL;
  Array *array = make(class, real, imaginary, gpu);
  bool is_cheap_to_check = imaginary->kind == NODE_CONSTANT ||
                           (node_is_on_host(imaginary) && imaginary->count < graph.small);
  return is_cheap_to_check ? narrowed(array) : array;
}

Array *wrap_like(const Array *model, Node *const parts[2]) {
  if (!model->parts[IMAGINARY]) return wrap_real(model->class, parts[REAL], model->gpu);
  return wrap_complex(model->class, parts[REAL], parts[IMAGINARY], model->gpu);
}

Array *masked(Array *array, Node *mask) {
  Array *result = array ? wrap_like(array, array->parts) : NULL;
  if (!result) return NULL;
  result->mask = retain(mask);
  // The mask may leave out all that made it complex.
  result->known_complex = false;
  return result;
}

void *node_read(Node *node) {
  if (!node || (node_is_pending(node) && engine_evaluate(&node, 1) != OK)) return NULL;
  return eager_elements(node);
}

Node *node_flatten(Node *node) {
  if (!node) return NULL;
  Shape column = shape_matrix(node->count, 1);
  return node_reshape(node, &column);
}

// The host combines the runs, which spares a launch.
Status node_any_beside(Node *test, Node *other, bool *any) {
  Node *runs = node_reduce_runs(OP_OR, node_flatten(test));
  NEED(runs);
  if (other) TRY(engine_evaluate((Node *[]){runs, other}, 2));
  const b8 *found = node_read(runs);
  NEED(found);
  *any = memchr(found, true, runs->count) != NULL;
  return OK;
}

Node *imaginary_part(const Array *array) {
  const Node *real = array->parts[REAL];
  if (array->parts[IMAGINARY]) return array->parts[IMAGINARY];
  return node_constant(real->type, &real->shape, (Scalar){0});
}

Array *settled(Array *array) {
  if (!array || !array->mask) return array;
  size_t mark = pool_mark();
  Array *positions = array_find(wrap_real(CLASS_LOGICAL, array->mask, false), INT64_MAX, false);
  Node *parts[2] = {0};
  bool done = positions != NULL;
  for (int k = 0; done && k < 2 && array->parts[k]; k++) {
    Shape shape = array->mask->shape;
    int dimension = shape_first_dimension(&shape);
    if (array_masks_lines(array)) {
      done = (parts[k] = node_gather(array->parts[k], dimension, positions->parts[REAL])) != NULL;
      continue;
    }
    if (shape.extent[dimension] != array->mask->count) shape = shape_matrix(1, 1), dimension = 0;
    shape_set(&shape, dimension, array_count(positions));
    parts[k] = node_gather(node_flatten(array->parts[k]), 0, positions->parts[REAL]);
    done = (parts[k] = node_reshape(parts[k], &shape)) != NULL;
  }
  for (int k = 0; done && k < 2; k++) {
    retain(parts[k]);
    release(array->parts[k]);
    array->parts[k] = parts[k];
  }
  if (done) {
    release(array->mask);
    array->mask = NULL;
  }
  pool_release(mark);
  return done ? array : NULL;
}

static Status has_nonzero(Array *array, bool *any) {
  Node *imaginary = array->parts[IMAGINARY];
  if ((*any = node_is_unknown(imaginary))) return OK;
  TRY(engine_evaluate(array->parts, 2));
  const void *elements = imaginary->kind == NODE_CONSTANT ? &imaginary->constant
                         : node_is_on_host(imaginary)     ? imaginary->buffer->host
                                                          : NULL;
  int64_t count =
      imaginary->kind == NODE_CONSTANT ? smaller(imaginary->count, 1) : imaginary->count;
  // A look at the first few usually settles it, and a kernel is quicker over the rest.
  int64_t seen = 0;
  for (; elements && seen < smaller(count, graph.small) && !*any; seen++)
    *any = element_to_double(imaginary->type, elements, seen) != 0;
  return *any || seen == count ? OK : node_any(node_with(OP_NOT_EQUAL, imaginary, 0), any);
}

Array *narrowed(Array *array) {
  if (!settled(array)) return NULL;
  if (!array->parts[IMAGINARY] || array->known_complex) return array;
  if (has_nonzero(array, &array->known_complex) != OK) return NULL;
  if (array->known_complex) return array;
  release(array->parts[IMAGINARY]);
  array->parts[IMAGINARY] = NULL;
  return array;
}

Class array_class(const Array *array) { return array->class; }

const Shape *array_shape(Array *array) {
  static const Shape empty = {2, {0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}};
  return !array->mask || settled(array) ? &array->parts[REAL]->shape : &empty;
}

int64_t array_count(Array *array) {
  return !array->mask || settled(array) ? array->parts[REAL]->count : 0;
}

bool array_may_be_complex(const Array *array) { return array->parts[IMAGINARY]; }

bool array_is_complex(Array *array) {
  return array->parts[IMAGINARY] && narrowed(array) && array->parts[IMAGINARY];
}

bool array_is_masked(const Array *array) { return array->mask; }

bool array_masks_lines(const Array *array) {
  return array->mask && array->mask->count != array->parts[REAL]->count;
}

bool array_is_gpu(const Array *array) { return array->gpu; }

bool array_is_pending(const Array *array) { return node_is_pending(array->parts[REAL]); }
bool array_is_large(const Array *array) { return !node_is_small(array->parts[REAL]); }

bool array_is_same(const Array *a, const Array *b) {
  if (a == b) return true;
  if (is_traced(a) || is_traced(b))
    return a->trace.tracer == b->trace.tracer && a->trace.slot == b->trace.slot;
  return !a->mask && !b->mask && !a->parts[IMAGINARY] && !b->parts[IMAGINARY] &&
         node_equal(a->parts[REAL], b->parts[REAL]);
}

Array *array_with_gpu(Array *array, bool gpu) {
  if (!array || array->gpu == gpu) return array;
  if (is_traced(array)) return TRACE_ONE(array, PRIMITIVE_WITH_GPU, gpu);
  if (!settled(array) || (!gpu && engine_evaluate(array->parts, 2) != OK)) return NULL;
  Array *marked = array_copy(array);
  if (marked) marked->gpu = gpu;
  if (marked && gpu) placement_prefer_gpu();
  return marked;
}

Array *array_new(Class class, const Shape *shape, bool is_complex, Elements *elements) {
  int64_t count = shape_count(shape);
  *elements = (Elements){0};
  Array *small = !is_complex && shape->rank == 2 && count < SMALL_LIMIT
                     ? small_new(class, shape->extent[0], shape->extent[1], &elements->real)
                     : NULL;
  if (small) {
    memset(elements->real, 0, node_bytes(small->parts[REAL]));
    return temporary(small);
  }
  Node *parts[2] = {0};
  void *addresses[2] = {0};
  for (int k = 0; k < 1 + is_complex; k++) {
    if (!(parts[k] = node_data(class_type(class), shape, &addresses[k]))) return NULL;
    memset(addresses[k], 0, node_bytes(parts[k]));
  }
  *elements = (Elements){addresses[REAL], addresses[IMAGINARY]};
  return make(class, parts[REAL], parts[IMAGINARY], false);
}

Array *array_from_doubles(const Shape *shape, const double *values) {
  void *elements;
  Node *node = node_data(TYPE_F64, shape, &elements);
  if (node && node->count) memcpy(elements, values, node_bytes(node));
  return wrap_real(CLASS_DOUBLE, node, false);
}

Array *array_scalar(double value) { return temporary(small_complex(value, 0)); }

Status check_storable(const Shape *shape, Class class) {
  double bytes = (double)shape_count(shape) * (double)class_size(class);
  if (bytes < 0x1p24 || bytes <= (double)memory_limit()) return OK;
  return fail("MATLAB:array:SizeLimitExceeded",
              "Requested %s (%.1fGB) array exceeds this machine's memory (%.1fGB).",
              shape_name(shape).text, bytes / 0x1p30, (double)memory_limit() / 0x1p30);
}

Array *array_filled(Class class, const Shape *shape, double value) {
  if (check_storable(shape, class) != OK) return NULL;
  Node *number = node_number(TYPE_F64, value);
  Type type = class_type(class);
  number = class_is_float(class) || class == CLASS_LOGICAL ? node_convert(number, type)
                                                           : node_saturate(number, type);
  return number ? wrap_real(class, node_constant(type, shape, number->constant), false) : NULL;
}

Array *array_complex(Array *real, Array *imaginary) {
  if (is_traced(real) || is_traced(imaginary)) return TRACE_TWO(real, imaginary, PRIMITIVE_COMPLEX);
  Class class;
  Shape shape;
  if (!narrowed(real) || !narrowed(imaginary)) return NULL;
  if (real->parts[IMAGINARY] || imaginary->parts[IMAGINARY])
    return fail_null("MATLAB:complex:invalidRealPartInput", "Both parts must be real.");
  if (class_concatenated(real->class, imaginary->class, &class) != OK ||
      shape_expand(array_shape(real), array_shape(imaginary), &shape) != OK)
    return NULL;
  if (!class_is_numeric(class)) class = CLASS_DOUBLE;
  Type type = working_type(class, real->parts[REAL], imaginary->parts[REAL]);
  real = array_expand(array_in_type(array_cast(real, class), type), &shape);
  imaginary = array_expand(array_in_type(array_cast(imaginary, class), type), &shape);
  if (!real || !imaginary) return NULL;
  Array *array =
      make(class, real->parts[REAL], imaginary->parts[REAL], real->gpu || imaginary->gpu);
  if (array) array->known_complex = true;
  return array;
}

Status array_read(Array *array, Elements *elements) {
  if (is_traced(array)) TRY(trace_note_read(array));
  NEED(narrowed(array));
  TRY(engine_evaluate(array->parts, 2));
  void *addresses[2] = {0};
  for (int k = 0; k < 2 && array->parts[k]; k++)
    NEED(addresses[k] = node_read(node_convert(array->parts[k], class_type(array->class))));
  *elements = (Elements){addresses[REAL], addresses[IMAGINARY]};
  return OK;
}

const double *array_doubles(Array *array) {
  if (is_traced(array) && trace_note_read(array) != OK) return NULL;
  return settled(array) ? node_read(node_convert(array->parts[REAL], TYPE_F64)) : NULL;
}

Status node_element(Node *node, int64_t offset, Scalar *element) {
  *element = (Scalar){0};
  if (node_is_pending(node)) TRY(engine_evaluate(&node, 1));
  // A loop over the elements is quicker once they are in memory.
  if (node_is_generated(node) && node->count <= INT32_MAX &&
      ++node->element_accesses > 8 + node->count / ELEMENTS_FILLED_PER_READ)
    NEED(eager_elements(node));
  if (node->kind == NODE_CONSTANT) {
    *element = node->constant;
  } else if (node->kind == NODE_IOTA) {
    *element = scalar_from_integer(node->type, node->first + offset * node->step);
  } else {
    if (!node->buffer->host &&
        node->element_accesses++ >= (int64_t)node_bytes(node) / BYTES_PER_ELEMENT_READ)
      NEED(eager_elements(node));
    size_t size = type_size(node->type);
    TRY(buffer_read(node->buffer, offset * size, element, size));
  }
  return OK;
}

Status array_element(Array *array, int64_t offset, double *value) {
  if (is_traced(array)) TRY(trace_note_read(array));
  NEED(settled(array));
  Scalar element;
  TRY(node_element(array->parts[REAL], offset, &element));
  *value = element_to_double(array->parts[REAL]->type, &element, 0);
  return OK;
}

Status array_truth(Array *array, bool *truth) {
  NEED(settled(array));
  array_wide_branches += array->parts[REAL]->count > 1;
  if (array->parts[IMAGINARY]) NEED(array = array_unary(UNARY_ABS, array));
  bool any_zero = true;
  if (array->parts[REAL]->count > 0)
    TRY(node_any(node_not(node_to_logical(array->parts[REAL])), &any_zero));
  *truth = !any_zero;
  return OK;
}

static const void *peek(Array *array, Class class) {
  Node *node = array->parts[REAL];
  if (array->class != class || array->parts[IMAGINARY] || array->mask) return NULL;
  if (class == CLASS_DOUBLE && node->type != TYPE_F64) return NULL;
  if (node->kind == NODE_DATA) return node->buffer->host;
  return node->kind == NODE_CONSTANT && node->count == 1 ? &node->constant : NULL;
}

static void *peek_writable(Array *array, Class class) {
  Node *node = array->parts[REAL];
  if (array->counted.references != 1 || !node_is_exclusive(node)) return NULL;
  if (node->kind == NODE_DATA && node->buffer->on_gpu) return NULL;
  node->bounds.known = false;
  return (void *)peek(array, class);
}

const void *array_peek(Array *array, Class class) {
  return is_traced(array) ? NULL : peek(array, class);
}

void *array_peek_writable(Array *array, Class class) {
  return is_traced(array) ? NULL : peek_writable(array, class);
}

static inline Window window(Array *array, bool writable, bool allowed) {
  void *reals = !allowed   ? NULL
                : writable ? peek_writable(array, CLASS_DOUBLE)
                           : (void *)peek(array, CLASS_DOUBLE);
  return (Window){reals, &array->parts[REAL]->shape};
}

Window array_window(Array *array, bool writable) {
  return window(array, writable, !is_traced(array));
}

Window array_primal_window(Array *array, bool writable) {
  return window(array, writable, !array->primal);
}

static inline bool peek_scalar(Array *array, double *value) {
  const Node *node = array->parts[REAL];
  if (node->count != 1 || array->parts[IMAGINARY] || array->mask || array->gpu) return false;
  if (array->class != CLASS_DOUBLE && array->class != CLASS_LOGICAL) return false;
  if (node->kind != NODE_CONSTANT && !node_is_on_host(node)) return false;
  const void *element = node->kind == NODE_CONSTANT ? &node->constant : node->buffer->host;
  *value =
      node->type == TYPE_F64 ? *(const double *)element : element_to_double(node->type, element, 0);
  return true;
}

bool array_peek_scalar(Array *array, double *value) {
  return !is_traced(array) && peek_scalar(array, value);
}

bool array_peek_number(Array *array, Number *number) {
  number->trace = array->trace;
  return !array->primal && array->class == CLASS_DOUBLE && peek_scalar(array, &number->value);
}
