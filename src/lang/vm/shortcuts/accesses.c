// Follows accesses straight from the registers, when every step selects one thing that exists.
#include "lang/vm/shortcuts.h"

#include "lang/vm/classes.h"

void replace_counted(Value *slot, Value value) {
  slot = unboxed(slot);
  Value old = *slot;
  *slot = value;
  value_release(old);
}

INLINE bool step_offset(const Value *registers, const Step *step, const Shape *shape,
                        int64_t *offset) {
  if (step->count == 1) return read_linear(&registers[step->operands[0]], shape, offset);
  if (step->count == 0 || step->count > MAX_RANK || hides_emptiness(shape, step->count))
    return false;
  *offset = 0;
  for (int d = step->count - 1; d >= 0; d--) {
    int64_t part;
    if (!read_subscript(&registers[step->operands[d]], shape->extent[d], &part)) return false;
    *offset = *offset * shape->extent[d] + part;
  }
  return true;
}

INLINE Value *step_into_struct(const Value *registers, const Struct *structure, Step **step,
                               const Step *end) {
  int64_t element = 0;
  if ((*step)->kind != STEP_PARENS
          ? !is_one_by_one(&structure->shape)
          : !step_offset(registers, *step, &structure->shape, &element) || ++*step == end)
    return NULL;
  int hint = (*step)->hint;
  return hint < structure->field_count && structure->names[hint] == (*step)->name
             ? struct_item(structure, element, hint)
             : NULL;
}

static Value *step_into_object(const Vm *vm, Value object, Step *step, bool writes) {
  if (!step->name || !value_is_instance(object) ||
      class_indexer(vm, object, writes).kind != TARGET_NONE)
    return NULL;
  return instance_storage(vm, object, &(Selector){.name = step->name, .hint = &step->hint}, writes);
}

// The slot that the steps lead to. `*last` is left at a final step into an array, or else NULL.
INLINE Value *follow(const Vm *vm, Value *registers, const Access *access, bool writes,
                     const Step **last) {
  Value *slot = unboxed(&registers[access->base]);
  Step *end = access->steps + access->step_count;
  *last = NULL;
  for (Step *step = access->steps; slot && step < end; step++) {
    int64_t offset;
    if (slot->kind == VALUE_ARRAY && step + 1 == end && step->kind == STEP_PARENS) {
      *last = step;
      return slot;
    }
    if (slot->kind <= VALUE_ARRAY ||
        (writes && slot->counted->references != 1 &&
         !(slot->kind == VALUE_OBJECT && slot->object->class->is_handle)))
      return NULL;
    if (slot->kind == VALUE_STRUCT)
      slot = step_into_struct(registers, slot->structure, &step, end);
    else if (slot->kind == VALUE_CELL && step->kind == STEP_BRACES)
      slot = step_offset(registers, step, &slot->cell->shape, &offset) ? &slot->cell->items[offset]
                                                                       : NULL;
    else
      slot = step_into_object(vm, *slot, step, writes);
  }
  return slot;
}

INLINE Value array_item(const Value *registers, Array *array, const Step *step) {
  Class class = array_class(array);
  const void *elements = class == CLASS_DOUBLE || class == CLASS_LOGICAL || class == CLASS_CHAR
                             ? array_peek(array, class)
                             : NULL;
  int64_t offset;
  if (!elements || !step_offset(registers, step, array_shape(array), &offset)) return NO_VALUE;
  if (class == CLASS_DOUBLE) return value_real(((const double *)elements)[offset]);
  if (class == CLASS_LOGICAL) return value_bool(((const uint8_t *)elements)[offset]);
  uint16_t code = ((const uint16_t *)elements)[offset];
  return code <= UINT8_MAX ? value_character((uint8_t)code) : NO_VALUE;
}

INLINE bool traced_offset(const Value *registers, Array *array, const Step *step, int64_t *offset) {
  return array_is_traced(array) && step_offset(registers, step, array_shape(array), offset);
}

bool read_directly(Vm *vm, Frame *frame, const Instruction *at) {
  const Access *access = at->access;
  const Step *last;
  Value *slot = access->name && access->base != NO_REGISTER
                    ? follow(vm, frame->registers, access, false, &last)
                    : NULL;
  if (!slot) return false;
  int64_t offset;
  if (last && builtin_runner && traced_offset(frame->registers, slot->array, last, &offset))
    return read_traced(slot->array, offset, &frame->registers[at->a]);
  Value value = last ? array_item(frame->registers, slot->array, last) : acquire(slot, false);
  if (value.kind == VALUE_NONE) return last && read_slice(frame, at, slot->array, last);
  store(&frame->registers[at->a], last ? value_retain(value) : value);
  if (!last && !is_number(value)) frame_drop_dead(frame, at);
  return true;
}

INLINE bool set_array_item(const Value *registers, Array *array, const Step *step,
                           const Value *value) {
  Class class = array_class(array);
  bool fits = class == CLASS_DOUBLE ? is_number(*value)
                                    : class == CLASS_LOGICAL && value->kind == VALUE_BOOL;
  void *elements = fits ? array_peek_writable(array, class) : NULL;
  int64_t offset;
  if (!elements || !step_offset(registers, step, array_shape(array), &offset)) return false;
  if (class == CLASS_DOUBLE)
    ((double *)elements)[offset] = value->real;
  else
    ((uint8_t *)elements)[offset] = value->real != 0;
  return true;
}

// The value counts as a reference on the way, so that nothing is stored inside itself.
bool write_directly(Vm *vm, Frame *frame, const Instruction *at) {
  Value *registers = frame->registers;
  if (at->a == NO_REGISTER || !is_ordinary(&registers[at->a])) return false;
  Value value = acquire(&registers[at->a], false);
  const Step *last;
  Value *slot = follow(vm, registers, at->access, true, &last);
  if (!slot || last) {
    value_release(value);
    int64_t offset;
    if (slot && builtin_runner && traced_offset(registers, slot->array, last, &offset))
      return write_traced(slot->array, offset, &value);
    return slot && (set_array_item(registers, slot->array, last, &value) ||
                    write_slice(frame, at, slot->array, last));
  }
  if (at->a >= frame->function->variable_count) store(&registers[at->a], NO_VALUE);
  store(slot, value);
  return true;
}

bool unpack_directly(Frame *frame, const Instruction *at) {
  Value *list = &frame->registers[at->a];
  int64_t available;
  const Value *item = list_items(list, &available);
  for (const Access *target = at->access; target; target = target->next)
    if (target->step_count > 0 || available-- == 0) return false;
  for (const Access *target = at->access; target; target = target->next, item++)
    if (target->base != NO_REGISTER) store(&frame->registers[target->base], value_retain(*item));
  store(list, NO_VALUE);
  return true;
}
