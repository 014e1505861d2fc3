// Matrix products through cuBLAS, and Fourier transforms through cuFFT.
#include "base/memory.h"
#include "base/table.h"
#include "device/cuda/cuda.h"

#define GEMM_PARAMETERS                                                                            \
  void *handle, int transpose_a, int transpose_b, int64_t m, int64_t n, int64_t k,                 \
      const void *alpha, const void *a, int64_t lead_a, const void *b, int64_t lead_b,             \
      const void *beta, void *c, int64_t lead_c
#define EACH_BLAS_FUNCTION(X)                                                                      \
  X(cublasCreate, _v2, void **handle)                                                              \
  X(cublasDestroy, _v2, void *handle)                                                              \
  X(cublasSetMathMode, , void *handle, int mode)                                                   \
  X(cublasGemmEx, _64, void *handle, int transpose_a, int transpose_b, int64_t m, int64_t n,       \
    int64_t k, const void *alpha, const void *a, int type_a, int64_t lead_a, const void *b,        \
    int type_b, int64_t lead_b, const void *beta, void *c, int type_c, int64_t lead_c,             \
    int sum_type, int algorithm)                                                                   \
  X(cublasDgemm, _v2_64, GEMM_PARAMETERS)                                                          \
  X(cublasSgemm, _v2_64, GEMM_PARAMETERS)

#define EACH_FFT_FUNCTION(X)                                                                       \
  X(cufftCreate, , int *plan)                                                                      \
  X(cufftDestroy, , int plan)                                                                      \
  X(cufftSetAutoAllocation, , int plan, int allocates)                                             \
  X(cufftSetWorkArea, , int plan, void *address)                                                   \
  X(cufftMakePlanMany64, , int plan, int rank, long long *lengths, long long *input_layout,        \
    long long input_stride, long long input_distance, long long *output_layout,                    \
    long long output_stride, long long output_distance, int type, long long batch, size_t *work)   \
  X(cufftExecZ2Z, , int plan, const void *input, void *output, int direction)                      \
  X(cufftExecC2C, , int plan, const void *input, void *output, int direction)

enum { BLAS_ALLOCATION_FAILED = 3, FFT_ALLOCATION_FAILED = 2 };
enum { BLAS_HALF = 2, BLAS_SUM_IN_SINGLE = 68, BLAS_ANY_ALGORITHM = -1, BLAS_NO_NARROW_SUMS = 16 };
enum { FFT_SINGLE = 0x29, FFT_DOUBLE = 0x69, FFT_MOST_DIMENSIONS = 3, MOST_PLANS = 64 };

static _Thread_local struct {
  EACH_BLAS_FUNCTION(DECLARE_FUNCTION)
  void *handle;
} blas;

static _Thread_local struct {
  EACH_FFT_FUNCTION(DECLARE_FUNCTION)
  Table plans;
} fft;

static Status check(const char *library, int result, int allocation_failed) {
  if (result == 0) return OK;
  if (result == allocation_failed) return out_of_memory();
  return fail("weft:cuda", "%s failed with status %d.", library, result);
}

static Status load_blas(void) {
  static Library library = {TOOLKIT_FILES("libcublas", "13", "12"), "the CUDA toolkit's cuBLAS",
                            NULL};
  __typeof__(blas) *functions = &blas;
  EACH_BLAS_FUNCTION(LOAD_FUNCTION)
  TRY(check("cuBLAS", blas.cublasCreate(&blas.handle), BLAS_ALLOCATION_FAILED));
  return check("cuBLAS", blas.cublasSetMathMode(blas.handle, BLAS_NO_NARROW_SUMS),
               BLAS_ALLOCATION_FAILED);
}

// The handle's default mode never rounds singles to TF32. Halves go to the tensor cores.
static Status multiply_now(void *arguments) {
  const Product *product = arguments;
  bool is_half = product->type == TYPE_F16;
  Scalar one = scalar_from_integer(is_half ? TYPE_F32 : product->type, 1), zero = {0};
  int64_t lead_left = product->transpose_left ? product->depth : product->rows;
  int64_t lead_right = product->transpose_right ? product->columns : product->depth;
  int result;
  if (is_half)
    result = blas.cublasGemmEx(blas.handle, product->transpose_left, product->transpose_right,
                               product->rows, product->columns, product->depth, &one, product->left,
                               BLAS_HALF, lead_left, product->right, BLAS_HALF, lead_right, &zero,
                               product->result, BLAS_HALF, product->rows, BLAS_SUM_IN_SINGLE,
                               BLAS_ANY_ALGORITHM);
  else
    result = (product->type == TYPE_F64 ? blas.cublasDgemm : blas.cublasSgemm)(
        blas.handle, product->transpose_left, product->transpose_right, product->rows,
        product->columns, product->depth, &one, product->left, lead_left, product->right,
        lead_right, &zero, product->result, product->rows);
  return check("cuBLAS", result, BLAS_ALLOCATION_FAILED);
}

Status cuda_product(const Product *product) {
  if (!blas.handle) TRY(load_blas());
  return cuda_submit(multiply_now, (Product[]){*product}, sizeof *product);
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
  if (check("cuFFT", fft.cufftCreate(&plan->handle), FFT_ALLOCATION_FAILED) != OK)
    return free(plan), NULL;
  int result = fft.cufftSetAutoAllocation(plan->handle, false);
  if (!result)
    result =
        fft.cufftMakePlanMany64(plan->handle, (int)layout.rank, layout.lengths, layout.lengths,
                                layout.stride, layout.distance, layout.lengths, layout.stride,
                                layout.distance, (int)layout.type, layout.batch, &plan->work_bytes);
  if (check("cuFFT", result, FFT_ALLOCATION_FAILED) == OK &&
      table_set(&fft.plans, &layout, sizeof layout, plan) == OK)
    return plan;
  destroy_plan(plan);
  return NULL;
}

typedef struct {
  int plan, direction;
  bool is_double;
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
    result = (call->is_double ? fft.cufftExecZ2Z : fft.cufftExecC2C)(
        call->plan, call->input + page * call->page_bytes, call->output + page * call->page_bytes,
        call->direction);
  return check("cuFFT", result, FFT_ALLOCATION_FAILED);
}

// A plan batches over either the leading or the trailing dimensions; with both, pages go one by
// one.
static Status transform_dimensions(const Transform *transform, const char *input, int first,
                                   int count) {
  const Shape *shape = &transform->shape;
  Axis axis = {shape_product(shape, 0, first), shape_product(shape, first, first + count),
               shape_product(shape, first + count, MAX_RANK)};
  bool is_double = transform->type == TYPE_F64, leads = axis.inner == 1;
  Layout layout = {is_double ? FFT_DOUBLE : FFT_SINGLE, 0, {0}, axis.inner, leads ? axis.length : 1,
                   leads ? axis.outer : axis.inner};
  for (int d = first + count - 1; d >= first; d--)
    if (shape->extent[d] > 1 || (d == first && layout.rank == 0))
      layout.lengths[layout.rank++] = shape->extent[d];
  const FftPlan *plan = plan_for(layout);
  NEED(plan);
  Pool *pool = &cuda_device()->pool;
  void *work = pool_take(pool, plan->work_bytes);
  NEED(work);
  FftCall call = {.plan = plan->handle,
                  .direction = transform->inverse ? 1 : -1,
                  .is_double = is_double,
                  .work = work,
                  .input = input,
                  .output = transform->output,
                  .pages = leads ? 1 : axis.outer,
                  .page_bytes = axis.inner * axis.length * 2 * type_size(transform->type)};
  Status status = cuda_submit(transform_now, &call, sizeof call);
  pool_return(pool, work, plan->work_bytes);
  return status;
}

Status cuda_transform(const Transform *transform) {
  if (!fft.cufftExecC2C) TRY(load_fft());
  const void *input = transform->input;
  for (int done = 0; done < transform->count;
       done += FFT_MOST_DIMENSIONS, input = transform->output)
    TRY(transform_dimensions(transform, input, transform->first + done,
                             (int)smaller(FFT_MOST_DIMENSIONS, transform->count - done)));
  return OK;
}

void cuda_close_libraries(void) {
  table_clear(&fft.plans, destroy_plan);
  if (blas.handle) blas.cublasDestroy(blas.handle);
  blas.handle = NULL;
}
