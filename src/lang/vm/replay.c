// Spots a `for` loop whose every iteration records the same array work, and has the engine repeat
// it.
//
// One iteration is watched. If it reads no counter, has no effects, and leaves every variable that
// it reads either as it was or as pending array work, then so will the next. The last iteration
// always runs here, so variables that the loop only writes end up right too.
#include <string.h>

#include "lang/vm/machine.h"

enum { FIRST_WATCHED = 2, MOST_ATTEMPTS = 6, FEWEST_REMAINING = 20, DEEPEST_CONTAINER = 4 };

// Their results depend on their arguments alone. Elementwise functions need no entry.
static const char pure_builtins[] = " all any cast cat circshift complex conv conv2 convn "
                                    "ctranspose cummax cummin cumprod cumsum deal"
                                    " diff dot double false fft fft2 fftn fftshift filter2 flip "
                                    "fliplr flipud horzcat ifft ifft2 ifftn"
                                    " ifftshift isempty length mean mtimes nargin nargout ndims "
                                    "numel ones permute prod repmat reshape"
                                    " single size squeeze sum transpose true vertcat zeros ";

void replay_forget(Vm *vm) {
  release(vm->watch.values);
  vm->watch = (Watch){0};
}

void replay_note_builtin(Vm *vm, const Builtin *builtin) {
  const char *name = builtin->name;
  size_t length = strlen(name);
  bool is_pure = false;
  for (const char *at = pure_builtins; !is_pure && (at = strstr(at + 1, name));)
    is_pure = at[-1] == ' ' && at[length] == ' ';
  for (int function = 0; function < UNARY_COUNT; function++)
    is_pure |= !strcmp(name, unary_name(function));
  for (int function = 0; function < BINARY_COUNT; function++)
    is_pure |= !strcmp(name, binary_name(function));
  if (!is_pure || builtin->receiver) replay_forget(vm);
}

typedef struct {
  Array **before, ***after; // `after` points at the slots that hold the arrays
  size_t before_capacity, after_capacity;
  int count;
} Arrays;

static bool add_array(Arrays *arrays, Array *before, Array **after) {
  if (RESERVE(arrays->before, arrays->before_capacity, arrays->count + 1) != OK ||
      RESERVE(arrays->after, arrays->after_capacity, arrays->count + 1) != OK)
    return false;
  arrays->before[arrays->count] = before;
  arrays->after[arrays->count++] = after;
  return true;
}

// Whether nothing that can change unseen is inside the value. Lists its arrays, unless that is
// NULL.
static bool is_inert(Value *value, int depth, Arrays *arrays) {
  Value *items = NULL;
  int64_t count = 0;
  switch (value->kind) {
  case VALUE_NONE:
  case VALUE_REAL:
  case VALUE_BOOL: return true;
  case VALUE_ARRAY: return !arrays || add_array(arrays, value->array, &value->array);
  case VALUE_CELL: items = value->cell->items, count = value_count(*value); break;
  case VALUE_STRUCT:
    items = value->structure->items, count = value_count(*value) * value->structure->field_count;
    break;
  case VALUE_FUNCTION:
    if (value->closure->environment || value->closure->extras) return false;
    items = value->closure->captures, count = value->closure->capture_count;
    break;
  default: return false;
  }
  if (depth == DEEPEST_CONTAINER || count > UINT8_MAX) return false;
  for (int64_t i = 0; i < count; i++)
    if (!is_inert(&items[i], depth + 1, arrays)) return false;
  return true;
}

static Status start_watching(Vm *vm, Frame *frame, const Instruction *at) {
  int count = frame->function->variable_count;
  const bool *is_read = variables_read(frame->function, at + at->a, at);
  Shape shape = shape_matrix(count, 1);
  Cell *values = is_read ? cell_new(&shape) : NULL;
  NEED(values);
  if (is_read[at->c]) return OK;
  for (int slot = 0; slot < count; slot++) {
    if (is_read[slot] && !is_inert(&frame->registers[slot], 0, NULL)) return OK;
    value_store(&values->items[slot], is_read[slot] ? frame->registers[slot] : NO_VALUE);
  }
  const Value *state = &frame->registers[at->b];
  vm->watch = (Watch){retain(values), state, state[LOOP_INDEX].real + 1, engine_loop_mark()};
  return OK;
}

static bool list_arrays(const Frame *frame, const Cell *values, const bool *is_read,
                        Arrays *arrays) {
  for (int slot = 0; slot < frame->function->variable_count; slot++) {
    Value before = values->items[slot], *now = &frame->registers[slot];
    if (!is_read[slot]) continue;
    if (before.kind != now->kind) return false;
    bool is_same = is_number(before) ? !memcmp(&before.real, &now->real, sizeof before.real)
                                     : before.kind == VALUE_NONE || before.counted == now->counted;
    if (before.kind == VALUE_ARRAY ? !add_array(arrays, before.array, &now->array)
                                   : !is_same || !is_inert(now, 0, arrays))
      return false;
  }
  return true;
}

static Status finish_watching(Vm *vm, Frame *frame, const Instruction *at) {
  Value *state = &frame->registers[at->b];
  const bool *is_read = variables_read(frame->function, at + at->a, at);
  NEED(is_read);
  Arrays arrays = {0};
  int64_t done = 0, available = (int64_t)(state[LOOP_COUNT].real - state[LOOP_INDEX].real) - 1;
  Status status = OK;
  if (list_arrays(frame, vm->watch.values, is_read, &arrays))
    status =
        engine_replay(vm->watch.mark, arrays.before, arrays.after, arrays.count, available, &done);
  free(arrays.before);
  free(arrays.after);
  state[LOOP_INDEX].real += (double)done;
  return status;
}

// A flush may fall inside any one iteration, so a few are tried, ever further apart.
static bool is_due(const Value *state) {
  double index = state[LOOP_INDEX].real, due = FIRST_WATCHED;
  for (int attempt = 1; attempt < MOST_ATTEMPTS && due < index; attempt++) due = 2 * due + 3;
  return index == due && state[LOOP_COUNT].real - index >= FEWEST_REMAINING &&
         state[LOOP_COUNT].real < 0x1p53;
}

Status replay_loop_edge(Vm *vm, Frame *frame, const Instruction *at) {
  const Value *state = &frame->registers[at->b];
  if (vm->watch.loop == state) {
    Status status = vm->watch.index == state[LOOP_INDEX].real ? finish_watching(vm, frame, at) : OK;
    replay_forget(vm);
    TRY(status);
  } else if (is_due(state)) {
    replay_forget(vm);
    TRY(start_watching(vm, frame, at));
    if (vm->watch.values) return OK;
  }
  return engine_loop_edge();
}
