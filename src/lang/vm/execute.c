// The dispatch loop. It handles unboxed scalars and plain calls itself, and hands every other case
// to run_instruction.
#include <math.h>

#include "array/engine/account.h"
#include "array/scheduling/scheduling.h"
#include "lang/native/native.h"
#include "lang/vm/shortcuts.h"

// ---- Elements of double arrays and fields of structs

// `count` is 1 or 2, for the subscripts in c and d.
INLINE bool read_offset(const Value *registers, const Instruction *at, int count,
                        const Shape *shape, int64_t *offset) {
  if (count == 1) return read_linear(&registers[at->c], shape, offset);
  int64_t column;
  if (!read_subscript(&registers[at->c], shape->extent[0], offset) ||
      !read_subscript(&registers[at->d], shape->extent[1], &column) ||
      hides_emptiness(shape, count))
    return false;
  *offset += column * shape->extent[0];
  return true;
}

INLINE bool read_element(Value *registers, const Instruction *at, int count) {
  if (!LIKELY(registers[at->b].kind == VALUE_ARRAY)) return false;
  Window window = array_window(registers[at->b].array, false);
  int64_t offset;
  if (!LIKELY(window.reals) || !read_offset(registers, at, count, window.shape, &offset))
    return false;
  store_number(&registers[at->a], VALUE_REAL, window.reals[offset]);
  return true;
}

INLINE bool write_element(Value *registers, const Instruction *at, int count) {
  if (!LIKELY(registers[at->b].kind == VALUE_ARRAY && is_number(registers[at->a]))) return false;
  Window window = array_window(registers[at->b].array, true);
  int64_t offset;
  if (!LIKELY(window.reals) || !read_offset(registers, at, count, window.shape, &offset))
    return false;
  window.reals[offset] = registers[at->a].real;
  return true;
}

// The field of a scalar struct, if it is where it was last time.
INLINE Value *hinted_field(const Value *base, const Step *step) {
  if (base->kind != VALUE_STRUCT) return NULL;
  const Struct *structure = base->structure;
  bool is_there = step->hint < structure->field_count && structure->names[step->hint] == step->name;
  return is_there && is_one_by_one(&structure->shape) ? &structure->items[step->hint] : NULL;
}

INLINE bool read_field(Frame *frame, const Instruction *at) {
  Value *field = hinted_field(&frame->registers[at->b], at->access->steps);
  if (!field) return false;
  store(&frame->registers[at->a], acquire(field, false));
  if (!LIKELY(is_number(frame->registers[at->a]))) frame_drop_dead(frame, at);
  return true;
}

INLINE bool write_field(Value *registers, const Instruction *at) {
  const Value *base = &registers[at->b], *value = &registers[at->a];
  Value *field = hinted_field(base, at->access->steps);
  if (!field || base->counted->references != 1 || !is_number(*value)) return false;
  store_number(field, value->kind, value->real);
  return true;
}

// ---- Scalar functions

INLINE bool apply_binary(Value *result, Binary function, const Value *a, const Value *b) {
  double number;
  bool is_logical;
  if (!are_numbers(a, b) || !scalar_binary(function, a->real, b->real, &number, &is_logical))
    return false;
  store_number(result, is_logical ? VALUE_BOOL : VALUE_REAL, number);
  return true;
}

// Only the array form knows which functions keep a logical argument's class.
INLINE bool call_elementwise(const Vm *vm, const Frame *frame, const Instruction *at, int count) {
  const CallCache *cache = &at->access->cache;
  Value *registers = frame->registers;
  const Value *a = &registers[at->c], *b = &registers[at->d];
  if (cache->epoch != vm->epoch || cache->elementwise < 0 ||
      (at->variant == WANT_FORWARD && frame->wanted > 1) ||
      (a->kind != VALUE_REAL && b->kind != VALUE_REAL))
    return false;
  if (count == 2) return apply_binary(&registers[at->a], cache->elementwise, a, b);
  double number;
  bool is_logical;
  if (!scalar_unary(cache->elementwise, a->real, &number, &is_logical)) return false;
  store_number(&registers[at->a], is_logical ? VALUE_BOOL : VALUE_REAL, number);
  return true;
}

INLINE bool operate_on_numbers(Value *registers, const Instruction *at) {
  bool is_reversed = at->variant == OPERATOR_LDIVIDE || at->variant == OPERATOR_MLDIVIDE;
  return !is_reversed && apply_binary(&registers[at->a], operators[at->variant].elementwise,
                                      &registers[at->b], &registers[at->c]);
}

// ---- Calls

enum { MAX_PLAIN_OUTPUTS = 16 };

INLINE Function *plain_target(Target target) {
  return target.kind == TARGET_FUNCTION ? target.function : NULL;
}

// How many outputs to ask for, or -1 if the call needs more than copying registers.
INLINE int plain_outputs(const Frame *frame, const Instruction *at, const Function *function,
                         bool may_dispatch) {
  const Step *step = at->access->steps;
  int count = at->access->step_count ? step->count : 0;
  int wanted = wanted_outputs(frame, at);
  if (!function->is_plain || !function->code || count > function->parameter_count ||
      wanted > MAX_PLAIN_OUTPUTS ||
      (function->kind == FUNCTION_NAMED && wanted > function->output_count))
    return -1;
  for (int i = 0; i < count; i++) {
    const Value *argument = &frame->registers[step->operands[i]];
    if (!is_ordinary(argument) || (may_dispatch && may_overload(*argument))) return -1;
  }
  return wanted;
}

static __attribute__((noinline)) Status take_any_results(const Frame *callee, Value *result) {
  size_t mark = pool_mark();
  Value results[MAX_PLAIN_OUTPUTS];
  results[0] = NO_VALUE;
  if (frame_results(callee, results) == OK)
    *result = value_retain(list_of(results, larger(callee->wanted, 1), 1));
  pool_release(mark);
  return error_pending() ? FAILED : OK;
}

INLINE Status take_result(const Frame *callee, Value *result) {
  const Function *function = callee->function;
  if (function->kind == FUNCTION_NAMED && function->output_count == 0) return OK;
  Value *output = &callee->registers[function->kind == FUNCTION_NAMED ? function->outputs[0]
                                                                      : function->variable_count];
  if (!LIKELY(is_ordinary(output) && callee->wanted <= 1)) return take_any_results(callee, result);
  *result = acquire(output, true);
  return OK;
}

static Status call_plainly(Vm *vm, Frame *frame, Function *function, Closure *closure, int wanted) {
  const Instruction *at = frame->at;
  const Access *access = at->access;
  int count = access->step_count ? access->steps->count : 0;
  Frame callee;
  TRY(frame_open(vm, &callee, function, count, wanted));
  for (int i = 0; i < count; i++) {
    Register operand = access->steps->operands[i];
    Value argument =
        acquire(&frame->registers[operand], operand >= frame->function->variable_count);
    value_put(&callee.registers[i], &argument);
  }
  if (closure) frame_capture(&callee, retain(closure));
  frame_donate(frame, function);
  Value result = NO_VALUE;
  Status status = execute(vm, &callee);
  if (status == OK) status = take_result(&callee, &result);
  frame_close(vm, &callee);
  release(closure);
  if (status == OK) store(&frame->registers[at->a], result);
  return status;
}

// ---- Loops and errors

INLINE bool step_range(Value *state, Value *variable) {
  if (!LIKELY(state[LOOP_LAST].kind == VALUE_BOOL && !engine_recorded)) return false;
  double index = state[LOOP_INDEX].real;
  store_number(variable, VALUE_REAL, state[LOOP_FIRST].real + index * state[LOOP_STEP].real);
  state[LOOP_INDEX].real = index + 1;
  return true;
}

// The handler for the pending error, or NULL.
static const Instruction *recover(Vm *vm, Frame *frame) {
  replay_forget(vm);
  if (vm->is_exiting) return NULL;
  failure_locate(vm);
  const Function *function = frame->function;
  ptrdiff_t index = frame->at - function->code;
  for (int i = 0; i < function->handler_count; i++) {
    const Handler *handler = &function->handlers[i];
    if (index < handler->start || index >= handler->end) continue;
    values_release(frame->registers + handler->first_temporary,
                   (size_t)(function->register_count - handler->first_temporary));
    return function->code + handler->target;
  }
  return NULL;
}

// A compiled function's time goes to its heading, where its last instruction points.
static const Instruction *visit_watched(Vm *vm, Frame *frame, const Instruction *at, Heat *heat) {
  const Function *function = frame->function;
  Activity before = accounts.activity;
  set_site(function, heat == &function->heat ? function->code + function->code_count - 1 : at);
  accounts.activity = DOING_COMPILED_CODE;
  at = native_visit(vm, frame, at, heat);
  accounts.activity = before;
  return at;
}

#define A (&registers[at->a])
#define B (&registers[at->b])
#define C (&registers[at->c])
#define GO(distance) goto *labels[(at += (distance))->opcode]
#define NEXT_IF(condition)                                                                         \
  if (LIKELY(condition)) GO(1)
#define VISIT(counter)                                                                             \
  if (!LIKELY(++(heat = (counter))->visits < HOT_VISITS)) goto hot
#define ARITHMETIC(id, kind, symbol)                                                               \
  id:                                                                                              \
  if (!are_numbers(B, C)) goto general;                                                            \
  store_number(A, kind, B->real symbol C->real);                                                   \
  GO(1)
#define COMPARISON(id, symbol)                                                                     \
  ARITHMETIC(id, VALUE_BOOL, symbol);                                                              \
  BRANCH_##id : if (!are_numbers(B, C)) goto general;                                              \
  if ((B->real symbol C->real) == at->sense) GO(at->a);                                            \
  GO(1)

Status execute(Vm *vm, Frame *frame) {
  static const void *const direct[] = {
#define OPCODE(id) &&id,
#include "lang/compiler/opcodes.def"
  };
  // Under --profile, each instruction first says which line it is on.
  static const void *const watched[] = {[0 ... COUNT(direct) - 1] = &&watch};
  const void *const *labels = accounts.times_kernels ? watched : direct;
  Value *registers = frame->registers;
  const Instruction *at = frame->function->code;
  Function *callee;
  Closure *closure;
  Heat *heat;
  VISIT(&frame->function->heat);
  GO(0);

  ARITHMETIC(ADD, VALUE_REAL, +);
  ARITHMETIC(SUBTRACT, VALUE_REAL, -);
  ARITHMETIC(MULTIPLY, VALUE_REAL, *);
  ARITHMETIC(DIVIDE, VALUE_REAL, /);
  COMPARISON(EQ, ==);
  COMPARISON(NE, !=);
  COMPARISON(LT, <);
  COMPARISON(LE, <=);
  COMPARISON(GT, >);
  COMPARISON(GE, >=);
BINARY:
  NEXT_IF(operate_on_numbers(registers, at));
  goto general;
NEGATE:
  if (!is_number(*B)) goto general;
  store_number(A, VALUE_REAL, -B->real);
  GO(1);
NOT:
  if (!is_number(*B) || isnan(B->real)) goto general;
  store_number(A, VALUE_BOOL, B->real == 0);
  GO(1);
MOVE:
  if (!is_ordinary(unboxed(B))) goto general;
  store(A, acquire(unboxed(B), at->b >= frame->function->variable_count));
  if (!LIKELY(is_number(*A))) frame_drop_dead(frame, at);
  GO(1);
CONSTANT:
  store(A, acquire(&frame->function->constants[at->b], false));
  GO(1);
RELEASE:
  store(A, NO_VALUE);
  GO(1);
ANSWER:
  NEXT_IF(B->kind == VALUE_NONE);
  goto general;

INDEX1:
  NEXT_IF(read_element(registers, at, 1));
  goto INDEX;
INDEX2:
  NEXT_IF(read_element(registers, at, 2));
INDEX:
  if (B->kind != VALUE_FUNCTION) goto ACCESS;
  closure = B->closure;
  callee = closure->name ? plain_target(closure->target) : closure->function;
  if (closure->name) closure = NULL;
  goto call;
FIELD:
  NEXT_IF(read_field(frame, at));
ACCESS:
  NEXT_IF(read_directly(vm, frame, at));
  goto general;
UNPACK:
  NEXT_IF(unpack_directly(frame, at));
  goto general;
ASSIGN1:
  NEXT_IF(write_element(registers, at, 1));
  goto ASSIGN;
ASSIGN2:
  NEXT_IF(write_element(registers, at, 2));
  goto ASSIGN;
ASSIGN_FIELD:
  NEXT_IF(write_field(registers, at));
ASSIGN:
  NEXT_IF(write_directly(vm, frame, at));
  goto general;

CALL1:
  NEXT_IF(call_elementwise(vm, frame, at, 1));
  goto CALL;
CALL2:
  NEXT_IF(call_elementwise(vm, frame, at, 2));
CALL : {
  const CallCache *cache = &at->access->cache;
  if (cache->epoch != vm->epoch) goto general;
  if (cache->constant.kind != VALUE_NONE) {
    store(A, cache->constant);
    GO(1);
  }
  callee = plain_target(cache->target);
  closure = NULL;
}
call : {
  int wanted = callee ? plain_outputs(frame, at, callee, !closure) : -1;
  if (wanted < 0) goto general;
  frame->at = at;
  NEXT_IF(call_plainly(vm, frame, callee, closure, wanted) == OK);
  goto failed;
}

JUMP:
  GO(at->a);
LOOP:
  VISIT(at->heat);
  if (engine_recorded) goto general;
  GO(at->a);
BRANCH:
  if (!is_number(*B) || isnan(B->real)) goto general;
  if ((B->real != 0) == at->sense) GO(at->a);
  GO(1);
CASE:
  if (!are_numbers(B, C)) goto general;
  if (B->real != C->real) GO(at->a);
  GO(1);
FOR_NEXT:
  if (B[LOOP_INDEX].real >= B[LOOP_COUNT].real) GO(1);
  VISIT(at->heat);
  if (step_range(B, C)) GO(at->a);
  goto general;
RETURN:
  if (!LIKELY(!scheduling.is_active)) name_stages(frame);
  return OK;
watch:
  set_site(frame->function, at);
  goto *direct[at->opcode];
hot:
  at = (labels == direct ? native_visit : visit_watched)(vm, frame, at, heat);
  if (at) GO(0);
  goto failed;

  // clang-format off
UNARY: RANGE: MATRIX: CELL: HANDLE: LAMBDA: END: COUNT_TARGETS:
BRANCH_DEFINED: FOR_START: CATCH: GLOBAL: PERSISTENT: ECHO: VALIDATE: PARFOR:
  // clang-format on
general:
  at = run_instruction(vm, frame, at);
  if (LIKELY(at)) GO(0);
failed:
  at = recover(vm, frame);
  if (at) GO(0);
  return FAILED;
}
