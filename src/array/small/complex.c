// Products, quotients and Fourier transforms of small complex arrays of doubles, each in one loop
// where the graph would make dozens of nodes.
#include <math.h>

#include "array/internal.h"
#include "array/small.h"
#include "device/cpu/cpu.h"

typedef struct {
  const double *real, *imaginary;
  int64_t step; // 0 for a scalar
} Operand;

static bool read_operand(const Array *array, Operand *operand) {
  const Node *real = array->parts[REAL], *imaginary = array->parts[IMAGINARY];
  if (!small_is_plain(array) || array->class != CLASS_DOUBLE || real->count == 0 ||
      !small_allows(real->count))
    return false;
  *operand = (Operand){small_elements(real), imaginary ? small_elements(imaginary) : NULL,
                       real->count > 1};
  return operand->real && (operand->imaginary || !imaginary);
}

// The arithmetic leaves out zero parts as that of elementwise/complex.c does.
static void multiply(Operand a, Operand b, int64_t count, double *const out[2]) {
  for (int64_t i = 0; i < count; i++) {
    double x = a.real[i * a.step], y = a.imaginary[i * a.step];
    double u = b.real[i * b.step], v = b.imaginary[i * b.step];
    bool has_x = x != 0 || y == 0, has_u = u != 0 || v == 0;
    out[REAL][i] = (has_x && has_u ? x * u : 0) - (y != 0 && v != 0 ? y * v : 0);
    out[IMAGINARY][i] = (has_x && v != 0 ? x * v : 0) + (y != 0 && has_u ? y * u : 0);
  }
}

static inline void scale(double x, double y, double factor, bool divides, double *const out[2],
                         int64_t i) {
  double real = divides ? x / factor : x * factor, imaginary = divides ? y / factor : y * factor;
  out[REAL][i] = isnan(real) && x == 0 && y != 0 ? 0 : real;
  out[IMAGINARY][i] = isnan(imaginary) && y == 0 ? 0 : imaginary;
}

static void scale_each(Operand z, Operand factor, bool divides, int64_t count,
                       double *const out[2]) {
  for (int64_t i = 0; i < count; i++)
    scale(z.real[i * z.step], z.imaginary[i * z.step], factor.real[i * factor.step], divides, out,
          i);
}

static void divide(Operand a, Operand b, int64_t count, double *const out[2]) {
  for (int64_t i = 0; i < count; i++) {
    double x = a.real[i * a.step], y = a.imaginary ? a.imaginary[i * a.step] : 0;
    double u = b.real[i * b.step], v = b.imaginary[i * b.step];
    bool is_wide = v == 0 || fabs(v) <= fabs(u);
    double big = is_wide ? u : v, little = is_wide ? v : u, ratio = little == 0 ? 0 : little / big;
    double first = is_wide ? x : y, second = is_wide ? y : x;
    double turned = second - (little == 0 ? 0 : first * ratio);
    scale(first + (little == 0 ? 0 : second * ratio), is_wide ? turned : -turned,
          big + little * ratio, true, out, i);
  }
}

Array *small_complex_binary(Binary function, const Array *a, const Array *b) {
  Operand left, right;
  bool divides = function == BINARY_RDIVIDE;
  if ((function != BINARY_TIMES && !divides) || !read_operand(a, &left) ||
      !read_operand(b, &right) || left.step + right.step == 0)
    return NULL;
  const Node *model = (left.step ? a : b)->parts[REAL];
  if (left.step && right.step && !shape_equal(&model->shape, &b->parts[REAL]->shape)) return NULL;
  Elements out;
  Array *result = array_new(CLASS_DOUBLE, &model->shape, true, &out);
  if (!result) return NULL;
  double *parts[] = {out.real, out.imaginary};
  if (!right.imaginary)
    scale_each(left, right, divides, model->count, parts);
  else if (divides)
    divide(left, right, model->count, parts);
  else if (left.imaginary)
    multiply(left, right, model->count, parts);
  else
    scale_each(right, left, false, model->count, parts);
  return retain(narrowed(result));
}

static bool is_symmetric(Operand spectrum, Axis axis) {
  for (int64_t start = 0; start < axis.length * axis.outer; start += axis.length)
    for (int64_t k = 0; 2 * k <= axis.length; k++) {
      int64_t own = start + k, image = start + (k ? axis.length - k : 0);
      if (spectrum.real[own] != spectrum.real[image] ||
          spectrum.imaginary[own] != -spectrum.imaginary[image])
        return false;
    }
  return true;
}

Array *small_complex_transform(const Array *array, int dimension, bool inverse) {
  const Node *model = array->parts[REAL];
  Axis axis = shape_axis(&model->shape, dimension);
  Operand input;
  if (axis.inner > 1 || !read_operand(array, &input)) return NULL;
  _Alignas(64) double pairs[SMALL_LIMIT][2];
  for (int64_t i = 0; i < model->count; i++)
    pairs[i][REAL] = input.real[i], pairs[i][IMAGINARY] = input.imaginary[i];
  device_counters.launches++;
  if (cpu_transform(&(Transform){TYPE_F64, model->shape, dimension, 1, inverse,
                                 .may_be_real = !inverse, .input = pairs, .output = pairs}) != OK)
    return NULL;
  bool is_complex = !inverse || !is_symmetric(input, axis);
  Elements out;
  Array *result = array_new(CLASS_DOUBLE, &model->shape, is_complex, &out);
  if (!result) return NULL;
  double *parts[] = {out.real, out.imaginary};
  for (int k = 0; k <= is_complex; k++)
    for (int64_t i = 0; i < model->count; i++)
      parts[k][i] = inverse ? pairs[i][k] / (double)axis.length : pairs[i][k];
  return retain(narrowed(result));
}
