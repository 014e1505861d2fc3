// The kernel IR: typed values in single-assignment form, mutable variables, and structured control.
// A launch runs the kernel once for each group: a task on the CPU, a block of threads on a GPU.
#pragma once

#include "base/error.h"
#include "kernel/operation.h"
#include "kernel/reference.h"

typedef enum {
  CODE_NONE,
  CODE_CONSTANT,
  CODE_PARAMETER, // number `slot` of the launch
  CODE_GROUP,
  CODE_THREAD,    // within the group
  CODE_OPERATION, // `op` of the operands
  CODE_LOAD,      // (index, stride): memory[index + stride * lane]. No stride is zero
  CODE_STORE,     // (index, stride, value)
  CODE_VARIABLE,  // (first value)
  CODE_GET,       // (variable)
  CODE_SET,       // (variable, value)
  CODE_LOOP,  // (first, end) up to the matching END. Its value counts; with no end it never stops
  CODE_IF,    // (condition) up to the matching END; `slot` is set if it rarely holds
  CODE_BREAK, // (condition) leaves the innermost loop
  CODE_END,
  // On the CPU, the block routines of loops.h.
  CODE_FOLD, // (first, count) of the memory, by `op`
  CODE_SCAN, // (count, coefficient, link before, link after); links index memory `slot`, or are -1
  // On a GPU.
  CODE_SHUFFLE, // (value, lane): the value in another thread of the subgroup
  CODE_BALLOT,  // (condition): a u32 with a bit for each thread of the subgroup
  CODE_BARRIER, // for the group and its local memory; with `slot` set, the subgroup is enough
  CODE_FENCE,   // orders this thread's accesses to global memory
  // (index, expected, value) combines an integer element with the value by `op`, and gives the old
  // one. SELECT replaces it, and EQUAL does so if it was the expected one.
  CODE_ATOMIC,
  CODE_COPY,   // (index, index in memory `slot`) starts to move COPY_BYTES into a local memory
  CODE_COMMIT, // makes a batch of this thread's copies since the last one
  CODE_AWAIT,  // until at most `slot` of its batches are unfinished
  // A fragment is a square matrix that the threads of a subgroup hold together. An index is that of
  // its first element, with rows a stride apart, or columns if `slot` is set.
  CODE_FRAGMENT,          // a variable of zeros, whose `op` is a FragmentRole
  CODE_FRAGMENT_LOAD,     // (index, stride, fragment)
  CODE_FRAGMENT_STORE,    // (index, stride, sum)
  CODE_FRAGMENT_MULTIPLY, // (sum, left, right) adds the product to the sum
  // In a procedure, which is scalar code for the host.
  CODE_ARGUMENT, // the next one; they all come first
  CODE_LOCAL,    // a variable of the whole procedure, with no first value
  CODE_LABEL,    // number `slot`
  CODE_GOTO,     // likewise
  CODE_PEEK,     // (address, index): an element of this type
  CODE_POKE,     // (address, index, value)
  CODE_PASS,     // (value) for the CALL or RETURN that follows
  CODE_CALL,     // of procedure `slot`; or (address) of a C function that gives this type
  CODE_RESULT,   // (call): number `slot` of a procedure's results
  CODE_RETURN,   // every one in a procedure passes the same types
} Code;

// The iterations of a loop over lanes are independent, and its body has no control. With `slot`
// above 1, it is compiled as vectors of that many lanes, and its count is a multiple of that unless
// its `op` is LOOP_HAS_TAIL.
enum { LOOP_HAS_TAIL = 1 };
// A loop of scalar lanes leaves out the range between these operands, if it has them.
enum { GAP_START = 2, GAP_END };
enum { LOOP_SERIAL = 0, LOOP_SCALAR_LANES = 1 };
enum { MAX_OPERANDS = 4, SUBGROUP_SIZE = 32, COPY_BYTES = 16, FRAGMENT_SIDE = 16 };
// In a loop of scalar lanes, a contiguous load may have the memory's last index as this operand.
// Lanes outside the memory then give any value.
enum { LOAD_LAST = 3 };
// A maths routine may have a bool as this operand. Its result may be anything where that is false,
// or with `slot` set, where it is true.
enum { GUARD = 2 };
// The `slot` of a load from local memory that all threads make alike, with a barrier on each side.
enum { LOAD_FOR_GROUP = 1 };
// The `slot` of a fold that alone reads its local memory, and takes all that has been stored there.
enum { FOLD_SPENDS_MEMORY = 1 };
// Factors are F16. A sum is F32, and moves to and from memory of either type.
typedef enum { FRAGMENT_LEFT, FRAGMENT_RIGHT, FRAGMENT_SUM } FragmentRole;

// Has no padding, so that kernels compare and hash as bytes.
typedef struct {
  uint8_t code, type, op;
  uint8_t depth; // of nesting. A loop counts as inside itself
  int32_t memory;
  Ref operands[MAX_OPERANDS];
  union {
    Scalar constant;
    int64_t slot;
  };
} Instruction;

typedef struct {
  int32_t type;
  int32_t local_count; // elements private to a group; 0 for a global memory, which the launch binds
  bool written;
  bool aliased;        // another memory may be bound to the same address
  bool coherent;       // other groups write it while this one reads
  uint8_t table_count; // unless 0, it is never written and has just this many elements
} Memory;

struct Kernel {
  Instruction *code; // from 1, in order of execution
  Memory *memories;
  int code_count, memory_count, parameter_count;
  int threads;  // in a group
  int resident; // unless 0, registers are rationed so that a multiprocessor holds this many groups
};

static inline Ref guard_of(const Instruction *operation) {
  return op_info[operation->op].function ? operation->operands[GUARD] : 0;
}

// The END that closes a loop or a condition.
Ref kernel_end_of(const Kernel *kernel, Ref opening);
bool kernel_uses_code(const Kernel *kernel, Code code);
bool kernel_uses_type(const Kernel *kernel, Type type);
// The size of a local memory, in whole units of COPY_BYTES; and of all of a kernel's.
size_t memory_local_bytes(const Memory *memory);
size_t kernel_local_bytes(const Kernel *kernel);
// Checks what the back ends rely on. A failure is a bug in whatever built the kernel.
Status kernel_verify(const Kernel *kernel) MUST_USE;
