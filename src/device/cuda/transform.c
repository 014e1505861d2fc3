// Fourier transforms through cuFFT.
#include "base/memory.h"
#include "base/table.h"
#include "device/cuda/cuda.h"

#define EACH_FFT_FUNCTION(X)                                                                       \
  X(cufftCreate, , int *plan)                                                                      \
  X(cufftDestroy, , int plan)                                                                      \
  X(cufftSetAutoAllocation, , int plan, int allocates)                                             \
  X(cufftSetWorkArea, , int plan, void *address)                                                   \
  X(cufftMakePlanMany64, , int plan, int rank, long long *lengths, long long *input_layout,        \
    long long input_stride, long long input_distance, long long *output_layout,                    \
    long long output_stride, long long output_distance, int type, long long batch, size_t *work)   \
  X(cufftXtExec, , int plan, const void *input, void *output, int direction)

enum { FFT_ALLOCATION_FAILED = 2 };
enum { FFT_COMPLEX = 0x29, FFT_FROM_REAL = 0x2a, FFT_TO_REAL = 0x2c, FFT_IN_DOUBLE = 0x40 };
enum { FFT_MOST_DIMENSIONS = 3, MOST_PLANS = 64 };

static _Thread_local struct {
  EACH_FFT_FUNCTION(DECLARE_FUNCTION)
  Table plans;
} fft;

static Status check(int result) {
  return cuda_check_library("cuFFT", result, FFT_ALLOCATION_FAILED);
}

static Status load_fft(void) {
  static Library library = {TOOLKIT_FILES("libcufft", "12", "11"), "the CUDA toolkit's cuFFT",
                            NULL};
  __typeof__(fft) *functions = &fft;
  EACH_FFT_FUNCTION(LOAD_FUNCTION)
  return OK;
}

typedef struct {
  long long type, rank, lengths[FFT_MOST_DIMENSIONS], stride, distance, batch;
  long long input_lengths[FFT_MOST_DIMENSIONS], input_distance;
} Layout;

typedef struct {
  int handle;
  size_t work_bytes;
} FftPlan;

static void destroy_plan(void *value) {
  fft.cufftDestroy(((FftPlan *)value)->handle);
  free(value);
}

static FftPlan *plan_for(Layout layout) {
  FftPlan *plan = table_find(&fft.plans, &layout, sizeof layout);
  if (plan) return plan;
  if (fft.plans.count >= MOST_PLANS) {
    if (cuda_catch_up() != OK) return NULL;
    table_clear(&fft.plans, destroy_plan);
  }
  if (!(plan = allocate(1, sizeof *plan))) return NULL;
  if (check(fft.cufftCreate(&plan->handle)) != OK) return free(plan), NULL;
  int result = fft.cufftSetAutoAllocation(plan->handle, false);
  if (!result)
    result = fft.cufftMakePlanMany64(plan->handle, (int)layout.rank, layout.lengths,
                                     layout.input_lengths, layout.stride, layout.input_distance,
                                     layout.lengths, layout.stride, layout.distance,
                                     (int)layout.type, layout.batch, &plan->work_bytes);
  if (check(result) == OK && table_set(&fft.plans, &layout, sizeof layout, plan) == OK) return plan;
  destroy_plan(plan);
  return NULL;
}

typedef struct {
  int plan, direction;
  void *work;
  const char *input;
  char *output;
  int64_t pages;
  size_t page_bytes;
} FftCall;

static Status transform_now(void *arguments) {
  const FftCall *call = arguments;
  int result = fft.cufftSetWorkArea(call->plan, call->work);
  for (int64_t page = 0; !result && page < call->pages; page++)
    result = fft.cufftXtExec(call->plan, call->input + page * call->page_bytes,
                             call->output + page * call->page_bytes, call->direction);
  return check(result);
}

// A plan batches over either the leading or the trailing dimensions.
static Layout layout_of(const Transform *transform, Axis axis, int first, int count) {
  const int64_t *extent = transform->shape.extent;
  bool leads = axis.inner == 1;
  int type = !transform->is_real ? FFT_COMPLEX : transform->inverse ? FFT_TO_REAL : FFT_FROM_REAL;
  Layout layout = {.type = type | (transform->type == TYPE_F64 ? FFT_IN_DOUBLE : 0),
                   .stride = axis.inner,
                   .distance = leads ? axis.length : 1,
                   .batch = leads ? axis.outer : axis.inner};
  for (int d = first + count - 1; d >= first; d--)
    if (extent[d] > 1 || (d == first && layout.rank == 0)) {
      layout.input_lengths[layout.rank] = extent[d];
      layout.lengths[layout.rank++] = extent[d];
    }
  layout.input_distance = layout.distance;
  if (type != FFT_TO_REAL) return layout;
  layout.input_lengths[layout.rank - 1] = extent[first] / 2 + 1;
  if (leads) layout.input_distance = axis.length / extent[first] * (extent[first] / 2 + 1);
  return layout;
}

// With both leading and trailing dimensions, pages go one by one.
static Status transform_dimensions(const Transform *transform, const char *input, int first,
                                   int count) {
  const Shape *shape = &transform->shape;
  Axis axis = {shape_product(shape, 0, first), shape_product(shape, first, first + count),
               shape_product(shape, first + count, MAX_RANK)};
  const FftPlan *plan = plan_for(layout_of(transform, axis, first, count));
  NEED(plan);
  Pool *pool = &cuda_device()->pool;
  void *work = pool_take(pool, plan->work_bytes);
  NEED(work);
  FftCall call = {.plan = plan->handle,
                  .direction = transform->inverse ? 1 : -1,
                  .work = work,
                  .input = input,
                  .output = transform->output,
                  .pages = axis.inner == 1 ? 1 : axis.outer,
                  .page_bytes = axis.inner * axis.length * 2 * type_size(transform->type)};
  Status status = cuda_submit(transform_now, &call, sizeof call);
  pool_return(pool, work, plan->work_bytes);
  return status;
}

Status cuda_transform(const Transform *transform) {
  if (!fft.cufftXtExec) TRY(load_fft());
  if (transform->may_be_real) TRY(cuda_note_imaginary_parts(transform));
  const void *input = transform->input;
  for (int done = 0; done < transform->count;
       done += FFT_MOST_DIMENSIONS, input = transform->output)
    TRY(transform_dimensions(transform, input, transform->first + done,
                             (int)smaller(FFT_MOST_DIMENSIONS, transform->count - done)));
  bool mirrors = transform->may_be_real || (transform->is_real && !transform->inverse);
  return mirrors ? cuda_mirror_spectrum(transform) : OK;
}

void cuda_close_transforms(void) {
  table_clear(&fft.plans, destroy_plan);
  cuda_close_symmetry();
}
