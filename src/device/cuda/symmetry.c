// Makes the spectrum of a real signal exactly conjugate-symmetric, from its lower half. Whether a
// signal that is stored as complex is real is found out on the GPU, so the host need not wait.
#include "base/memory.h"
#include "device/cuda/cuda.h"

enum { THREADS = 256, GROUPS_PER_UNIT = 8 };

// With no dimensions, it looks for an imaginary part and one element usually shows one. Otherwise a
// thread takes bins of the lower half. The first and any middle one have their images in that half
// too, and then the earlier line wins.
#define SOURCE(type)                                                                               \
  "typedef long long i64;\n"                                                                       \
  "struct Arguments { " #type "2 *bins; i64 signal, count, inner, rank, extent[16]; };\n"          \
  "__device__ i64 last_complex_signal;\n"                                                          \
  "extern \"C\" __global__ void symmetry(const Arguments a) {\n"                                   \
  "  i64 n = a.extent[0], half = n / 2 + 1, leap = gridDim.x * (i64)blockDim.x;\n"                 \
  "  i64 at = blockIdx.x * (i64)blockDim.x + threadIdx.x;\n"                                       \
  "  volatile i64 *found = &last_complex_signal;\n"                                                \
  "  bool is_plain = !a.rank && a.bins[a.count / 3].y != 0;\n"                                     \
  "  if (is_plain && at == 0) *found = a.signal;\n"                                                \
  "  for (; !a.rank && !is_plain && at < a.count && *found != a.signal; at += leap)\n"             \
  "    if (a.bins[at].y != 0) *found = a.signal;\n"                                                \
  "  if (!a.rank || last_complex_signal == a.signal) return;\n"                                    \
  "  for (; at < a.count; at += leap) {\n"                                                         \
  "    i64 i = at % a.inner, k = at / a.inner % half, line = at / a.inner / half;\n"               \
  "    i64 image = line, rest = line, stride = 1;\n"                                               \
  "    for (int d = 1; d < a.rank; rest /= a.extent[d], stride *= a.extent[d], d++)\n"             \
  "      if (i64 j = rest % a.extent[d]) image += (a.extent[d] - 2 * j) * stride;\n"               \
  "    if ((k == 0 || 2 * k == n) && image < line) continue;\n"                                    \
  "    i64 from = (line * n + k) * a.inner + i, to = (image * n + (k ? n - k : 0)) * a.inner + "   \
  "i;\n"                                                                                           \
  "    " #type "2 bin = a.bins[from];\n"                                                           \
  "    bin.y = to == from ? 0 : 0 - bin.y;\n"                                                      \
  "    a.bins[to] = bin;\n"                                                                        \
  "  }\n"                                                                                          \
  "}\n"
_Static_assert(MAX_RANK == 16, "the source has room for every dimension");

typedef struct {
  const void *bins;
  int64_t signal, count, inner, rank, extent[MAX_RANK];
} Arguments;

typedef struct {
  const Executable *kernel;
  int groups;
  Arguments arguments;
} Call;

static _Thread_local struct {
  Executable *kernels[2]; // for doubles and singles
  int64_t signal;         // the number of the latest
} state;

static Status launch_now(void *arguments) {
  Call *call = arguments;
  Grid grid = {cuda_function(call->kernel), call->groups, THREADS, 0};
  return cuda_check(cuda_launch_grid(&grid, &call->arguments, NULL), "launch a kernel");
}

static Status launch(Type type, Arguments arguments) {
  Executable **kernel = &state.kernels[type == TYPE_F32];
  if (!*kernel)
    NEED(*kernel =
             cuda_load_source_soon(type == TYPE_F32 ? SOURCE(float) : SOURCE(double), "symmetry"));
  int64_t groups =
      smaller(divide_up(arguments.count, THREADS), (int64_t)GROUPS_PER_UNIT * cuda_device()->units);
  Call call = {*kernel, (int)groups, arguments};
  return cuda_submit(launch_now, &call, sizeof call);
}

Status cuda_note_imaginary_parts(const Transform *transform) {
  Arguments arguments = {transform->input, ++state.signal, .count = shape_count(&transform->shape)};
  return launch(transform->type, arguments);
}

Status cuda_mirror_spectrum(const Transform *transform) {
  Axis axis = shape_axis(&transform->shape, transform->first);
  if (transform->is_real) state.signal++; // so that it cannot pass for the last complex one
  Arguments arguments = {transform->output, state.signal,
                         axis.inner * (axis.length / 2 + 1) * axis.outer, axis.inner,
                         .rank = transform->count};
  for (int d = 0; d < transform->count; d++)
    arguments.extent[d] = transform->shape.extent[transform->first + d];
  return launch(transform->type, arguments);
}

void cuda_close_symmetry(void) {
  for (int k = 0; k < COUNT(state.kernels); k++)
    if (state.kernels[k]) cuda_discard(state.kernels[k]);
  state = (__typeof__(state)){0};
}
