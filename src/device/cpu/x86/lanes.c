// Loops over lanes. Each goes as far as it can in its widest vectors, then in narrower ones, and
// then an element at a time. That includes the loops that C runs as scalars, such as a grid's
// edges.
#include <string.h>

#include "base/memory.h"
#include "device/cpu/x86/translator.h"

// The longest sequence for one operation needs this many registers.
enum { FEWEST_FREE = 8 };
enum { FEWEST_WIDE = 2, FEWEST_ALIGNED = 12 }; // vectors in a row
enum { LARGEST_DISPLACEMENT = 1 << 20, REGISTERS_KEPT_BY_CALLS = 5 };

static const int pointer_registers[] = {RBP, R12, R13, R14, R15, RSI, RDI, R8, R9, R10, R11};

static bool is_operation(const Translator *translator, Ref value, Op op) {
  return translator->code[value].code == CODE_OPERATION && translator->code[value].op == op;
}

static int find_pointer(Translator *translator, int memory, Ref root) {
  int number = 0;
  while (number < translator->pointer_count && (translator->pointers[number].memory != memory ||
                                                translator->pointers[number].root != root))
    number++;
  if (number == translator->pointer_count)
    translator->pointers[translator->pointer_count++] = (Pointer){memory, root, NO_REGISTER, 0};
  return number;
}

// Takes the index of a load or a store apart, into what its address can do and what is left.
static void note_access(Translator *translator, Ref at) {
  const Instruction *code = translator->code, *access = &code[at];
  const Instruction *stride = &code[access->operands[1]];
  Note *note = &translator->notes[at];
  Ref index = access->operands[0], root = 0, loop = translator->loop;
  bool is_unit = stride->code == CODE_CONSTANT && stride->constant.bits == 1;
  // A lane that is masked out reads element 0, so the whole of its index must be under the mask.
  bool is_masked = access->operands[LOAD_LAST] && type_size(access->type) < 4;
  note->pattern = index >= loop || is_masked ? INDEXED : is_unit ? CONTIGUOUS : STRIDED;
  if (!is_masked) {
    const Instruction *last = &code[code[index].operands[1]];
    if (is_operation(translator, index, OP_ADD) && last->code == CODE_CONSTANT &&
        last->constant.i64 > -LARGEST_DISPLACEMENT && last->constant.i64 < LARGEST_DISPLACEMENT) {
      note->displacement = (int)last->constant.i64 * (int)type_size(access->type);
      index = code[index].operands[0];
    }
    const Ref *terms = code[index].operands;
    if (index < loop)
      root = index, index = 0;
    else if (is_operation(translator, index, OP_ADD) && (terms[0] < loop || terms[1] < loop))
      root = (Ref)smaller(terms[0], terms[1]), index = (Ref)larger(terms[0], terms[1]);
    if (is_operation(translator, index, OP_CONVERT) && !access->operands[1] &&
        code[code[index].operands[0]].type == TYPE_I32)
      index = code[index].operands[0];
  }
  note->pointer = find_pointer(translator, access->memory, root);
  note->reads[0] = index;
  note->reads[1] = note->pattern == INDEXED && !is_unit ? access->operands[1] : 0;
  if (access->operands[LOAD_LAST] || (note->pattern == INDEXED && access->operands[1]))
    note->reads[READS_COUNTER] = loop;
}

static void note_pair(Translator *translator, Ref at) {
  const Instruction *first = &translator->code[at], *second = first + 1;
  const Instruction *stride = &translator->code[first->operands[1]];
  Note *note = &translator->notes[at], *next = note + 1;
  int size = (int)type_size(first->type);
  if (second->code != CODE_STORE || note->pattern != STRIDED || next->pattern != STRIDED ||
      size < 4 || stride->code != CODE_CONSTANT || stride->constant.bits != 2 ||
      second->operands[1] != first->operands[1] || next->pointer != note->pointer ||
      next->displacement != note->displacement + size)
    return;
  note->pattern = FIRST_OF_PAIR;
  next->pattern = SECOND_OF_PAIR;
  note->reads[1] = second->operands[2];
}

// Goes backwards, so that it finds what nothing needs once addresses have been taken apart.
static void take_notes(Translator *translator) {
  Note *notes = translator->notes;
  Ref next_store = translator->end;
  translator->pointer_count = 0;
  memset(notes, 0, (translator->end + 1) * sizeof *notes);
  for (Ref at = translator->end - 1; at > translator->loop; at--) {
    const Instruction *instruction = &translator->code[at];
    Note *note = &notes[at];
    if (instruction->code == CODE_STORE) next_store = note->last_use = at;
    if (!note->last_use) continue;
    memcpy(note->reads, instruction->operands, READS_COUNTER * sizeof(Ref));
    if (instruction->code != CODE_OPERATION) note_access(translator, at);
    if (instruction->code == CODE_STORE) note_pair(translator, at);
    if (instruction->code == CODE_LOAD) {
      const Memory *memory = &translator->kernel->memories[instruction->memory];
      note->can_wait = !instruction->operands[LOAD_LAST] && note->pattern == CONTIGUOUS &&
                       type_size(instruction->type) >= 4 &&
                       (note->last_use <= next_store || !(memory->written || memory->aliased));
    }
    for (int k = 0; k < MOST_READS; k++) note->next_uses[k] = notes[note->reads[k]].first_use;
    for (int k = 0; k < MOST_READS; k++) {
      Note *read = &notes[note->reads[k]];
      if (!read->last_use) read->last_use = at;
      read->first_use = at;
      read->uses++;
    }
  }
}

static int choose_lanes(const Translator *translator) {
  const Instruction *code = translator->code;
  if (code[translator->loop].slot % (2 * FEWEST_LANES) != 0) return FEWEST_LANES;
  for (Ref at = translator->loop + 1; at < translator->end; at++) {
    Ref first = code[at].operands[0];
    bool has_wide_operand = code[at].code == CODE_OPERATION ? type_size(code[first].type) == 8
                                                            : first >= translator->loop;
    if (type_size(code[at].type) == 8 || has_wide_operand) return FEWEST_LANES;
  }
  return 2 * FEWEST_LANES;
}

static void forget_vectors(Translator *translator, Ref first, Ref end) {
  for (int i = first * MOST_COPIES; i < end * MOST_COPIES; i++) {
    Ref value = i / MOST_COPIES;
    int offset = translator->spread[value];
    translator->vectors[i] = (Vector){NO_REGISTER,
                                      offset                     ? ON_STACK
                                      : value < translator->loop ? IN_WORD
                                                                 : NOWHERE,
                                      offset, 0};
  }
}

static void forget_registers(Translator *translator) {
  memset(translator->held, 0, sizeof translator->held);
  translator->pinned = translator->locked = 0;
}

// A result may be in the register of an operand that it merely renames.
static void define(Translator *translator, Ref value, int number) {
  Vector *owner = translator->held[number];
  if (owner && (owner->next_use || translator->pinned >> number & 1))
    number = apply(translator, VMOVUPS, width_of(translator), 0, in_register(number), NO_IMMEDIATE);
  else if (owner)
    register_release(translator, owner);
  register_assign(translator, number, value);
  vector_of(translator, value)->next_use = translator->notes[value].first_use;
}

static void translate_instruction(Translator *translator, Ref at) {
  const Note *note = &translator->notes[at];
  Code code = translator->code[at].code;
  int result = NO_REGISTER;
  if (note->can_wait && !translator->is_alone)
    vector_of(translator, at)->home = WHERE_LOADED;
  else if (code == CODE_STORE)
    (translator->is_summing && stores_term(translator, at) ? add_term : translate_store)(translator,
                                                                                         at);
  else
    result = (code == CODE_LOAD ? translate_load : translate_operation)(translator, at);
  for (int k = 0; k < MOST_READS; k++) {
    Ref read = note->reads[k];
    bool is_shared = read < translator->loop && translator->copy + 1 < translator->copies;
    if (read) vector_of(translator, read)->next_use = is_shared ? at : note->next_uses[k];
  }
  if (result != NO_REGISTER) define(translator, at, result);
  for (int k = 0; k < MOST_READS; k++)
    if (note->reads[k] && !vector_of(translator, note->reads[k])->next_use)
      register_release(translator, vector_of(translator, note->reads[k]));
  registers_unlock(translator);
}

static Place bound(const Translator *translator, int operand) {
  return value_word(translator, translator->code[translator->loop].operands[operand]);
}

// An element that is alone finds its place without the counter's vector.
static bool needs_counter(const Translator *translator) {
  if (!translator->is_alone) return translator->notes[translator->loop].uses > 0;
  for (Ref at = translator->loop + 1; at < translator->end; at++)
    for (int k = 0; k < READS_COUNTER; k++)
      if (translator->notes[at].reads[k] == translator->loop) return true;
  return false;
}

static void count_lanes(Translator *translator) {
  Assembler *assembler = &translator->assembler;
  u64 offsets[WIDE_WORDS];
  for (int i = 0; i < WIDE_WORDS; i++) offsets[i] = (u64)translator->copy * translator->lanes + i;
  int counter = apply(translator, VMOVD | W1, QUARTER_SIZE, 0, in_register(COUNTER), NO_IMMEDIATE);
  put_vector(assembler, VPBROADCASTD + ON_WORDS, width_of(translator), counter, 0,
             in_register(counter), NO_IMMEDIATE);
  if (!translator->is_alone)
    put_vector(assembler, VPADDQ, width_of(translator), counter, counter,
               assembler_constant(assembler, offsets), NO_IMMEDIATE);
  define(translator, translator->loop, counter);
  registers_unlock(translator);
}

static void translate_body(Translator *translator, int copies) {
  forget_vectors(translator, translator->loop, translator->end);
  translator->copies = copies;
  if (needs_counter(translator))
    for (translator->copy = 0; translator->copy < copies; translator->copy++)
      count_lanes(translator);
  for (Ref at = translator->loop + 1; at < translator->end; at++)
    for (translator->copy = 0; translator->notes[at].last_use && translator->copy < copies;
         translator->copy++)
      translate_instruction(translator, at);
  translator->copy = translator->copies = 0;
}

// Translates the body and drops the code, to learn how many registers it takes and whether it
// calls.
static void rehearse(Translator *translator, int copies) {
  size_t length = translator->assembler.code.length;
  int stack_used = translator->stack_used;
  translator->most_held = translator->has_called = 0;
  translate_body(translator, copies);
  translator->assembler.code.length = length;
  translator->stack_used = stack_used;
  forget_registers(translator);
  forget_vectors(translator, 1, translator->loop);
}

// The uniform values that are used most stay in spare registers, and the rest wait as vectors.
static void prepare_uniforms(Translator *translator) {
  const Note *notes = translator->notes;
  for (int spare = translator->has_called ? 0
                                          : register_count(translator) -
                                                (int)larger(translator->most_held, FEWEST_FREE);
       spare > 0; spare--) {
    Ref best = 0;
    for (Ref value = 1; value < translator->loop; value++)
      if (vector_of(translator, value)->holder == NO_REGISTER &&
          notes[value].uses > (best ? notes[best].uses : 0))
        best = value;
    if (best) translator->pinned |= 1U << register_with(translator, best);
  }
  for (Ref value = 1; value < translator->loop; value++) {
    Vector *vector = vector_of(translator, value);
    registers_unlock(translator);
    if (!notes[value].uses || vector->holder != NO_REGISTER) continue;
    place_on_stack(translator, value);
    register_release(translator, vector);
  }
  registers_unlock(translator);
}

static void prepare_pointers(Translator *translator) {
  Assembler *assembler = &translator->assembler;
  int registers = translator->has_called ? REGISTERS_KEPT_BY_CALLS : COUNT(pointer_registers);
  for (int number = 0; number < translator->pointer_count; number++) {
    Pointer *pointer = &translator->pointers[number];
    int holder = number < registers ? pointer_registers[number] : RCX;
    int size = (int)type_size(translator->kernel->memories[pointer->memory].type);
    put_word(assembler, MOV, holder, memory_word(pointer->memory));
    if (pointer->root) {
      put_word(assembler, MOV, RAX, value_word(translator, pointer->root));
      put_word(assembler, LEA, holder, at_element(holder, RAX, size, 0));
    }
    if (holder != RCX) {
      pointer->holder = holder;
      continue;
    }
    pointer->offset = stack_take(translator, 8);
    put_word(assembler, STORE, RCX, at_offset(RSP, pointer->offset));
  }
}

// Runs while all the lanes of all the copies are before the limit. Returns where the body starts.
static size_t repeat_body(Translator *translator, int lanes, int copies) {
  Assembler *assembler = &translator->assembler;
  Jumps done = 0;
  translator->is_alone = lanes == 1;
  translator->lanes = (int)larger(lanes, FEWEST_LANES);
  put_word(assembler, LEA, RAX, at_offset(COUNTER, copies * lanes));
  put_word(assembler, CMP, RAX, translator->limit);
  put_jump(assembler, GREATER, &done);
  size_t start = translator->is_alone ? assembler->code.length : put_loop_start(assembler);
  translate_body(translator, copies);
  put_word(assembler, LEA, RAX, at_offset(COUNTER, 2 * copies * lanes));
  put_with_number(assembler, ADD_NUMBER, in_register(COUNTER), copies * lanes);
  put_word(assembler, CMP, RAX, translator->limit);
  put_jump_back(assembler, NOT_GREATER, start);
  put_landing(assembler, done);
  translator->is_alone = false;
  return start;
}

static void sum_first_terms(Translator *translator, int copies) {
  Jumps refusals = 0;
  Place limit = translator->limit;
  translator->limit = begin_summing(translator, copies * translator->lanes, &refusals);
  translator->is_summing = true;
  repeat_body(translator, translator->lanes, copies);
  translator->is_summing = false;
  translator->limit = limit;
  put_landing(&translator->assembler, refusals);
}

// Whether computing an element a second time would give the same result.
static bool can_repeat_elements(const Translator *translator) {
  for (Ref at = translator->loop + 1; at < translator->end; at++) {
    if (translator->code[at].code != CODE_LOAD) continue;
    const Memory *memory = &translator->kernel->memories[translator->code[at].memory];
    if (memory->written || memory->aliased) return false;
  }
  return true;
}

// A tail is one more vector that overlaps the last, if there was one.
static void step_back(Translator *translator, size_t body, Jumps *done) {
  Assembler *assembler = &translator->assembler;
  Jumps too_short = 0;
  put_word(assembler, CMP, COUNTER, translator->limit);
  put_jump(assembler, NOT_LESS, done);
  put_word(assembler, CMP, COUNTER, bound(translator, 0));
  put_jump(assembler, EQUAL, &too_short);
  put_word(assembler, MOV, COUNTER, translator->limit);
  put_with_number(assembler, SUBTRACT_NUMBER, in_register(COUNTER), translator->lanes);
  put_jump_back(assembler, ALWAYS, body);
  put_landing(assembler, too_short);
}

// Leaves if nothing lies outside the gap, and else sets the limit to its start.
static void begin_before_gap(Translator *translator, Jumps *done) {
  Assembler *assembler = &translator->assembler;
  translator->limit = at_offset(RSP, stack_take(translator, 8));
  put_word(assembler, MOV, RAX, bound(translator, GAP_START));
  put_word(assembler, STORE, RAX, translator->limit);
  put_word(assembler, ADD, RAX, bound(translator, 1));
  put_word(assembler, CMP, RAX, bound(translator, GAP_END));
  put_jump(assembler, EQUAL, done);
}

static void continue_after_gap(Translator *translator, size_t start) {
  Assembler *assembler = &translator->assembler;
  put_word(assembler, MOV, RAX, bound(translator, 1));
  put_word(assembler, CMP, RAX, translator->limit);
  put_word(assembler, STORE, RAX, translator->limit);
  put_word(assembler, MOV, COUNTER, bound(translator, GAP_END));
  put_jump_back(assembler, NOT_EQUAL, start);
}

// As against one that usually has only a few elements.
static bool is_main(const Translator *translator) {
  return translator->code[translator->loop].slot > LOOP_SCALAR_LANES;
}

// A processor overlaps iterations only as far as it looks ahead. Where one is a long chain of
// dependent steps, or has calls, several are interleaved so that it always has other work.
static int choose_copies(Translator *translator) {
  enum { STEP_LATENCY = 3, GATHER_LATENCY = 30, LONG_CHAIN = 48 };
  Note *notes = translator->notes;
  int longest = 0, work = 0;
  for (Ref at = translator->loop + 1; at < translator->end; at++) {
    bool gathers = translator->code[at].code == CODE_LOAD && notes[at].pattern == INDEXED;
    if (translator->code[at].code != CODE_OPERATION && !gathers) continue;
    int cost = gathers ? 1 : op_info[translator->code[at].op].cost;
    for (int k = 0; k < READS_COUNTER; k++)
      notes[at].ready = (int)larger(notes[at].ready, notes[notes[at].reads[k]].ready);
    notes[at].ready += gathers ? GATHER_LATENCY : cost > 1 ? 2 * cost : STEP_LATENCY;
    longest = (int)larger(longest, notes[at].ready);
    work += cost;
  }
  rehearse(translator, 1);
  if (!is_main(translator) ||
      (!translator->has_called && (longest < LONG_CHAIN || 2 * longest < work)))
    return 1;
  rehearse(translator, MOST_COPIES);
  return MOST_COPIES;
}

// A wide vector that is not aligned always spans two cache lines. This moves the counter on to
// where the first store is aligned, as most loads then are. Returns false if there is none to
// align.
static bool skip_to_alignment(Translator *translator) {
  Assembler *assembler = &translator->assembler;
  Ref at = translator->loop + 1;
  while (at < translator->end &&
         (translator->code[at].code != CODE_STORE || translator->notes[at].pattern != CONTIGUOUS))
    at++;
  int size = (int)type_size(translator->code[at].type);
  if (at == translator->end || size * translator->lanes != WIDE_SIZE) return false;
  put_word(assembler, LEA, RAX, contiguous_place(translator, at));
  put_unary(assembler, NEGATE, in_register(RAX));
  put_with_number(assembler, AND_NUMBER, in_register(RAX), WIDE_SIZE - 1);
  put_shift(assembler, RAX, __builtin_ctz(size));
  // That takes one more vector, which a short row would not repay.
  put_word(assembler, LEA, RDX, at_offset(COUNTER, FEWEST_ALIGNED * translator->lanes));
  put_number(assembler, RCX, 0);
  put_word(assembler, CMP, RDX, translator->limit);
  put_word(assembler, CMOV + GREATER, RAX, in_register(RCX));
  put_word(assembler, ADD, COUNTER, in_register(RAX));
  return true;
}

// Goes as far as it can in AVX-512, and leaves any rest to AVX2.
static void go_wide(Translator *translator, Jumps *done) {
  Assembler *assembler = &translator->assembler;
  int stack_used = translator->stack_used, lanes = 2 * translator->lanes;
  Jumps too_short = 0;
  assembler->is_wide = true;
  translator->lanes = lanes;
  translator->spares_divider = divider_is_limit(translator);
  int copies = choose_copies(translator);
  put_word(assembler, LEA, RAX, at_offset(COUNTER, FEWEST_WIDE * lanes));
  put_word(assembler, CMP, RAX, translator->limit);
  put_jump(assembler, GREATER, &too_short);
  prepare_uniforms(translator);
  bool sums = is_worth_summing(translator), repeats = can_repeat_elements(translator);
  if (sums) sum_first_terms(translator, copies);
  bool skips = repeats && !sums && skip_to_alignment(translator);
  Place limit = translator->limit, skipped = at_offset(RSP, stack_take(translator, 16));
  if (skips) {
    put_word(assembler, STORE, RAX, skipped);
    put_word(assembler, MOV, RAX, limit);
    put_word(assembler, STORE, RAX, translator->limit = at_offset(RSP, skipped.displacement + 8));
  }
  if (copies > 1) repeat_body(translator, lanes, copies);
  size_t body = repeat_body(translator, lanes, 1);
  Jumps at_end = 0;
  if (repeats) step_back(translator, body, skips ? &at_end : done);
  if (skips) {
    put_landing(assembler, at_end);
    put_with_number(assembler, COMPARE_NUMBER, skipped, 0);
    put_jump(assembler, EQUAL, done);
    put_with_number(assembler, AND_NUMBER, skipped, 0);
    put_word(assembler, MOV, COUNTER, bound(translator, 0));
    put_word(assembler, LEA, RAX, at_offset(COUNTER, lanes));
    put_word(assembler, STORE, RAX, translator->limit);
    put_jump_back(assembler, ALWAYS, body);
  }
  translator->limit = limit;
  put_word(assembler, CMP, COUNTER, translator->limit);
  put_jump(assembler, NOT_LESS, done);
  put_landing(assembler, too_short);
  assembler->is_wide = false;
  translator->lanes = lanes / 2;
  translator->stack_used = stack_used;
  forget_registers(translator);
  forget_vectors(translator, 1, translator->loop);
}

Ref translate_lanes(Translator *translator, Ref loop) {
  Assembler *assembler = &translator->assembler;
  int stack_used = translator->stack_used;
  Ref end = kernel_end_of(translator->kernel, loop);
  translator->loop = loop;
  translator->end = end;
  translator->lanes = choose_lanes(translator);
  take_notes(translator);
  forget_vectors(translator, 1, loop);
  int copies = choose_copies(translator), widest = translator->lanes;

  bool has_gap = translator->code[loop].operands[GAP_START];
  Jumps done = 0;
  put_word(assembler, MOV, COUNTER, bound(translator, 0));
  if (has_gap) {
    begin_before_gap(translator, &done);
  } else {
    put_word(assembler, CMP, COUNTER, translator->limit = bound(translator, 1));
    put_jump(assembler, NOT_LESS, &done);
  }
  prepare_pointers(translator);
  if (is_main(translator) && !has_gap && translator->may_widen) {
    int most_held = translator->most_held;
    go_wide(translator, &done);
    translator->most_held = most_held;
  }
  if (is_main(translator)) prepare_uniforms(translator);
  if (is_main(translator) && !has_gap && !translator->may_widen && is_worth_summing(translator))
    sum_first_terms(translator, copies);
  size_t start = assembler->code.length;
  if (copies > 1) repeat_body(translator, widest, copies);
  size_t body = repeat_body(translator, widest, 1);
  if (!has_gap && can_repeat_elements(translator)) step_back(translator, body, &done);
  if (widest > FEWEST_LANES) repeat_body(translator, FEWEST_LANES, 1);
  repeat_body(translator, 1, 1);
  if (has_gap) continue_after_gap(translator, start);
  put_landing(assembler, done);
  forget_registers(translator);
  translator->stack_used = stack_used;
  return end;
}

void spread_parameters(Translator *translator, Ref end) {
  const Instruction *code = translator->code;
  translator->assembler.is_wide = translator->may_widen;
  translator->lanes = width_of(translator) / (int)sizeof(u64);
  for (Ref loop = end; loop < translator->kernel->code_count; loop++) {
    if (code[loop].code != CODE_LOOP || code[loop].slot == LOOP_SERIAL) continue;
    for (Ref at = loop + 1; code[at].code != CODE_END; at++)
      for (int k = 0; code[at].code == CODE_OPERATION && k < READS_COUNTER; k++) {
        Ref value = code[at].operands[k];
        if (!value || value >= end || translator->spread[value]) continue;
        translator->spread[value] = stack_take(translator, width_of(translator));
        put_vector(&translator->assembler, broadcast_of(translator, code[value].type),
                   width_of(translator), 0, 0, value_word(translator, value), NO_IMMEDIATE);
        put_vector(&translator->assembler, VMOVUPS_STORE, width_of(translator), 0, 0,
                   at_offset(RSP, translator->spread[value]), NO_IMMEDIATE);
      }
  }
  translator->assembler.is_wide = false;
}

void translate_as_vector(Translator *translator, Ref at) {
  translator->loop = at;
  translator->end = 0;
  translator->lanes = FEWEST_LANES;
  for (int k = 0; k < MAX_OPERANDS; k++) {
    Ref operand = translator->code[at].operands[k];
    forget_vectors(translator, operand, operand + 1);
  }
  put_vector(&translator->assembler, VMOVD_STORE | W1, QUARTER_SIZE,
             translate_operation(translator, at), 0, value_word(translator, at), NO_IMMEDIATE);
  forget_registers(translator);
}
