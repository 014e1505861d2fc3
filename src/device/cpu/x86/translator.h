// What the files of the translator share.
//
// A value from outside a loop over lanes is uniform, and lives in a word of the stack. Inside, a
// value is a vector of four or eight lanes, or twice as many in AVX-512. Narrow integers are held
// in 32 bits, and a bool is a mask: all of a word, or a lane as wide as the vector allows. RAX, RCX
// and RDX are scratch.
#pragma once

#include "device/cpu/x86/assembler.h"
#include "kernel/kernel.h"
#include "kernel/loops.h"

enum { COUNTER = RBX, MOST_COPIES = SIDE_BY_SIDE, FEWEST_LANES = 4 };
// What an instruction reads: its operands, and then perhaps the loop's counter.
enum { READS_COUNTER = 3, MOST_READS };

// Where a vector is when it is not in a register.
typedef enum { NOWHERE, ON_STACK, IN_WORD, WHERE_LOADED } Home;

typedef struct {
  int holder; // a register, or NO_REGISTER
  Home home;
  int offset; // on the stack
  Ref next_use;
} Vector;

// memory + size * root
typedef struct {
  int memory;
  Ref root;
  int holder, offset; // a register, or else a place on the stack
} Pointer;

// A pair is two stores in a row that fill alternate elements. The first reads both values.
typedef enum { CONTIGUOUS, STRIDED, FIRST_OF_PAIR, SECOND_OF_PAIR, INDEXED } Pattern;

// What is known about an instruction in a loop over lanes.
typedef struct {
  Ref reads[MOST_READS], next_uses[MOST_READS];
  Ref first_use, last_use; // 0 if nothing needs it
  int uses;
  int ready; // cycles after the start of an iteration
  // A load or a store is at pointer + displacement + size * (reads[0] + stride * lane).
  Pattern pattern;
  int pointer, displacement;
  bool can_wait; // no store could change it, so each user may load it again
} Note;

typedef struct {
  Assembler assembler;
  const Kernel *kernel;
  const Instruction *code;
  int stack_used, stack_size;
  int fold_starts; // where on the stack each memory has the first element that its fold needs
  bool is_rough;
  bool may_widen; // its main loops, to AVX-512

  // The loop over lanes. Its counter is value `loop`.
  Ref loop, end;
  Place limit; // of its counter
  int lanes;
  bool is_alone; // every lane holds the same element, as at the end of the loop
  bool spares_divider;
  bool is_summing; // the terms that it stores
  int copy;        // of the body, when several are interleaved
  int copies;
  int gathered; // where on the stack the copies' operands wait for one call
  Note *notes;
  Pointer *pointers;
  int pointer_count;

  Vector *vectors; // MOST_COPIES for each value
  int *spread;     // where on the stack a uniform value is a vector for good, or 0
  Vector *held[WIDE_REGISTERS];
  unsigned pinned, locked; // registers: for the whole loop; for this instruction
  int most_held;
  bool has_called;
} Translator;

// ---- The stack: room for the arguments of calls, the addresses of memories, uniform values

enum { CALL_AREA = 0, CALL_ADDRESSES = 4 * WIDE_SIZE, FIRST_WORD = 5 * WIDE_SIZE };

static inline Place memory_word(int memory) { return at_offset(RSP, FIRST_WORD + 8 * memory); }
static inline Place value_word(const Translator *translator, Ref value) {
  return memory_word(translator->kernel->memory_count + value);
}

// ---- registers.c. Each register that these return is locked until registers_unlock.

int stack_take(Translator *translator, int bytes);
static inline bool is_wide(const Translator *translator) { return translator->assembler.is_wide; }
static inline int width_of(const Translator *translator) {
  return is_wide(translator) ? WIDE_SIZE : VECTOR_SIZE;
}
static inline int register_count(const Translator *translator) {
  return is_wide(translator) ? WIDE_REGISTERS : REGISTERS;
}
int lane_size(const Translator *translator, Type type);
static inline int broadcast_of(const Translator *translator, Type type) {
  return VPBROADCASTD + (lane_size(translator, type) == 8 ? ON_WORDS : 0);
}
static inline int vector_size(const Translator *translator, Type type) {
  return translator->lanes * lane_size(translator, type);
}
Vector *vector_of(const Translator *translator, Ref value);
int register_fresh(Translator *translator);
int register_with(Translator *translator, Ref value);
// A register or memory. It lasts only until another value is asked for.
Place place_of(Translator *translator, Ref value);
// A copy of it on the stack.
Place place_on_stack(Translator *translator, Ref value);
void register_assign(Translator *translator, int number, Ref value);
void register_release(Translator *translator, Vector *vector);
static inline void registers_unlock(Translator *translator) { translator->locked = 0; }
// Before a call, saves all that is needed after instruction `at`.
void registers_vacate(Translator *translator, Ref at);

// One instruction into a fresh register, which it returns.
int apply(Translator *translator, int opcode, int bytes, int first, Place second, int immediate);
// In AVX-512, the bits of `chosen` where those of `mask` are set, and the others of `otherwise`.
int apply_bit_choice(Translator *translator, int bytes, Place mask, Place chosen, int otherwise);
// The same bits in every lane of that size.
Place repeated(Translator *translator, u64 bits, int size);

// ---- operations.c and conversions.c. These return the register of the result.

// NO_REGISTER if the result is left on the stack.
int translate_operation(Translator *translator, Ref at);
int multiply_words(Translator *translator, int first, int second);
// NO_REGISTER if it has no short sequence.
int translate_conversion(Translator *translator, Ref value, Type to);
// Between a mask for lanes of `type` and a bool.
int mask_to_bool(Translator *translator, int mask, Type type);
int bool_to_mask(Translator *translator, int mask, Type type);
int packed_in_16_bits(Translator *translator, int lanes);

// ---- roots.c

// Whether the loop, in AVX-512, would gain by taking its square roots the following way.
bool divider_is_limit(const Translator *translator);
int root_without_divider(Translator *translator, Type type, int x);

// ---- sums.c

void prepare_sums(Translator *translator);
// Moves the arguments of a call to a fold past the terms that have been added already.
void skip_summed_terms(Translator *translator, const Instruction *fold);
bool stores_term(const Translator *translator, Ref at);
bool is_worth_summing(const Translator *translator);
// Returns the limit for a loop that adds `stride` terms each time round.
Place begin_summing(Translator *translator, int stride, Jumps *refusals);
void add_term(Translator *translator, Ref at);

// ---- accesses.c

// Reads an element into a general register as a uniform value is held; and the reverse.
void load_word(Assembler *assembler, Type type, int to, Place from);
void store_word(Assembler *assembler, Type type, Place to, int from);
int load_vector(Translator *translator, Type type, Place from);
void store_vector(Translator *translator, Type type, Place to, int from);
// The first lane of a contiguous load or store.
Place contiguous_place(Translator *translator, Ref access);
int translate_load(Translator *translator, Ref at);
void translate_store(Translator *translator, Ref at);

// ---- lanes.c

// Returns the loop's END.
Ref translate_lanes(Translator *translator, Ref loop);
// Makes vectors, once, of the values before `end` that loops over lanes compute with.
void spread_parameters(Translator *translator, Ref end);
// An operation on uniform values, by way of vectors.
void translate_as_vector(Translator *translator, Ref at);
