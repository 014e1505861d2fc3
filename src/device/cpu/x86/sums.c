// A loop that stores the terms of a sum adds up most of them on the way, which overlaps with its
// other work and keeps them out of the cache. The fold keeps a block of running totals, one for
// each place in a block of terms. This leaves the same totals in place of the last block that it
// took, and the fold then starts there, so the result has the same bits.
#include "base/memory.h"
#include "device/cpu/x86/translator.h"

// What is left for the plain loop. Its last vector may reach back that far, and the fold must have
// more than it would add from left to right.
enum { TERMS_LEFT = 16 };
_Static_assert((int)TERMS_LEFT + RUNNING_BYTES / 8 > SEQUENTIAL_FOLD, "the tree stays the same");
// A total comes back from memory about this many operations after it was stored.
enum { LEAST_WORK_PER_BLOCK = 28 };
enum { FEWEST_TERMS = 800 }; // that repay a second loop

static bool is_summed(const Translator *translator, int memory) {
  for (Ref at = 1; at < translator->kernel->code_count; at++) {
    const Instruction *fold = &translator->code[at];
    if (fold->code == CODE_FOLD && fold->memory == memory)
      return fold->op == OP_ADD && fold->slot == FOLD_SPENDS_MEMORY;
  }
  return false;
}

static Place start_of_fold(const Translator *translator, int memory) {
  return at_offset(RSP, translator->fold_starts + 8 * memory);
}

static void reset_start(Translator *translator, int memory) {
  put_with_number(&translator->assembler, AND_NUMBER, start_of_fold(translator, memory), 0);
}

void prepare_sums(Translator *translator) {
  int count = translator->kernel->memory_count;
  translator->fold_starts = stack_take(translator, 8);
  for (int memory = 1; memory < count; memory++) stack_take(translator, 8);
  for (int memory = 0; memory < count; memory++)
    if (is_summed(translator, memory)) reset_start(translator, memory);
}

void skip_summed_terms(Translator *translator, const Instruction *fold) {
  Assembler *assembler = &translator->assembler;
  if (!is_summed(translator, fold->memory)) return;
  put_word(assembler, MOV, RAX, start_of_fold(translator, fold->memory));
  put_word(assembler, LEA, RSI, at_element(RSI, RAX, (int)type_size(fold->type), 0));
  put_word(assembler, SUB, RDX, in_register(RAX));
  reset_start(translator, fold->memory);
}

static int block_length(const Instruction *store) {
  return RUNNING_BYTES / (int)type_size(store->type);
}

bool stores_term(const Translator *translator, Ref at) {
  const Instruction *store = &translator->code[at];
  const Note *note = &translator->notes[at];
  return store->code == CODE_STORE && note->pattern == CONTIGUOUS && !note->displacement &&
         is_summed(translator, store->memory);
}

bool is_worth_summing(const Translator *translator) {
  int work = 0, vectors = 0;
  for (Ref at = translator->loop + 1; at < translator->end; at++) {
    const Instruction *instruction = &translator->code[at];
    if (instruction->code == CODE_OPERATION) work += op_info[instruction->op].cost;
    if (stores_term(translator, at)) vectors = block_length(instruction) / translator->lanes;
  }
  return work * vectors >= LEAST_WORK_PER_BLOCK;
}

// The totals that the lanes of a store meet. Uses RAX.
static Place totals_of(Translator *translator, Ref at, int first_lane) {
  const Instruction *store = &translator->code[at];
  Place place = contiguous_place(translator, at);
  put_word(&translator->assembler, MOV, RAX, in_register(COUNTER));
  put_with_number(&translator->assembler, AND_NUMBER, in_register(RAX), block_length(store) - 1);
  put_word(&translator->assembler, ADD, RAX, start_of_fold(translator, store->memory));
  return at_element(place.base, RAX, place.scale, first_lane % block_length(store) * place.scale);
}

Place begin_summing(Translator *translator, int stride, Jumps *refusals) {
  Assembler *assembler = &translator->assembler;
  int whole = (int)larger(stride, RUNNING_BYTES / (int)sizeof(f32));
  Place limit = at_offset(RSP, stack_take(translator, 8));
  put_with_number(assembler, COMPARE_NUMBER, translator->limit, FEWEST_TERMS);
  put_jump(assembler, LESS, refusals);
  // Only the terms at the very start of a sum can be taken.
  put_word(assembler, MOV, RAX, in_register(COUNTER));
  for (Ref at = translator->loop + 1; at < translator->end; at++) {
    Ref root = translator->pointers[translator->notes[at].pointer].root;
    if (stores_term(translator, at) && root)
      put_word(assembler, OR, RAX, value_word(translator, root));
  }
  put_with_number(assembler, COMPARE_NUMBER, in_register(RAX), 0);
  put_jump(assembler, NOT_EQUAL, refusals);
  put_word(assembler, MOV, RDX, translator->limit);
  put_with_number(assembler, SUBTRACT_NUMBER, in_register(RDX), TERMS_LEFT);
  put_with_number(assembler, AND_NUMBER, in_register(RDX), -whole);
  put_word(assembler, STORE, RDX, limit);
  int zeros =
      apply(translator, VMOVUPS, width_of(translator), 0, repeated(translator, 0, 8), NO_IMMEDIATE);
  for (Ref at = translator->loop + 1; at < translator->end; at++) {
    const Instruction *store = &translator->code[at];
    if (!stores_term(translator, at)) continue;
    put_word(assembler, LEA, RAX, at_offset(RDX, -block_length(store)));
    put_word(assembler, STORE, RAX, start_of_fold(translator, store->memory));
    Place totals = totals_of(translator, at, 0);
    for (; totals.displacement < RUNNING_BYTES; totals.displacement += width_of(translator))
      put_vector(assembler, VMOVUPS_STORE, width_of(translator), zeros, 0, totals, NO_IMMEDIATE);
  }
  registers_unlock(translator);
  return limit;
}

void add_term(Translator *translator, Ref at) {
  const Instruction *store = &translator->code[at];
  int term = register_with(translator, store->operands[2]), total = register_fresh(translator);
  Place totals = totals_of(translator, at, translator->copy * translator->lanes);
  put_vector(&translator->assembler, VADDPS | (store->type == TYPE_F64 ? ON_DOUBLES : 0),
             vector_size(translator, store->type), total, term, totals, NO_IMMEDIATE);
  store_vector(translator, store->type, totals, total);
}
