// Square roots in AVX-512 without the divider, which on Intel's processors takes 19 cycles for a
// vector of singles and 31 for doubles. The results are the same.
//
// For an estimate g, the root of x is g + (x - g*g) * h, where h is 1 / (root + g). That sum is
// rounded once with an h that is surely too small, and once with one that is surely too large. If
// both give the same number, so would the true h. If not, which is rare, the divider decides.
#include "device/cpu/x86/translator.h"

// Twice the most that h can be out by: VRSQRT14 is within 2^-14, and a step of Newton's method
// takes that below 2^-27.
static const double single_margin = 0x1p-13, double_margin = 0x1p-26;
// Below these, x - g*g could underflow.
static const double smallest_single = 0x1p-78, smallest_double = 0x1p-916;

// In half cycles, since there are two ports for other work.
enum { SINGLE_ROOT = 38, DOUBLE_ROOT = 62, SINGLE_DIVISION = 22, DOUBLE_DIVISION = 32 };
enum { SINGLE_STEPS = 14, DOUBLE_STEPS = 18 };

bool divider_is_limit(const Translator *translator) {
  int divider = 0, others = 0;
  for (Ref at = translator->loop + 1; at < translator->end; at++) {
    const Instruction *operation = &translator->code[at];
    if (operation->code != CODE_OPERATION || !translator->notes[at].last_use) continue;
    bool is_double = operation->type == TYPE_F64;
    if (operation->op == OP_SQRT) {
      divider += is_double ? DOUBLE_ROOT : SINGLE_ROOT;
      others += is_double ? DOUBLE_STEPS : SINGLE_STEPS;
    } else if (operation->op == OP_DIVIDE) {
      divider += is_double ? DOUBLE_DIVISION : SINGLE_DIVISION;
    } else {
      others += op_info[operation->op].cost;
    }
  }
  return divider > others && __builtin_cpu_is("intel");
}

typedef struct {
  Translator *translator;
  Type type;
} Floats;

static Place number(Floats floats, double value) {
  return repeated(floats.translator, scalar_from_double(floats.type, value).bits,
                  (int)type_size(floats.type));
}

static void put_floats(Floats floats, int opcode, int first, int second, Place third,
                       int immediate) {
  int widening = opcode & PREFIX_66 ? W1 : ON_DOUBLES;
  put_vector(&floats.translator->assembler, opcode | (floats.type == TYPE_F64 ? widening : 0),
             WIDE_SIZE, first, second, third, immediate);
}

static void put_step(Floats floats, int opcode, int first, int second, Place third) {
  put_floats(floats, opcode, first, second, third, NO_IMMEDIATE);
}

static void find_residue(Floats floats, int residue, int x, int root) {
  put_step(floats, VMOVUPS, residue, 0, in_register(x));
  put_step(floats, VFNMADD231PS, residue, root, in_register(root));
}

int root_without_divider(Translator *translator, Type type, int x) {
  Floats floats = {translator, type};
  bool is_double = type == TYPE_F64;
  int root = register_fresh(translator), residue = register_fresh(translator);
  int low = register_fresh(translator), high = register_fresh(translator);
  put_step(floats, VRSQRT14PS, high, 0, in_register(x));
  put_step(floats, VMULPS, root, x, in_register(high));
  if (is_double) {
    put_step(floats, VMULPS, high, high, number(floats, 0.5));
    put_step(floats, VMOVUPS, residue, 0, number(floats, 0.5));
    put_step(floats, VFNMADD231PS, residue, root, in_register(high));
    put_step(floats, VFMADD231PS, root, root, in_register(residue));
    put_step(floats, VFMADD231PS, high, high, in_register(residue));
  }
  double scale = is_double ? 1 : 0.5, margin = is_double ? double_margin : single_margin;
  put_step(floats, VMULPS, low, high, number(floats, scale * (1 - margin)));
  put_step(floats, VMULPS, high, high, number(floats, scale * (1 + margin)));
  find_residue(floats, residue, x, root);
  put_step(floats, VFMADD231PS, root, residue, in_register(low));
  find_residue(floats, residue, x, root);
  put_step(floats, VFMADD213PS, high, residue, in_register(root));
  put_step(floats, VFMADD231PS, root, residue, in_register(low));

  Jumps is_certain = 0;
  put_floats(floats, VCMPPS & ~COMPARES, MASK_REGISTER, x,
             number(floats, is_double ? smallest_double : smallest_single), COMPARE_GREATER);
  put_floats(floats, (VCMPPS & ~COMPARES) | UNDER_MASK, MASK_REGISTER, root, in_register(high),
             COMPARE_EQUAL);
  put_mask_test(&translator->assembler, translator->lanes);
  put_jump(&translator->assembler, BELOW, &is_certain);
  put_step(floats, VSQRTPS, root, 0, in_register(x));
  put_landing(&translator->assembler, is_certain);
  return root;
}
