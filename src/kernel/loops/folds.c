// Reductions and scans of one block of elements.
#include <float.h>
#include <string.h>

#include "base/threads.h"
#include "kernel/functions.h"
#include "kernel/loops/routines.h"

typedef b8 VectorBOOL __attribute__((vector_size(VECTOR_BYTES)));

// Every combiner is a row of the operation table, as a function of the running value and the next.
#define COMBINER(ID, T, name, expression)                                                          \
  static inline __attribute__((unused)) T name##_##ID(T a, T b) { return (T)(expression); }
#define COMBINER_1(...)
#define COMBINER_2(each, ...) each(COMBINER, __VA_ARGS__)
#define COMBINER_3(...)
#define OP(id, arity, types, cost, expression, vector)                                             \
  COMBINER_##arity(EACH_##types, combine_##id, expression)
#include "kernel/operations.def"

#define LANES(T) (int)(VECTOR_BYTES / sizeof(T))
#define EACH_LANE(T) _Pragma("GCC unroll 32") for (int lane = 0; lane < LANES(T); lane++)
#define SPLAT(ID, x) ((x) - (Vector##ID){0})

#ifdef WITH_AVX2
#define EXTREME(name, test, a, b)                                                                  \
  ({                                                                                               \
    __auto_type x_ = a;                                                                            \
    __auto_type y_ = b;                                                                            \
    __builtin_choose_expr(sizeof x_[0] == sizeof(f64),                                             \
                          _mm256_blendv_pd(_mm256_##name##_pd((__m256d)x_, (__m256d)y_),           \
                                           (__m256d)x_, (__m256d)(y_ != y_)),                      \
                          _mm256_blendv_ps(_mm256_##name##_ps((__m256)x_, (__m256)y_), (__m256)x_, \
                                           (__m256)(y_ != y_)));                                   \
  })
#else
#define EXTREME(name, test, a, b)                                                                  \
  ({                                                                                               \
    __auto_type keeps = ((a)test(b)) | ((b) != (b));                                               \
    (__typeof__(a))(((__typeof__(keeps))(a)&keeps) | ((__typeof__(keeps))(b) & ~keeps));           \
  })
#endif

// The same on vectors, and what leaves each unchanged.
#define ALL_ADD(a, b) ((a) + (b))
#define ALL_MULTIPLY(a, b) ((a) * (b))
#define ALL_MAX(a, b) EXTREME(max, >, a, b)
#define ALL_MIN(a, b) EXTREME(min, <, a, b)
#define ALL_AND(a, b) ((a) & (b))
#define ALL_OR(a, b) ((a) | (b))
#define IDENTITY(T, op)                                                                            \
  (op == OP_MAX || op == OP_MIN ? (T)NAN : (T)(op == OP_MULTIPLY || op == OP_AND))

#define DEFINE_LOAD(ID, T, ...)                                                                    \
  static inline Vector##ID load_##ID(const T *elements) {                                          \
    Vector##ID vector;                                                                             \
    memcpy(&vector, elements, sizeof vector);                                                      \
    return vector;                                                                                 \
  }
EACH_FLOAT(DEFINE_LOAD, )
EACH_BOOL(DEFINE_LOAD, )

enum { RUNNING = RUNNING_BYTES / VECTOR_BYTES };
#define EACH_RUNNING(end) _Pragma("GCC unroll 8") for (int k = 0; k < (end); k++)

#define DEFINE_FOLD(ID, T, op)                                                                     \
  static void fold_##op##_##ID(void *result, const void *elements, int64_t count) {                \
    enum { STEP = RUNNING * LANES(T) };                                                            \
    const T *x = elements;                                                                         \
    T total = IDENTITY(T, OP_##op), rest;                                                          \
    int64_t i = 0;                                                                                 \
    if (count > FOLD_BLOCK) {                                                                      \
      int64_t half = (count + FOLD_BLOCK - 1) / FOLD_BLOCK / 2 * FOLD_BLOCK;                       \
      fold_##op##_##ID(result, x, half);                                                           \
      fold_##op##_##ID(&rest, x + half, count - half);                                             \
      total = combine_##op##_##ID(*(T *)result, rest);                                             \
      i = count;                                                                                   \
    } else if (count > SEQUENTIAL_FOLD && count >= STEP) {                                         \
      Vector##ID running[RUNNING];                                                                 \
      EACH_RUNNING(RUNNING) running[k] = SPLAT(ID, total);                                         \
      for (; i + STEP <= count; i += STEP) EACH_RUNNING(RUNNING) {                                 \
          Vector##ID next = load_##ID(x + i + k * LANES(T));                                       \
          running[k] = ALL_##op(running[k], next);                                                 \
        }                                                                                          \
      _Pragma("GCC unroll 8") for (int width = RUNNING / 2; width > 0; width /= 2)                 \
          EACH_RUNNING(width) running[k] = ALL_##op(running[k], running[k + width]);               \
      T lanes[LANES(T)];                                                                           \
      memcpy(lanes, running, sizeof lanes);                                                        \
      _Pragma("GCC unroll 8") for (int width = LANES(T) / 2; width > 0; width /= 2)                \
          EACH_RUNNING(width) lanes[k] = combine_##op##_##ID(lanes[k], lanes[k + width]);          \
      total = lanes[0];                                                                            \
    }                                                                                              \
    for (; i < count; i++) total = combine_##op##_##ID(total, x[i]);                               \
    *(T *)result = total;                                                                          \
  }

static Scalar await_link(const ScanLink *link) {
  for (unsigned spins = 0; !atomic_load_explicit(&link->ready, memory_order_acquire);)
    spin_pause(&spins);
  return link->carry;
}

// Each `lane` takes number `from` of the lanes of x and then y.
#ifdef __clang__
#define MIXED(T, x, y, from)                                                                       \
  ({                                                                                               \
    __auto_type result = x;                                                                        \
    EACH_LANE(T) result[lane] = ((from) < LANES(T) ? x : y)[(from) % LANES(T)];                    \
    result;                                                                                        \
  })
#else
#define MIXED(T, x, y, from)                                                                       \
  ({                                                                                               \
    __auto_type places = (x) < (x);                                                                \
    EACH_LANE(T) places[lane] = from;                                                              \
    __builtin_shuffle(x, y, places);                                                               \
  })
#endif
#define SHUFFLED(T, x, from) MIXED(T, x, x, from)

// A step takes a result so far to an element that lies `distance` later, whose weight it is given.
#define COMBINE(op, a, b, weight) ALL_##op(a, b)
#define DECAY(op, a, b, weight) ((b) + (weight) * (a))
#define COMBINE_ONE(ID, op, a, b, weight) combine_##op##_##ID(a, b)
#define DECAY_ONE(ID, op, a, b, weight) ((b) + (weight) * (a))

// Scans two vectors at a time. At every level the right part gets the last output of the left, so
// a cumsum of non-negative values never decreases. `powers` are those of the coefficient, from 1.
#define DEFINE_VECTOR_SCAN(ID, T, op, step)                                                        \
  static inline Vector##ID scan_within_##op##_##ID(Vector##ID x, Vector##ID powers) {              \
    (void)powers;                                                                                  \
    _Pragma("GCC unroll 4") for (int level = 0; level < __builtin_ctz(LANES(T)); level++) {        \
      int width = 1 << level;                                                                      \
      Vector##ID left = SHUFFLED(T, x, (lane & -2 * width) + width - 1);                           \
      Vector##ID both = step(op, left, x, SHUFFLED(T, powers, lane & (width - 1)));                \
      x = MIXED(T, x, both, lane & width ? LANES(T) + lane : lane);                                \
    }                                                                                              \
    return x;                                                                                      \
  }                                                                                                \
  static void scan_vectors_##op##_##ID(T *x, int64_t count, const T *powers) {                     \
    Vector##ID near = load_##ID(powers), far = load_##ID(powers + LANES(T)), carry = {0};          \
    (void)far;                                                                                     \
    for (int64_t i = 0; i < count; i += 2 * LANES(T)) {                                            \
      Vector##ID left = scan_within_##op##_##ID(load_##ID(x + i), near);                           \
      Vector##ID right = scan_within_##op##_##ID(load_##ID(x + i + LANES(T)), near);               \
      Vector##ID last = SHUFFLED(T, left, LANES(T) - 1);                                           \
      right = step(op, last, right, near);                                                         \
      last = SHUFFLED(T, right, LANES(T) - 1);                                                     \
      if (i > 0) {                                                                                 \
        left = step(op, carry, left, near);                                                        \
        right = step(op, carry, right, far);                                                       \
        last = step(op, carry, last, SPLAT(ID, far[LANES(T) - 1]));                                \
      }                                                                                            \
      carry = last;                                                                                \
      memcpy(x + i, &left, sizeof left);                                                           \
      memcpy(x + i + LANES(T), &right, sizeof right);                                              \
    }                                                                                              \
  }

// Less than a whole block goes left to right, unless the grouping cannot change the result.
enum { POWERS = 16 };
#define DEFINE_SCAN(ID, T, op, step, carry_in)                                                     \
  DEFINE_VECTOR_SCAN(ID, T, op, step)                                                              \
  static void scan_##op##_##ID(void *elements, int64_t count, const void *coefficient,             \
                               ScanLink *before, ScanLink *after) {                                \
    T *x = elements, k = *(const T *)coefficient, powers[POWERS] = {k};                            \
    bool regroups = count == FOLD_BLOCK || OP_##op == OP_MAX || OP_##op == OP_MIN;                 \
    for (int i = 1; OP_##op == OP_FMA && (regroups || before) && i < POWERS; i++)                  \
      powers[i] = powers[i - 1] * k;                                                               \
    int64_t done = regroups ? count & -2 * LANES(T) : 0;                                           \
    scan_vectors_##op##_##ID(x, done, powers);                                                     \
    done += done == 0;                                                                             \
    T last = x[done - 1];                                                                          \
    for (int64_t i = done; i < count; i++) x[i] = last = step##_ONE(ID, op, last, x[i], k);        \
    T left = before ? await_link(before).T : 0;                                                    \
    if (after) {                                                                                   \
      after->carry.T = before ? step##_ONE(ID, op, left, last, (T)pow(k, (double)count)) : last;   \
      atomic_store_explicit(&after->ready, 1, memory_order_release);                               \
    }                                                                                              \
    if (!before) return;                                                                           \
    carry_in(ID, T, op)                                                                            \
  }

#define COMBINE_EACH(ID, T, op)                                                                    \
  for (int64_t i = 0; i < count; i++) x[i] = combine_##op##_##ID(left, x[i]);
#define DEFINE_PLAIN_SCAN(ID, T, op) DEFINE_SCAN(ID, T, op, COMBINE, COMBINE_EACH)

// Stops once the carry has died away, since arithmetic on subnormal numbers is slow.
#define DECAY_EACH(ID, T, op)                                                                      \
  T tiny = sizeof(T) == sizeof(float) ? FLT_MIN : (T)DBL_MIN;                                      \
  int64_t i = 0;                                                                                   \
  for (; i + POWERS <= count && !(fabs(left) < tiny); i += POWERS, left *= powers[POWERS - 1])     \
    _Pragma("GCC unroll 4") for (int j = 0; j < POWERS; j++) x[i + j] += left * powers[j];         \
  for (int j = 0; j < POWERS && i + j < count; j++) x[i + j] += left * powers[j];

#define EACH_ARITHMETIC(X)                                                                         \
  EACH_FLOAT(X, ADD) EACH_FLOAT(X, MULTIPLY) EACH_FLOAT(X, MAX) EACH_FLOAT(X, MIN)
#define EACH_FOLD(X) EACH_ARITHMETIC(X) EACH_BOOL(X, AND) EACH_BOOL(X, OR)

// NOLINTBEGIN(misc-redundant-expression): some operations and types make a test constant
EACH_FOLD(DEFINE_FOLD)
EACH_ARITHMETIC(DEFINE_PLAIN_SCAN)
EACH_FLOAT(DEFINE_SCAN, FMA, DECAY, DECAY_EACH)
// NOLINTEND(misc-redundant-expression)

void FOR_THIS_SET(add_folds)(Loops *loops) {
#define ENTER_FOLD(ID, T, op) loops->fold[OP_##op][TYPE_##ID] = fold_##op##_##ID;
#define ENTER_SCAN(ID, T, op) loops->scan[OP_##op][TYPE_##ID] = scan_##op##_##ID;
  EACH_FOLD(ENTER_FOLD)
  EACH_ARITHMETIC(ENTER_SCAN)
  EACH_FLOAT(ENTER_SCAN, FMA)
}
