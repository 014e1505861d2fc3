// Reading registers, and gathering them into subscripts and argument lists.
#include "lang/vm/machine.h"

Value list_new(int64_t count) {
  Shape shape = shape_matrix(1, count);
  Cell *cell = cell_new(&shape);
  return cell ? (Value){VALUE_LIST, {.cell = cell}} : NO_VALUE;
}

Value list_of(const Value *items, int64_t count, int stride) {
  if (count == 1) return items[0];
  Value list = list_new(count);
  for (int64_t i = 0; list.kind && i < count; i++)
    value_store(&list.cell->items[i], items[i * stride]);
  return list;
}

const Value *list_items(const Value *list, int64_t *count) {
  *count = list->kind == VALUE_LIST ? list->cell->shape.extent[1] : list->kind != VALUE_NONE;
  return list->kind == VALUE_LIST ? list->cell->items : list;
}

Status require_parameter(const Frame *frame, Register index) {
  if (index < frame->argument_count || index >= frame->function->parameter_count) return OK;
  return function_count_error(frame->function, "MATLAB:minrhs", "Not enough input");
}

static Value call_variable(Vm *vm, const Frame *frame, Register index) {
  if (require_parameter(frame, index) != OK) return NO_VALUE;
  const char *name = frame->function->variables[index];
  Value result = NO_VALUE;
  Invocation call = {.wanted = 1, .results = &result};
  Status status = invoke_target(vm, lookup_name(vm, frame->function, name), name, &call);
  return status == OK ? result : NO_VALUE;
}

static Value operand_peek(Vm *vm, const Frame *frame, Register index) {
  Value *slot = unboxed(&frame->registers[index]);
  // A lazy scalar that has been computed since can take the fast paths from now on.
  if (slot->kind == VALUE_ARRAY && index >= 0 && is_number(value_array(slot->array)))
    value_store(slot, value_array(slot->array));
  Value value = *slot;
  if (value.kind != VALUE_NONE || index >= frame->function->variable_count) return value;
  return call_variable(vm, frame, index);
}

Value operand_take(Vm *vm, Frame *frame, Register index) {
  Value value = operand_peek(vm, frame, index);
  if (value.kind < VALUE_ARRAY || index < frame->function->variable_count) return value;
  frame->registers[index].kind = VALUE_NONE;
  return temporary(value.counted) ? value : NO_VALUE;
}

static Status expand_lists(Selector *selector) {
  int64_t total = 0, count;
  for (int i = 0; i < selector->count; i++) {
    list_items(&selector->values[i], &count);
    total += count;
  }
  if (total > INT32_MAX) return fail("weft:list", "A comma list may have at most 2^31 values.");
  Value *expanded = temporary_memory(total, sizeof *expanded), *next = expanded;
  NEED(expanded);
  for (int i = 0; i < selector->count; i++) {
    const Value *items = list_items(&selector->values[i], &count);
    while (count-- > 0) *next++ = *items++;
  }
  selector->values = expanded;
  selector->count = (int)total;
  selector->is_takeable = false;
  return OK;
}

// A number, as in a table's T.(2), gets a name that no field has, and only subsref can use it.
static Status read_field_name(Selector *selector) {
  Value name = selector->values[0];
  if (name.kind == VALUE_REAL) name = value_chars(pool_format("%g", name.real));
  if (!value_is_text(name))
    return fail("MATLAB:mustBeFieldName", "A dynamic field name must be text.");
  Text *text = value_to_text(name);
  NEED(text);
  selector->name = intern(text_string(text));
  return selector->name ? OK : FAILED;
}

static Status gather_step(Vm *vm, Frame *frame, Step *step, bool consume, Selector *selector) {
  if (vm->limit - vm->top < step->count) return stack_overflow(vm);
  *selector = (Selector){
      step->kind,  step->count,
      vm->top,     step->name,
      &step->hint, consume && frame->at->opcode >= BC_ACCESS && frame->at->opcode <= BC_CALL};
  bool has_list = false;
  for (int i = 0; i < step->count; i++) {
    Register index = step->operands[i];
    Value value = operand_peek(vm, frame, index);
    NEED(value.kind);
    has_list |= value.kind == VALUE_LIST;
    if (consume && index >= frame->function->variable_count)
      frame->registers[index].kind = VALUE_NONE;
    else
      value_retain(value);
    value_put(vm->top++, &value);
  }
  if (has_list) return expand_lists(selector);
  return step->kind == STEP_FIELD && !step->name ? read_field_name(selector) : OK;
}

Status chain_gather(Vm *vm, Frame *frame, Access *access, int count, bool consume,
                    Selector *selectors) {
  for (int i = 0; i < count; i++)
    TRY(gather_step(vm, frame, &access->steps[i], consume, &selectors[i]));
  return OK;
}

// `budget` counts down the items that may be looked at.
static bool is_data(Value value, int *budget, bool *has_large) {
  if (value.kind == VALUE_ARRAY) *has_large |= array_is_large(value.array);
  if (!value_is_container(value)) return value.kind <= VALUE_ARRAY;
  Storage storage = container_storage(value);
  int64_t count = shape_count(storage.shape) * storage.width;
  if (count > *budget) return false;
  *budget -= (int)count;
  for (int64_t i = 0; i < count; i++)
    if (!is_data((*storage.items)[i], budget, has_large)) return false;
  return true;
}

bool is_large_data(Value container) {
  enum { MOST_ITEMS = 256 };
  bool has_large = false;
  return is_data(container, &(int){MOST_ITEMS}, &has_large) && has_large;
}
