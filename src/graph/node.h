// The array graph. A node is an immutable real array: a function from coordinates to elements. It
// is pending until it is evaluated, when it becomes NODE_DATA and lets go of its inputs.
//
// The constructors evaluate small nodes at once and record the rest. Each returns a temporary, or
// NULL on failure or if an input is NULL. They do not check types or shapes.
#pragma once

#include "device/buffer.h"
#include "graph/site.h"
#include "kernel/operation.h"

typedef enum {
  NODE_DATA,
  NODE_CONSTANT,   // one value everywhere
  NODE_IOTA,       // first + step * offset, in whole numbers
  NODE_MAP,        // an operation on inputs, which expand along dimensions of extent 1
  NODE_RESHAPE,    // the same elements in the same order
  NODE_VIEW,       // slice, permute, expand, flip and wrap
  NODE_GATHER,     // input 0 at the subscripts in input 1 (doubles, from 1) along a dimension
  NODE_UPDATE,     // input 0 with a region replaced by input 1: assign, pad, concatenate
  NODE_REDUCE,     // along a dimension
  NODE_SCAN,       // likewise; the operation FMA is y(i) = x(i) + input 1 * y(i-1)
  NODE_INTERLEAVE, // two inputs side by side along a new first dimension, for a library
  NODE_PRODUCT,    // of matrices
  NODE_TRANSFORM,  // Fourier, of an interleaved input or with a real signal (device/device.h)
} NodeKind;

// In a view, a coordinate of the input is offset + step * (the view's coordinate `from`), less the
// input's extent if `wraps` and it reaches that. In an update, the region's coordinate d lands on
// offset + step * it. A step of zero reads no coordinate.
typedef struct {
  int64_t offset, step;
  int from;
  bool wraps;
} Stride;

// What every element is known to satisfy. NaN lies outside `low` and `high`, and is not whole.
typedef struct {
  double low, high;
  bool whole, no_nan, known;
  bool no_minus_zero; // which, as a divisor, would turn a positive number into -Inf
} Bounds;

enum { MOST_INPUTS = 112 }; // of a fold on tuples (circuit.h); other nodes have up to three

typedef struct Node {
  Counted counted;
  int uses; // how many of the references come from other nodes
  NodeKind kind;
  Type type;
  Op op;
  int input_count;
  struct Node **inputs;
  int64_t count;
  union {
    Buffer *buffer;
    struct {
      Stride *strides;
      int stride_count;       // the rank of input 0
      bool has_fixed_offsets; // they do not vary from run to run, so a kernel may spell them out
      bool spares_reads; // an update's value needs no replaced element but the one that it replaces
    };
    struct {
      Scalar constant;
      bool arbitrary; // every element will be replaced, so none need be written
      bool is_fixed;  // it does not vary from run to run, so a kernel may spell it out
    };
    struct {
      int64_t first, step;
    };
    struct {
      int dimension, dimension_count;
      int block; // a reduction folds each run of this many elements, or with 0 all of them
      bool inverse : 1, may_be_real : 1, transpose_left : 1, transpose_right : 1;
      bool reverse; // a scan on tuples starts at the last element
    };
  };
  struct Circuit *circuit; // a fold on tuples has this in place of `op`
  int member;              // of its result
  Bounds bounds;
  // How a list of subscripts on the host goes on, once that is known. It is forgotten with
  // `bounds`.
  enum {
    STEPS_UNKNOWN,
    STEPS_EVENLY,
    STEPS_ROUND,
    STEPS_BETWEEN_MARGINS,
    STEPS_IRREGULARLY
  } progression;
  Site *site;
  const char *name;  // of the variable that it was assigned to, while a schedule is in force
  const char *alias; // of the next, such as the caller's for a function's result
  int64_t named_at;  // graph.namings then, or 0
  int64_t iteration; // graph.iteration when it was made
  int depth;         // the longest chain of pending nodes that ends here
  int weight;        // its share of engine_recorded
  int index;         // its place in the program being planned, else -1
  int uses_in_program;
  bool visited;                 // some kernel has computed elements of it without storing them
  bool unclaimed;               // made for or by the host, and not yet counted in any node's weight
  bool is_put_off;              // by the flush that is being gathered
  bool measured;                // its bounds, while they are known, are exact
  bool doubted;                 // a proof has failed for want of its bounds
  bool unknown;                 // it depends on an input of a function that is being exported
  bool follows_real_spectrum;   // it was computed from one, with no transform since
  int element_accesses;         // single reads and writes since it was last on the host
  int probes;                   // small reads while it has been pending
  struct Node *previous, *next; // in the list of nodes not yet computed
  Shape shape;
  Stride few_strides[3];
  struct Node *few_inputs[3];
} Node;
_Static_assert(offsetof(Node, circuit) == offsetof(Node, step) + sizeof(int64_t),
               "`first` and `step` cover the whole union");

typedef struct {
  int64_t small;     // nodes with fewer elements are evaluated at once...
  bool offload_all;  // ...except arithmetic on arrays, when a GPU was asked for by name
  bool has_gpu;      // one is in use
  int64_t iteration; // loop back edges so far
  int64_t namings;
  bool keeps_constants; // work on arrays of one value is recorded like any other, and so has stages
  int64_t observations; // times that something has depended on the values of pending nodes
  int deferring; // unless 0, new nodes stay out of the list: they run only if something needs them
  Node *newest;  // of the nodes not yet computed
  Device *recorder; // while a function is exported (array/unknown.h)
} Graph;
extern _Thread_local Graph graph;

static inline bool graph_offloads_small_work(void) {
  return graph.offload_all &&
         !(engine_current_site && engine_current_site->round_trips == MOST_ROUND_TRIPS);
}

static inline bool node_is_generated(const Node *node) {
  return node->kind == NODE_CONSTANT || node->kind == NODE_IOTA;
}
static inline bool node_is_pending(const Node *node) { return node->kind > NODE_IOTA; }
static inline bool node_is_fold(const Node *node) {
  return node->kind == NODE_REDUCE || node->kind == NODE_SCAN;
}
static inline size_t node_bytes(const Node *node) { return node->count * type_size(node->type); }
static inline bool node_is_on_host(const Node *node) {
  return node->kind == NODE_DATA && node->buffer->host;
}
static inline bool node_is_unknown(const Node *node) {
  if (!graph.recorder) return false;
  return node->kind == NODE_DATA ? !node->buffer->host : node->unknown;
}

static inline int64_t product_depth(const Node *product) {
  return product->inputs[0]->shape.extent[!product->transpose_left];
}

static inline bool transform_is_real(const Node *transform) {
  return transform->count != transform->inputs[0]->count;
}

// Whether work on it is better done at once, on the host.
static inline bool node_is_small(const Node *node) {
  return node->count < graph.small && !node_is_unknown(node);
}

// Uninitialised host storage, for the caller to fill through `elements`.
Node *node_data(Type type, const Shape *shape, void **elements);
Node *node_constant(Type type, const Shape *shape, Scalar value);
Node *node_number(Type type, double value);
Node *node_iota(Type type, const Shape *shape, int64_t first, int64_t step); // F64 or U64

// `b` and `c` are ignored if the operation does not take them.
Node *node_map(Op op, Node *a, Node *b, Node *c);
static inline Node *node_unary(Op op, Node *a) { return node_map(op, a, NULL, NULL); }
static inline Node *node_binary(Op op, Node *a, Node *b) { return node_map(op, a, b, NULL); }
static inline Node *node_select(Node *test, Node *a, Node *b) {
  return node_map(OP_SELECT, test, a, b);
}
// An operation whose second operand is a number of the first one's type.
static inline Node *node_with(Op op, Node *a, double b) {
  return a ? node_binary(op, a, node_number(a->type, b)) : NULL;
}
Node *node_convert(Node *node, Type type);
Node *node_reinterpret(Node *node, Type type);

Node *node_reshape(Node *node, const Shape *shape);
// Fills `strides` with those of the view that changes nothing.
void strides_identity(Stride strides[MAX_RANK]);
Node *node_view(Node *node, const Shape *shape, const Stride *strides);
Node *node_slice(Node *node, int dimension, int64_t first, int64_t step, int64_t count);
// One slice of a short dimension that is being written out in full.
Node *node_unrolled_slice(Node *node, int dimension, int64_t position);
Node *node_expand(Node *node, const Shape *shape);
Node *node_gather(Node *node, int dimension, Node *subscripts);
Node *node_update(Node *base, Node *value, const Stride *strides);

// Sees a node as `axis`, and swaps its first two dimensions.
Node *node_swap_inner(Node *node, Axis axis);
Node *node_reduce(Op op, Node *node, int dimension);
// Only the first stage of that for a column: a total for each of its runs.
Node *node_reduce_runs(Op op, Node *column);
Node *node_scan(Op op, Node *node, int dimension, double coefficient);
Node *node_interleave(Node *real, Node *imaginary);
Node *node_product(Node *left, bool transpose_left, Node *right, bool transpose_right);
// The result has `shape` after a first dimension for its parts, of which there are one or two. The
// transformed dimensions are those of `shape`.
typedef enum { GO_FORWARD, GO_FORWARD_PERHAPS_REAL, GO_BACK, GO_BACK_TO_REAL } Course;
Node *node_transform(Node *input, const Shape *shape, int first, int end, Course course);

// Whether two nodes are plainly the same expression.
bool node_equal(const Node *a, const Node *b);

// ---- For the evaluators

// A pending node with no shape-specific fields set, which is not yet in the list.
Node *node_new(NodeKind kind, Type type, const Shape *shape, Node *const *inputs, int input_count);
// Gives a node its strides, which number the rank of input 0.
Status node_set_strides(Node *node, const Stride *strides) MUST_USE;
// The same operation on other inputs, not yet in the list.
Node *node_copy(const Node *model, Node *const *inputs);
// Lists a new node as pending.
void node_record(Node *node);
// Evaluates a new node at once if it is small and its inputs are at hand, else lists it.
Node *node_finish(Node *node);
// Turns a node into data. Takes the reference to `buffer`.
void node_store(Node *node, Buffer *buffer);
// Takes a node out of the list: its work has been done, though it was not stored.
void node_unlist(Node *node);
void graph_free_spare_nodes(void);
