// Finds the instructions that read a variable for the last time. Letting go of an array there means
// that it need not be stored, and that its buffer can be used again.
#include "lang/compiler/compiler.h"

enum { MAX_ANALYSED_WORDS = 1 << 20 };

typedef uint64_t Word;

// Each instruction has a set of variables in each table, `width` words long.
typedef struct {
  Function *function;
  int count, width;
  Word *reads, *live; // `live` is before the instruction
} Analysis;

static Word *set_at(const Analysis *analysis, Word *table, int index) {
  return table + (size_t)index * analysis->width;
}

static void add_read(const Analysis *analysis, Word *set, Register index) {
  if (index >= 0 && index < analysis->function->variable_count)
    set[index / 64] |= (Word)1 << index % 64;
}

static void add_outputs(const Analysis *analysis, Word *set) {
  const Function *function = analysis->function;
  for (int i = 0; i < function->output_count + function->has_varargout; i++)
    add_read(analysis, set, function->outputs[i]);
}

static void add_access(const Analysis *analysis, Word *set, const Access *access, bool is_target) {
  if (access->superclass) add_outputs(analysis, set);
  if (!is_target || access->step_count > 0) add_read(analysis, set, access->base);
  for (const Step *step = access->steps; step < access->steps + access->step_count; step++)
    for (int i = 0; i < step->count; i++) add_read(analysis, set, step->operands[i]);
}

typedef struct {
  const Analysis *analysis;
  Word *set;
} Reader;

static void add_name(void *context, const Tree *name, bool is_assigned) {
  (void)is_assigned;
  const Reader *reader = context;
  add_read(reader->analysis, reader->set, function_slot(reader->analysis->function, name->name));
}

// An `end` reads nothing that its access will not read later.
static void find_reads(const Analysis *analysis, const Instruction *at, Word *set) {
  switch (at->opcode) {
  case BC_RANGE: add_read(analysis, set, at->d); // fallthrough
  case BC_BINARY ... BC_GE:
  case BC_BRANCH_EQ ... BC_BRANCH_GE:
  case BC_CASE: add_read(analysis, set, at->c); // fallthrough
  case BC_MOVE:
  case BC_UNARY ... BC_NOT:
  case BC_BRANCH:
  case BC_BRANCH_DEFINED: add_read(analysis, set, at->b); break;
  case BC_MATRIX:
  case BC_CELL:
  case BC_ACCESS ... BC_CALL: add_access(analysis, set, at->access, false); break;
  case BC_ASSIGN ... BC_UNPACK:
    for (const Access *target = at->access; target; target = target->next)
      add_access(analysis, set, target, true);
    // fallthrough
  case BC_GLOBAL:
  case BC_PERSISTENT:
  case BC_ECHO:
  case BC_VALIDATE: add_read(analysis, set, at->a); break;
  case BC_LAMBDA:
    for (int i = 0; i < lambda_capture_count(at->function); i++)
      add_read(analysis, set, at->function->captures[i]);
    break;
  case BC_PARFOR: visit_names(at->parfor->node, add_name, &(Reader){analysis, set}); break;
  case BC_RETURN: add_outputs(analysis, set); break;
  default: break;
  }
}

bool *variables_read(Function *function, const Instruction *first, const Instruction *end) {
  Analysis analysis = {.function = function};
  Word *set = temporary_memory(function->variable_count / 64 + 1, sizeof *set);
  bool *is_read = set ? temporary_memory(function->variable_count, sizeof *is_read) : NULL;
  for (const Instruction *at = first; is_read && at < end; at++) find_reads(&analysis, at, set);
  for (int i = 0; is_read && i < function->variable_count; i++)
    is_read[i] = set[i / 64] >> i % 64 & 1;
  return is_read;
}

static Word bit_in(Register index, int word) {
  return index >= 0 && index / 64 == word ? (Word)1 << index % 64 : 0;
}

// The variables in this word of a set that the instruction surely replaces.
static Word replaced_in(const Instruction *at, int word) {
  if (at->opcode != BC_UNPACK) return at->opcode <= BC_CALL ? bit_in(at->a, word) : 0;
  Word replaced = 0;
  for (const Access *target = at->access; target; target = target->next)
    if (target->step_count == 0) replaced |= bit_in(target->base, word);
  return replaced;
}

static Word live_in_handlers(const Analysis *analysis, int index, int word) {
  const Function *function = analysis->function;
  for (const Handler *handler = function->handlers;
       handler < function->handlers + function->handler_count; handler++)
    if (index >= handler->start && index < handler->end)
      return set_at(analysis, analysis->live, handler->target)[word];
  return 0;
}

static Word live_after(const Analysis *analysis, int index, int word) {
  const Instruction *at = &analysis->function->code[index];
  if (at->opcode == BC_RETURN) return 0;
  bool always_jumps = at->opcode == BC_JUMP || at->opcode == BC_LOOP || at->opcode == BC_FOR_START;
  return (always_jumps ? 0 : set_at(analysis, analysis->live, index + 1)[word]) |
         (is_jump(at) ? set_at(analysis, analysis->live, index + at->a)[word] : 0);
}

// Returns whether anything changed.
static bool propagate(const Analysis *analysis) {
  bool changed = false;
  for (int index = analysis->count - 1; index >= 0; index--) {
    Word *live = set_at(analysis, analysis->live, index),
         *reads = set_at(analysis, analysis->reads, index);
    for (int word = 0; word < analysis->width; word++) {
      Word kept =
          live_after(analysis, index, word) & ~replaced_in(&analysis->function->code[index], word);
      Word now = reads[word] | kept | live_in_handlers(analysis, index, word);
      changed |= now != live[word];
      live[word] = now;
    }
  }
  return changed;
}

// Leaves in `reads` only the last ones, and returns how long their lists are in all.
static size_t keep_last_reads(const Analysis *analysis) {
  size_t total = 1;
  for (int index = 0; index < analysis->count; index++) {
    Word *reads = set_at(analysis, analysis->reads, index);
    int count = 0;
    for (int word = 0; word < analysis->width; word++) {
      reads[word] &= ~(live_after(analysis, index, word) | live_in_handlers(analysis, index, word));
      count += __builtin_popcountll(reads[word]);
    }
    total += (size_t)count + (count > 0);
  }
  return total;
}

static Status list_last_reads(const Analysis *analysis) {
  Function *function = analysis->function;
  function->last_reads =
      arena_allocate(&function->unit->arena, keep_last_reads(analysis), sizeof(Register));
  NEED(function->last_reads);
  for (int index = 0, used = 1; index < analysis->count; index++) {
    int start = used;
    for (int word = 0; word < analysis->width; word++)
      for (Word rest = set_at(analysis, analysis->reads, index)[word]; rest; rest &= rest - 1)
        function->last_reads[used++] = word * 64 + __builtin_ctzll(rest);
    if (used == start) continue;
    function->code[index].last_reads = start;
    function->last_reads[used++] = NO_REGISTER;
  }
  return OK;
}

typedef struct {
  Function *function;
  const NameOracle *oracle;
  Table asked;
  bool is_observed;
} Observers;

static void note_assigned(void *context, const Tree *name, bool is_assigned) {
  Observers *observers = context;
  if (is_assigned &&
      table_set(&observers->asked, (const void *)&name->name, sizeof name->name, context) != OK)
    observers->is_observed = true;
}

static void ask_about(void *context, const Tree *name, bool is_assigned) {
  Observers *observers = context;
  if (is_assigned || observers->is_observed ||
      table_find(&observers->asked, (const void *)&name->name, sizeof name->name))
    return;
  observers->is_observed = observers->oracle->sees_variables(observers->oracle->context,
                                                             observers->function, name->name);
  note_assigned(context, name, true);
}

static bool is_observed(Function *function, const NameOracle *oracle) {
  Observers observers = {function, oracle, .is_observed = function->nested || function->parent};
  visit_names(function->node, note_assigned, &observers);
  visit_names(function->node, ask_about, &observers);
  table_clear(&observers.asked, NULL);
  return observers.is_observed;
}

Status find_last_reads(Function *function, int count, const NameOracle *oracle) {
  Analysis analysis = {function, count, .width = (int)divide_up(function->variable_count, 64)};
  size_t words = (size_t)count * analysis.width;
  if (function->kind != FUNCTION_NAMED ||
      words * (1 + function->handler_count) > MAX_ANALYSED_WORDS || is_observed(function, oracle))
    return OK;
  analysis.reads = allocate_zeroed(2 * words, sizeof(Word));
  NEED(analysis.reads);
  analysis.live = analysis.reads + words;
  for (int index = 0; index < count; index++)
    find_reads(&analysis, &function->code[index], set_at(&analysis, analysis.reads, index));
  while (propagate(&analysis)) continue;
  Status status = list_last_reads(&analysis);
  free(analysis.reads);
  return status;
}
