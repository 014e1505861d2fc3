#include <string.h>

#include "array/internal.h"
#include "array/scheduling/plans.h"
#include "base/table.h"
#include "schedule/text/names.h"

_Thread_local Scheduling scheduling;

void scheduling_name(Array *array, const char *variable) {
  for (int k = 0; k < 2 && array->parts[k]; k++) stage_name(array->parts[k], variable);
}

int64_t scheduling_record_from(int64_t fewest) {
  int64_t usual = graph.small;
  graph.small = smaller(usual, larger(fewest, 2));
  graph.keeps_constants = fewest == 0;
  return usual;
}

void scheduling_record_as_usual(int64_t usual) {
  graph.small = usual;
  graph.keeps_constants = false;
}

Status scheduling_fill(Array *example) {
  for (int k = 0; k < 2 && example->parts[k]; k++)
    if (node_is_generated(example->parts[k]) && example->parts[k]->count > 1)
      NEED(eager_elements(example->parts[k]));
  return OK;
}

static Status outline_nodes(Node **nodes, int count) {
  int pending = 0;
  for (int i = 0; i < count; i++)
    if (nodes[i] && node_is_pending(nodes[i])) nodes[pending++] = through_reshapes(nodes[i]);
  if (pending == 0) return OK;
  Program program = {0};
  Status status = program_gather(&program, nodes, pending);
  if (status == OK) status = outline_add(scheduling.outline, &program);
  program_forget(&program);
  program_free(&program);
  return status;
}

Status scheduling_finish(Array *const *arrays, int count) {
  Node **nodes = temporary_memory(2 * (size_t)count, sizeof(Node *));
  NEED(nodes);
  for (int i = 0; i < 2 * count; i++) nodes[i] = arrays[i / 2]->parts[i % 2];
  return (scheduling.outline ? outline_nodes(nodes, 2 * count) : engine_evaluate(nodes, 2 * count));
}

Status scheduling_describe(Program *program) {
  if (scheduling.outline) TRY(outline_add(scheduling.outline, program));
  TRY(RESERVE(program->key, program->key_capacity, program->key_length + program->count + 1));
  program->key[program->key_length++] = scheduling.directives ? scheduling.directives->hash : 0;
  int64_t latest = 0;
  for (int i = 0; i < program->count; i++) {
    const Node *node = program->nodes[i];
    if (!node->name || !node_is_pending(node)) continue;
    program->key[program->key_length++] = hash_combine(
        (uintptr_t)node->name + 3 * (uintptr_t)node->alias, 2 * i + (node->named_at > latest));
    latest = node->named_at;
  }
  return OK;
}

Intent scheduling_intent(const Program *program) {
  const Directives *all = scheduling.directives;
  if (!all || engine_options.placement != PLACE_AUTO) return FOR_ANY_DEVICE;
  size_t mark = pool_mark();
  const char **names = stage_names(program);
  uint32_t signature = names ? stage_signature(program, names) : 0;
  Intent intent = FOR_ANY_DEVICE;
  for (int i = 0; names && i < all->count && intent != FOR_GPU; i++) {
    const Directive *directive = &all->items[i];
    if (directive->verb != DO_INLINE && directive->verb != DO_COMPUTE_ROOT &&
        directive_stage(directive, program, names, signature) >= 0)
      intent = verb_is_for_gpu(directive->verb) ? FOR_GPU : FOR_CPU;
  }
  pool_release(mark);
  return intent;
}

// Directives were written for a program like this one, but its sizes or its device may differ.
Plan *scheduling_plan(const Program *program, Device *device, bool may_group) {
  Directives *directives = scheduling.directives;
  Plan *plan = plan_new(program, device, directives, may_group);
  if (plan || !directives || !schedule_was_refused()) return plan;
  const Directive *culprit = directives->culprit;
  if (scheduling.is_file && culprit && !culprit->plan &&
      !strcmp(error_identifier(), ILLEGAL_SCHEDULE))
    return NULL;
  engine_explain("the default schedule runs instead of %s", error_message());
  if (!directives->complaint) directives->complaint = copy_string(error_message());
  error_clear();
  return plan_new(program, device, NULL, may_group);
}
