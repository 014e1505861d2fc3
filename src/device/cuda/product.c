// Matrix products through cuBLAS.
#include "base/memory.h"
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

enum { BLAS_ALLOCATION_FAILED = 3 };
enum { BLAS_HALF = 2, BLAS_SUM_IN_SINGLE = 68, BLAS_ANY_ALGORITHM = -1, BLAS_NO_NARROW_SUMS = 16 };

static _Thread_local struct {
  EACH_BLAS_FUNCTION(DECLARE_FUNCTION)
  void *handle;
} blas;

static Status check(int result) {
  return cuda_check_library("cuBLAS", result, BLAS_ALLOCATION_FAILED);
}

static Status load_blas(void) {
  static Library library = {TOOLKIT_FILES("libcublas", "13", "12"), "the CUDA toolkit's cuBLAS",
                            NULL};
  __typeof__(blas) *functions = &blas;
  EACH_BLAS_FUNCTION(LOAD_FUNCTION)
  TRY(check(blas.cublasCreate(&blas.handle)));
  return check(blas.cublasSetMathMode(blas.handle, BLAS_NO_NARROW_SUMS));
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
  return check(result);
}

Status cuda_product(const Product *product) {
  if (!blas.handle) TRY(load_blas());
  return cuda_submit(multiply_now, (Product[]){*product}, sizeof *product);
}

void cuda_close_products(void) {
  if (blas.handle) blas.cublasDestroy(blas.handle);
  blas.handle = NULL;
}
