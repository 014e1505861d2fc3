// Discrete Fourier transforms, and the shifts that centre a spectrum.
#include "builtins/signal/operands.h"

enum { FORWARD, INVERSE };

typedef struct {
  Array *signal;
  int argument_count; // without the symmetry flag
  bool inverse, symmetric;
} Transform;

static Status read_transform(const Call *call, int most_arguments, Transform *transform) {
  *transform = (Transform){.signal = argument_samples(call, 0),
                           .argument_count = call->count,
                           .inverse = call->builtin->variant == INVERSE};
  NEED(transform->signal);
  int last = call->count - 1;
  if (transform->inverse && last > 0 &&
      (value_is_text(call->arguments[last]) || last == most_arguments)) {
    static const char *const flags[] = {"nonsymmetric", "symmetric", NULL};
    int flag;
    TRY(argument_choice(call, last, flags, &flag));
    transform->symmetric = flag == 1;
    transform->argument_count--;
  }
  return OK;
}

// Truncates, or pads with zeros.
static Array *with_length(Array *signal, int dimension, int64_t length) {
  if (!signal) return NULL;
  Shape shape = *array_shape(signal);
  if (length == shape.extent[dimension]) return signal;
  if (length < shape.extent[dimension]) return array_slice(signal, dimension, 0, 1, length);
  shape_set(&shape, dimension, length);
  return array_pad(signal, &shape, (int64_t[MAX_RANK]){0});
}

static Status resize_by_argument(const Call *call, int index, int dimension, Transform *transform) {
  if (index >= transform->argument_count || argument_defaulted(call, index)) return OK;
  int64_t length;
  TRY(argument_integer(call, index, &length));
  if (length < 0) return argument_error(call, index, "a nonnegative integer");
  NEED(transform->signal = with_length(transform->signal, dimension, length));
  return OK;
}

// Ignores the upper half of a spectrum. Each other bin that has a mirror image counts twice, so the
// real part of the inverse is that of the conjugate-symmetric spectrum.
static Array *fold_spectrum(Array *spectrum, int dimension) {
  int64_t length = array_shape(spectrum)->extent[dimension];
  Array *lower = with_length(with_length(spectrum, dimension, length / 2 + 1), dimension, length);
  Array *twice_bin = array_along(array_sequence(0, 2, length), dimension);
  Array *phase = array_binary(BINARY_MOD, twice_bin, array_scalar((double)length));
  Array *mirrored = array_binary(BINARY_NE, phase, array_scalar(0));
  return array_multiply(lower, array_add(mirrored, array_scalar(1)));
}

static Status give_transform(Call *call, const Transform *transform, int first, int count) {
  Array *signal = transform->signal;
  const Shape *shape = array_shape(signal);
  if (shape_count(shape) == 0) return give_array(call, 0, signal);
  int halved = first;
  while (halved < first + count - 1 && shape->extent[halved] == 1) halved++;
  if (transform->symmetric) signal = fold_spectrum(signal, halved);
  Array *result = array_fft(signal, first, count, transform->inverse);
  return give_array(call, 0, transform->symmetric ? array_real_alone(result) : result);
}

static Status transform_one_dimension(Call *call) {
  Transform transform;
  TRY(read_transform(call, 3, &transform));
  int dimension = shape_first_dimension(array_shape(transform.signal));
  if (transform.argument_count == 3) TRY(argument_dimension(call, 2, &dimension));
  if (dimension == MAX_RANK) {
    if (!argument_defaulted(call, 1)) return argument_error(call, 2, "at most %d", MAX_RANK);
    return give_array(call, 0, transform.signal);
  }
  TRY(resize_by_argument(call, 1, dimension, &transform));
  return give_transform(call, &transform, dimension, 1);
}

static Status transform_two_dimensions(Call *call) {
  Transform transform;
  TRY(read_transform(call, 3, &transform));
  if (transform.argument_count == 2) return argument_error(call, 1, "followed by a column count");
  TRY(resize_by_argument(call, 1, 0, &transform));
  TRY(resize_by_argument(call, 2, 1, &transform));
  return give_transform(call, &transform, 0, 2);
}

static Status transform_all_dimensions(Call *call) {
  Transform transform;
  TRY(read_transform(call, 2, &transform));
  if (transform.argument_count == 2) {
    if (value_count(call->arguments[1]) < array_shape(transform.signal)->rank)
      return argument_error(call, 1, "a vector with a length for each dimension");
    Shape size;
    TRY(argument_shape(call, 1, 2, &size));
    for (int d = 0; d < MAX_RANK; d++)
      NEED(transform.signal = with_length(transform.signal, d, size.extent[d]));
  }
  return give_transform(call, &transform, 0, array_shape(transform.signal)->rank);
}

BUILTIN_VARIANT(
    fft, transform_one_dimension, FORWARD, 1, 3, 1,
    "Y = fft(X, n, dim)  Discrete Fourier transform along a dimension, after padding or "
    "truncating it to n points.",
    "assert(isequal(fft([1 2]), [3 -1])); assert(isequal(fft(1, 2, 2), [1 1]))");

BUILTIN_VARIANT(ifft, transform_one_dimension, INVERSE, 1, 4, 1,
                "X = ifft(Y, n, dim)  Inverse discrete Fourier transform.\n"
                "X = ifft(..., 'symmetric')  Takes Y to be conjugate symmetric, so X is real.",
                "assert(isequal(ifft([3 -1]), [1 2]));\n"
                "assert(norm(ifft([6 0 9], 'symmetric') - 2) < 1e-14)");

BUILTIN_VARIANT(
    fft2, transform_two_dimensions, FORWARD, 1, 3, 1,
    "Y = fft2(X, m, n)  Two-dimensional Fourier transform of each page, at size m-by-n.",
    "assert(isequal(fft2([1 2; 3 4]), [10 -2; -4 0]))");

BUILTIN_VARIANT(ifft2, transform_two_dimensions, INVERSE, 1, 4, 1,
                "X = ifft2(Y, m, n, 'symmetric')  Inverse of fft2.",
                "assert(isequal(ifft2([10 -2; -4 0]), [1 2; 3 4]))");

BUILTIN_VARIANT(fftn, transform_all_dimensions, FORWARD, 1, 2, 1,
                "Y = fftn(X, sz)  Fourier transform along every dimension, at size sz.",
                "Y = fftn(ones(2, 2, 2)); assert(isequal(Y(:)', [8 0 0 0 0 0 0 0]))");

BUILTIN_VARIANT(ifftn, transform_all_dimensions, INVERSE, 1, 3, 1,
                "X = ifftn(Y, sz, 'symmetric')  Inverse of fftn.",
                "X = reshape(1:8, 2, 2, 2); assert(isequal(ifftn(fftn(X)), X))");

static Status shift_spectrum(Call *call) {
  Value spectrum = call->arguments[0];
  Shape shape = value_shape(spectrum);
  int first = 0, end = shape.rank;
  if (call->count == 2) {
    TRY(argument_dimension(call, 1, &first));
    end = (int)smaller(first + 1, shape.rank);
  }
  bool is_container = spectrum.kind >= VALUE_CELL && spectrum.kind <= VALUE_STRUCT;
  Array *shifted = is_container ? array_positions(&shape) : argument_array(call, 0);
  int64_t direction = call->builtin->variant == INVERSE ? -1 : 1;
  for (int d = first; d < end; d++)
    if (shape.extent[d] > 1)
      shifted = array_circshift(shifted, d, direction * (shape.extent[d] / 2));
  NEED(shifted);
  return is_container ? give(call, 0, value_take(spectrum, shifted)) : give_array(call, 0, shifted);
}

BUILTIN_VARIANT(fftshift, shift_spectrum, FORWARD, 1, 2, 1,
                "Y = fftshift(X, dim)  Moves the zero frequency to the middle of one dimension, or "
                "of all.",
                "assert(isequal(fftshift(1:5), [4 5 1 2 3]))");

BUILTIN_VARIANT(ifftshift, shift_spectrum, INVERSE, 1, 2, 1,
                "X = ifftshift(Y, dim)  Undoes fftshift.",
                "assert(isequal(ifftshift([4 5 1 2 3]), 1:5))");
