// Fourier transforms through FFTW, a dimension at a time. Each thread copies a few lines into a
// buffer that stays in cache and transforms them there, so one estimated plan for each length is
// fast whatever the stride, and nothing is chosen by timing.
#include <fftw3.h>
#include <pthread.h>
#include <string.h>

#include "base/library.h"
#include "base/memory.h"
#include "base/room.h"
#include "base/table.h"
#include "base/threads.h"
#include "device/cpu/cpu.h"

enum {
  LINES_BYTES = 256,
  CACHE_LINE = 64,
  FFTW_ALIGNMENT = 16,
  ROWS_AHEAD = 6,
  ELEMENTS_PER_TASK = 1 << 13,
  MOST_PLANS = 256
};

// The double and single libraries differ only in the types behind their pointers.
typedef struct {
  Library library;
  const char *names[7];
  void *(*plan)(int length, void *input, void *output, int sign, unsigned flags);
  void (*execute)(void *plan, void *input, void *output);
  void (*destroy)(void *plan);
  void *(*plan_real[2])(int length, void *input, void *output, unsigned flags); // forward, inverse
  void (*execute_real[2])(void *plan, void *input, void *output);
  Table plans;
} Fftw;

// Of FFTW's functions, only those that run a plan may be called on several threads at once.
static pthread_mutex_t planner = PTHREAD_MUTEX_INITIALIZER;

static _Thread_local Fftw precisions[] = {
    [TYPE_F64] = {{{"libfftw3.so.3"}, "libfftw3-double3", NULL},
                  .names = {"fftw_plan_dft_1d", "fftw_execute_dft", "fftw_destroy_plan",
                            "fftw_plan_dft_r2c_1d", "fftw_execute_dft_r2c", "fftw_plan_dft_c2r_1d",
                            "fftw_execute_dft_c2r"}},
    [TYPE_F32] = {{{"libfftw3f.so.3"}, "libfftw3-single3", NULL},
                  .names = {"fftwf_plan_dft_1d", "fftwf_execute_dft", "fftwf_destroy_plan",
                            "fftwf_plan_dft_r2c_1d", "fftwf_execute_dft_r2c",
                            "fftwf_plan_dft_c2r_1d", "fftwf_execute_dft_c2r"}},
};

static Status load(Fftw *fftw) {
  if (fftw->destroy) return OK;
  library_isolate(&fftw->library); // MKL, which PyTorch loads, exports FFTW's names
  NEED(fftw->plan = library_symbol(&fftw->library, fftw->names[0]));
  NEED(fftw->execute = library_symbol(&fftw->library, fftw->names[1]));
  for (int k = 0; k < 2; k++) {
    NEED(fftw->plan_real[k] = library_symbol(&fftw->library, fftw->names[3 + 2 * k]));
    NEED(fftw->execute_real[k] = library_symbol(&fftw->library, fftw->names[4 + 2 * k]));
  }
  NEED(fftw->destroy = library_symbol(&fftw->library, fftw->names[2]));
  return OK;
}

void cpu_forget_transforms(void) {
  pthread_mutex_lock(&planner);
  for (int type = 0; type < COUNT(precisions); type++)
    table_clear(&precisions[type].plans, precisions[type].destroy);
  pthread_mutex_unlock(&planner);
}

typedef struct {
  Fftw *fftw;
  void *plan;
  Axis axis;
  size_t size, pitch;     // bytes of an element, and between lines in a workspace
  int64_t lines, bundles; // a bundle is up to `lines` neighbouring lines
  int64_t bundles_per_task;
  const char *input;
  char *output, *workspaces;
  // Unless this is 0, the upper half of a first dimension of this length is left for mirroring.
  int64_t real_length;
  bool inverse, is_real; // the second is true of the signal of this pass
  bool has_zero_parts;   // that signal is stored as complex
  char *imaginary;       // if set, `input` and `output` hold real parts alone
} Pass;

// The lines that a pass reads, or those that it writes.
typedef struct {
  char *start;
  size_t size, spacing;  // bytes of an element, and from one to the next
  int64_t count, extent; // elements of a line that take part, and all of them
} Side;

static Side input_of(const Pass *pass) {
  int64_t length = pass->axis.length;
  size_t size = pass->is_real && !pass->inverse ? pass->size / 2 : pass->size;
  if (pass->is_real && pass->inverse) length = length / 2 + 1;
  return (Side){(char *)pass->input, size, pass->has_zero_parts ? pass->size : size, length,
                length};
}

static Side output_of(const Pass *pass) {
  int64_t length = pass->axis.length;
  size_t size = pass->is_real && pass->inverse ? pass->size / 2 : pass->size;
  return (Side){pass->output, size, size, pass->is_real && !pass->inverse ? length / 2 + 1 : length,
                length};
}

static Side from_line(const Pass *pass, Side side, int64_t plane, int64_t line) {
  side.start += (plane * pass->axis.inner * side.extent + line) * side.spacing;
  return side;
}

// Inlined with constant `size` and `inward`. The rows are too far apart for the hardware to
// prefetch.
static inline __attribute__((always_inline)) void turn(const Pass *pass, char *workspace, Side side,
                                                       int64_t lines, size_t size, bool inward) {
  size_t pitch = pass->pitch, row_bytes = pass->axis.inner * side.spacing;
  char *array = side.start;
  for (int64_t r = 0; r < side.count; r++, array += row_bytes, workspace += size) {
    for (size_t byte = 0; r + ROWS_AHEAD < side.count && byte < lines * side.spacing;
         byte += CACHE_LINE)
      __builtin_prefetch(array + ROWS_AHEAD * row_bytes + byte);
    for (int64_t line = 0; line < lines; line++) {
      char *packed = workspace + line * pitch, *spread = array + line * side.spacing;
      memcpy(inward ? packed : spread, inward ? spread : packed, size);
    }
  }
}

static bool is_contiguous(const Pass *pass, Side side) {
  return pass->axis.inner == 1 && side.spacing == side.size;
}

static inline __attribute__((always_inline)) void
move_lines(const Pass *pass, char *workspace, Side side, int64_t lines, bool inward) {
  if (is_contiguous(pass, side))
    memcpy(inward ? workspace : side.start, inward ? side.start : workspace,
           side.count * side.size);
  else if (side.size == sizeof(fftw_complex))
    turn(pass, workspace, side, lines, sizeof(fftw_complex), inward);
  else if (side.size == sizeof(double))
    turn(pass, workspace, side, lines, sizeof(double), inward);
  else
    turn(pass, workspace, side, lines, sizeof(float), inward);
}

// FFTW can use a line where it lies if it is aligned as the plan's was.
static bool is_usable(const Pass *pass, Side side) {
  return is_contiguous(pass, side) && (uintptr_t)side.start % FFTW_ALIGNMENT == 0;
}

// Gives the first of the lines. FFTW preserves a real signal, and may destroy half a spectrum or
// an input that is also the output.
static char *fetch_lines(const Pass *pass, char *workspace, Side input, int64_t lines) {
  if (is_usable(pass, input) && (pass->is_real || pass->input == pass->output)) return input.start;
  move_lines(pass, workspace + pass->pitch, input, lines, true);
  return workspace + pass->pitch;
}

static void execute(const Pass *pass, char *input, char *output) {
  (pass->is_real ? pass->fftw->execute_real[pass->inverse] : pass->fftw->execute)(pass->plan, input,
                                                                                  output);
}

// Whether neighbouring lines all lie in the half that is not filled.
static bool are_unfilled(const Pass *pass, int64_t first, int64_t lines) {
  int64_t length = pass->real_length;
  return length > 0 && first % length > length / 2 && first % length + lines <= length;
}

static void transform_bundles(void *context, int64_t task, int worker) {
  const Pass *pass = context;
  char *workspace = pass->workspaces + worker * (pass->lines + 1) * pass->pitch;
  int64_t per_plane = divide_up(pass->axis.inner, pass->lines),
          first = task * pass->bundles_per_task;
  for (int64_t bundle = first; bundle < smaller(first + pass->bundles_per_task, pass->bundles);
       bundle++) {
    int64_t i = bundle % per_plane * pass->lines,
            lines = smaller(pass->lines, pass->axis.inner - i);
    if (are_unfilled(pass, i, lines)) continue;
    Side input = from_line(pass, input_of(pass), bundle / per_plane, i);
    Side output = from_line(pass, output_of(pass), bundle / per_plane, i);
    char *from = fetch_lines(pass, workspace, input, lines);
    char *to = is_usable(pass, output) && from != output.start ? output.start : workspace;
    // In the workspace, each line is transformed into the slot before it.
    for (int64_t line = 0; line < lines; line++)
      if (!are_unfilled(pass, i + line, 1))
        execute(pass, from + line * pass->pitch, to + line * pass->pitch);
    if (to == workspace) move_lines(pass, workspace, output, lines, false);
  }
}

static Status find_plan(Pass *pass) {
  bool inverse = pass->inverse;
  Fftw *fftw = pass->fftw;
  int64_t key[] = {pass->axis.length, inverse, pass->is_real};
  if ((pass->plan = table_find(&fftw->plans, key, sizeof key))) return OK;
  if (fftw->plans.count >= MOST_PLANS) table_clear(&fftw->plans, fftw->destroy);
  int length = (int)pass->axis.length;
  unsigned flags =
      FFTW_ESTIMATE | (pass->is_real && !inverse ? FFTW_PRESERVE_INPUT : FFTW_DESTROY_INPUT);
  char *input = pass->workspaces + pass->pitch;
  pass->plan = pass->is_real ? fftw->plan_real[inverse](length, input, pass->workspaces, flags)
                             : fftw->plan(length, input, pass->workspaces,
                                          inverse ? FFTW_BACKWARD : FFTW_FORWARD, flags);
  if (!pass->plan) return out_of_memory();
  if (table_set(&fftw->plans, key, sizeof key, pass->plan) == OK) return OK;
  fftw->destroy(pass->plan);
  return FAILED;
}

static int64_t largest_factor(int64_t length) {
  for (int64_t factor = 2; factor * factor <= length; factor++)
    while (length % factor == 0 && length > factor) length /= factor;
  return length;
}

// FFTW aborts if it cannot allocate. It keeps a table as long as a line. A large prime factor
// becomes a convolution of twice its length, with tables of its own and a buffer for each thread.
static Status check_room(const Pass *pass, int64_t threads) {
  int64_t each_prime = 8 + 4 * threads;
  if (pass->axis.length * each_prime * pass->size < UNCHECKED_BYTES) return OK;
  size_t bytes = (pass->axis.length + each_prime * largest_factor(pass->axis.length)) * pass->size;
  return memory_has_room(bytes) && memory_can_be_mapped(bytes) ? OK : out_of_memory();
}

static Status run_pass(Pass *pass, Task *transform) {
  if (pass->axis.length > INT32_MAX)
    return fail("weft:transformTooLong", "A transform can have at most %d points.", INT32_MAX);
  pass->lines = smaller(pass->axis.inner, LINES_BYTES / (int64_t)pass->size);
  pass->pitch = (divide_up(pass->axis.length * (int64_t)pass->size, CACHE_LINE) + 1) * CACHE_LINE;
  pass->bundles = divide_up(pass->axis.inner, pass->lines) * pass->axis.outer;
  pass->bundles_per_task = divide_up(ELEMENTS_PER_TASK, pass->lines * pass->axis.length);
  int64_t tasks = divide_up(pass->bundles, pass->bundles_per_task);
  size_t bytes = (tasks > 1 ? threads_count() : 1) * (pass->lines + 1) * pass->pitch;
  Pool *pool = &cpu_device()->pool;
  NEED(pass->workspaces = pool_take(pool, bytes));
  Status status = check_room(pass, smaller(tasks, threads_count()));
  pthread_mutex_lock(&planner);
  if (status == OK) status = find_plan(pass);
  pthread_mutex_unlock(&planner);
  if (status == OK) parallel_for(tasks, transform, pass);
  pool_return(pool, pass->workspaces, bytes);
  return status;
}

// Each pass but the first works in place.
static Status run_passes(Pass *pass, const Shape *shape, int first, int end) {
  for (int d = first; d < end; d++) {
    pass->axis = shape_axis(shape, d);
    TRY(run_pass(pass, transform_bundles));
    pass->input = pass->output;
    if (pass->is_real) pass->real_length = pass->axis.length;
    pass->is_real = pass->has_zero_parts = false;
  }
  return OK;
}

Status cpu_transform(const Transform *transform) {
  Pass pass = {&precisions[transform->type], .size = 2 * type_size(transform->type),
               .input = transform->input, .output = transform->output,
               .inverse = transform->inverse};
  int first = transform->first, end = first + transform->count;
  cpu_run_queue();
  TRY(load(pass.fftw));
  if (transform->is_real && transform->inverse) {
    Shape half = transform->shape;
    shape_set(&half, first, half.extent[first] / 2 + 1);
    pass.output = (char *)transform->input;
    TRY(run_passes(&pass, &half, first + 1, end));
    pass.output = transform->output;
    end = first + 1;
  }
  bool is_symmetric = transform->may_be_real ? !cpu_has_imaginary_parts(transform)
                                             : transform->is_real && !transform->inverse;
  pass.has_zero_parts = is_symmetric && !transform->is_real;
  pass.is_real = transform->is_real || is_symmetric;
  TRY(run_passes(&pass, &transform->shape, first, end));
  if (is_symmetric) cpu_mirror_spectrum(transform);
  return OK;
}

#define SPLIT_SPECTRUM(type)                                                                       \
  for (int64_t k = 0; 2 * k <= length; k++) {                                                      \
    const type *bin = (const type *)workspace + 2 * k;                                             \
    int64_t mirror = k ? length - k : 0;                                                           \
    ((type *)real)[k] = ((type *)real)[mirror] = bin[0];                                           \
    ((type *)imaginary)[mirror] = 0 - bin[1];                                                      \
    ((type *)imaginary)[k] = bin[1];                                                               \
  }

static void transform_and_split(void *context, int64_t task, int worker) {
  const Pass *pass = context;
  char *workspace = pass->workspaces + worker * (pass->lines + 1) * pass->pitch;
  int64_t length = pass->axis.length, first = task * pass->bundles_per_task;
  size_t bytes = length * pass->size / 2;
  for (int64_t line = first; line < smaller(first + pass->bundles_per_task, pass->bundles);
       line++) {
    char *real = pass->output + line * bytes, *imaginary = pass->imaginary + line * bytes;
    execute(pass, fetch_lines(pass, workspace, from_line(pass, input_of(pass), line, 0), 1),
            workspace);
    if (pass->size == sizeof(fftw_complex)) {
      SPLIT_SPECTRUM(double)
    } else {
      SPLIT_SPECTRUM(float)
    }
  }
}

Status cpu_transform_real(const RealTransform *transform) {
  Pass pass = {&precisions[transform->type],
               .axis = {1, transform->length, transform->lines},
               .size = 2 * type_size(transform->type),
               .input = transform->input,
               .output = transform->parts[0],
               .imaginary = transform->parts[1],
               .is_real = true};
  cpu_run_queue();
  TRY(load(pass.fftw));
  device_counters.launches++;
  return run_pass(&pass, transform_and_split);
}
