#include "device/cpu/x86/assembler.h"

#include <string.h>

#include "base/memory.h"

enum { LONGEST_INSTRUCTION = 16, LOOP_ALIGNMENT = 16 };

typedef struct {
  uint8_t bytes[LONGEST_INSTRUCTION];
  int length;
  int unit; // of a displacement of one byte, if that is not 1; or -1 where it must have four
} Bytes;

static void add(Bytes *out, int byte) { out->bytes[out->length++] = (uint8_t)byte; }

static void add_number(Bytes *out, int64_t number, int size) {
  for (int i = 0; i < size; i++) add(out, (int)((u64)number >> 8 * i & 0xFF));
}

static void put(Assembler *assembler, const Bytes *bytes) {
  text_append(&assembler->code, (const char *)bytes->bytes, bytes->length);
}

void assembler_begin(Assembler *assembler) {
  static const char empty[CODE_START];
  *assembler = (Assembler){0};
  text_append(&assembler->code, empty, sizeof empty);
}

Place assembler_constant(Assembler *assembler, const void *bytes) {
  int offset = 0;
  for (; !assembler->code.failed && offset < assembler->constant_count * WIDE_SIZE;
       offset += WIDE_SIZE)
    if (!memcmp(assembler->code.bytes + offset, bytes, WIDE_SIZE))
      return at_offset(AMONG_CONSTANTS, offset);
  assembler->code.failed |= assembler->constant_count++ == MOST_CONSTANTS;
  if (!assembler->code.failed) memcpy(assembler->code.bytes + offset, bytes, WIDE_SIZE);
  return at_offset(AMONG_CONSTANTS, offset);
}

// The bits R, X and B, which extend the three register numbers of an instruction.
static int extensions(int first, Place place) {
  bool has_x = place.is_register ? place.base >= REGISTERS : place.index >= R8;
  return (first & R8) >> 1 | has_x << 1 | (place.base >= 0 && place.base & R8);
}

static void finish(Assembler *assembler, Bytes *out, int first, Place place, int32_t immediate,
                   int immediate_size) {
  int field = (first & 7) << 3;
  if (place.is_register) {
    add(out, 0xC0 | field | (place.base & 7));
  } else if (place.base == AMONG_CONSTANTS) {
    add(out, field | 5);
    int64_t next = (int64_t)assembler->code.length + out->length + 4 + immediate_size;
    add_number(out, place.displacement - next, 4);
  } else {
    int units = place.displacement / (out->unit ? out->unit : 1);
    bool is_short = out->unit >= 0 && units == (int8_t)units &&
                    (!out->unit || units * out->unit == place.displacement);
    int size = place.displacement == 0 && (place.base & 7) != RBP ? 0 : is_short ? 1 : 4;
    bool has_index = place.index != NO_REGISTER, is_scaled = has_index || (place.base & 7) == RSP;
    add(out, (size == 4 ? 2 : size) << 6 | field | (is_scaled ? RSP : place.base & 7));
    if (is_scaled)
      add(out, __builtin_ctz(place.scale) << 6 | (has_index ? place.index & 7 : RSP) << 3 |
                   (place.base & 7));
    add_number(out, is_short ? units : place.displacement, size);
  }
  add_number(out, immediate, immediate_size);
  put(assembler, out);
}

static void put_general(Assembler *assembler, int opcode, int first, Place second,
                        int32_t immediate, int immediate_size) {
  Bytes out = {0};
  if (opcode & PREFIX_66) add(&out, 0x66);
  add(&out, 0x40 | (opcode & W1 ? 8 : 0) | extensions(first, second));
  if (opcode & ESCAPE_0F) add(&out, 0x0F);
  add(&out, opcode & 0xFF);
  finish(assembler, &out, first, second, immediate, immediate_size);
}

void put_word(Assembler *assembler, int opcode, int first, Place second) {
  put_general(assembler, opcode, first, second, 0, 0);
}

void put_with_number(Assembler *assembler, WithNumber operation, Place place, int32_t number) {
  bool is_short = number == (int8_t)number;
  put_general(assembler, W1 | (is_short ? 0x83 : 0x81), operation, place, number, is_short ? 1 : 4);
}

void put_unary(Assembler *assembler, Unary operation, Place place) {
  put_word(assembler, W1 | 0xF7, operation, place);
}

void put_shift(Assembler *assembler, int number, int count) {
  put_general(assembler, W1 | 0xC1, 5, in_register(number), count, 1);
}

void put_division(Assembler *assembler, Place divisor) {
  put(assembler, &(Bytes){{0x48, 0x99}, .length = 2}); // extends the sign into RDX
  put_unary(assembler, DIVIDE_SIGNED, divisor);
}

static void put_short(Assembler *assembler, int opcode, int number, u64 bits, int size) {
  Bytes out = {0};
  add(&out, 0x40 | (size == 8 ? 8 : 0) | (number >= R8));
  add(&out, opcode + (number & 7));
  add_number(&out, (int64_t)bits, size);
  put(assembler, &out);
}

void put_number(Assembler *assembler, int to, u64 bits) {
  put_short(assembler, 0xB8, to, bits, bits >> 32 ? 8 : 4);
}

void put_push(Assembler *assembler, int number) { put_short(assembler, 0x50, number, 0, 0); }

void put_pop(Assembler *assembler, int number) { put_short(assembler, 0x58, number, 0, 0); }

void put_call(Assembler *assembler, const void *function) {
  put_number(assembler, RAX, (uintptr_t)function);
  put(assembler, &(Bytes){{0xFF, 0xD0}, .length = 2});
}

void put_return(Assembler *assembler) { put(assembler, &(Bytes){{0xC3}, .length = 1}); }

void put_clear_upper_halves(Assembler *assembler) {
  put(assembler, &(Bytes){{0xC5, 0xF8, 0x77}, .length = 3});
}

// AVX-512 counts a short displacement in units of what the instruction reads or writes.
static int displacement_unit(int opcode, int bytes) {
  switch (opcode & ~ON_DOUBLES) {
  case VMOVUPS:
  case VMOVUPS_STORE:
  case VADDPS:
  case VSUBPS:
  case VMULPS: return bytes;
  default: return -1;
  }
}

static void put_wide(Assembler *assembler, int opcode, int bytes, int first, int second,
                     Place third, int immediate) {
  Bytes out = {{0x62}, 1, displacement_unit(opcode, bytes)};
  add(&out, (~extensions(first, third) & 7) << 5 | (~first & REGISTERS) | (opcode >> 8 & 3));
  add(&out, (opcode & (W1 | WIDE_W1) ? 0x80 : 0) | (~second & 15) << 3 | 4 | (opcode >> 10 & 3));
  add(&out, (opcode & ZEROES_THE_REST ? 0x80 : 0) | bytes / VECTOR_SIZE << 5 |
                (~second & REGISTERS) >> 1 | (opcode & UNDER_MASK ? MASK_REGISTER : 0));
  add(&out, opcode & 0xFF);
  finish(assembler, &out, first, third, immediate, immediate != NO_IMMEDIATE);
}

void put_vector(Assembler *assembler, int opcode, int bytes, int first, int second, Place third,
                int immediate) {
  if (assembler->is_wide) {
    bool spreads_mask = opcode & COMPARES;
    put_wide(assembler, opcode, bytes, spreads_mask ? MASK_REGISTER : first, second, third,
             immediate);
    if (spreads_mask)
      put_wide(assembler, VPMOVM2D | (opcode & WIDE_W1), bytes, first, 0,
               in_register(MASK_REGISTER), NO_IMMEDIATE);
    return;
  }
  Bytes out = {0};
  int inverted = ~extensions(first, third) & 7, escape = opcode >> 8 & 3;
  int last = (~second & 15) << 3 | (bytes == VECTOR_SIZE) << 2 | (opcode >> 10 & 3);
  if ((inverted & 3) == 3 && escape == 1 && !(opcode & W1)) {
    add(&out, 0xC5);
    add(&out, (inverted & 4) << 5 | last);
  } else {
    add(&out, 0xC4);
    add(&out, inverted << 5 | escape);
    add(&out, (opcode & W1 ? 0x80 : 0) | last);
  }
  add(&out, opcode & 0xFF);
  finish(assembler, &out, first, third, immediate, immediate != NO_IMMEDIATE);
}

void put_vector_shift(Assembler *assembler, Shift shift, int lane_bytes, int bytes, int to,
                      int from, int count) {
  put_vector(assembler, P66_0F | (lane_bytes == 8 ? WIDE_W1 | 0x73 : 0x72), bytes, shift, to,
             in_register(from), count);
}

// KORTESTB or KORTESTW.
void put_mask_test(Assembler *assembler, int lanes) {
  put(assembler, &(Bytes){{0xC5, lanes == WIDE_WORDS ? 0xF9 : 0xF8, 0x98, 0xC9}, .length = 4});
}

void put_lane_test(Assembler *assembler, int masks) {
  if (assembler->is_wide) {
    put_vector(assembler, VPMOVD2M, WIDE_SIZE, MASK_REGISTER, 0, in_register(masks), NO_IMMEDIATE);
    return put_mask_test(assembler, 2 * WIDE_WORDS);
  }
  char ones[WIDE_SIZE];
  put_vector(assembler, VPTEST, VECTOR_SIZE, masks, 0,
             assembler_constant(assembler, memset(ones, 0xFF, sizeof ones)), NO_IMMEDIATE);
}

size_t put_loop_start(Assembler *assembler) {
  static const Bytes fillers[] = {{{0x90}, .length = 1},
                                  {{0x66, 0x90}, .length = 2},
                                  {{0x0F, 0x1F, 0x40, 0}, .length = 4},
                                  {{0x0F, 0x1F, 0x84, 0, 0, 0, 0, 0}, .length = 8}};
  for (int i = 0; 1 << i < LOOP_ALIGNMENT; i++)
    if (assembler->code.length >> i & 1) put(assembler, &fillers[i]);
  return assembler->code.length;
}

static Bytes jump_opcode(Condition condition) {
  return condition == ALWAYS ? (Bytes){{0xE9}, .length = 1}
                             : (Bytes){{0x0F, JUMP_IF + condition}, .length = 2};
}

void put_jump_back(Assembler *assembler, Condition condition, size_t target) {
  Bytes out = jump_opcode(condition);
  add_number(&out, (int64_t)(target - assembler->code.length) - out.length - 4, 4);
  put(assembler, &out);
}

// Until it lands, a jump holds the end of the one before it in the chain.
void put_jump(Assembler *assembler, Condition condition, Jumps *jumps) {
  Bytes out = jump_opcode(condition);
  add_number(&out, (int64_t)*jumps, 4);
  put(assembler, &out);
  *jumps = assembler->code.length;
}

void put_landing(Assembler *assembler, Jumps jumps) {
  while (jumps && !assembler->code.failed) {
    char *field = assembler->code.bytes + jumps - 4;
    u32 before, distance = (u32)(assembler->code.length - jumps);
    memcpy(&before, field, sizeof before);
    memcpy(field, &distance, sizeof distance);
    jumps = before;
  }
}
