// What a device must do. It knows nothing of individual operations; caching, pooling and the choice
// of device are written once, above it. Work runs in the order it was submitted.
#pragma once

#include "base/shape.h"
#include "device/pool.h"
#include "kernel/operation.h"

typedef struct Kernel Kernel;
typedef struct Executable Executable;

// A group touches only bytes within `reach` of its own place, both as shares of the whole.
typedef struct {
  size_t bytes;
  double reach;
  bool wraps; // the ends count as neighbours
  bool writes;
} Footprint;

typedef struct {
  void *const *memories; // an address for each of the kernel's global memories
  const Scalar *parameters;
  int memory_count, parameter_count;
  int64_t groups;
  int64_t work;       // elements times cost
  bool chained;       // each group waits for the one before
  double group_share; // of the elements, which groups take in order; 0 if they do not
  // If given, one for each memory, the CPU may put the launch off until `wait`. Until then they
  // must last, as must any memory that is not from its pool.
  const Footprint *footprints;
  bool may_stop; // at Ctrl-C, part of the way through, since it overwrites nothing
} Launch;

// result = op(left) * op(right), where the result is rows-by-columns.
typedef struct {
  Type type;
  int64_t rows, columns, depth;
  bool transpose_left, transpose_right;
  const void *left, *right;
  void *result;
} Product;

// An unscaled transform along `count` dimensions from `first`, of interleaved complex numbers.
//
// Only a device that `transforms_reals` is given these, and its spectrum of a real signal is then
// exactly symmetric:
// - `may_be_real`: the input's imaginary parts may all be zero.
// - `is_real`: the signal is stored as real. Up to three dimensions are transformed, which lead or
//   come last. Going back, the input has only bins 0 to n/2 along `first`, and may be overwritten.
typedef struct {
  Type type;
  Shape shape;
  int first, count;
  bool inverse, may_be_real, is_real;
  const void *input;
  void *output; // may be `input`, unless one of them is real
} Transform;

// The same elements with their dimensions in another order. The first is not the input's first.
typedef struct {
  Type type;
  Shape shape;                // of the output
  int64_t distance[MAX_RANK]; // in the input, for a step along each of its dimensions; else 0
  const void *input;
  void *output;
} Transposition;

// What a GPU's kernels must keep to. Zero sets no limit.
typedef struct {
  int memories;       // global ones in a kernel
  int threads;        // in a group
  size_t local_bytes; // of a group
  bool no_waiting;    // a group may not wait for another, which need not be running
  bool no_aliasing;   // a buffer that a kernel writes may be bound only once
  bool no_subgroups;  // a shuffle or a ballot is a barrier, which the whole group must reach
} DeviceLimits;

typedef struct Device {
  const char *name;
  char description[256];
  bool is_gpu;
  bool is_software;      // a GPU that the CPU emulates
  bool runs_cpu_kernels; // although its memory is its own, as that of exported C is
  bool transforms_reals;
  int units; // multiprocessors of a GPU
  DeviceLimits limits;
  Pool pool;
  // Takes the kernel, even on failure.
  Executable *(*prepare)(Kernel *kernel);
  // Unless this is NULL, `prepare` may leave its work, and its failure, to this or to a wait.
  Status (*finish_preparing)(void);
  Status (*launch)(Executable *executable, const Launch *launch);
  void (*discard)(Executable *executable);
  Status (*clear)(void *address, size_t bytes);
  Status (*copy)(void *to, const void *from, size_t bytes);
  Status (*product)(const Product *product);
  Status (*transform)(const Transform *transform);
  void (*transpose)(const Transposition *work); // NULL if kernels do as well
  Status (*wait)(void);                         // reports earlier failures, as `download` does
  void (*close)(void);
  // Only a GPU has these.
  Status (*upload)(void *to, const void *from, size_t bytes);
  Status (*download)(void *to, const void *from, size_t bytes);
  // Whether kernels can apply the operation to operands of that type. If NULL, they can apply any.
  bool (*computes)(Op op, Type type);
} Device;

// cuda_device() and so on. Each starts its device on first use, or raises an error that says why
// there is none and returns NULL.
#define DEVICE(id, name, ...) Device *name##_device(void);
#include "device/kinds.def"

typedef struct {
  int64_t launches, compiles, uploaded_bytes, downloaded_bytes, live_bytes, peak_bytes;
} Counters;
extern _Thread_local Counters device_counters;

// The executable for a kernel, shared by all kernels with the same instructions. Takes the kernel.
Executable *device_executable(Device *device, Kernel *kernel);
// The same for the kernel that `build` makes from a recipe, which is built only once.
Executable *device_executable_for(Device *device, Kernel *(*build)(const void *recipe),
                                  const void *recipe, size_t bytes);
void device_discard_executables(void);
