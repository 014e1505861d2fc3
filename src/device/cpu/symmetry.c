// Makes the spectrum of a real signal exactly conjugate-symmetric, from its lower half.
#include "base/memory.h"
#include "base/threads.h"
#include "device/cpu/cpu.h"

enum { ELEMENTS_PER_TASK = 1 << 13 };

bool cpu_has_imaginary_parts(const Transform *transform) {
  for (int64_t i = 0, count = shape_count(&transform->shape); i < count; i++)
    if (transform->type == TYPE_F64 ? ((const double *)transform->input)[2 * i + 1] != 0
                                    : ((const float *)transform->input)[2 * i + 1] != 0)
      return true;
  return false;
}

// The line along the first transformed dimension that holds the negated frequencies of this one.
static int64_t mirrored_line(const Transform *transform, int64_t line) {
  int64_t mirrored = 0, stride = 1;
  for (int d = transform->first + 1; d < transform->first + transform->count; d++) {
    int64_t extent = transform->shape.extent[d];
    mirrored += (extent - line % extent) % extent * stride;
    line /= extent;
    stride *= extent;
  }
  return mirrored + line * stride;
}

// The first bin and any middle one have their images in the lower half too. The earlier line wins.
#define MIRROR_LINE(type)                                                                          \
  type(*to)[2] = (type(*)[2])transform->output + line * length * inner;                            \
  type(*from)[2] = (type(*)[2])transform->output + image * length * inner;                         \
  for (int64_t i = 0; i < inner; i++, to++, from++) {                                              \
    for (int64_t k = length / 2 + 1; k < length; k++) {                                            \
      to[k * inner][0] = from[(length - k) * inner][0];                                            \
      to[k * inner][1] = 0 - from[(length - k) * inner][1];                                        \
    }                                                                                              \
    for (int64_t k = 0; image <= line && 2 * k <= length; k += divide_up(length, 2)) {             \
      to[k * inner][0] = from[k * inner][0];                                                       \
      to[k * inner][1] = image == line ? 0 : 0 - from[k * inner][1];                               \
    }                                                                                              \
  }

static int64_t lines_per_task(Axis axis) {
  return divide_up(ELEMENTS_PER_TASK, axis.inner * axis.length);
}

static void mirror_lines(void *context, int64_t task, int worker) {
  (void)worker;
  const Transform *transform = context;
  Axis axis = shape_axis(&transform->shape, transform->first);
  int64_t inner = axis.inner, length = axis.length, each = lines_per_task(axis);
  for (int64_t line = task * each; line < smaller(task * each + each, axis.outer); line++) {
    int64_t image = mirrored_line(transform, line);
    if (transform->type == TYPE_F64) {
      MIRROR_LINE(double)
    } else {
      MIRROR_LINE(float)
    }
  }
}

void cpu_mirror_spectrum(const Transform *transform) {
  Axis axis = shape_axis(&transform->shape, transform->first);
  parallel_for(divide_up(axis.outer, lines_per_task(axis)), mirror_lines, (void *)transform);
}
