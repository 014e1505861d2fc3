// Fourier transforms. The libraries transform interleaved complex numbers; this file keeps MATLAB's
// exact link between real signals and conjugate-symmetric spectra.
#include "array/engine/placement.h"
#include "array/internal.h"
#include "array/ordering/offload.h"
#include "array/scheduling/scheduling.h"
#include "array/small.h"
#include "device/cpu/cpu.h"
#include "schedule/program.h"

// From this size on, the passes that interleave a real signal and split its spectrum cost more than
// fusing them can save. The cost of an element is in additions.
enum { FEWEST_TRANSFORMED_AT_ONCE = 1 << 17, COST_PER_ELEMENT = 40 };

enum { MOST_REAL_DIMENSIONS = 3 };

// The element at the negated frequency: a flip, shifted by one.
static Node *mirrored(Node *node, int first, int end) {
  Stride flip[MAX_RANK], shift[MAX_RANK];
  if (!node) return NULL;
  strides_identity(flip);
  strides_identity(shift);
  for (int d = first; d < end; d++) {
    flip[d] = (Stride){node->shape.extent[d] - 1, -1, d, false};
    shift[d] = (Stride){node->shape.extent[d] - 1, 1, d, true};
  }
  return node_view(node_view(node, &node->shape, flip), &node->shape, shift);
}

static Node *part_of(Node *interleaved, int k, const Shape *shape) {
  return node_reshape(node_unrolled_slice(interleaved, 0, k), shape);
}

// Whether the spectrum is conjugate-symmetric, as a bool node that need not be evaluated yet.
static Node *is_symmetric(Node *real, Node *imaginary, int first, int end) {
  Node *test = node_binary(OP_EQUAL, real, mirrored(real, first, end));
  if (imaginary) {
    Node *negated = node_unary(OP_NEGATE, mirrored(imaginary, first, end));
    test = node_binary(OP_AND, test, node_binary(OP_EQUAL, imaginary, negated));
  }
  return node_reduce(OP_AND, node_flatten(test), 0);
}

// One part of the mean of a number and the conjugate of another.
static Node *blended(int k, Node *own, Node *other) {
  return node_binary(k == REAL ? OP_ADD : OP_SUBTRACT, node_with(OP_MULTIPLY, own, 0.5),
                     node_with(OP_MULTIPLY, other, 0.5));
}

static bool devices_know_reals(void) {
  return !graph.recorder && (!placement_gpu() || placement_gpu()->transforms_reals);
}

// Whether a library may take the signal as real, which halves its work. cuFFT is slower on real
// rows than on complex ones.
static bool may_stay_real(const Shape *shape, int first, int end) {
  bool is_one_batch =
      shape_product(shape, 0, first) == 1 || (end == shape->rank && !placement_gpu());
  return shape_count(shape) >= graph.small && is_one_batch && end - first <= MOST_REAL_DIMENSIONS &&
         devices_know_reals();
}

// The forward transform, which is exactly symmetric.
static void transform_real(Node *signal, int first, int end, Node *parts[2]) {
  const Shape *shape = &signal->shape;
  bool stays_real = may_stay_real(shape, first, end);
  Node *input = stays_real
                    ? signal
                    : node_interleave(signal, node_constant(signal->type, shape, (Scalar){0}));
  Node *output = node_transform(input, shape, first, end, GO_FORWARD);
  for (int k = 0; k < 2; k++) {
    Node *part = part_of(output, k, shape);
    parts[k] = stays_real ? part : blended(k, part, mirrored(part, first, end));
  }
}

static Node *scaled(Node *part, int first, int end) {
  if (!part) return NULL;
  return real_binary(BINARY_RDIVIDE, part,
                     node_number(part->type, (double)shape_product(&part->shape, first, end)));
}

// The pending inverse transform of which the node is the scaled real part, or NULL.
static Node *inverse_behind(Node *node) {
  if (node->kind != NODE_MAP || (node->op != OP_DIVIDE && node->op != OP_MULTIPLY)) return NULL;
  node = through_reshapes(node->inputs[0]);
  if (node->kind == NODE_VIEW && node->strides[0].offset == 0) node = node->inputs[0];
  return node->kind == NODE_TRANSFORM && node->inverse ? node : NULL;
}

// The lower half of the symmetric part of a spectrum, as a library takes it. `differs` tells where
// the spectrum has any other part.
static Node *symmetric_half(Node *const spectrum[2], int first, int end, Node **differs) {
  int64_t bins = spectrum[REAL]->shape.extent[first] / 2 + 1;
  Node *halves[2];
  for (int k = 0; k < 2; k++) {
    Node *part = temporary(retain(spectrum[k])), *own = node_slice(part, first, 0, 1, bins);
    Node *image = node_slice(mirrored(part, first, end), first, 0, 1, bins);
    halves[k] = blended(k, own, image);
    if (!differs) continue;
    Node *test = node_binary(OP_NOT_EQUAL, own, k == REAL ? image : node_unary(OP_NEGATE, image));
    *differs = k == REAL ? test : node_binary(OP_OR, *differs, test);
  }
  return node_interleave(halves[REAL], halves[IMAGINARY]);
}

static Node *signal_of(Node *half, const Shape *shape, int first, int end) {
  return scaled(node_reshape(node_transform(half, shape, first, end, GO_BACK_TO_REAL), shape),
                first, end);
}

// The real part of an inverse is the inverse of the symmetric part of the spectrum.
Array *array_real_alone(Array *array) {
  if (!array || is_traced(array) || array->mask) return array_unary(UNARY_REAL, array);
  Node *transform = inverse_behind(array->parts[REAL]), *imaginary = array->parts[IMAGINARY];
  if (transform && transform->site && !imaginary) transform->site->skips_symmetry = true;
  if (!transform || !imaginary || imaginary->counted.references > 1 ||
      transform_is_real(transform) || transform->inputs[0]->kind != NODE_INTERLEAVE)
    return array_unary(UNARY_REAL, array);
  Node *const *spectrum = transform->inputs[0]->inputs;
  Shape shape = spectrum[REAL]->shape;
  int first = transform->dimension - 1, end = first + transform->dimension_count;
  if (!may_stay_real(&shape, first, end)) return array_unary(UNARY_REAL, array);
  Node *half = symmetric_half(spectrum, first, end, NULL);
  return wrap_real(array->class, signal_of(half, &shape, first, end), array->gpu);
}

// What comes of a real signal's spectrum is often symmetric still. Finding that out at once keeps
// the inverse real, and all that follows. `signal` is left NULL if it is not.
static Status try_real_inverse(Node *const spectrum[2], int first, int end, Node **signal) {
  Site *site = engine_current_site;
  Shape shape = spectrum[REAL]->shape;
  if (!site || site->skips_symmetry || !spectrum[REAL]->follows_real_spectrum ||
      scheduling.is_active || !may_stay_real(&shape, first, end))
    return OK;
  Node *differs = NULL, *half = symmetric_half(spectrum, first, end, &differs);
  NEED(half);
  TRY(node_any_beside(differs, half, &site->skips_symmetry));
  if (!site->skips_symmetry) NEED(*signal = signal_of(half, &shape, first, end));
  return OK;
}

static bool suits_host(Node *signal) {
  return ((node_is_small(signal) && node_is_on_host(signal)) ||
          signal->count >= FEWEST_TRANSFORMED_AT_ONCE) &&
         !scheduling.is_active && !graph.recorder &&
         !offload_choose(&signal, 1, signal->count, COST_PER_ELEMENT);
}

static Array *transform_on_host(const Array *array, Node *signal, int dimension) {
  Axis axis = shape_axis(&signal->shape, dimension);
  RealTransform transform = {signal->type, axis.length, axis.outer, node_read(signal), {0}};
  Node *parts[2] = {0};
  for (int k = 0; transform.input && k < 2; k++)
    parts[k] = node_data(signal->type, &signal->shape, &transform.parts[k]);
  if (!parts[REAL] || !parts[IMAGINARY] || cpu_transform_real(&transform) != OK) return NULL;
  graph.observations++;
  parts[REAL]->follows_real_spectrum = parts[IMAGINARY]->follows_real_spectrum = true;
  return wrap_complex(array->class, parts[REAL], parts[IMAGINARY], array->gpu);
}

// Scales an inverse, and leaves it no imaginary part where the spectrum is symmetric.
static void finish_inverse(Node *symmetric, int first, int end, Node *parts[2]) {
  for (int k = 0; k < 2; k++) parts[k] = scaled(parts[k], first, end);
  if (parts[IMAGINARY])
    parts[IMAGINARY] =
        node_select(symmetric, node_number(parts[IMAGINARY]->type, 0), parts[IMAGINARY]);
}

static Array *fft_of_real(const Array *array, Node *real, int first, int end, bool inverse) {
  bool is_columns = end == first + 1 && shape_product(&real->shape, 0, first) == 1;
  if (is_columns && !inverse && !array->gpu && suits_host(real))
    return transform_on_host(array, real, first);
  Node *parts[2];
  transform_real(real, first, end, parts);
  if (inverse) {
    parts[IMAGINARY] = node_binary(OP_SUBTRACT, node_number(real->type, 0), parts[IMAGINARY]);
    finish_inverse(is_symmetric(real, NULL, first, end), first, end, parts);
  }
  return wrap_complex(array->class, parts[REAL], parts[IMAGINARY], array->gpu);
}

static Array *fft_of_complex(const Array *array, Node *const given[2], int first, int end,
                             bool inverse) {
  Node *signal = NULL, *parts[2];
  if (inverse && try_real_inverse(given, first, end, &signal) != OK) return NULL;
  if (signal) return wrap_real(array->class, signal, array->gpu);
  const Shape *shape = &given[REAL]->shape;
  Course forward = devices_know_reals() ? GO_FORWARD_PERHAPS_REAL : GO_FORWARD;
  Node *input = node_interleave(given[REAL], given[IMAGINARY]);
  Node *output = node_transform(input, shape, first, end, inverse ? GO_BACK : forward);
  for (int k = 0; k < 2; k++) parts[k] = part_of(output, k, shape);
  if (inverse) {
    // The test of symmetry reads what the library does, so that nothing more is stored.
    Node *real = part_of(input, REAL, shape), *imaginary = part_of(input, IMAGINARY, shape);
    if (!imaginary) return NULL;
    finish_inverse(is_symmetric(real, imaginary, first, end), first, end, parts);
  }
  return wrap_complex(array->class, parts[REAL], parts[IMAGINARY], array->gpu);
}

Array *array_fft(Array *array, int first, int count, bool inverse) {
  if (!settled(array)) return NULL;
  if (array->class == CLASS_HALF)
    return rounded_to_half(array_fft(array_widened(array), first, count, inverse));
  if (!class_is_float(array->class) && !(array = array_cast(array, CLASS_DOUBLE))) return NULL;
  Shape shape = *array_shape(array);
  int end = (int)smaller(first + count, shape.rank);
  while (first < end && shape.extent[first] == 1) first++;
  while (first < end && shape.extent[end - 1] == 1) end--;
  if (first >= end || shape_count(&shape) == 0) return array;
  if (is_traced(array))
    return TRACE_ONE(array, PRIMITIVE_FFT, inverse, first, .count = end - first);
  if (!inverse && !devices_know_reals() && !narrowed(array)) return NULL;
  RETURN_IF_SMALL(array->parts[IMAGINARY] && end == first + 1,
                  small_complex_transform(array, first, inverse));
  Type type = engine_options.single_precision ? TYPE_F32 : class_type(array->class);
  Node *real = node_convert(array->parts[REAL], type);
  if (!real) return NULL;
  if (!array->parts[IMAGINARY]) return fft_of_real(array, real, first, end, inverse);
  Node *given[] = {real, node_convert(array->parts[IMAGINARY], type)};
  return given[IMAGINARY] ? fft_of_complex(array, given, first, end, inverse) : NULL;
}
