// A whole kernel: its frame, its control, and the uniform values between its loops over lanes.
#include <string.h>
#include <sys/mman.h>

#include "base/memory.h"
#include "device/cpu/x86/translator.h"
#include "device/cpu/x86/x86.h"
#include "kernel/loops.h"

// A larger frame could step over the guard at the end of a thread's stack.
enum { LARGEST_FRAME = 60 << 10 };

static const int saved_registers[] = {RBX, RBP, R12, R13, R14, R15};
// Uniform results take these in turn, so each stays in its register for this many instructions.
static const int word_registers[] = {RBX, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15};

typedef struct {
  Translator translator;
  Ref *last_uses;
  Ref in_turn[COUNT(word_registers)];
  int turn;
  Place parameters, group;
  struct Opening {
    Ref at;
    size_t start;
    Jumps exits;
  } open[UINT8_MAX + 1];
} Outer;

static Place word_of(const Outer *outer, Ref value) {
  for (int i = 0; i < COUNT(word_registers); i++)
    if (outer->in_turn[i] == value) return in_register(word_registers[i]);
  return value_word(&outer->translator, value);
}

static int word_opcode(Op op) {
  switch (op) {
  case OP_ADD: return ADD;
  case OP_SUBTRACT: return SUB;
  case OP_MULTIPLY: return IMUL;
  case OP_AND: return AND;
  case OP_OR: return OR;
  case OP_XOR: return XOR;
  default: return NO_OPCODE;
  }
}

// Whether general registers alone compute it, which covers the arithmetic of indexes.
static bool is_word(const Instruction *code, Ref at) {
  const Instruction *instruction = &code[at];
  if (instruction->code != CODE_OPERATION)
    return instruction->code <= CODE_LOAD || instruction->code == CODE_VARIABLE ||
           instruction->code == CODE_GET;
  Op op = instruction->op;
  Type type = code[instruction->operands[0]].type;
  if (op == OP_SELECT || (word_opcode(op) && (type == TYPE_BOOL || type == TYPE_U64))) return true;
  return type == TYPE_I64 &&
         (word_opcode(op) || op_info[op].is_test || op == OP_DIVIDE || op == OP_MAX ||
          op == OP_MIN || op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT);
}

static void compute_operation(Outer *outer, const Instruction *operation, int result) {
  Assembler *assembler = &outer->translator.assembler;
  Op op = operation->op;
  Place a = word_of(outer, operation->operands[0]), b = word_of(outer, operation->operands[1]);
  if (op == OP_SELECT) {
    put_word(assembler, MOV, result, word_of(outer, operation->operands[2]));
    put_with_number(assembler, COMPARE_NUMBER, a, 0);
    return put_word(assembler, CMOV + NOT_EQUAL, result, b);
  }
  if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) {
    put_word(assembler, MOV, RAX, b);
    return put_vector(assembler, op == OP_SHIFT_LEFT ? SHLX : SARX, 0, result, RAX, a,
                      NO_IMMEDIATE);
  }
  if (op == OP_DIVIDE) {
    put_word(assembler, MOV, RAX, a);
    put_division(assembler, b);
    return put_word(assembler, MOV, result, in_register(RAX));
  }
  put_word(assembler, MOV, result, a);
  put_word(assembler, word_opcode(op) ? word_opcode(op) : CMP, result, b);
  if (op == OP_MAX || op == OP_MIN)
    put_word(assembler, CMOV + (op == OP_MAX ? LESS : GREATER), result, b);
  if (!op_info[op].is_test) return;
  Condition holds = op == OP_EQUAL       ? EQUAL
                    : op == OP_NOT_EQUAL ? NOT_EQUAL
                    : op == OP_LESS      ? LESS
                                         : NOT_GREATER;
  put_word(assembler, SET + (int)holds, 0, in_register(result));
  load_word(assembler, TYPE_BOOL, result, in_register(result));
}

// Uses RAX and RCX.
static Place element_of(Outer *outer, int memory, Ref index) {
  Translator *translator = &outer->translator;
  put_word(&translator->assembler, MOV, RAX, word_of(outer, index));
  put_word(&translator->assembler, MOV, RCX, memory_word(memory));
  return at_element(RCX, RAX, (int)type_size(translator->kernel->memories[memory].type), 0);
}

static u64 held_bits(Type type, Scalar value) {
  if (type == TYPE_BOOL) return value.b8 ? ~0ULL : 0;
  return type_size(type) < 4 && type != TYPE_F16 ? (u64)scalar_to_integer(type, value) : value.bits;
}

static void find_last_uses(const Kernel *kernel, Ref *last_uses) {
  for (Ref at = 1; at < kernel->code_count; at++) {
    const Instruction *instruction = &kernel->code[at];
    for (int k = 0; k < MAX_OPERANDS; k++) last_uses[instruction->operands[k]] = at;
    // An address may be formed from the first term of its index.
    if (instruction->code == CODE_LOAD || instruction->code == CODE_STORE)
      last_uses[kernel->code[instruction->operands[0]].operands[0]] = at;
  }
}

static bool is_needed_in_memory(const Outer *outer, Ref at) {
  const Instruction *code = outer->translator.code;
  if (code[at].code == CODE_VARIABLE || outer->last_uses[at] - at >= COUNT(word_registers))
    return true;
  for (Ref later = at + 1; later <= outer->last_uses[at]; later++)
    if (!is_word(code, later)) return true;
  return false;
}

static void compute_word(Outer *outer, Ref at) {
  Translator *translator = &outer->translator;
  Assembler *assembler = &translator->assembler;
  const Instruction *instruction = &translator->code[at];
  int turn = outer->turn++ % COUNT(word_registers), result = word_registers[turn];
  outer->in_turn[turn] = 0;
  switch (instruction->code) {
  case CODE_CONSTANT:
    put_number(assembler, result, held_bits(instruction->type, instruction->constant));
    break;
  case CODE_PARAMETER:
    put_word(assembler, MOV, RAX, outer->parameters);
    load_word(assembler, instruction->type, result, at_offset(RAX, 8 * (int)instruction->slot));
    break;
  case CODE_GROUP: put_word(assembler, MOV, result, outer->group); break;
  case CODE_OPERATION: compute_operation(outer, instruction, result); break;
  case CODE_LOAD:
    load_word(assembler, instruction->type, result,
              element_of(outer, instruction->memory, instruction->operands[0]));
    break;
  default: put_word(assembler, MOV, result, word_of(outer, instruction->operands[0]));
  }
  outer->in_turn[turn] = at;
  if (is_needed_in_memory(outer, at))
    put_word(assembler, STORE, result, value_word(translator, at));
}

static void call_fold(Outer *outer, Ref at) {
  Translator *translator = &outer->translator;
  Assembler *assembler = &translator->assembler;
  const Instruction *fold = &translator->code[at];
  put_word(assembler, LEA, RDI, at_offset(RSP, CALL_AREA));
  put_word(assembler, LEA, RSI, element_of(outer, fold->memory, fold->operands[0]));
  put_word(assembler, MOV, RDX, word_of(outer, fold->operands[1]));
  skip_summed_terms(translator, fold);
  put_call(assembler, (const void *)cpu_loops()->fold[fold->op][fold->type]);
  load_word(assembler, fold->type, RAX, at_offset(RSP, CALL_AREA));
  put_word(assembler, STORE, RAX, value_word(translator, at));
}

static void find_link(Outer *outer, int to, int links, Ref number) {
  Assembler *assembler = &outer->translator.assembler;
  put_number(assembler, to, sizeof(ScanLink));
  put_word(assembler, IMUL, to, word_of(outer, number));
  put_word(assembler, ADD, to, memory_word(links));
  put_number(assembler, RAX, 0);
  put_with_number(assembler, COMPARE_NUMBER, word_of(outer, number), 0);
  put_word(assembler, CMOV + LESS, to, in_register(RAX));
}

static void call_scan(Outer *outer, const Instruction *scan) {
  Assembler *assembler = &outer->translator.assembler;
  put_word(assembler, MOV, RDI, memory_word(scan->memory));
  put_word(assembler, MOV, RSI, word_of(outer, scan->operands[0]));
  put_word(assembler, LEA, RDX, word_of(outer, scan->operands[1]));
  find_link(outer, RCX, (int)scan->slot, scan->operands[2]);
  find_link(outer, R8, (int)scan->slot, scan->operands[3]);
  put_clear_upper_halves(assembler);
  put_call(assembler, (const void *)cpu_loops()->scan[scan->op][scan->type]);
}

static void leave_if(Outer *outer, Ref test, Condition against_zero, struct Opening *scope) {
  put_with_number(&outer->translator.assembler, COMPARE_NUMBER, word_of(outer, test), 0);
  put_jump(&outer->translator.assembler, against_zero, &scope->exits);
}

// The counter's next value is in RAX.
static void open_loop(Outer *outer, Ref at, struct Opening *scope) {
  Translator *translator = &outer->translator;
  Assembler *assembler = &translator->assembler;
  const Ref *bounds = translator->code[at].operands;
  put_word(assembler, MOV, RAX, word_of(outer, bounds[0]));
  *scope = (struct Opening){at, assembler->code.length, 0};
  put_word(assembler, STORE, RAX, value_word(translator, at));
  if (!bounds[1]) return;
  put_word(assembler, CMP, RAX, word_of(outer, bounds[1]));
  put_jump(assembler, NOT_LESS, &scope->exits);
}

static void close_scope(Outer *outer, const struct Opening *scope) {
  Assembler *assembler = &outer->translator.assembler;
  if (outer->translator.code[scope->at].code == CODE_LOOP) {
    put_word(assembler, MOV, RAX, word_of(outer, scope->at));
    put_with_number(assembler, ADD_NUMBER, in_register(RAX), 1);
    put_jump_back(assembler, ALWAYS, scope->start);
  }
  put_landing(assembler, scope->exits);
}

// Returns the last instruction that it covered.
static Ref translate_statement(Outer *outer, Ref at) {
  Translator *translator = &outer->translator;
  Assembler *assembler = &translator->assembler;
  const Instruction *instruction = &translator->code[at];
  const Ref *operands = instruction->operands;
  struct Opening *scope = &outer->open[instruction->depth];
  memset(outer->in_turn, 0, sizeof outer->in_turn);
  switch (instruction->code) {
  case CODE_OPERATION: translate_as_vector(translator, at); break;
  case CODE_STORE:
    put_word(assembler, MOV, RDX, word_of(outer, operands[2]));
    store_word(assembler, instruction->type, element_of(outer, instruction->memory, operands[0]),
               RDX);
    break;
  case CODE_SET:
    put_word(assembler, MOV, RAX, word_of(outer, operands[1]));
    put_word(assembler, STORE, RAX, word_of(outer, operands[0]));
    break;
  case CODE_LOOP:
    if (instruction->slot != LOOP_SERIAL) return translate_lanes(translator, at);
    open_loop(outer, at, scope);
    break;
  case CODE_IF:
    *scope = (struct Opening){.at = at};
    leave_if(outer, operands[0], EQUAL, scope);
    break;
  case CODE_BREAK:
    while (translator->code[scope->at].code != CODE_LOOP) scope--;
    leave_if(outer, operands[0], NOT_EQUAL, scope);
    break;
  case CODE_END: close_scope(outer, scope); break;
  case CODE_FOLD: call_fold(outer, at); break;
  default: call_scan(outer, instruction);
  }
  return at;
}

static Place keep_argument(Translator *translator, int number) {
  Place place = at_offset(RSP, stack_take(translator, 8));
  put_word(&translator->assembler, STORE, number, place);
  return place;
}

static void translate_function(Outer *outer) {
  Translator *translator = &outer->translator;
  Assembler *assembler = &translator->assembler;
  const Kernel *kernel = translator->kernel;
  for (int i = 0; i < COUNT(saved_registers); i++) put_push(assembler, saved_registers[i]);
  put_word(assembler, MOV, RAX, in_register(RSP));
  put_with_number(assembler, SUBTRACT_NUMBER, in_register(RSP), LARGEST_FRAME);
  size_t frame_size_at = assembler->code.length - sizeof(int32_t);
  put_with_number(assembler, AND_NUMBER, in_register(RSP), -WIDE_SIZE);
  translator->stack_used = value_word(translator, kernel->code_count).displacement;
  Place caller = keep_argument(translator, RAX);
  outer->parameters = keep_argument(translator, RSI);
  outer->group = keep_argument(translator, RCX);
  for (int m = 0; m < kernel->memory_count; m++) {
    put_word(assembler, MOV, RAX, at_offset(RDI, 8 * m));
    put_word(assembler, STORE, RAX, memory_word(m));
  }
  prepare_sums(translator);
  bool has_spread = false;
  for (Ref at = 1; at < kernel->code_count; at++) {
    if (!has_spread && (has_spread = kernel->code[at].depth > 0)) spread_parameters(translator, at);
    if (is_word(kernel->code, at))
      compute_word(outer, at);
    else
      at = translate_statement(outer, at);
  }
  put_word(assembler, MOV, RSP, caller);
  for (int i = COUNT(saved_registers) - 1; i >= 0; i--) put_pop(assembler, saved_registers[i]);
  put_clear_upper_halves(assembler);
  put_return(assembler);
  int32_t frame_size = translator->stack_size;
  assembler->code.failed |= frame_size > LARGEST_FRAME;
  if (!assembler->code.failed)
    memcpy(assembler->code.bytes + frame_size_at, &frame_size, sizeof frame_size);
}

static bool can_translate(const Kernel *kernel) {
#ifdef __x86_64__
  if (cpu_loops()->vector_bytes != VECTOR_SIZE || !__builtin_cpu_supports("bmi2")) return false;
#else
  return false;
#endif
  for (Ref at = 1; at < kernel->code_count; at++) {
    const Instruction *instruction = &kernel->code[at];
    bool counts = instruction->code == CODE_LOOP || instruction->code == CODE_GROUP;
    if (instruction->code > CODE_SCAN || instruction->code == CODE_THREAD ||
        (counts && instruction->type != TYPE_I64))
      return false;
  }
  return true;
}

// The pages are never writable and executable at once.
static Translation load(const Text *code, bool is_rough) {
  char *pages =
      mmap(NULL, code->length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) return (Translation){0};
  memcpy(pages, code->bytes, code->length);
  Translation translation = {(KernelFunction *)(pages + CODE_START), pages, code->length, is_rough};
  if (mprotect(pages, code->length, PROT_READ | PROT_EXEC) != 0) x86_discard(&translation);
  return translation;
}

static Translation translate(const Kernel *kernel, bool may_widen) {
  Translation translation = {0};
  size_t count = kernel->code_count;
  Outer outer = {{.kernel = kernel,
                  .code = kernel->code,
                  .may_widen = may_widen,
                  .notes = calloc(count, sizeof(Note)),
                  .pointers = calloc(count, sizeof(Pointer)),
                  .spread = calloc(count, sizeof(int)),
                  .vectors = calloc(count * MOST_COPIES, sizeof(Vector))},
                 .last_uses = calloc(count, sizeof(Ref))};
  Translator *translator = &outer.translator;
  Text *code = &translator->assembler.code;
  if (translator->notes && translator->pointers && translator->vectors && translator->spread &&
      outer.last_uses) {
    find_last_uses(kernel, outer.last_uses);
    assembler_begin(&translator->assembler);
    translate_function(&outer);
    if (code->failed)
      error_clear();
    else
      translation = load(code, translator->is_rough);
  }
  text_free(code);
  free(translator->notes);
  free(translator->pointers);
  free(translator->vectors);
  free(translator->spread);
  free(outer.last_uses);
  return translation;
}

// Wider vectors may make the frame too large.
Translation x86_translate(const Kernel *kernel) {
  if (!can_translate(kernel)) return (Translation){0};
  Translation wide =
      cpu_loops()->widest_bytes == WIDE_SIZE ? translate(kernel, true) : (Translation){0};
  return wide.function ? wide : translate(kernel, false);
}

void x86_discard(Translation *translation) {
  if (translation->pages) munmap(translation->pages, translation->bytes);
  *translation = (Translation){0};
}
