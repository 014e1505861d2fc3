// Runs kernels that no schedule produces, such as the passes of a sort, on a GPU. They index with
// 32 bits, and no group waits for another.
#pragma once

#include "array/internal.h"
#include "kernel/builder.h"

enum { GROUP_THREADS = 256, MOST_OFFLOADED = INT32_MAX / 2 };

// The GPU for work of `cost` additions on each of `elements`, which reads up to three nodes; or
// NULL if it belongs on the CPU.
Device *offload_choose(Node *const *inputs, int input_count, int64_t elements, int cost);
// After a failure on a GPU: whether the CPU should do the work instead. If so, clears the error.
bool offload_falls_back(void);
void offload_stop(void);

static inline Bounds whole_bounds(int64_t low, int64_t high) {
  return (Bounds){(double)low, (double)high, true, true, .known = true};
}

// The node itself once it is evaluated, or else a stored copy. NULL on failure.
Node *node_as_data(Node *node);
// If the node is one stretch of an array that is stored or worth storing, as a column is: that
// array, with the number of its elements that come first. Otherwise the node itself.
Node *node_stretch_of(Node *node, int64_t *skipped);
// An uninitialised column.
Node *offload_new(Device *gpu, Type type, int64_t count);
// A column of zeros.
Node *offload_zeros(Device *gpu, Type type, int64_t count);
// A copy that may be written.
Node *offload_copy(Device *gpu, Node *node);

// Writes one of a family of kernels. It declares its global memories first.
typedef void KernelWriter(Builder *builder, int variant);

enum { MOST_OFFLOAD_ARGUMENTS = 7 };
typedef struct {
  KernelWriter *writer;
  int variant;
  int64_t groups;
  // What the kernel reads is evaluated first. What it writes must be the caller's own.
  Node *memories[MOST_OFFLOAD_ARGUMENTS];
  int64_t parameters[MOST_OFFLOAD_ARGUMENTS];
} Offload;

// Does nothing but fail if an error is pending, so the memories need no checks.
Status offload_run(Device *gpu, const Offload *offload) MUST_USE;

// Replaces each of `rows` runs of `length` counts by the sums of those before, and gives their
// totals.
Node *offload_prefix_sums(Device *gpu, Node *counts, int64_t rows, int64_t length);

// ---- For writers

static inline int ir_input(Builder *builder, Type type) {
  return build_memory(builder, (Memory){.type = type});
}
static inline int ir_output(Builder *builder, Type type) {
  return build_memory(builder, (Memory){.type = type, .written = true});
}
static inline int ir_local(Builder *builder, Type type, int count) {
  return build_memory(builder, (Memory){.type = type, .local_count = count, .written = true});
}
static inline Ref ir_number(Builder *builder, int64_t number) {
  return build_integer(builder, TYPE_I32, number);
}
static inline Ref ir_parameter(Builder *builder) { return build_parameter(builder, TYPE_I32); }
static inline Ref ir_thread(Builder *builder) { return build_thread(builder, TYPE_I32); }
static inline Ref ir_group(Builder *builder) { return build_group(builder, TYPE_I32); }
static inline Ref ir_add(Builder *builder, Ref a, Ref b) {
  return build_binary(builder, OP_ADD, a, b);
}
static inline Ref ir_subtract(Builder *builder, Ref a, Ref b) {
  return build_binary(builder, OP_SUBTRACT, a, b);
}
static inline Ref ir_multiply(Builder *builder, Ref a, Ref b) {
  return build_binary(builder, OP_MULTIPLY, a, b);
}
static inline Ref ir_less(Builder *builder, Ref a, Ref b) {
  return build_binary(builder, OP_LESS, a, b);
}
static inline Ref ir_plus(Builder *builder, Ref a, int64_t b) {
  return build_with(builder, OP_ADD, a, b);
}
// a * factor + b
static inline Ref ir_scaled(Builder *builder, Ref a, int64_t factor, Ref b) {
  return ir_add(builder, build_with(builder, OP_MULTIPLY, a, factor), b);
}
// This thread's number among all those of the launch.
static inline Ref ir_global_thread(Builder *builder) {
  return ir_scaled(builder, ir_group(builder), GROUP_THREADS, ir_thread(builder));
}
// The index, or the last one below `end`.
static inline Ref ir_clamped(Builder *builder, Ref index, Ref end) {
  return build_binary(builder, OP_MIN, index, ir_plus(builder, end, -1));
}
static inline Ref ir_load(Builder *builder, int memory, Ref index) {
  return build_load(builder, memory, index, 0, false);
}
static inline void ir_store(Builder *builder, int memory, Ref index, Ref value) {
  build_store(builder, memory, index, 0, value);
}
static inline void ir_store_if(Builder *builder, Ref condition, int memory, Ref index, Ref value) {
  build_open_if(builder);
  ir_store(builder, memory, index, value);
  build_end_if(builder, condition);
}
static inline Ref ir_load_signed(Builder *builder, int memory, Ref index) {
  return build_convert(builder, TYPE_I32, ir_load(builder, memory, index));
}
static inline void ir_store_signed(Builder *builder, int memory, Ref index, Ref value) {
  ir_store(builder, memory, index, build_convert(builder, TYPE_U32, value));
}
static inline void ir_increase(Builder *builder, Ref variable, Ref amount) {
  build_set(builder, variable, ir_add(builder, build_get(builder, variable), amount));
}

// A place for SUM_WORDS in a local memory of U32.
enum { SUM_WORDS = GROUP_THREADS + 16 };
typedef struct {
  int memory, first;
} SumSpace;
static inline SumSpace ir_sum_space(Builder *builder) {
  return (SumSpace){ir_local(builder, TYPE_U32, SUM_WORDS), 0};
}
// The sum of a count over the group's earlier threads, and if `total` is not NULL over all of them.
Ref ir_sum_before(Builder *builder, SumSpace space, Ref count, Ref *total);
