// What the files of the array API share.
#pragma once

#include "array/array.h"
#include "array/engine.h"
#include "array/rules.h"
#include "array/small.h"
#include "array/trace.h"
#include "graph/eager.h"

enum { REAL, IMAGINARY };

struct Array {
  Counted counted;
  Class class;
  bool gpu;
  bool known_complex; // else the imaginary part, if any, may turn out to be all zeros
  Node *parts[2];     // of one shape and type
  // If set, the array is parts(mask), whose size is not yet known. Elementwise work, assignment
  // through the same mask and sums go on without it. A vector that is the mask of a matrix
  // picks its rows or columns.
  Node *mask;
  Trace trace;   // a traced array has no mask
  Array *primal; // NULL if that is just these parts
};

// ---- array.c

Array *wrap_real(Class class, Node *real, bool gpu);
Array *wrap_complex(Class class, Node *real, Node *imaginary, bool gpu);
// With the class and mark of `model`, and as many parts.
Array *wrap_like(const Array *model, Node *const parts[2]);
// The same parts, with no mask or trace.
Array *array_copy(const Array *array);
void array_destroy(void *object);

// The array whose parts are `expression` of each `part` of `array`.
#define MAP_PARTS(array, expression)                                                               \
  __extension__({                                                                                  \
    Node *mapped[2] = {0}, *part;                                                                  \
    for (int k = 0; k < 2 && (part = (array)->parts[k]); k++) mapped[k] = (expression);            \
    wrap_like(array, mapped);                                                                      \
  })

// The parts of `array`, waiting for a mask.
Array *masked(Array *array, Node *mask);
// Applies a waiting mask. Returns `array`, or NULL if that is NULL or on failure.
Array *settled(Array *array);
// The same, and drops an imaginary part that is all zeros.
Array *narrowed(Array *array);
// The imaginary part, or zeros.
Node *imaginary_part(const Array *array);
// Evaluates a node and returns its host address.
void *node_read(Node *node) MUST_USE;
Status node_element(Node *node, int64_t offset, Scalar *element) MUST_USE;
// Refuses an array that no later statement could store.
Status check_storable(const Shape *shape, Class class) MUST_USE;
// Whether any element of a bool node is set.
// The same pass also evaluates `other`, unless that is NULL.
Status node_any_beside(Node *test, Node *other, bool *any) MUST_USE;
MUST_USE static inline Status node_any(Node *test, bool *any) {
  return node_any_beside(test, NULL, any);
}
Node *node_flatten(Node *node);
static inline Node *node_not(Node *test) { return node_with(OP_XOR, test, 1); }
// Whether the caller's reference is the only way to see the node's elements.
static inline bool node_is_exclusive(const Node *node) {
  return node->counted.references == 1 &&
         (node->kind != NODE_DATA || node->buffer->counted.references == 1);
}

// ---- trace.c. A function of the API that reads `parts` must first hand on a traced operand.

static inline bool is_traced(const Array *array) {
  return array && __builtin_expect(array->trace.tracer != NULL, 0);
}
Array *trace_apply(const Operation *operation, Array *const *operands, int count);
#define TRACE_ONE(array, ...) trace_apply(&(Operation){.primitive = __VA_ARGS__}, &(array), 1)
#define TRACE_TWO(a, b, ...)                                                                       \
  trace_apply(&(Operation){.primitive = __VA_ARGS__}, (Array *[]){a, b}, 2)
// Call before giving a traced array's elements to the host.
Status trace_note_read(const Array *array) MUST_USE;

// ---- small/arrays.c

void small_free_spares(void);
static inline Type small_type(Class class) {
  return class <= CLASS_LOGICAL ? (Type) class : class == CLASS_CHAR ? TYPE_U16 : TYPE_F16;
}
static inline bool small_allows(int64_t count) {
  return count < SMALL_LIMIT && count < graph.small && !graph_offloads_small_work() &&
         !engine_options.single_precision;
}
static inline bool small_is_plain(const Array *array) {
  return !array->mask && !array->gpu && !is_traced(array) && array->class != CLASS_HALF &&
         array->parts[REAL]->type == small_type(array->class);
}
static inline const void *small_elements(const Node *node) {
  if (node->kind == NODE_DATA) return node->buffer->host;
  return node->kind == NODE_CONSTANT && node->count == 1 ? &node->constant : NULL;
}
// The elements, which are written to `room` if they are not stored.
const void *small_expanded(const Small *small, double *room);

// Returns the short cut's result from a function of the array API, if there is one.
#define RETURN_IF_SMALL(condition, expression)                                                     \
  do {                                                                                             \
    Array *quick = (condition) ? (expression) : NULL;                                              \
    if (quick) return temporary(quick);                                                            \
  } while (0)

// ---- class.c

// The type in which arrays of a class are combined, which --precision single can narrow.
Type working_type(Class class, Node *a, Node *b);
// Rounds and saturates into an integer type.
Node *node_saturate(Node *node, Type type);
// The bool node `part != 0`. NaN is an error.
Node *node_to_logical(Node *part);
// Undoes array_widened for a result: single becomes half, and any other class stays.
Array *rounded_to_half(Array *array);
// The same class in another storage type.
Array *array_in_type(Array *array, Type type);

// ---- index.c

// Counts a read of `taken` elements. True once small parts have cost as much as storing the whole.
bool has_been_nibbled(Node *node, int64_t taken);

// ---- linear.c

// A product or a convolution of real nodes. Of complex operands, it takes four of those.
typedef Node *Bilinear(Node *a, Node *b, Convolution part);
Array *apply_bilinear(Bilinear *function, Array *a, Array *b, Convolution part);

// ---- rearrange.c

// Concatenates a few nodes into that shape.
Node *join_by_updates(int dimension, Node *const *pieces, int64_t count, const Shape *shape);

// ---- bounds.c

// What can be proved without running a kernel on the node.
Bounds node_bounds(Node *node);
Bounds bounds_of_elements(Type type, const void *elements, int64_t count);
// While another proof is expected, the second gives a program's nodes such bounds as come cheaply.
void bounds_expect_proof(void);
void bounds_carry(Node *const *nodes, int count);

// ---- range_checks.c

// The exact bounds, which the node remembers.
Status node_measure(Node *node, Bounds *bounds) MUST_USE;
// Whether the node keeps to those bounds: proved if possible, else found out at once.
Status node_fits(Node *node, Bounds wanted, bool *fits) MUST_USE;
// The same for a range, which NaN may lie outside.
Status node_within(Node *node, double low, double high, bool *within) MUST_USE;

// ---- complex.c, wide.c and bits.c: the elementwise functions of other classes

Array *complex_unary(Unary function, Array *a, Class class);
Array *complex_binary(Binary function, Array *a, Array *b, Class class);
// For operands that a double cannot hold exactly.
Array *wide_binary(Binary function, Array *a, Array *b, Class class);
Array *bit_binary(Binary function, Array *a, Array *b, Class class);
bool scalar_bits(Binary function, double a, double b, double *result);
// A reduction, or if it `keeps_all` a scan, that saturates at each step.
Node *fold_integers(Binary function, Node *part, int dimension, bool keeps_all);

// ---- real.c: functions of real float nodes

Node *real_unary(Unary function, Node *a);
Node *real_binary(Binary function, Node *a, Node *b);

// ---- flush.c

// Evaluates and stores those of the nodes that are pending. NULLs are skipped.
Status engine_evaluate(Node *const *nodes, int count) MUST_USE;
// Evaluates `ends` as if their graph were chained `runs` times, each time from its last results
// instead of from `starts`. Those are data whose buffers it may replace.
Status engine_evaluate_repeatedly(Node *const *starts, Node *const *ends, int count,
                                  int64_t runs) MUST_USE;
// Evaluates what is pending and smaller than `count` elements, so that it lets go of its inputs.
Status engine_evaluate_smaller(int64_t count) MUST_USE;
// Evaluates what is pending if there is more than one plan should hold.
Status engine_limit_pending(void) MUST_USE;
void flush_stop(void);
