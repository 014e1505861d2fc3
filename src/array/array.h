// The array API: MATLAB's numeric, logical and char arrays, with its rules for classes, complex
// values and errors. An operation on small arrays runs at once. One on large arrays is recorded,
// and runs later as part of a fused kernel, when the host reads a value.
//
// Arrays are immutable and reference-counted. A function that returns `Array *` returns a temporary
// (base/memory.h), or NULL after raising an error, and returns NULL if it is given NULL, so calls
// nest. The functions that only describe an array need a real one. Dimensions and offsets count
// from zero; subscripts held in arrays count from one.
#pragma once

#include "base/memory.h"
#include "base/shape.h"

typedef struct Array Array; // starts with a Counted

typedef enum {
  CLASS_DOUBLE,
  CLASS_SINGLE,
  CLASS_INT8,
  CLASS_INT16,
  CLASS_INT32,
  CLASS_INT64,
  CLASS_UINT8,
  CLASS_UINT16,
  CLASS_UINT32,
  CLASS_UINT64,
  CLASS_LOGICAL, // one byte, 0 or 1
  CLASS_CHAR,    // a UTF-16 code unit
  CLASS_HALF,    // stored as the bits of an IEEE half; each operation is done in single and rounded
  CLASS_COUNT
} Class;

const char *class_name(Class class);
bool class_from_name(const char *name, Class *class);
size_t class_size(Class class);
static inline bool class_is_float(Class class) {
  return class <= CLASS_SINGLE || class == CLASS_HALF;
}
static inline bool class_is_numeric(Class class) {
  return class <= CLASS_UINT64 || class == CLASS_HALF;
}
static inline bool class_is_integer(Class class) {
  return class_is_numeric(class) && !class_is_float(class);
}

// ---- Describing

Class array_class(const Array *array);
// Evaluates only the result of a mask, whose size depends on data. If that fails, the shape is
// empty and an error is pending.
const Shape *array_shape(Array *array);
int64_t array_count(Array *array);
// A computed array whose imaginary parts are all zero is real, so this may evaluate one that has
// imaginary parts. It costs nothing for the others.
bool array_is_complex(Array *array);
// Whether it has imaginary parts, which may all be zero. Never evaluates.
bool array_may_be_complex(const Array *array);
// True for the result of a mask while its size is not yet known.
bool array_is_masked(const Array *array);
// Whether that mask picks rows or columns of a matrix. If not, the result is a vector.
bool array_masks_lines(const Array *array);
bool array_is_gpu(const Array *array);
// Whether reading it would run recorded work.
bool array_is_pending(const Array *array);
// Whether work on it would be recorded. Never evaluates.
bool array_is_large(const Array *array);
// Whether two arrays are plainly the same expression. Never evaluates.
bool array_is_same(const Array *a, const Array *b);
// The same values, marked or unmarked as a gpuArray. Results inherit the mark.
Array *array_with_gpu(Array *array, bool gpu);

// ---- Making

// Host storage in the C type of the class. Complex arrays keep their parts apart.
typedef struct {
  void *real, *imaginary;
} Elements;

// A zeroed array, to be filled through `elements` before any other use. A complex one turns real if
// its imaginary parts are left zero.
Array *array_new(Class class, const Shape *shape, bool is_complex, Elements *elements);
Array *array_from_doubles(const Shape *shape, const double *values);
Array *array_scalar(double value);
Array *array_filled(Class class, const Shape *shape, double value);
// The double row first:step:last.
Array *array_range(double first, double step, double last);
// The row first + step * (0:count-1).
Array *array_sequence(double first, double step, int64_t count);

// The elements of first:step:last, for loops that never make the array.
typedef struct {
  double first, step, last;
  int64_t count; // INT64_MAX if it never ends
} Range;
Range range_make(double first, double step, double last);
// The second half counts back from the end, as in MATLAB, which keeps a range symmetric.
static inline double range_element(const Range *range, int64_t index) {
  int64_t back = range->count - 1 - index;
  if (index < back) return range->first + (double)index * range->step;
  return index > back ? range->last - (double)back * range->step
                      : range->first / 2 + range->last / 2;
}

// ---- Reading on the host. These evaluate, and the memory lasts as long as the pool and the array.

// The array as a constant, through which no derivative flows. Reading any other array that is being
// differentiated is an error (array/trace.h), so read sizes and counts through this.
Array *array_constant(Array *array);
bool array_is_traced(const Array *array);

// `imaginary` is NULL for a real array. Do not write through the pointers.
Status array_read(Array *array, Elements *elements) MUST_USE;
// The real parts, converted to double.
const double *array_doubles(Array *array) MUST_USE;
// One real part, converted to double.
Status array_element(Array *array, int64_t offset, double *value) MUST_USE;
// MATLAB's `if`: not empty and no zeros. NaN is an error.
Status array_truth(Array *array, bool *truth) MUST_USE;

// Fast paths that never evaluate, allocate or fail. Each returns NULL unless the array is real, of
// this class and already on the host; the second also unless the caller's reference is the only
// way to see the storage, which it may then change.
const void *array_peek(Array *array, Class class);
void *array_peek_writable(Array *array, Class class);
// Either of those for doubles, with the shape, in one call for the interpreter's element loops.
typedef struct {
  double *reals;
  const Shape *shape;
} Window;
Window array_window(Array *array, bool writable);
// True for a real double or logical scalar that is known without evaluating anything.
bool array_peek_scalar(Array *array, double *value);

// ---- Elementwise, with implicit expansion, saturation, and complex results where values need them

typedef enum {
#define UNARY(id, name) UNARY_##id,
#include "array/functions.def"
  UNARY_COUNT
} Unary;

typedef enum {
#define BINARY(id, name) BINARY_##id,
#include "array/functions.def"
  BINARY_COUNT
} Binary;

const char *unary_name(Unary function); // MATLAB's name, such as "uminus"
const char *binary_name(Binary function);

Array *array_unary(Unary function, Array *a);
Array *array_binary(Binary function, Array *a, Array *b);
// `a` where the logical `condition` holds, else `b`, in the class that [a, b] would have.
Array *array_select(Array *condition, Array *a, Array *b);
Array *array_cast(Array *array, Class class);
// Half as single, and any other class as it is.
Array *array_widened(Array *array);
// complex(real, imaginary), which stays complex even if `imaginary` is zero.
Array *array_complex(Array *real, Array *imaginary);

// The same functions of real doubles, with no allocation. They return false if the result is not a
// real double or logical (told by `is_logical`), or is an error: use the array form then.
bool scalar_unary(Unary function, double a, double *result, bool *is_logical);
bool scalar_binary(Binary function, double a, double b, double *result, bool *is_logical);

static inline Array *array_add(Array *a, Array *b) { return array_binary(BINARY_PLUS, a, b); }
static inline Array *array_subtract(Array *a, Array *b) { return array_binary(BINARY_MINUS, a, b); }
static inline Array *array_multiply(Array *a, Array *b) { return array_binary(BINARY_TIMES, a, b); }
static inline Array *array_divide(Array *a, Array *b) { return array_binary(BINARY_RDIVIDE, a, b); }

// ---- Rearranging. A dimension at or past MAX_RANK is an error only if the result would need it.

Array *array_reshape(Array *array, const Shape *shape);
Array *array_column(Array *array); // array(:)
// Dimension d of the result is dimension order[d] of `array`; `order` is a permutation.
Array *array_permute(Array *array, const int *order, int count);
Array *array_transpose(Array *array, bool conjugate);
// `count` positions along one dimension, from `first` by `step`. All must exist.
Array *array_slice(Array *array, int dimension, int64_t first, int64_t step, int64_t count);
Array *array_flip(Array *array, int dimension);
Array *array_circshift(Array *array, int dimension, int64_t shift);
// Repeats dimensions of extent 1 to reach `shape`.
Array *array_expand(Array *array, const Shape *shape);
// repmat: the extents of `copies` are the counts.
Array *array_repeat(Array *array, const Shape *copies);
// A zero array of size `shape` that holds `array` at `offsets`, one for each dimension of `shape`.
Array *array_pad(Array *array, const Shape *shape, const int64_t *offsets);
// cat(dimension + 1, ...). With `brackets`, any empty array that does not fit is skipped, as in
// [a, b] and [a; b]; without, only a 0x0 one.
Array *array_concatenate(int dimension, Array *const *pieces, int64_t count, bool brackets);
// The class of [a, b].
Status class_concatenated(Class a, Class b, Class *result) MUST_USE;

// ---- Indexing

typedef struct {
  enum { SUBSCRIPT_COLON, SUBSCRIPT_NUMBER, SUBSCRIPT_ARRAY } kind;
  union {
    double number;
    Array *array; // numbers, a mask, or the char ':'
  };
} Subscript;

Array *array_index(Array *array, const Subscript *subscripts, int count);
// (*target)(subscripts) = value. `*target` is a reference that the caller owns; it is changed in
// place or replaced, and left alone on failure. Growing by one at the end takes amortised constant
// time. NULL stands for an undefined variable.
Status array_assign(Array **target, const Subscript *subscripts, int count, Array *value) MUST_USE;
// array(end + 1) = 0 for a vector that array_peek_writable accepts, if its storage has room.
bool array_append_zero(Array *array);
// array(subscripts) = []
Array *array_delete(Array *array, const Subscript *subscripts, int count);
// A zero float array of size `shape`, to which each of `values` is added at its subscripts.
Array *array_scatter(const Shape *shape, const Subscript *subscripts, int count, Array *values);
// False only if the subscripts pick no element of an array of this size more than once.
Status array_picks_twice(const Shape *shape, const Subscript *subscripts, int count,
                         bool *twice) MUST_USE;
// Undoes growth: keeps the corner of size `shape`, in place if it can. See array_assign.
Status array_crop(Array **target, const Shape *shape) MUST_USE;

// reshape(1:n, shape), at no cost. Cells and other containers follow the rules of arrays by
// indexing or rearranging this, and then reading which element goes where.
Array *array_positions(const Shape *shape);
// Checks an assignment into a container of size `shape`, and gives its size afterwards and the
// positions written, in the order of the value's elements. A scalar value goes to all of them.
Array *array_assigned_positions(const Shape *shape, const Subscript *subscripts, int count,
                                const Shape *value, Shape *grown);
// A column of the positions of nonzero elements: the first `limit`, or the last with `from_end`.
Array *array_find(Array *array, int64_t limit, bool from_end);

// ---- Reductions and scans

// Sums and products of logicals and chars are double; those of integers saturate. MAX and MIN skip
// NaN, order complex values by magnitude, and leave a dimension of extent 0 empty. ANY skips NaN.
typedef enum { FOLD_SUM, FOLD_PRODUCT, FOLD_MAX, FOLD_MIN, FOLD_ANY, FOLD_ALL } Fold;

Array *array_reduce(Fold fold, Array *array, int dimension);
Array *array_reduce_all(Fold fold, Array *array);
// FOLD_MAX or FOLD_MIN, with the subscript of the first extreme element.
Array *array_extreme(Fold fold, Array *array, int dimension, Array **subscript);
// cumsum, cumprod, cummax and cummin.
Array *array_scan(Fold fold, Array *array, int dimension);

// An associative, elementwise operator on tuples of `width` arrays. It takes the earlier tuple and
// then the later one, and gives results of their size.
typedef struct Combiner {
  int width;
  Status (*apply)(struct Combiner *combiner, Array *const *arguments, Array **results);
} Combiner;

// A scan is inclusive, and a reverse one starts at the last element.
typedef enum { TUPLE_SCAN, TUPLE_REVERSE_SCAN, TUPLE_REDUCE } TupleFold;

// Replaces a tuple of arrays of one size by its result. A reduction needs at least one element.
Status array_fold_tuples(Combiner *combiner, Array **tuple, int dimension, TupleFold fold) MUST_USE;

// The two halves of that, for a large tuple and a combiner that is one elementwise formula. The
// first gives a temporary, or else NULL, and may widen the tuple's classes. The second takes any
// tuple of the same size and classes, with the same members complex.
typedef struct Formula Formula; // starts with a Counted
Status array_find_formula(Combiner *combiner, Array **tuple, int dimension,
                          Formula **formula) MUST_USE;
Status array_fold_by_formula(const Formula *formula, Array **tuple, TupleFold fold) MUST_USE;

// ---- Products, transforms and filters, on double and single

// a * b, scalars included.
Array *array_matmul(Array *a, Array *b);
// The discrete Fourier transform along `count` dimensions from `first`. A real input gives an
// exactly conjugate-symmetric result, and the inverse, which is scaled, of such an input is real.
Array *array_fft(Array *array, int first, int count, bool inverse);
// The real part, for a caller that then drops the array. That of an inverse transform is half the
// work.
Array *array_real_alone(Array *array);

typedef enum { CONVOLVE_FULL, CONVOLVE_SAME, CONVOLVE_VALID } Convolution;
// conv2 and convn.
Array *array_convolve(Array *array, Array *kernel, Convolution part);
// y(i) = x(i) + coefficient * y(i-1) along a dimension, for a coefficient of magnitude at most 1.
Array *array_recurrence(Array *array, double coefficient, int dimension);

// ---- Random numbers

typedef enum { GENERATOR_PHILOX, GENERATOR_TWISTER } Generator;
enum { TWISTER_WORDS = 624 };

typedef struct {
  Generator generator; // of uniform numbers; normal ones always come from Philox
  uint32_t seed;
  uint64_t counter;
  uint32_t twister[TWISTER_WORDS + 1]; // the last word is the position
} RandomState;

void random_seed(Generator generator, uint32_t seed);
RandomState *random_state(void);
Array *array_rand(Class class, const Shape *shape); // in the open interval (0, 1)
Array *array_randn(Class class, const Shape *shape);
// One double from either stream, with no array. NaN after raising an error.
double random_number(bool is_normal);
