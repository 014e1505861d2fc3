// Encodes the x86-64, AVX2 and AVX-512 instructions that kernels need.
#pragma once

#include "base/text.h"
#include "kernel/type.h"

enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15, REGISTERS };
enum { NO_REGISTER = -1, AMONG_CONSTANTS = -2, NO_IMMEDIATE = -1 };
enum { QUARTER_SIZE = 16, VECTOR_SIZE = 32, WIDE_SIZE = 64, WIDE_WORDS = 8, WIDE_REGISTERS = 32 };
// The code follows a table of vector constants.
enum { MOST_CONSTANTS = 48, CODE_START = MOST_CONSTANTS * WIDE_SIZE };

// A register, or memory at base + scale * index + displacement.
typedef struct {
  bool is_register;
  int8_t base, index, scale;
  int32_t displacement;
} Place;

static inline Place in_register(int number) { return (Place){true, (int8_t)number, 0, 0, 0}; }
static inline Place at_offset(int base, int displacement) {
  return (Place){false, (int8_t)base, NO_REGISTER, 1, displacement};
}
static inline Place at_element(int base, int index, int size, int displacement) {
  return (Place){false, (int8_t)base, (int8_t)index, (int8_t)size, displacement};
}

// The last byte of an opcode, with its escape, its prefix and the W bit, as the manuals give them.
enum { ESCAPE_0F = 1 << 8, ESCAPE_0F38 = 2 << 8, ESCAPE_0F3A = 3 << 8 };
enum { PREFIX_66 = 1 << 10, PREFIX_F3 = 2 << 10, PREFIX_F2 = 3 << 10, W1 = 1 << 12 };
enum { P66_0F = PREFIX_66 | ESCAPE_0F, P66_0F38 = PREFIX_66 | ESCAPE_0F38 };
enum { P66_0F3A = PREFIX_66 | ESCAPE_0F3A, PF3_0F38 = PREFIX_F3 | ESCAPE_0F38 };
// AVX-512 sets the W bit wherever lanes have 64 bits, and leaves a comparison in a mask register.
// Only one of those is used, and only from one instruction to the next.
enum { WIDE_W1 = 1 << 13, COMPARES = 1 << 14, UNDER_MASK = 1 << 15, ZEROES_THE_REST = 1 << 16 };
enum { ON_DOUBLES = PREFIX_66 | WIDE_W1, ON_WORDS = 1 | WIDE_W1, MASK_REGISTER = 1 };

// clang-format off
typedef enum {
  NO_OPCODE,
  // On general registers. A condition is added to the last three.
  MOV = W1 | 0x8B, MOV_32 = 0x8B, STORE = W1 | 0x89, STORE_32 = 0x89, STORE_16 = PREFIX_66 | 0x89,
  STORE_8 = 0x88, MOVSXD = W1 | 0x63, MOVZX_8 = ESCAPE_0F | 0xB6, MOVZX_16 = ESCAPE_0F | 0xB7,
  MOVSX_8 = ESCAPE_0F | 0xBE, MOVSX_16 = ESCAPE_0F | 0xBF, LEA = W1 | 0x8D, ADD = W1 | 0x03,
  OR = W1 | 0x0B, AND = W1 | 0x23, SUB = W1 | 0x2B, XOR = W1 | 0x33, CMP = W1 | 0x3B,
  IMUL = W1 | ESCAPE_0F | 0xAF, SHLX = W1 | P66_0F38 | 0xF7,
  SARX = W1 | PREFIX_F3 | ESCAPE_0F38 | 0xF7,
  CMOV = W1 | ESCAPE_0F | 0x40, SET = ESCAPE_0F | 0x90, JUMP_IF = 0x80,
  // On vectors of singles. Adding ON_DOUBLES makes these work on doubles.
  VMOVUPS = ESCAPE_0F | 0x10, VMOVUPS_STORE = ESCAPE_0F | 0x11, VSQRTPS = ESCAPE_0F | 0x51,
  VANDPS = ESCAPE_0F | 0x54, VANDNPS = ESCAPE_0F | 0x55, VORPS = ESCAPE_0F | 0x56,
  VXORPS = ESCAPE_0F | 0x57, VADDPS = ESCAPE_0F | 0x58, VMULPS = ESCAPE_0F | 0x59,
  VSUBPS = ESCAPE_0F | 0x5C, VMINPS = ESCAPE_0F | 0x5D, VDIVPS = ESCAPE_0F | 0x5E,
  VMAXPS = ESCAPE_0F | 0x5F, VCMPPS = COMPARES | ESCAPE_0F | 0xC2, VSHUFPS = ESCAPE_0F | 0xC6,
  VUNPCKLPS = ESCAPE_0F | 0x14, VUNPCKHPS = ESCAPE_0F | 0x15,
  // Adding ON_WORDS does the same for these.
  VROUNDPS = P66_0F3A | 0x08, VBLENDVPS = P66_0F3A | 0x4A, VMASKMOVPS = P66_0F38 | 0x2C,
  VPBROADCASTD = P66_0F38 | 0x58,
  // And W1 for these.
  VFMADD231PS = P66_0F38 | 0xB8, VFMADD213PS = P66_0F38 | 0xA8, VFNMADD231PS = P66_0F38 | 0xBC,
  VPSRLVD = P66_0F38 | 0x45, VPSLLVD = P66_0F38 | 0x47,
  VMOVD = P66_0F | 0x6E, VMOVD_STORE = P66_0F | 0x7E,

  VPADDD = P66_0F | 0xFE, VPADDQ = WIDE_W1 | P66_0F | 0xD4, VPSUBD = P66_0F | 0xFA,
  VPSUBQ = WIDE_W1 | P66_0F | 0xFB, VPMULLD = P66_0F38 | 0x40, VPMULUDQ = WIDE_W1 | P66_0F | 0xF4,
  VPSRAVD = P66_0F38 | 0x46, VPAND = P66_0F | 0xDB, VPOR = P66_0F | 0xEB, VPXOR = P66_0F | 0xEF,
  VPCMPEQD = COMPARES | P66_0F | 0x76, VPCMPEQQ = COMPARES | WIDE_W1 | P66_0F38 | 0x29,
  VPCMPGTD = COMPARES | P66_0F | 0x66, VPCMPGTQ = COMPARES | WIDE_W1 | P66_0F38 | 0x37,
  VPMINSD = P66_0F38 | 0x39, VPMINUD = P66_0F38 | 0x3B, VPMAXSD = P66_0F38 | 0x3D,
  VPMAXUD = P66_0F38 | 0x3F, VPMOVSXBD = P66_0F38 | 0x21, VPMOVSXWD = P66_0F38 | 0x23,
  VPMOVSXDQ = P66_0F38 | 0x25, VPMOVZXBD = P66_0F38 | 0x31, VPMOVZXBQ = P66_0F38 | 0x32,
  VPMOVZXWD = P66_0F38 | 0x33, VPMOVZXDQ = P66_0F38 | 0x35, VPACKUSDW = P66_0F38 | 0x2B,
  VPACKUSWB = P66_0F | 0x67, VCVTPS2PD = ESCAPE_0F | 0x5A, VCVTPD2PS = WIDE_W1 | P66_0F | 0x5A,
  VCVTDQ2PS = ESCAPE_0F | 0x5B, VCVTTPS2DQ = PREFIX_F3 | ESCAPE_0F | 0x5B,
  VCVTDQ2PD = PREFIX_F3 | ESCAPE_0F | 0xE6, VCVTTPD2DQ = WIDE_W1 | P66_0F | 0xE6,
  VCVTPH2PS = P66_0F38 | 0x13, VCVTPS2PH = P66_0F3A | 0x1D, VPERMQ = W1 | P66_0F3A | 0x00,
  VPBLENDD = P66_0F3A | 0x02, VPERM2F128 = P66_0F3A | 0x06, VINSERTF128 = P66_0F3A | 0x18,
  VEXTRACTF128 = P66_0F3A | 0x19, VPINSRD = P66_0F3A | 0x22, VMOVHPS = ESCAPE_0F | 0x16,
  VPSHUFD = P66_0F | 0x70, VPTEST = P66_0F38 | 0x17,

  // Only in AVX-512. W1 makes the first four work on words.
  VRSQRT14PS = P66_0F38 | 0x4E,
  VPMOVM2D = PF3_0F38 | 0x38, VPMOVD2M = PF3_0F38 | 0x39, VPERMI2D = P66_0F38 | 0x76,
  VPTERNLOGD = P66_0F3A | 0x25, VPMOVQD = PF3_0F38 | 0x35, VPMOVQB = PF3_0F38 | 0x32,
  VPMOVDW = PF3_0F38 | 0x33, VPMOVDB = PF3_0F38 | 0x31, VPMULLQ = W1 | VPMULLD,
  VCVTQQ2PD = W1 | VCVTDQ2PD, VCVTUQQ2PD = W1 | PREFIX_F3 | ESCAPE_0F | 0x7A,
} Opcode;
// clang-format on

typedef enum {
  BELOW = 2,
  EQUAL = 4,
  NOT_EQUAL,
  ABOVE = 7,
  LESS = 12,
  NOT_LESS,
  NOT_GREATER,
  GREATER,
  ALWAYS
} Condition;
// The relations of VCMPPS.
enum { COMPARE_EQUAL, COMPARE_LESS, COMPARE_LESS_EQUAL, COMPARE_UNORDERED, COMPARE_UNEQUAL };
enum { COMPARE_GREATER = 14 };
// Instructions that take a number in place of their first register.
typedef enum { ADD_NUMBER = 0, AND_NUMBER = 4, SUBTRACT_NUMBER = 5, COMPARE_NUMBER = 7 } WithNumber;
typedef enum { NEGATE = 3, DIVIDE_SIGNED = 7 } Unary;
typedef enum { SHIFT_RIGHT = 2, SHIFT_RIGHT_SIGNED = 4, SHIFT_LEFT = 6 } Shift;

typedef struct {
  Text code;
  int constant_count;
  bool is_wide; // vector instructions are AVX-512's, whatever their size
} Assembler;

// A forward jump, or a chain of them to one place. 0 is none.
typedef size_t Jumps;

void assembler_begin(Assembler *assembler);
// A vector of WIDE_SIZE bytes.
Place assembler_constant(Assembler *assembler, const void *bytes);

void put_word(Assembler *assembler, int opcode, int first, Place second);
void put_with_number(Assembler *assembler, WithNumber operation, Place place, int32_t number);
void put_unary(Assembler *assembler, Unary operation, Place place);
void put_shift(Assembler *assembler, int number, int count); // to the right
// RAX and RDX become the quotient and the remainder of RAX.
void put_division(Assembler *assembler, Place divisor);
void put_number(Assembler *assembler, int to, u64 bits);
void put_push(Assembler *assembler, int number);
void put_pop(Assembler *assembler, int number);
// Overwrites RAX.
void put_call(Assembler *assembler, const void *function);
void put_return(Assembler *assembler);
// Code that is not AVX runs slowly until the upper halves of the vector registers are cleared.
void put_clear_upper_halves(Assembler *assembler);

// Sets the zero flag if no lane of a vector of masks is set, and the carry flag if all are.
void put_lane_test(Assembler *assembler, int masks);
// Does the same for the mask register, which has 8 lanes or 16.
void put_mask_test(Assembler *assembler, int lanes);
// `second` is 0 for an instruction that has only two operands.
void put_vector(Assembler *assembler, int opcode, int bytes, int first, int second, Place third,
                int immediate);
void put_vector_shift(Assembler *assembler, Shift shift, int lane_bytes, int bytes, int to,
                      int from, int count);

// Pads to where a loop starts best, and returns that place.
size_t put_loop_start(Assembler *assembler);
void put_jump_back(Assembler *assembler, Condition condition, size_t target);
void put_jump(Assembler *assembler, Condition condition, Jumps *jumps);
void put_landing(Assembler *assembler, Jumps jumps);
