// The operation table as machine code for this CPU. Eager evaluation, the kernel interpreter and
// compiled kernels all go through it, which is why they give the same bits.
#pragma once

#include <stdatomic.h>

#include "kernel/operation.h"

// Bit k of `uniform` says that operand k is one element, repeated. `result` may be an operand.
typedef void Loop(void *result, const void *const *operands, int64_t count, unsigned uniform);

// Folds elements by a tree that depends on `count` alone. Up to SEQUENTIAL_FOLD go left to right.
typedef void FoldBlock(void *result, const void *elements, int64_t count);
enum { SEQUENTIAL_FOLD = 16, FOLD_BLOCK = 4096 };
// A longer block is dealt out to this many bytes of running values, whatever the width of a vector.
enum { RUNNING_BYTES = 128 };

// How a block of a long scan hands its last output to the next block. It starts zeroed.
typedef struct {
  Scalar carry;
  atomic_llong ready;
} ScanLink;

// Scans in place. Unless NULL, `before` is awaited and folded in, and `after` is filled. The
// operation FMA stands for y(i) = x(i) + coefficient * y(i-1).
typedef void ScanBlock(void *elements, int64_t count, const void *coefficient, ScanLink *before,
                       ScanLink *after);

// A routine on this many vectors, which may be in place. Those of a second operand follow the
// first's.
enum { SIDE_BY_SIDE = 4 };
typedef void Several(void *result, const void *operands);

// One column of a convolution's kernel, and the column of the input that it meets.
typedef struct {
  const void *input, *weights;
} TapLine;
typedef struct {
  const TapLine *lines;
  int line_count;
  int64_t first, end; // taps of each line
  int64_t row, rows;  // at most TAP_VECTORS vectors of them
} Taps;
enum { TAP_VECTORS = 8 };
// To total i it adds weights[tap] * input[row + i - tap], by FMA, in order of line and then of tap.
typedef void AddTaps(void *totals, const Taps *taps);

typedef struct {
  int vector_bytes;                      // 32 with AVX2 and FMA, else 16
  int widest_bytes;                      // 64 if translated kernels may use AVX-512, else the same
  Loop *apply[OP_COUNT][TYPE_COUNT];     // by the type of the last operand; maths is scalar libm
  Loop *convert[TYPE_COUNT][TYPE_COUNT]; // from, to
  AddTaps *add_taps[TYPE_COUNT];
  // The rest is indexed by compiled kernels, as one array of pointers.
  FoldBlock *fold[OP_COUNT][TYPE_COUNT];
  ScanBlock *scan[OP_COUNT][TYPE_COUNT];
  void *routine[OP_COUNT][TYPE_COUNT]; // maths on one or two whole vectors
  Loop *routine_loop[OP_COUNT][TYPE_COUNT];
  Several *several[OP_COUNT][TYPE_COUNT]; // or NULL
} Loops;

const Loops *cpu_loops(void);
// The same, with the vector maths library loaded.
const Loops *cpu_loops_with_routines(void);
// Only `routine` and `several`, for vectors of 64 bytes, with the same results.
const Loops *cpu_wide_routines(void);

// The loop for an operation from `operand` to `result`. `fused` asks for the vector maths.
Loop *loop_for(Op op, Type operand, Type result, bool fused);

// The files of loops/ are built once for each instruction set, and define these.
#ifdef WITH_AVX512
#define FOR_THIS_SET(name) name##_avx512
#define VECTOR_BYTES 64
#elif defined WITH_AVX2
#define FOR_THIS_SET(name) name##_avx2
#define VECTOR_BYTES 32
#else
#define FOR_THIS_SET(name) name
#define VECTOR_BYTES 16
#endif
void add_loops(Loops *loops), add_loops_avx2(Loops *loops);
void add_folds(Loops *loops), add_folds_avx2(Loops *loops);
void add_tap_loops(Loops *loops), add_tap_loops_avx2(Loops *loops);
void add_routines(Loops *loops), add_routines_avx2(Loops *loops), add_routines_avx512(Loops *loops);
void add_half_routines(Loops *loops, const Loops *whole);
