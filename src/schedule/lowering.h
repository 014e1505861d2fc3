// What the files of lowering share.
#pragma once

#include "base/table.h"
#include "kernel/builder.h"
#include "schedule/lower.h"

// anchor + shift + step * lane. Reads that differ only in `shift` share an address, and on the CPU
// a `step` of 1 makes them contiguous vectors. Without a loop over lanes, `step` is the constant 0.
typedef struct {
  Ref anchor, shift, step;
} Coordinate;

// An element of a node.
typedef struct {
  Coordinate offset;
  int32_t unsure; // it may lie outside the node, in which case its value will be discarded
  int32_t rank;   // of `at`; 0 if the coordinates have not been worked out
  Coordinate at[MAX_RANK];
} Position;

// `to` is `from` plus `distance`, wrapped round `extent`.
typedef struct {
  int32_t generation;
  Coordinate from, to;
  int64_t distance, extent;
} Wrap;

typedef struct {
  int64_t length; // if not 0, the element is row + length * column
  Coordinate row, column;
  bool is_used;
} Split;

typedef struct Scratch Scratch;

typedef struct {
  const Scratch *scratch; // if it is computed inside a loop of this kernel
  int binding;            // of its buffer, or -1
  int memory;
  int carried_in; // the local memory that holds it in this phase, or -1
  int carried_at; // the place there of the run's first element
  Ref column;     // a reduction's result for the current column
  bool scattered; // some read of it is not at the element being computed
  int last_phase; // that reads it
} NodeState;

typedef struct {
  const Program *program;
  const Schedule *schedule;
  const Step *step;
  int step_index;
  bool for_gpu, failed;
  bool gathers; // some element that it has read is a subscript
  const Device *device;
  int threads; // in a group
  Builder *builder;
  Type index; // of offsets
  Ref zero, one;
  Lowered *lowered;
  NodeState *states;
  Table values, parameters;
  int32_t generation; // values from earlier ones are out of scope

  // The element being computed.
  Coordinate element;
  Coordinate within_run; // its place in local memory
  Ref lane;              // the counter of the enclosing loop over lanes, or 0
  Ref fixed;             // on a GPU, a coordinate that stays the same throughout a fold, or 0
  int phase;
  int totals[TYPE_COUNT]; // one more than the local memory that a team's last reduction used
  Split known_split;

  // In the interior, tests against edges are assumed to pass. What they need is collected here.
  bool in_interior;
  Ref interior_holds, first_lane, end_lane;
  Ref lanes_in_row; // how far the lanes can go before some coordinate starts over
  int64_t shortest_row;
  Wrap wraps[256];
  int wrap_count;
} Lowering;

// ---- lower.c

// Sizes are parameters, so that one compiled kernel serves arrays of any size. Equal extents share
// one, and tiny ones are literal; lower_size always makes its own.
Ref lower_extent(Lowering *lowering, int64_t extent);
Ref lower_size(Lowering *lowering, int64_t size);
Ref lower_field(Lowering *lowering, const Node *node, int field, Type type);
// The number of the launch, for a kernel that takes several.
Ref lower_pass(Lowering *lowering);
int lower_scratch(Lowering *lowering, Memory memory, size_t bytes);
int lower_memory(Lowering *lowering, const Node *node);
static inline Node *member_node(const Lowering *lowering, int member) {
  return lowering->program->nodes[lowering->step->members[member].node];
}
static inline bool is_written(const Lowering *lowering, const Node *node) {
  const Stage *stage = &lowering->schedule->stages[node->index];
  return stage->written && stage->step == lowering->step_index;
}

// ---- coordinates.c

static inline Ref lower_add(Lowering *lowering, Ref a, Ref b) {
  return build_binary(lowering->builder, OP_ADD, a, b);
}
static inline Ref lower_multiply(Lowering *lowering, Ref a, Ref b) {
  return build_binary(lowering->builder, OP_MULTIPLY, a, b);
}
// Returns the quotient of a value that is not negative, and stores the remainder.
Ref lower_divide(Lowering *lowering, Ref value, int64_t divisor, Ref *remainder);
Coordinate coordinate_of(const Lowering *lowering, Ref value);
// a + b * factor
Coordinate coordinate_plus(Lowering *lowering, Coordinate a, Coordinate b, Ref factor);
// The value in the first lane, and in each.
Ref coordinate_base(Lowering *lowering, Coordinate coordinate);
Ref coordinate_value(Lowering *lowering, Coordinate coordinate);
void find_coordinates(Lowering *lowering, const Shape *shape, Position *position);
// Whether an array is so small, beside a GPU's kernel, that the kernel is compiled for its shape.
bool is_table(const Lowering *lowering, const Shape *shape);
void find_offset(Lowering *lowering, const Shape *shape, Position *position);
// Applies stride `dimension` of a view or an update to a coordinate.
Coordinate follow_stride(Lowering *lowering, const Node *node, int dimension,
                         Coordinate coordinate);
// The bool that says whether 0 <= coordinate < extent, or 0 if that is now assumed.
Ref test_inside(Lowering *lowering, Coordinate coordinate, int64_t extent, bool is_likely);
// Assumes the opposite if it can, for a range that lies near the `end` that nearby_end gives.
bool assume_outside(Lowering *lowering, Coordinate coordinate, int64_t extent, int end);

// ---- values.c

Ref load_at(Lowering *lowering, int memory, Coordinate at);
Ref lower_value_at(Lowering *lowering, const Node *node, const Position *position);
// The same from its inputs, even if it is stored; and the value there of input k of a map.
Ref lower_definition(Lowering *lowering, const Node *node, const Position *position);
Ref lower_map_operand(Lowering *lowering, const Node *node, int k, const Position *position);
// The value of a node at the current element, or of a scalar.
Ref lower_value(Lowering *lowering, const Node *node);
// The same, but for a fold that of its input.
Ref lower_operand(Lowering *lowering, const Node *node);
// Says what a scan's value at the current element is.
void lower_define(Lowering *lowering, const Node *node, Ref value);
// One step of a fold: the running value after `next`.
Ref lower_combine(Lowering *lowering, const Node *fold, Ref running, Ref next);
Ref lower_identity(Lowering *lowering, const Node *fold);

// Stores are queued, so that an element's loads all come first and an output may overwrite an
// input.
typedef struct {
  struct Store {
    int memory;
    Ref index, stride, value, condition;
  } * stores;
  size_t capacity;
  int count;
  Ref condition; // for the stores queued from now on, unless 0
} Stores;
void queue_store(Lowering *lowering, Stores *stores, int memory, Coordinate at, Ref value);
// Queues the write of a map's or a scan's current element to its buffer, if it has one.
void queue_output(Lowering *lowering, Stores *stores, const Node *node, Ref value);
void flush_stores(Lowering *lowering, Stores *stores);

// ---- sweeps.c

// Computes the current element.
typedef void LaneBody(const void *context, Stores *stores);
// Runs the body on the `count` elements from `first`. They lie in `column`, if that is given.
void sweep_lanes(Lowering *lowering, LaneBody *body, const void *context, Ref first, Ref count,
                 Ref column);
// The same for a run, if that is made of whole rows which the body must take one at a time.
bool sweep_whole_rows(Lowering *lowering, LaneBody *body, const void *context, Ref first,
                      Ref count);

// ---- nest/scratch.c

Ref scratch_load(Lowering *lowering, const Node *node, Position position);

// ---- Whole kernels. Each returns the number of groups.

int64_t lower_for_cpu(Lowering *lowering);
int64_t lower_for_gpu(Lowering *lowering);
int64_t lower_tiles(Lowering *lowering);
int64_t lower_thin_product(Lowering *lowering);
int64_t lower_thin_product_for_cpu(Lowering *lowering);
int64_t lower_nest(Lowering *lowering);
int64_t lower_window(Lowering *lowering);

// ---- collectives.c: what the threads of a team do together on a GPU

// The number of a thread's team in its group, and its own in the team.
Ref team_place(Lowering *lowering, Ref thread, Ref *member);
// Gives every thread the fold of all their values. A step without teams has its group for one.
Ref team_reduce(Lowering *lowering, Op op, Ref value);
