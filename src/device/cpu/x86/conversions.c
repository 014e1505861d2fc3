// Conversions between the types of lanes.
#include "device/cpu/x86/translator.h"

enum { EVEN_LANES = 0x88, UPPER_HALVES = 0xAA };

static int unary(Translator *translator, int opcode, int bytes, Place operand) {
  return apply(translator, opcode, bytes, 0, operand, NO_IMMEDIATE);
}

static int with_bits(Translator *translator, int opcode, Type type, int operand, u64 bits) {
  return apply(translator, opcode, vector_size(translator, type), operand,
               repeated(translator, bits, lane_size(translator, type)), NO_IMMEDIATE);
}

// The instructions of AVX-512 that drop the high bits of each lane name their result last.
static int truncated(Translator *translator, int opcode, int bytes, int operand) {
  int result = register_fresh(translator);
  put_vector(&translator->assembler, opcode, bytes, operand, 0, in_register(result), NO_IMMEDIATE);
  return result;
}

static int low_halves(Translator *translator, int words) {
  if (is_wide(translator)) return truncated(translator, VPMOVQD, WIDE_SIZE, words);
  int result = register_fresh(translator);
  put_vector(&translator->assembler, VEXTRACTF128, width_of(translator), words, 0,
             in_register(result), 1);
  put_vector(&translator->assembler, VSHUFPS, QUARTER_SIZE, result, words, in_register(result),
             EVEN_LANES);
  return result;
}

int packed_in_16_bits(Translator *translator, int lanes) {
  if (is_wide(translator))
    return truncated(translator, VPMOVDW, vector_size(translator, TYPE_I32), lanes);
  int result = register_fresh(translator),
      upper = translator->lanes == FEWEST_LANES ? lanes : result;
  if (upper == result)
    put_vector(&translator->assembler, VEXTRACTF128, width_of(translator), lanes, 0,
               in_register(upper), 1);
  put_vector(&translator->assembler, VPACKUSDW, QUARTER_SIZE, result, lanes, in_register(upper),
             NO_IMMEDIATE);
  return result;
}

int mask_to_bool(Translator *translator, int mask, Type type) {
  return vector_size(translator, type) == width_of(translator)
             ? mask
             : unary(translator, VPMOVSXDQ, width_of(translator), in_register(mask));
}

int bool_to_mask(Translator *translator, int mask, Type type) {
  return vector_size(translator, type) == width_of(translator) ? mask
                                                               : low_halves(translator, mask);
}

static int to_bool(Translator *translator, int operand, Type from) {
  bool has_words = lane_size(translator, from) == 8;
  int mask =
      type_is_float(from)
          ? apply(translator, VCMPPS | (has_words ? ON_DOUBLES : 0), vector_size(translator, from),
                  operand, repeated(translator, 0, 8), COMPARE_UNEQUAL)
          : with_bits(translator, VPXOR, from,
                      with_bits(translator, has_words ? VPCMPEQQ : VPCMPEQD, from, operand, 0),
                      ~0ULL);
  return mask_to_bool(translator, mask, from);
}

// Drops the high bits of 32, as the conversion would.
static int narrowed(Translator *translator, int operand, Type to) {
  int spare = 32 - 8 * (int)type_size(to), bytes = vector_size(translator, to);
  if (spare == 0) return operand;
  int result = register_fresh(translator);
  put_vector_shift(&translator->assembler, SHIFT_LEFT, 4, bytes, result, operand, spare);
  put_vector_shift(&translator->assembler, type_is_signed(to) ? SHIFT_RIGHT_SIGNED : SHIFT_RIGHT, 4,
                   bytes, result, result, spare);
  return result;
}

static u64 bits_of(double number) { return (Scalar){.f64 = number}.bits; }

// A whole number below 2^52 is the low digits of a double whose exponent is 52.
static int small_to_double(Translator *translator, int words) {
  return with_bits(translator, VSUBPS | ON_DOUBLES, TYPE_F64,
                   with_bits(translator, VPOR, TYPE_F64, words, bits_of(0x1p52)), bits_of(0x1p52));
}

// Each half is converted exactly in that way, so their sum rounds once.
static int words_to_double(Translator *translator, int words, bool is_signed) {
  int low = apply(translator, VPBLENDD, width_of(translator), words,
                  repeated(translator, bits_of(0x1p52), 8), UPPER_HALVES);
  int high = register_fresh(translator);
  double start = 0x1p84 + (is_signed ? 0x1p63 : 0);
  put_vector_shift(&translator->assembler, SHIFT_RIGHT, 8, width_of(translator), high, words, 32);
  high = with_bits(translator, VPXOR, TYPE_F64, high, bits_of(start));
  high = with_bits(translator, VSUBPS | ON_DOUBLES, TYPE_F64, high, bits_of(start + 0x1p52));
  return apply(translator, VADDPS | ON_DOUBLES, width_of(translator), high, in_register(low),
               NO_IMMEDIATE);
}

static int to_double(Translator *translator, Ref value, Type from) {
  if (is_wide(translator) && type_size(from) == 8)
    return unary(translator, type_is_signed(from) ? VCVTQQ2PD : VCVTUQQ2PD, WIDE_SIZE,
                 place_of(translator, value));
  if (value == translator->loop)
    return small_to_double(translator, register_with(translator, value));
  if (type_size(from) == 8)
    return words_to_double(translator, register_with(translator, value), type_is_signed(from));
  int result = unary(translator,
                     from == TYPE_F32   ? VCVTPS2PD
                     : from == TYPE_U32 ? VPMOVZXDQ
                                        : VCVTDQ2PD,
                     width_of(translator), place_of(translator, value));
  return from == TYPE_U32 ? small_to_double(translator, result) : result;
}

static int to_single(Translator *translator, Ref value, Type from) {
  if (from == TYPE_F64)
    return unary(translator, VCVTPD2PS, width_of(translator), place_of(translator, value));
  if (value == translator->loop)
    return unary(translator, VCVTPD2PS, width_of(translator),
                 in_register(to_double(translator, value, from)));
  if (type_size(from) == 8) return NO_REGISTER;
  int bytes = vector_size(translator, from);
  if (from != TYPE_U32) return unary(translator, VCVTDQ2PS, bytes, place_of(translator, value));
  int whole = register_with(translator, value), high = register_fresh(translator);
  put_vector_shift(&translator->assembler, SHIFT_RIGHT, 4, bytes, high, whole, 16);
  high = with_bits(translator, VMULPS, TYPE_F32,
                   unary(translator, VCVTDQ2PS, bytes, in_register(high)),
                   (Scalar){.f32 = 0x1p16F}.bits & UINT32_MAX);
  int low = unary(translator, VCVTDQ2PS, bytes,
                  in_register(with_bits(translator, VPAND, from, whole, UINT16_MAX)));
  return apply(translator, VADDPS, bytes, high, in_register(low), NO_IMMEDIATE);
}

static int float_to_integer(Translator *translator, Ref value, Type from, Type to) {
  if (to == TYPE_U32 && from == TYPE_F64) {
    enum { TOWARDS_ZERO = 11 };
    int whole = apply(translator, VROUNDPS + ON_WORDS, width_of(translator), 0,
                      place_of(translator, value), TOWARDS_ZERO);
    return low_halves(translator,
                      with_bits(translator, VADDPS | ON_DOUBLES, from, whole, bits_of(0x1.8p52)));
  }
  if (to == TYPE_U32 || type_size(to) == 8) return NO_REGISTER;
  return narrowed(translator,
                  unary(translator, from == TYPE_F64 ? VCVTTPD2DQ : VCVTTPS2DQ,
                        vector_size(translator, from), place_of(translator, value)),
                  to);
}

// Every processor with AVX2 converts between halves and singles.
static int convert_halves(Translator *translator, Ref value, Type from, Type to) {
  if (from != TYPE_F32 && to != TYPE_F32) return NO_REGISTER;
  int bytes = vector_size(translator, TYPE_F32), operand = register_with(translator, value);
  if (from == TYPE_F16)
    return unary(translator, VCVTPH2PS, bytes, in_register(packed_in_16_bits(translator, operand)));
  int halves = register_fresh(translator);
  put_vector(&translator->assembler, VCVTPS2PH, bytes, operand, 0, in_register(halves), 0);
  return unary(translator, VPMOVZXWD, bytes, in_register(halves));
}

int translate_conversion(Translator *translator, Ref value, Type to) {
  Type from = translator->code[value].type;
  if (from == TYPE_F16 || to == TYPE_F16) return convert_halves(translator, value, from, to);
  if (to == TYPE_BOOL) return to_bool(translator, register_with(translator, value), from);
  if (from == TYPE_BOOL)
    return with_bits(translator, VPAND, to,
                     bool_to_mask(translator, register_with(translator, value), to),
                     scalar_from_integer(to, 1).bits);
  if (to == TYPE_F64) return to_double(translator, value, from);
  if (to == TYPE_F32) return to_single(translator, value, from);
  if (type_is_float(from)) return float_to_integer(translator, value, from, to);
  if (type_size(to) == 8 && type_size(from) < 8)
    return unary(translator, from == TYPE_U32 ? VPMOVZXDQ : VPMOVSXDQ, width_of(translator),
                 place_of(translator, value));
  int operand = register_with(translator, value);
  if (type_size(to) == 8) return operand;
  return narrowed(translator, type_size(from) == 8 ? low_halves(translator, operand) : operand, to);
}
