// The rows of the operation table as vector instructions. One that has no short sequence calls the
// interpreter's loop, so a new row works here at once.
#include "device/cpu/x86/translator.h"
#include "kernel/loops.h"

enum { ROUND_DOWN = 9, ROUND_UP, ROUND_TOWARDS_ZERO };

// Instructions for the lanes of one type.
typedef struct {
  Translator *translator;
  Type type;
  int size, bytes;
  const Ref *operands;
} Lanes;

static int operand(const Lanes *lanes, int k) {
  return register_with(lanes->translator, lanes->operands[k]);
}

static Place operand_place(const Lanes *lanes, int k) {
  return place_of(lanes->translator, lanes->operands[k]);
}

static Place constant(const Lanes *lanes, u64 bits) {
  return repeated(lanes->translator, bits, lanes->size);
}

static u64 sign_bit(const Lanes *lanes) { return 1ULL << (8 * lanes->size - 1); }

static int binary(const Lanes *lanes, int opcode, int first, Place second) {
  return apply(lanes->translator, opcode, lanes->bytes, first, second, NO_IMMEDIATE);
}

static int for_floats(const Lanes *lanes, int opcode) {
  return opcode | (lanes->size == 8 ? ON_DOUBLES : 0);
}

static int compare(const Lanes *lanes, int relation, int first, Place second) {
  return apply(lanes->translator, for_floats(lanes, VCMPPS), lanes->bytes, first, second, relation);
}

static int pick(const Lanes *lanes, int mask, Place chosen, int otherwise) {
  if (is_wide(lanes->translator))
    return apply_bit_choice(lanes->translator, lanes->bytes, in_register(mask), chosen, otherwise);
  return apply(lanes->translator, VBLENDVPS + (lanes->size == 8), lanes->bytes, otherwise, chosen,
               mask << 4);
}

// Only the second operand of an instruction may be in memory.
static int of_operands(const Lanes *lanes, int opcode, bool commutes) {
  int first = commutes && vector_of(lanes->translator, lanes->operands[0])->holder == NO_REGISTER;
  int held = operand(lanes, first);
  return binary(lanes, opcode, held, operand_place(lanes, !first));
}

static int rounded(const Lanes *lanes, int mode) {
  return apply(lanes->translator, VROUNDPS + (lanes->size == 8 ? ON_WORDS : 0), lanes->bytes, 0,
               operand_place(lanes, 0), mode);
}

// The instruction gives its second operand if either is NaN.
static int float_extreme(const Lanes *lanes, int opcode) {
  int a = operand(lanes, 0), b = operand(lanes, 1);
  if (is_wide(lanes->translator)) {
    Assembler *assembler = &lanes->translator->assembler;
    int result = binary(lanes, VMOVUPS, 0, in_register(a));
    put_vector(assembler, for_floats(lanes, VCMPPS & ~COMPARES), lanes->bytes, MASK_REGISTER, b,
               in_register(b), COMPARE_EQUAL);
    put_vector(assembler, for_floats(lanes, opcode | UNDER_MASK), lanes->bytes, result, a,
               in_register(b), NO_IMMEDIATE);
    return result;
  }
  int missing = compare(lanes, COMPARE_UNORDERED, b, in_register(b));
  return pick(lanes, missing, in_register(a),
              binary(lanes, for_floats(lanes, opcode), a, in_register(b)));
}

// The instruction overwrites its addend, which in a sum of products is needed no more.
static int fused(const Lanes *lanes, Ref at) {
  Ref addend = lanes->operands[2];
  bool is_spent =
      addend >= lanes->translator->loop && lanes->translator->notes[addend].last_use == at;
  int result = is_spent ? operand(lanes, 2) : binary(lanes, VMOVUPS, 0, operand_place(lanes, 2));
  int first = vector_of(lanes->translator, lanes->operands[0])->holder == NO_REGISTER;
  int a = operand(lanes, first);
  put_vector(&lanes->translator->assembler, VFMADD231PS | (lanes->size == 8 ? W1 : 0), lanes->bytes,
             result, a, operand_place(lanes, !first), NO_IMMEDIATE);
  return result;
}

static int scaled(const Lanes *lanes) {
  int a = operand(lanes, 0), b = operand(lanes, 1);
  int product = binary(lanes, for_floats(lanes, VMULPS), a, in_register(b));
  product =
      pick(lanes, compare(lanes, COMPARE_EQUAL, b, constant(lanes, 0)), in_register(b), product);
  return pick(lanes, compare(lanes, COMPARE_EQUAL, a, constant(lanes, 0)), in_register(a), product);
}

static int saturated(const Lanes *lanes) {
  int a = operand(lanes, 0), low = operand(lanes, 1);
  int below = pick(lanes, compare(lanes, COMPARE_EQUAL, a, in_register(a)), in_register(low),
                   binary(lanes, for_floats(lanes, VSUBPS), low, in_register(low)));
  int above = binary(lanes, for_floats(lanes, VMINPS), a, operand_place(lanes, 2));
  return pick(lanes, compare(lanes, COMPARE_LESS, low, in_register(a)), in_register(above), below);
}

static int float_test(const Lanes *lanes, int relation) {
  int a = operand(lanes, 0);
  return mask_to_bool(lanes->translator, compare(lanes, relation, a, operand_place(lanes, 1)),
                      lanes->type);
}

static int on_floats(const Lanes *lanes, Ref at, Op op) {
  u64 sign = sign_bit(lanes);
  switch (op) {
  case OP_ADD: return of_operands(lanes, for_floats(lanes, VADDPS), true);
  case OP_SUBTRACT: return of_operands(lanes, for_floats(lanes, VSUBPS), false);
  case OP_MULTIPLY: return of_operands(lanes, for_floats(lanes, VMULPS), true);
  case OP_DIVIDE: return of_operands(lanes, for_floats(lanes, VDIVPS), false);
  case OP_NEGATE: return binary(lanes, VXORPS, operand(lanes, 0), constant(lanes, sign));
  case OP_ABS: return binary(lanes, VANDPS, operand(lanes, 0), constant(lanes, sign - 1));
  case OP_COPYSIGN: {
    int size = binary(lanes, VANDPS, operand(lanes, 0), constant(lanes, sign - 1));
    return binary(lanes, VORPS, size,
                  in_register(binary(lanes, VANDPS, operand(lanes, 1), constant(lanes, sign))));
  }
  case OP_MAX: return float_extreme(lanes, VMAXPS);
  case OP_MIN: return float_extreme(lanes, VMINPS);
  case OP_FMA: return fused(lanes, at);
  case OP_SQRT:
    // The divider still has time for one of the copies of the body.
    return lanes->bytes == WIDE_SIZE && lanes->translator->spares_divider &&
                   lanes->translator->copy + 1 < MOST_COPIES
               ? root_without_divider(lanes->translator, lanes->type, operand(lanes, 0))
               : binary(lanes, for_floats(lanes, VSQRTPS), 0, operand_place(lanes, 0));
  case OP_FLOOR: return rounded(lanes, ROUND_DOWN);
  case OP_CEIL: return rounded(lanes, ROUND_UP);
  case OP_TRUNCATE: return rounded(lanes, ROUND_TOWARDS_ZERO);
  case OP_SCALE: return scaled(lanes);
  case OP_SATURATE: return saturated(lanes);
  case OP_EQUAL: return float_test(lanes, COMPARE_EQUAL);
  case OP_NOT_EQUAL: return float_test(lanes, COMPARE_UNEQUAL);
  case OP_LESS: return float_test(lanes, COMPARE_LESS);
  case OP_LESS_EQUAL: return float_test(lanes, COMPARE_LESS_EQUAL);
  default: return NO_REGISTER;
  }
}

// The instructions compare with a sign. Flipping the top bit orders unsigned words that way, and
// masks too.
static int is_greater(const Lanes *lanes, int first) {
  int a = operand(lanes, first), b = operand(lanes, !first);
  if (lanes->type == TYPE_U32 || lanes->type == TYPE_U64 || lanes->type == TYPE_BOOL) {
    a = binary(lanes, VPXOR, a, constant(lanes, sign_bit(lanes)));
    b = binary(lanes, VPXOR, b, constant(lanes, sign_bit(lanes)));
  }
  return binary(lanes, lanes->size == 8 ? VPCMPGTQ : VPCMPGTD, a, in_register(b));
}

static int integer_test(const Lanes *lanes, Op op) {
  int mask = op == OP_LESS || op == OP_LESS_EQUAL
                 ? is_greater(lanes, op == OP_LESS)
                 : of_operands(lanes, lanes->size == 8 ? VPCMPEQQ : VPCMPEQD, true);
  if (op == OP_NOT_EQUAL || op == OP_LESS_EQUAL)
    mask = binary(lanes, VPXOR, mask, constant(lanes, ~0ULL));
  return mask_to_bool(lanes->translator, mask, lanes->type);
}

static int integer_extreme(const Lanes *lanes, bool is_max) {
  if (lanes->type == TYPE_BOOL) return of_operands(lanes, is_max ? VPOR : VPAND, true);
  if (lanes->type == TYPE_U32) return of_operands(lanes, is_max ? VPMAXUD : VPMINUD, true);
  if (lanes->size == 4) return of_operands(lanes, is_max ? VPMAXSD : VPMINSD, true);
  int mask = is_greater(lanes, !is_max), a = operand(lanes, 0);
  return pick(lanes, mask, in_register(a), operand(lanes, 1));
}

static int shifted_words(Translator *translator, Shift shift, int words) {
  int result = register_fresh(translator);
  put_vector_shift(&translator->assembler, shift, 8, width_of(translator), result, words, 32);
  return result;
}

static void update(Translator *translator, int opcode, int number, Place second) {
  put_vector(&translator->assembler, opcode, width_of(translator), number, number, second,
             NO_IMMEDIATE);
}

int multiply_words(Translator *translator, int first, int second) {
  if (is_wide(translator))
    return apply(translator, VPMULLQ, WIDE_SIZE, first, in_register(second), NO_IMMEDIATE);
  int one = shifted_words(translator, SHIFT_RIGHT, first);
  int other = shifted_words(translator, SHIFT_RIGHT, second);
  update(translator, VPMULUDQ, one, in_register(second));
  update(translator, VPMULUDQ, other, in_register(first));
  update(translator, VPADDQ, one, in_register(other));
  put_vector_shift(&translator->assembler, SHIFT_LEFT, 8, width_of(translator), one, one, 32);
  put_vector(&translator->assembler, VPMULUDQ, width_of(translator), other, first,
             in_register(second), NO_IMMEDIATE);
  update(translator, VPADDQ, one, in_register(other));
  return one;
}

// As philox in functions.def.
static int philox(const Lanes *lanes) {
  enum { ROUNDS = 10, UPPER_HALVES = 0xAA };
  Translator *translator = lanes->translator;
  Assembler *assembler = &translator->assembler;
  int left = binary(lanes, VMOVUPS, 0, operand_place(lanes, 0));
  int key = binary(lanes, VMOVUPS, 0, operand_place(lanes, 1));
  int right = shifted_words(translator, SHIFT_RIGHT, left), product = register_fresh(translator);
  for (int round = 0; round < ROUNDS; round++) {
    put_vector(assembler, VPMULUDQ, width_of(translator), product, left,
               constant(lanes, 0xD256D193U), NO_IMMEDIATE);
    if (round > 0) update(translator, VPADDQ, key, constant(lanes, 0x9E3779B9U));
    update(translator, VPXOR, right, in_register(key));
    put_vector_shift(assembler, SHIFT_RIGHT, 8, width_of(translator), left, product, 32);
    update(translator, VPXOR, left, in_register(right));
    int spare = right;
    right = product, product = spare;
  }
  Place high = in_register(shifted_words(translator, SHIFT_LEFT, left));
  if (!is_wide(translator))
    return apply(translator, VPBLENDD, VECTOR_SIZE, right, high, UPPER_HALVES);
  return apply_bit_choice(translator, WIDE_SIZE, constant(lanes, ~(u64)UINT32_MAX), high, right);
}

static int on_integers(const Lanes *lanes, Op op) {
  bool has_words = lanes->size == 8;
  if (op_info[op].is_test) return integer_test(lanes, op);
  switch (op) {
  case OP_ADD: return of_operands(lanes, has_words ? VPADDQ : VPADDD, true);
  case OP_SUBTRACT: return of_operands(lanes, has_words ? VPSUBQ : VPSUBD, false);
  case OP_MULTIPLY: {
    if (!has_words) return of_operands(lanes, VPMULLD, true);
    int a = operand(lanes, 0);
    return multiply_words(lanes->translator, a, operand(lanes, 1));
  }
  case OP_MAX:
  case OP_MIN: return integer_extreme(lanes, op == OP_MAX);
  case OP_AND: return of_operands(lanes, VPAND, true);
  case OP_OR: return of_operands(lanes, VPOR, true);
  case OP_XOR: return of_operands(lanes, VPXOR, true);
  case OP_SHIFT_LEFT: return of_operands(lanes, VPSLLVD | (has_words ? W1 : 0), false);
  case OP_SHIFT_RIGHT:
    if (lanes->type == TYPE_I64) return NO_REGISTER;
    return of_operands(lanes, lanes->type == TYPE_I32 ? VPSRAVD : VPSRLVD | (has_words ? W1 : 0),
                       false);
  case OP_PHILOX: return philox(lanes);
  default: return NO_REGISTER;
  }
}

static int selected(const Lanes *lanes) {
  int mask = bool_to_mask(lanes->translator, operand(lanes, 0), lanes->type);
  for (int k = 1; k <= 2; k++) {
    const Instruction *side = &lanes->translator->code[lanes->operands[k]];
    if (side->code == CODE_CONSTANT && side->constant.bits == 0)
      return binary(lanes, k == 1 ? VANDNPS : VANDPS, mask, operand_place(lanes, 3 - k));
  }
  int otherwise = operand(lanes, 2);
  return pick(lanes, mask, operand_place(lanes, 1), otherwise);
}

// Tests whether any lane needs a routine, in the last `copies` copies of the body, and gives the
// condition on which none does. Only moves may come between this and the call.
static Condition test_guard(Translator *translator, const Instruction *call, int copies) {
  Ref guard = guard_of(call);
  if (!guard || !translator->end) return ALWAYS;
  int own = translator->copy, masks = register_with(translator, guard);
  for (translator->copy = own - copies + 1; translator->copy < own; translator->copy++)
    masks = apply(translator, call->slot ? VPAND : VPOR, width_of(translator), masks,
                  place_of(translator, guard), NO_IMMEDIATE);
  put_lane_test(&translator->assembler, masks);
  return call->slot ? BELOW : EQUAL;
}

static void call_unless(Assembler *assembler, Condition is_needless, const void *routine) {
  Jumps past = 0;
  if (is_needless != ALWAYS) put_jump(assembler, is_needless, &past);
  put_call(assembler, routine);
  put_landing(assembler, past);
}

// The last copy of the body makes one call for all of them, which leaves its results in place.
static int call_for_all_copies(const Lanes *lanes, Ref at, Several *routine) {
  Translator *translator = lanes->translator;
  Assembler *assembler = &translator->assembler;
  int arity = op_info[translator->code[at].op].arity, each = SIDE_BY_SIDE * lanes->bytes;
  if (translator->copy == 0) translator->gathered = stack_take(translator, arity * each);
  int offset = translator->gathered + translator->copy * lanes->bytes;
  for (int k = 0; k < arity; k++)
    store_vector(translator, lanes->type, at_offset(RSP, offset + k * each), operand(lanes, k));
  *vector_of(translator, at) =
      (Vector){NO_REGISTER, ON_STACK, offset, translator->notes[at].first_use};
  if (translator->copy + 1 < SIDE_BY_SIDE) return NO_REGISTER;
  Condition is_needless = test_guard(translator, &translator->code[at], SIDE_BY_SIDE);
  registers_vacate(translator, at);
  put_word(assembler, LEA, RDI, at_offset(RSP, translator->gathered));
  put_word(assembler, MOV, RSI, in_register(RDI));
  call_unless(assembler, is_needless, (const void *)routine);
  return NO_REGISTER;
}

// A routine takes whole registers, which in AVX2 singles beside doubles only half fill.
static int call_routine(const Lanes *lanes, Ref at, Op op) {
  Translator *translator = lanes->translator;
  Assembler *assembler = &translator->assembler;
  const Loops *loops = lanes->bytes == WIDE_SIZE ? cpu_wide_routines() : cpu_loops_with_routines();
  Several *several = loops->several[op][lanes->type];
  if (several && translator->copies == SIDE_BY_SIDE && lanes->bytes >= VECTOR_SIZE)
    return call_for_all_copies(lanes, at, several);
  int arity = op_info[op].arity, arguments[2];
  for (int k = 0; k < arity; k++) {
    int argument = operand(lanes, k);
    arguments[k] = lanes->bytes >= VECTOR_SIZE ? argument
                                               : apply(translator, VINSERTF128, VECTOR_SIZE,
                                                       argument, in_register(argument), 1);
  }
  Condition is_needless = test_guard(translator, &translator->code[at], 1);
  registers_vacate(translator, at);
  if (arity == 2 && arguments[1] == 0) {
    arguments[1] = arguments[0] == 2 ? 3 : 2;
    put_vector(assembler, VMOVUPS, width_of(translator), arguments[1], 0, in_register(0),
               NO_IMMEDIATE);
  }
  for (int k = 0; k < arity; k++)
    if (arguments[k] != k)
      put_vector(assembler, VMOVUPS, width_of(translator), k, 0, in_register(arguments[k]),
                 NO_IMMEDIATE);
  call_unless(assembler, is_needless, loops->routine[op][lanes->type]);
  return register_fresh(translator);
}

static int call_loop(const Lanes *lanes, Ref at) {
  Translator *translator = lanes->translator;
  Assembler *assembler = &translator->assembler;
  const Instruction *operation = &translator->code[at];
  for (int k = 0; k < op_info[operation->op].arity; k++) {
    Place area = at_offset(RSP, CALL_AREA + (k + 1) * width_of(translator));
    store_vector(translator, translator->code[lanes->operands[k]].type, area, operand(lanes, k));
    put_word(assembler, LEA, RAX, area);
    put_word(assembler, STORE, RAX, at_offset(RSP, CALL_ADDRESSES + 8 * k));
  }
  registers_vacate(translator, at);
  put_word(assembler, LEA, RDI, at_offset(RSP, CALL_AREA));
  put_word(assembler, LEA, RSI, at_offset(RSP, CALL_ADDRESSES));
  put_number(assembler, RDX, translator->lanes);
  put_number(assembler, RCX, 0);
  put_call(assembler, (const void *)loop_for(operation->op, lanes->type, operation->type, true));
  translator->is_rough |=
      translator->end && translator->code[translator->loop].slot > LOOP_SCALAR_LANES;
  return load_vector(translator, operation->type, at_offset(RSP, CALL_AREA));
}

int translate_operation(Translator *translator, Ref at) {
  const Instruction *operation = &translator->code[at];
  Op op = operation->op;
  Type type = translator->code[operation->operands[op_info[op].arity - 1]].type;
  Lanes lanes = {translator, type, lane_size(translator, type), vector_size(translator, type),
                 operation->operands};
  if (op_info[op].function) return call_routine(&lanes, at, op);
  if (op == OP_SELECT) return selected(&lanes);
  if (op == OP_REINTERPRET)
    return type_size(type) >= 4 ? operand(&lanes, 0) : call_loop(&lanes, at);
  int result = op == OP_CONVERT
                   ? translate_conversion(translator, operation->operands[0], operation->type)
               : type_is_float(type) ? on_floats(&lanes, at, op)
                                     : on_integers(&lanes, op);
  return result != NO_REGISTER ? result : call_loop(&lanes, at);
}
