// Random numbers. Philox makes each from a counter, so it fuses and any device can make any part of
// the stream. The Mersenne Twister runs on the host, to match MATLAB after rng(seed).
#include <math.h>
#include <string.h>

#include "array/internal.h"
#include "array/streams.h"
#include "base/table.h"
#include "kernel/functions.h"

enum { TWISTER_SHIFT = 397, MATLAB_SEED_FOR_ZERO = 5489, BATCH = 256, UNBATCHED = 48 };

static _Thread_local RandomState state;

// Requests for a few numbers are served from a batch, which spreads the cost of an array operation.
typedef struct {
  bool filled;
  uint32_t seed;
  uint64_t counter;
  f64 values[BATCH];
} Batch;
static _Thread_local Batch batches[2];

// ---- The streams of a loop's iterations

static _Thread_local RandomStreams *streams;

static void enter_stream(void) {
  if (!streams->has_saved) streams->saved = state;
  streams->has_saved = true;
  streams->entered = *streams->counter;
  uint64_t mixed = philox((uint64_t)(int64_t)streams->entered + streams->key, streams->key >> 32);
  state.generator = GENERATOR_PHILOX;
  state.seed = (uint32_t)hash_combine(streams->key, mixed);
  state.counter = streams->origin = mixed >> 2;
}

static inline void find_stream(void) {
  if (streams && streams->entered != *streams->counter) enter_stream();
}

uint64_t random_streams_key(void) {
  find_stream();
  uint64_t key = hash_combine(state.seed, state.counter++);
  if (state.generator == GENERATOR_TWISTER)
    key = hash_combine(hash_combine(key, state.twister[0]), state.twister[TWISTER_WORDS]);
  return key;
}

void random_streams_open(RandomStreams *opened, uint64_t key, double *counter) {
  opened->outer = streams;
  opened->key = key;
  opened->counter = counter;
  opened->entered = NAN;
  opened->has_saved = false;
  streams = opened;
}

void random_streams_close(RandomStreams *closed) {
  if (closed->has_saved) state = closed->saved;
  streams = closed->outer;
}

void random_enter(double counter) { *streams->counter = counter; }

// ---- Generators

RandomState *random_state(void) {
  find_stream();
  return &state;
}

void random_seed(Generator generator, uint32_t seed) {
  find_stream();
  state = (RandomState){.generator = generator, .seed = seed};
  uint32_t *words = state.twister;
  words[0] = seed ? seed : MATLAB_SEED_FOR_ZERO;
  for (uint32_t i = 1; i < TWISTER_WORDS; i++)
    words[i] = 1812433253U * (words[i - 1] ^ words[i - 1] >> 30) + i;
  words[TWISTER_WORDS] = TWISTER_WORDS;
}

// MT19937 (Matsumoto and Nishimura, 1998).
static uint32_t twister_word(void) {
  uint32_t *words = state.twister, *position = &words[TWISTER_WORDS];
  if (*position >= TWISTER_WORDS) {
    for (int i = 0; i < TWISTER_WORDS; i++) {
      int next = i + 1 < TWISTER_WORDS ? i + 1 : 0, far = i + TWISTER_SHIFT;
      uint32_t joined = (words[i] & 0x80000000U) | (words[next] & 0x7fffffffU);
      words[i] = words[far < TWISTER_WORDS ? far : far - TWISTER_WORDS] ^ joined >> 1 ^
                 (joined & 1) * 0x9908b0dfU;
    }
    *position = 0;
  }
  uint32_t word = words[(*position)++];
  word ^= word >> 11;
  word ^= word << 7 & 0x9d2c5680U;
  word ^= word << 15 & 0xefc60000U;
  return word ^ word >> 18;
}

static double twister_number(void) {
  double value;
  do {
    double high = twister_word() >> 5;
    value = (high * 0x1p26 + (twister_word() >> 6)) * 0x1p-53;
  } while (value == 0);
  return value;
}

static Node *twister_uniform(Type type, const Shape *shape) {
  void *elements;
  Node *node = node_data(type, shape, &elements);
  for (int64_t i = 0; node && i < node->count;) {
    double value = twister_number();
    if (type == TYPE_F64)
      ((f64 *)elements)[i++] = value;
    else
      ((f32 *)elements)[i++] = fminf((f32)value, nextafterf(1, 0));
  }
  return node;
}

// A GPU's instructions can hold a constant of 32 bits, or a small one of 64.
static Node *fixed(Node *constant) {
  if (constant) constant->is_fixed = constant->type != TYPE_F64;
  return constant;
}

static Node *bits_like(const Node *node, u64 bits) {
  Shape one = shape_matrix(1, 1);
  return node ? node_constant(node->type, &one, (Scalar){bits}) : NULL;
}

static Node *with_bits(Op op, Node *node, u64 bits) {
  return node_binary(op, node, fixed(bits_like(node, bits)));
}

static Node *with_number(Op op, Node *node, double number) {
  return node ? node_binary(op, node, fixed(node_number(node->type, number))) : NULL;
}

// A whole number of `width` bits, as the middle of one of 2^width equal parts of (low, low + 1).
static Node *fraction(Node *bits, int width, double low, Type type) {
  int mantissa = type == TYPE_F64 ? 52 : 23;
  if (width > mantissa)
    return node_map(OP_FMA, node_convert(node_convert(bits, TYPE_I32), type),
                    fixed(node_number(type, ldexp(1, -width))),
                    fixed(node_number(type, low + ldexp(1, -width - 1))));
  // Placed under the exponent of 2^(mantissa - width), whose last bit is worth 2^-width.
  double base = ldexp(1, mantissa - width), half = ldexp(1, -width - 1);
  bits = node_convert(bits, type == TYPE_F64 ? TYPE_U64 : TYPE_U32);
  Node *raised =
      node_reinterpret(with_bits(OP_OR, bits, scalar_from_double(type, base).bits), type);
  // Only a number below `base` can end in half of that last bit.
  Node *part = with_number(OP_SUBTRACT, raised, base - half);
  return low == 0 ? part : with_number(OP_ADD, part, low);
}

static Node *top_fraction(Node *bits, int width, Type type) {
  return fraction(with_bits(OP_SHIFT_RIGHT, bits, 64 - width), width, 0, type);
}

// A Chebyshev fit of sin(pi * x) / x, in x^2 up to a quarter. Its error of 5e-9 is less than the
// spacing of the angles that it is used for.
static const double sine_fit[] = {0x1.3e142039107c0p-4, -0x1.32531eebf2072p-1, 0x1.4668ef90b4960p1,
                                  -0x1.4abbc30ba0011p2, 0x1.921fb5273e319p1};

static Node *sine_of_half_turn(Node *x) {
  if (!x) return NULL;
  Node *square = node_binary(OP_MULTIPLY, x, x), *sum = fixed(node_number(x->type, sine_fit[0]));
  for (int k = 1; k < COUNT(sine_fit); k++)
    sum = node_map(OP_FMA, sum, square, fixed(node_number(x->type, sine_fit[k])));
  return node_binary(OP_MULTIPLY, sum, x);
}

// For a few, scalar multiplications are quicker than the operation's own loop.
static Node *philox_bits(const Shape *shape) {
  if (shape_count(shape) != BATCH || BATCH >= graph.small || graph.offload_all) {
    Node *counters = node_iota(TYPE_U64, shape, (int64_t)state.counter, 1);
    return node_binary(OP_PHILOX, counters, bits_like(counters, state.seed));
  }
  void *elements;
  Node *bits = node_data(TYPE_U64, shape, &elements);
  for (u64 i = 0, counter = state.counter, seed = state.seed; bits && i < BATCH; i++)
    ((u64 *)elements)[i] = philox(counter + i, seed);
  return bits;
}

static Node *philox_numbers(bool is_normal, Type type, const Shape *shape) {
  Node *bits = philox_bits(shape);
  bool is_double = type == TYPE_F64;
  if (!is_normal) return top_fraction(bits, is_double ? 52 : 23, type);
  // Box and Muller's transform, with the high bits for the radius and the low ones for the angle.
  Node *logarithm = node_unary(OP_LOG, top_fraction(bits, is_double ? 40 : 31, type));
  int width = is_double ? 24 : 23;
  Node *turn = fraction(with_bits(OP_AND, bits, (1U << width) - 1), width, -0.5, type);
  return node_binary(OP_MULTIPLY, node_unary(OP_SQRT, with_number(OP_MULTIPLY, logarithm, -2)),
                     sine_of_half_turn(turn));
}

// One element of philox_numbers, with the same bits.
static f64 philox_number(bool is_normal, uint64_t counter) {
  uint64_t bits = philox(counter, state.seed);
  if (!is_normal) return ((f64)(bits >> 12) + 0.5) * 0x1p-52;

  f64 turn = ((f64)(bits & 0xffffff) + 0.5) * 0x1p-24 - 0.5, sum = sine_fit[0];
  for (int k = 1; k < COUNT(sine_fit); k++) sum = fma(sum, turn * turn, sine_fit[k]);
  return sqrt(-2 * log(((f64)(bits >> 24) + 0.5) * 0x1p-40)) * (sum * turn);
}

static const f64 *batch_values(bool is_normal, uint64_t count) {
  // An iteration that draws only a few numbers would waste most of a batch.
  static _Thread_local f64 first[UNBATCHED];
  if (streams && state.counter - streams->origin < UNBATCHED &&
      state.counter - streams->origin + count <= UNBATCHED) {
    for (uint64_t i = 0; i < count; i++) first[i] = philox_number(is_normal, state.counter + i);
    return first;
  }
  Batch *batch = &batches[is_normal];
  if (!batch->filled || batch->seed != state.seed || state.counter < batch->counter ||
      state.counter + count > batch->counter + BATCH) {
    Shape whole = shape_matrix(BATCH, 1);
    const f64 *values = node_read(philox_numbers(is_normal, TYPE_F64, &whole));
    if (!values) return NULL;
    *batch = (Batch){.filled = true, .seed = state.seed, .counter = state.counter};
    memcpy(batch->values, values, sizeof batch->values);
  }
  return &batch->values[state.counter - batch->counter];
}

static Node *from_batch(bool is_normal, const Shape *shape) {
  uint64_t count = shape_count(shape);
  const f64 *values = batch_values(is_normal, count);
  if (!values) return NULL;
  if (count == 1) return node_number(TYPE_F64, *values);
  void *elements;
  Node *node = node_data(TYPE_F64, shape, &elements);
  if (node) memcpy(elements, values, node_bytes(node));
  return node;
}

static Array *draw(bool is_normal, Class class, const Shape *shape) {
  if (class == CLASS_HALF) {
    // Rounding must not take a uniform number to either end.
    Array *wide = draw(is_normal, CLASS_SINGLE, shape);
    if (!is_normal)
      wide = array_binary(BINARY_MIN, array_binary(BINARY_MAX, wide, array_scalar(0x1p-24)),
                          array_scalar(1 - 0x1p-11));
    return rounded_to_half(wide);
  }
  if (check_storable(shape, class) != OK) return NULL;
  find_stream();
  int64_t count = shape_count(shape);
  Type type = engine_options.single_precision && count > 1 ? TYPE_F32 : class_type(class);
  Node *node;
  if (!is_normal && state.generator == GENERATOR_TWISTER) {
    node = twister_uniform(type, shape);
  } else {
    bool is_few = type == TYPE_F64 && count <= BATCH / 4;
    node = is_few ? from_batch(is_normal, shape) : philox_numbers(is_normal, type, shape);
    state.counter += count;
  }
  double margin = type == TYPE_F64 ? 0x1p-53 : 0x1p-24;
  if (node && node_is_pending(node))
    node->bounds =
        (Bounds){is_normal ? -8 : margin, is_normal ? 8 : 1 - margin, false, true, .known = true};
  return wrap_real(class, node, false);
}

double random_number(bool is_normal) {
  find_stream();
  if (!is_normal && state.generator == GENERATOR_TWISTER) return twister_number();
  size_t mark = pool_mark();
  const f64 *value = batch_values(is_normal, 1);
  pool_release(mark);
  state.counter++;
  return value ? *value : NAN;
}

Array *array_rand(Class class, const Shape *shape) { return draw(false, class, shape); }

Array *array_randn(Class class, const Shape *shape) { return draw(true, class, shape); }
