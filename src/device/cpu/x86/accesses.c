// Loads and stores. Lanes that are not side by side go one at a time, which on most processors is
// as quick as a gather instruction, and on some far quicker.
#include "device/cpu/x86/translator.h"

enum { REVERSED = 0x1B };

void load_word(Assembler *assembler, Type type, int to, Place from) {
  size_t size = type_size(type);
  bool is_signed = type_is_signed(type);
  put_word(assembler,
           size == 8   ? MOV
           : size == 4 ? MOV_32
           : size == 2 ? (is_signed ? MOVSX_16 : MOVZX_16)
                       : (is_signed ? MOVSX_8 : MOVZX_8),
           to, from);
  if (type == TYPE_BOOL) put_unary(assembler, NEGATE, in_register(to));
}

void store_word(Assembler *assembler, Type type, Place to, int from) {
  size_t size = type_size(type);
  if (type == TYPE_BOOL) put_with_number(assembler, AND_NUMBER, in_register(from), 1);
  put_word(assembler,
           size == 8   ? STORE
           : size == 4 ? STORE_32
           : size == 2 ? STORE_16
                       : STORE_8,
           from, to);
}

int load_vector(Translator *translator, Type type, Place from) {
  size_t size = type_size(type);
  bool has_words = lane_size(translator, type) == 8, is_signed = type_is_signed(type);
  int opcode = size >= 4   ? VMOVUPS
               : size == 2 ? (is_signed ? VPMOVSXWD : VPMOVZXWD)
               : has_words ? VPMOVZXBQ
                           : (is_signed ? VPMOVSXBD : VPMOVZXBD);
  int result = apply(translator, opcode, vector_size(translator, type), 0, from, NO_IMMEDIATE);
  if (type == TYPE_BOOL && is_wide(translator)) {
    int zero = apply(translator, VPXOR, QUARTER_SIZE, result, in_register(result), NO_IMMEDIATE);
    put_vector(&translator->assembler, has_words ? VPSUBQ : VPSUBD, WIDE_SIZE, result, zero,
               in_register(result), NO_IMMEDIATE);
  } else if (type == TYPE_BOOL)
    put_vector(&translator->assembler, has_words ? VPCMPGTQ : VPCMPGTD, width_of(translator),
               result, result, repeated(translator, 0, 8), NO_IMMEDIATE);
  return result;
}

void store_vector(Translator *translator, Type type, Place to, int from) {
  Assembler *assembler = &translator->assembler;
  int size = (int)type_size(type), bytes = size * translator->lanes;
  if (size < 4 && is_wide(translator)) {
    int held = vector_size(translator, type);
    if (type == TYPE_BOOL)
      from = apply(translator, VPAND, held, from, repeated(translator, 1, 4), NO_IMMEDIATE);
    int opcode = size == 2 ? VPMOVDW : lane_size(translator, type) == 8 ? VPMOVQB : VPMOVDB;
    return put_vector(assembler, opcode, held, from, 0, to, NO_IMMEDIATE);
  }
  if (size < 4) {
    if (type == TYPE_BOOL) from = bool_to_mask(translator, from, TYPE_I32);
    from =
        apply(translator, VPAND, vector_size(translator, TYPE_I32), from,
              repeated(translator, type == TYPE_BOOL ? 1 : (1 << 8 * size) - 1, 4), NO_IMMEDIATE);
    from = packed_in_16_bits(translator, from);
    if (size == 1)
      put_vector(assembler, VPACKUSWB, QUARTER_SIZE, from, from, in_register(from), NO_IMMEDIATE);
  }
  put_vector(assembler, bytes > 8 ? VMOVUPS_STORE : VMOVD_STORE | (bytes == 8 ? W1 : 0), bytes,
             from, 0, to, NO_IMMEDIATE);
}

static int pointer_of(Translator *translator, Ref access) {
  const Pointer *pointer = &translator->pointers[translator->notes[access].pointer];
  if (pointer->holder != NO_REGISTER) return pointer->holder;
  put_word(&translator->assembler, MOV, RCX, at_offset(RSP, pointer->offset));
  return RCX;
}

static int element_size(const Translator *translator, Ref access) {
  return (int)type_size(translator->code[access].type);
}

Place contiguous_place(Translator *translator, Ref access) {
  int size = element_size(translator, access);
  return at_element(pointer_of(translator, access), COUNTER, size,
                    translator->notes[access].displacement +
                        translator->copy * translator->lanes * size);
}

// The lanes of a load or a store that is not contiguous, in order.
typedef struct {
  Place first;       // with RAX for its index
  Place indexes;     // on the stack
  int index_size;    // or 0 if there is a stride instead
  Ref stride;        // unless it is a constant...
  int constant_step; // ...of this many bytes
} Walk;

static bool has_constant_stride(const Translator *translator, const Instruction *access) {
  enum { LONGEST_CONSTANT_STRIDE = 1 << 16 };
  const Instruction *stride = &translator->code[access->operands[1]];
  return !access->operands[1] ||
         (stride->code == CODE_CONSTANT && stride->constant.i64 > -LONGEST_CONSTANT_STRIDE &&
          stride->constant.i64 < LONGEST_CONSTANT_STRIDE);
}

static int lanes_in_bounds(Translator *translator, Ref at) {
  const Instruction *access = &translator->code[at];
  int index = apply(translator, VPBROADCASTD + ON_WORDS, width_of(translator), 0,
                    value_word(translator, access->operands[0]), NO_IMMEDIATE);
  int last = apply(translator, VPBROADCASTD + ON_WORDS, width_of(translator), 0,
                   value_word(translator, access->operands[LOAD_LAST]), NO_IMMEDIATE);
  Assembler *assembler = &translator->assembler;
  put_vector(assembler, VPADDQ, width_of(translator), index, index,
             place_of(translator, translator->loop), NO_IMMEDIATE);
  put_vector(assembler, VPSUBQ, width_of(translator), last, last, in_register(index), NO_IMMEDIATE);
  put_vector(assembler, VPOR, width_of(translator), index, index, in_register(last), NO_IMMEDIATE);
  put_vector(assembler, VPCMPGTQ, width_of(translator), index, index,
             repeated(translator, ~0ULL, 8), NO_IMMEDIATE);
  return index;
}

static Place indexes_of(Translator *translator, Ref at) {
  const Instruction *access = &translator->code[at];
  Ref index = translator->notes[at].reads[0], stride = access->operands[1];
  if (!stride) return place_on_stack(translator, index);
  int steps = register_with(translator, translator->loop);
  if (translator->notes[at].reads[1])
    steps = multiply_words(translator, steps, register_with(translator, stride));
  int all = apply(translator, VPADDQ, width_of(translator), steps, place_of(translator, index),
                  NO_IMMEDIATE);
  if (access->operands[LOAD_LAST])
    all = apply(translator, VPAND, width_of(translator), all,
                in_register(lanes_in_bounds(translator, at)), NO_IMMEDIATE);
  Place area = at_offset(RSP, CALL_AREA);
  put_vector(&translator->assembler, VMOVUPS_STORE, width_of(translator), all, 0, area,
             NO_IMMEDIATE);
  return area;
}

static Walk begin_walk(Translator *translator, Ref at) {
  Assembler *assembler = &translator->assembler;
  const Instruction *access = &translator->code[at];
  const Note *note = &translator->notes[at];
  int size = element_size(translator, at);
  Walk walk = {0};
  if (note->pattern == INDEXED) {
    walk.indexes = indexes_of(translator, at);
    walk.index_size = lane_size(translator, translator->code[note->reads[0]].type);
  } else if (access->operands[1]) {
    put_word(assembler, LEA, RAX, at_offset(COUNTER, translator->copy * translator->lanes));
    put_word(assembler, IMUL, RAX, value_word(translator, access->operands[1]));
    if (has_constant_stride(translator, access))
      walk.constant_step = (int)translator->code[access->operands[1]].constant.i64 * size;
    else
      walk.stride = access->operands[1];
  } else {
    put_number(assembler, RAX, 0);
  }
  walk.first = at_element(pointer_of(translator, at), RAX, size, note->displacement);
  return walk;
}

static Place next_lane(Translator *translator, const Walk *walk, int lane) {
  Place place = walk->first, index = walk->indexes;
  index.displacement += lane * walk->index_size;
  place.displacement += lane * walk->constant_step;
  if (walk->index_size)
    put_word(&translator->assembler, walk->index_size == 8 ? MOV : MOVSXD, RAX, index);
  if (walk->stride && lane > 0)
    put_word(&translator->assembler, ADD, RAX, value_word(translator, walk->stride));
  return place;
}

// Lane k of a result is lane start + twice_step * k / 2 of two vectors laid end to end. It is `odd`
// further on where k is odd, and `later` further in the second half.
typedef struct {
  int start, twice_step, odd, later;
} Order;

static int permuted(Translator *translator, Type type, int first, Place second, Order order) {
  char indexes[WIDE_SIZE] = {0};
  int size = (int)type_size(type), bytes = vector_size(translator, type);
  for (int k = 0; k < translator->lanes; k++)
    indexes[k * size] = (char)(order.start + order.twice_step * k / 2 + k % 2 * order.odd +
                               (2 * k >= translator->lanes) * order.later);
  int result = apply(translator, VMOVUPS, bytes, 0,
                     assembler_constant(&translator->assembler, indexes), NO_IMMEDIATE);
  put_vector(&translator->assembler, VPERMI2D | (size == 8 ? W1 : 0), bytes, result, first, second,
             NO_IMMEDIATE);
  return result;
}

static int load_reversed(Translator *translator, Type type, Place first) {
  int bytes = vector_size(translator, type);
  first.displacement -= bytes - (int)type_size(type);
  if (is_wide(translator))
    return permuted(translator, type, 0, first, (Order){2 * translator->lanes - 1, -2, 0, 0});
  int result =
      apply(translator, type_size(type) == 8 ? VPERMQ : VPSHUFD, bytes, 0, first, REVERSED);
  if (translator->lanes == FEWEST_LANES) return result;
  return apply(translator, VPERM2F128, bytes, result, in_register(result), 1);
}

// Every second element, as of complex numbers. The two loads overlap, so as not to pass the last.
static int load_alternate(Translator *translator, Type type, Place first) {
  enum { EVENS_THEN_ODDS = 0xD8, LOW_THEN_HIGH = 0x0A };
  int size = (int)type_size(type), bytes = vector_size(translator, type);
  int result = apply(translator, VMOVUPS, bytes, 0, first, NO_IMMEDIATE);
  first.displacement += bytes - size;
  if (is_wide(translator)) return permuted(translator, type, result, first, (Order){0, 4, 0, 1});
  put_vector(&translator->assembler, VSHUFPS | (size == 8 ? ON_DOUBLES : 0), bytes, result, result,
             first, size == 8 ? LOW_THEN_HIGH : EVENS_THEN_ODDS);
  if (bytes == width_of(translator))
    put_vector(&translator->assembler, VPERMQ, bytes, result, 0, in_register(result),
               EVENS_THEN_ODDS);
  return result;
}

static int load_by_lane(Translator *translator, Ref at) {
  Assembler *assembler = &translator->assembler;
  Type type = translator->code[at].type, held = type == TYPE_BOOL ? TYPE_I32 : type;
  int size = (int)type_size(type), in_piece = QUARTER_SIZE / lane_size(translator, held),
      pieces[WIDE_SIZE / QUARTER_SIZE] = {0};
  Walk walk = begin_walk(translator, at);
  if (size >= 4 && walk.constant_step == -size) return load_reversed(translator, type, walk.first);
  if (size >= 4 && walk.constant_step == 2 * size)
    return load_alternate(translator, type, walk.first);
  for (int lane = 0; lane < translator->lanes; lane++) {
    Place from = next_lane(translator, &walk, lane);
    if (size < 4) load_word(assembler, type, RDX, from), from = in_register(RDX);
    int *piece = &pieces[lane / in_piece], within = lane % in_piece;
    if (within == 0)
      *piece = apply(translator, VMOVD | (size == 8 ? W1 : 0), QUARTER_SIZE, 0, from, NO_IMMEDIATE);
    else
      put_vector(assembler, size == 8 ? VMOVHPS : VPINSRD, QUARTER_SIZE, *piece, *piece, from,
                 size == 8 ? NO_IMMEDIATE : within);
  }
  for (int k = 1; k < translator->lanes / in_piece; k++)
    put_vector(assembler, VINSERTF128, vector_size(translator, held), pieces[0], pieces[0],
               in_register(pieces[k]), k);
  return type == TYPE_BOOL ? mask_to_bool(translator, pieces[0], held) : pieces[0];
}

// The one element of a loop that is alone.
static Place element_place(Translator *translator, Ref at) {
  Assembler *assembler = &translator->assembler;
  const Note *note = &translator->notes[at];
  if (note->pattern == CONTIGUOUS) return contiguous_place(translator, at);
  Ref stride = translator->code[at].operands[1];
  if (note->pattern == INDEXED) {
    put_vector(assembler, VMOVD_STORE | W1, QUARTER_SIZE, register_with(translator, note->reads[0]),
               0, in_register(RAX), NO_IMMEDIATE);
    if (translator->code[note->reads[0]].type == TYPE_I32)
      put_word(assembler, MOVSXD, RAX, in_register(RAX));
  } else {
    put_number(assembler, RAX, 0);
  }
  if (stride && !note->reads[1] && note->pattern == INDEXED) {
    put_word(assembler, ADD, RAX, in_register(COUNTER));
  } else if (stride) {
    put_word(assembler, MOV, RCX, value_word(translator, stride));
    put_word(assembler, IMUL, RCX, in_register(COUNTER));
    put_word(assembler, ADD, RAX, in_register(RCX));
  }
  return at_element(pointer_of(translator, at), RAX, element_size(translator, at),
                    note->displacement);
}

// Jumps if all of that many lanes lie outside the bounds of a load. Uses RAX unless there is one.
static Jumps skip_if_outside(Translator *translator, const Instruction *load, int lanes) {
  Assembler *assembler = &translator->assembler;
  Place limit = value_word(translator, load->operands[LOAD_LAST]);
  Jumps outside = 0;
  put_word(assembler, LEA, RDX, at_offset(COUNTER, lanes - 1));
  put_word(assembler, ADD, RDX, value_word(translator, load->operands[0]));
  if (lanes > 1) {
    put_word(assembler, MOV, RAX, limit);
    limit = in_register(RAX);
    put_with_number(assembler, ADD_NUMBER, limit, lanes - 1);
  }
  put_word(assembler, CMP, RDX, limit);
  put_jump(assembler, ABOVE, &outside);
  return outside;
}

static int load_alone(Translator *translator, Ref at) {
  Assembler *assembler = &translator->assembler;
  const Instruction *load = &translator->code[at];
  int result = register_fresh(translator);
  Place from = element_place(translator, at);
  Jumps outside = load->operands[LOAD_LAST] ? skip_if_outside(translator, load, 1) : 0;
  if (type_size(load->type) < 4) {
    load_word(assembler, load->type, RDX, from);
    put_vector(assembler, VMOVD | W1, QUARTER_SIZE, result, 0, in_register(RDX), NO_IMMEDIATE);
    from = in_register(result);
  }
  put_vector(assembler, broadcast_of(translator, load->type), vector_size(translator, load->type),
             result, 0, from, NO_IMMEDIATE);
  put_landing(assembler, outside);
  return result;
}

int translate_load(Translator *translator, Ref at) {
  Type type = translator->code[at].type;
  if (translator->is_alone) return load_alone(translator, at);
  if (translator->notes[at].pattern != CONTIGUOUS) return load_by_lane(translator, at);
  if (!translator->code[at].operands[LOAD_LAST])
    return load_vector(translator, type, contiguous_place(translator, at));
  int mask = bool_to_mask(translator, lanes_in_bounds(translator, at), type);
  // A masked lane never faults, but one in a page that is not mapped takes hundreds of cycles.
  Jumps outside = skip_if_outside(translator, &translator->code[at], translator->lanes);
  Assembler *assembler = &translator->assembler;
  int bytes = vector_size(translator, type);
  Place from = contiguous_place(translator, at);
  if (is_wide(translator)) {
    put_vector(assembler, VPMOVD2M, bytes, MASK_REGISTER, 0, in_register(mask), NO_IMMEDIATE);
    put_vector(assembler, VMOVUPS | UNDER_MASK | ZEROES_THE_REST, bytes, mask, 0, from,
               NO_IMMEDIATE);
  } else {
    put_vector(assembler, VMASKMOVPS + (type_size(type) == 8), bytes, mask, mask, from,
               NO_IMMEDIATE);
  }
  put_landing(&translator->assembler, outside);
  return mask;
}

static void store_by_lane(Translator *translator, Ref at) {
  Assembler *assembler = &translator->assembler;
  const Instruction *store = &translator->code[at];
  Ref value = store->operands[2];
  bool is_uniform = value < translator->loop;
  Place from = is_uniform ? value_word(translator, value) : place_on_stack(translator, value);
  int size = lane_size(translator, store->type);
  Walk walk = begin_walk(translator, at);
  for (int lane = 0; lane < translator->lanes; lane++) {
    put_word(assembler, size == 8 ? MOV : MOV_32, RDX, from);
    store_word(assembler, store->type, next_lane(translator, &walk, lane), RDX);
    from.displacement += is_uniform ? 0 : size;
  }
}

static void store_pair(Translator *translator, Ref at) {
  enum { LOWER_HALVES = 0x20, UPPER_HALVES = 0x31 };
  Type type = translator->code[at].type;
  int bytes = vector_size(translator, type), prefix = type_size(type) == 8 ? ON_DOUBLES : 0;
  int even = register_with(translator, translator->notes[at].reads[2]);
  Place odd = in_register(register_with(translator, translator->notes[at].reads[1]));
  int low = 0, high = 0, lanes = translator->lanes;
  if (is_wide(translator)) {
    low = permuted(translator, type, even, odd, (Order){0, 1, lanes, 0});
    high = permuted(translator, type, even, odd, (Order){lanes / 2, 1, lanes, 0});
  } else {
    low = apply(translator, VUNPCKLPS | prefix, bytes, even, odd, NO_IMMEDIATE);
    high = apply(translator, VUNPCKHPS | prefix, bytes, even, odd, NO_IMMEDIATE);
  }
  bool are_in_order = is_wide(translator) || bytes < VECTOR_SIZE;
  Place to = begin_walk(translator, at).first;
  for (int half = 0; half < 2; half++, to.displacement += bytes)
    store_vector(translator, type, to,
                 are_in_order ? (half ? high : low)
                              : apply(translator, VPERM2F128, bytes, low, in_register(high),
                                      half ? UPPER_HALVES : LOWER_HALVES));
}

static void store_alone(Translator *translator, Ref at, Type type, int value) {
  size_t size = type_size(type);
  Place to = element_place(translator, at);
  put_vector(&translator->assembler, VMOVD_STORE | (size == 8 ? W1 : 0), QUARTER_SIZE, value, 0,
             size < 4 ? in_register(RDX) : to, NO_IMMEDIATE);
  if (size < 4) store_word(&translator->assembler, type, to, RDX);
}

void translate_store(Translator *translator, Ref at) {
  const Instruction *store = &translator->code[at];
  Pattern pattern = translator->notes[at].pattern;
  if (!translator->is_alone && pattern != CONTIGUOUS) {
    if (pattern != SECOND_OF_PAIR)
      (pattern == FIRST_OF_PAIR ? store_pair : store_by_lane)(translator, at);
    return;
  }
  int value = register_with(translator, store->operands[2]);
  if (translator->is_alone) return store_alone(translator, at, store->type, value);
  store_vector(translator, store->type, contiguous_place(translator, at), value);
}
