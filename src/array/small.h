// Short cuts for the small matrices of scalar loops, on which building a node would cost many times
// the arithmetic. They give the bits that the graph would.
//
// A function that returns `Array *` gives the caller a reference, not a temporary. NULL, like
// false, means that the case is not one of the common ones, and that nothing has changed.
#pragma once

#include "array/array.h"
#include "kernel/type.h"

enum { SMALL_LIMIT = 2048, MOST_SMALL_SUBSCRIPTS = 3 };

// A matrix that is at hand on the host, and neither masked, traced nor a gpuArray.
typedef struct {
  Class class;
  int64_t rows, columns, count;
  const void *elements;    // NULL for doubles that are `first + step * offset`
  const double *imaginary; // only a double scalar has one
  double first, step;
  Array *spare; // the array itself, if its owner lets a result overwrite it
} Small;

// False unless it has fewer elements than would be recorded.
bool small_of_array(Array *array, Small *small);
// Also takes a stored matrix that is a little larger, as a factor of a small product.
bool small_factor(Array *array, Small *small);
// It refers to `number`.
static inline Small small_of_number(const double *number) {
  return (Small){CLASS_DOUBLE, 1, 1, 1, .elements = number};
}

// Uninitialised. It reuses the memory of earlier ones.
Array *small_new(Class class, int64_t rows, int64_t columns, void **elements);
Array *small_complex(double real, double imaginary);
Array *small_range(double first, double step, double last);

// Like array_peek, or array_peek_writable, for a complex array of doubles of any size.
bool array_peek_complex(Array *array, bool writable, Elements *parts);

// ---- small/maths.c

Array *small_unary(Unary function, const Small *a);
Array *small_binary(Binary function, const Small *a, const Small *b);
Array *small_cast(const Small *a, Class class);
Array *small_product(const Small *a, const Small *b);
// Whether `a`, of that size, is the transpose of `b` times `sign`.
bool small_is_transpose(Type type, const void *a, const void *b, int64_t rows, int64_t columns,
                        double sign);
// Of the first element of a vector that equals `best`, or 1.
Array *small_position(const Small *a, Array *best);
Array *small_reduce(Fold fold, const Small *a, int dimension);

// ---- small/complex.c: an operand must have an imaginary part

Array *small_complex_binary(Binary function, const Array *a, const Array *b);
Array *small_complex_transform(const Array *array, int dimension, bool inverse);

// ---- small/algebra.c: for real doubles that are far from singular, overflow and underflow

enum { LARGEST_TINY_ORDER = 4 };
Array *small_solve(Array *a, Array *b);
// The same for each of the pages along the later dimensions. It gives a temporary.
Array *small_solve_pages(Array *a, Array *b);
Array *small_inverse(Array *a);
bool small_determinant(Array *a, double *determinant);
bool small_norm(Array *vector, double *norm);

// ---- small/moves.c

Array *small_transpose(const Small *a);
Array *small_concatenate(int dimension, const Small *pieces, int count);
// The array itself may be of any size.
Array *small_index(Array *array, const Subscript *subscripts, int count);
// In place, and without growing.
bool small_assign(Array *target, const Subscript *subscripts, int count, const Small *value);
