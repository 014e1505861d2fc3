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

// A row is the numbers of one bin along the first transformed dimension, and of all before it.
#define MIRROR_ROWS(type)                                                                          \
  type(*to)[2] = (type(*)[2])transform->output + (line * length + first) * inner;                  \
  type(*from)[2] =                                                                                 \
      (type(*)[2])transform->output + (image * length + (length - first) % length) * inner;        \
  for (int64_t k = 0; k < count; k++)                                                              \
    for (int64_t i = 0; i < inner; i++) {                                                          \
      to[k * inner + i][0] = from[i - k * inner][0];                                               \
      to[k * inner + i][1] = to == from ? 0 : 0 - from[i - k * inner][1];                          \
    }

static void mirror_rows(const Transform *transform, Axis axis, int64_t line, int64_t image,
                        int64_t first, int64_t count) {
  int64_t inner = axis.inner, length = axis.length;
  if (transform->type == TYPE_F64) {
    MIRROR_ROWS(double)
  } else {
    MIRROR_ROWS(float)
  }
}

typedef struct {
  const Transform *transform;
  Axis axis;
  int64_t rows, pieces; // of a piece, and of the upper half of a line
  int64_t pieces_per_task;
} Mirroring;

// The first bin and any middle one have their images in the lower half too. The earlier line wins.
static void mirror_pieces(void *context, int64_t task, int worker) {
  (void)worker;
  const Mirroring *job = context;
  int64_t length = job->axis.length, piece = task * job->pieces_per_task;
  for (int64_t end = smaller(piece + job->pieces_per_task, job->pieces * job->axis.outer);
       piece < end; piece++) {
    int64_t line = piece / job->pieces, image = mirrored_line(job->transform, line);
    int64_t first = length / 2 + 1 + piece % job->pieces * job->rows;
    mirror_rows(job->transform, job->axis, line, image, first, smaller(job->rows, length - first));
    if (piece % job->pieces > 0 || image > line) continue;
    mirror_rows(job->transform, job->axis, line, image, 0, 1);
    if (length % 2 == 0) mirror_rows(job->transform, job->axis, line, image, length / 2, 1);
  }
}

void cpu_mirror_spectrum(const Transform *transform) {
  Axis axis = shape_axis(&transform->shape, transform->first);
  int64_t rows = smaller(divide_up(ELEMENTS_PER_TASK, axis.inner), axis.length / 2);
  Mirroring job = {transform, axis, rows, divide_up(axis.length / 2, rows),
                   divide_up(ELEMENTS_PER_TASK, rows * axis.inner)};
  parallel_for(divide_up(job.pieces * axis.outer, job.pieces_per_task), mirror_pieces, &job);
}
