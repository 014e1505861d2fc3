// The interpreter's state, and what its parts and the language's builtins share.
#pragma once

#include "array/engine/forecast.h"
#include "lang/compiler/bytecode.h"
#include "lang/vm.h"

// Two kinds of Cell that never reach a builtin. A box stands in the slot of a global, persistent or
// shared variable, and holds its value. A list is a comma list of any length but one.
#define VALUE_BOX ((ValueKind)(VALUE_OBJECT + 1))
#define VALUE_LIST ((ValueKind)(VALUE_OBJECT + 2))

// Counting references never frees a cycle, so whatever can form one is in a ring that the
// interpreter empties when it closes.
typedef struct Ring Ring;
struct Ring {
  Ring *previous, *next;
};

static inline void ring_join(Ring *ring, Ring *member) {
  *member = (Ring){ring->previous, ring};
  member->previous->next = member;
  ring->previous = member;
}

// Leaving twice is harmless, as is leaving with a zeroed member.
static inline void ring_leave(Ring *member) {
  if (!member->next) return;
  member->previous->next = member->next;
  member->next->previous = member->previous;
  *member = (Ring){0};
}

// The variables that one call of a function shares with its nested functions.
typedef struct Environment Environment;
struct Environment {
  Counted counted;
  const Function *function;
  Environment *outer;
  Ring ring;
  int count;
  Value boxes[];
};

struct Closure {
  Counted counted;
  const char *name;   // NULL for an anonymous function
  Target target;      // of the name
  Function *function; // the anonymous function, or the one that made the handle
  Environment *environment;
  Struct *extras;
  int capture_count;
  Value captures[];
};

// A script or evaluated text borrows the variables of its `host` while it runs.
typedef struct Frame Frame;
struct Frame {
  Frame *caller, *host;
  Function *function;
  Value *registers;
  const Instruction *at; // up to date whenever other code runs
  int argument_count, wanted;
  Struct *extras; // variables that the code does not name
  Environment *environment;
};

// What is known about the pending error beyond its message. All are owned.
typedef struct {
  char *message;   // tells whether the rest belongs to the pending error
  Value stack;     // as in MException
  Value trace;     // the text that follows the message in a report
  Value exception; // the object that was thrown, if any
} Failure;

typedef struct {
  Table states; // from an identifier to "on", "off" or "error"
  const char *all;
  Value message, identifier; // of the last one
} Warnings;

typedef struct {
  char **folders;
  size_t count, capacity;
} SearchPath;

// The iteration of a `for` loop that is being watched, to see whether it can be replayed.
typedef struct {
  Cell *values; // of the variables that it reads, before it; NULL if there is no such iteration
  const Value *loop; // its LoopState
  double index;      // after it
  LoopMark mark;
} Watch;

struct Vm {
  Frame *frame;
  Value *top, *limit; // of the stack of registers
  uintptr_t floor;    // of the C stack
  int depth;
  uint64_t epoch; // changes whenever a name may have changed its meaning

  Value *stack;
  Frame base;
  Struct *globals;     // boxes
  Table dynamic_names; // that have been variables where the compiler saw a call

  SearchPath path;
  Table targets, library_targets; // by name, with the path first and with the library first
  Table units;                    // by path, or name in the library
  Unit **loaded;                  // every unit that has been in `units`
  size_t loaded_count, loaded_capacity;
  Definition *definitions;
  Ring handles, environments;

  Watch watch;
  Failure failure;
  Value last_message, last_identifier; // of the last error caught
  Warnings warnings;
  bool is_exiting;
  int exit_status;

  Text *capture; // of evalc
  FILE *diary;
  Table states;
};

// The results are temporaries. There is room for max(wanted, 1), all NO_VALUE on entry.
typedef struct {
  const Value *arguments;
  int count, wanted;
  Value *results;
  Value *takeable; // `arguments` again, if they belong to the caller's instruction, which can spare
                   // them
} Invocation;

// A reference of the taker's own.
static inline Value invocation_take(Invocation *call, int index) {
  Value value = call->arguments[index];
  if (!call->takeable) return value_retain(value);
  call->takeable[index] = NO_VALUE;
  return value;
}

// A step of an access, with its operands evaluated.
typedef struct {
  StepKind kind;
  int count;
  Value *values;
  const char *name; // interned
  int *hint;        // may be NULL
  bool is_takeable;
} Selector;

// The selectors that remain, and how many outputs are wanted from the last of them.
typedef struct {
  const Selector *at, *end;
  int wanted;
} Chain;

static inline Value *unboxed(Value *slot) {
  return slot->kind == VALUE_BOX ? slot->cell->items : slot;
}

static inline bool is_number(Value value) { return (unsigned)value.kind - VALUE_REAL < 2; }
// `missing` is a string, which beside floating-point numbers stands for NaN.
static inline bool value_is_missing(Value value) {
  return value.kind == VALUE_STRING && value_count(value) == 1 && !value.cell->items->kind;
}
static inline bool value_is_floats(Value value) {
  return value.kind == VALUE_REAL || (value.kind == VALUE_ARRAY && value_count(value) > 0 &&
                                      class_is_float(array_class(value.array)));
}
static inline bool may_overload(Value value) {
  return value.kind == VALUE_OBJECT || value.kind == VALUE_STRING;
}

// Whether object{key} stands for the contents of the cell object(key), as in a dictionary.
static inline bool stores_cells(Value object) {
  return object.object->class->assign && !object.object->class->is_handle &&
         !object.object->class->as_array;
}

// ---- execute.c, instructions.c

Status execute(Vm *vm, Frame *frame) MUST_USE;
// Does the whole work of any instruction, and returns the next one, or NULL.
const Instruction *run_instruction(Vm *vm, Frame *frame, const Instruction *at);
// While a schedule is in force, names pending work after the variables that hold it.
void name_stages(const Frame *frame);

// Points engine_current_site at an instruction, unless that is the library's.
void set_site(const Function *function, const Instruction *at);

// ---- messages/demands.c

// For Accounts (array/engine/account.h), whose context is the interpreter.
const char *describe_demand(void *interpreter);

// ---- counted_loops.c

LoopLister list_counted_loops;

// ---- replay.c

// Stands in for engine_loop_edge at a FOR_NEXT, and may move the loop on.
Status replay_loop_edge(Vm *vm, Frame *frame, const Instruction *at) MUST_USE;
// Whatever has an effect that variables do not show must end the watch.
void replay_forget(Vm *vm);
void replay_note_builtin(Vm *vm, const Builtin *builtin);

// ---- operands.c

// For an undefined variable: a parameter that was not given is never taken for a function.
Status require_parameter(const Frame *frame, Register index) MUST_USE;
// Reads a register, calling the function of that name for an undefined variable.
Value operand_take(Vm *vm, Frame *frame, Register index);
// Evaluates the first `count` steps. The values lie on the stack until the instruction ends.
Status chain_gather(Vm *vm, Frame *frame, Access *access, int count, bool consume,
                    Selector *selectors) MUST_USE;
// Whether a container has only a few arrays and numbers in it, some of them large.
bool is_large_data(Value container);
Value list_new(int64_t count);
// Every `stride`th item, as one value or a list.
Value list_of(const Value *items, int64_t count, int stride);
// The values that a list, a single value or NO_VALUE stands for.
const Value *list_items(const Value *list, int64_t *count);

// ---- accesses.c

// The Unary or Binary that a builtin computes with this many arguments, or -1.
int elementwise_named(const char *name, int count);
// Whether a builtin with no arguments always gives the same scalar.
bool names_constant(const char *name);
Status access_read(Vm *vm, Frame *frame, const Instruction *at) MUST_USE;
Status access_write(Vm *vm, Frame *frame, Access *access, Value value) MUST_USE;
// What `size` says, if the value's class overloads that.
Status reported_shape(Vm *vm, Value value, Shape *shape) MUST_USE;
Value access_end(Vm *vm, Frame *frame, const EndContext *end);
Value access_count_targets(Vm *vm, Frame *frame, Access *first);
Status access_unpack(Vm *vm, Frame *frame, Access *first, Value list) MUST_USE;

// ---- operators.c

Value operate_unary(Vm *vm, Operator operation, Value a);
Value operate_binary(Vm *vm, Operator operation, Value a, Value b);
// `step` may be NO_VALUE.
Value operate_range(Vm *vm, Value first, Value step, Value last);
Value operate_rows(Vm *vm, const Selector *rows, int count, bool is_cell);
Status operate_test(Vm *vm, Value value, Test test, bool *truth) MUST_USE;
Status operate_case(Vm *vm, Value subject, Value label, bool *matches) MUST_USE;

// ---- index.c, assign.c

// Replaces `*value`, which may end as a list, or as NO_VALUE after a call with no outputs.
Status index_chain(Vm *vm, Value *value, Chain chain) MUST_USE;
// Likewise, with the first step done as if the class had no subsref.
Status index_plainly(Vm *vm, Value *value, Chain chain) MUST_USE;
// value(selector), where an object is only rearranged.
Value index_elements(Vm *vm, Value value, const Selector *selector);
int selector_field(const Selector *selector, const Struct *structure); // -1 if there is none
// Calls a function with `first`, unless NO_VALUE, and the parentheses that come next, if any.
Status chain_call(Vm *vm, Target target, const char *name, Value first, Chain *chain,
                  Value *result) MUST_USE;
// `slot` owns its value. NO_VALUE deletes, and a list is spread over the places selected.
Status assign_chain(Vm *vm, Value *slot, Chain chain, Value value) MUST_USE;
Status assign_plainly(Vm *vm, Value *slot, Chain chain, Value value) MUST_USE;
// (*slot)(selector) = value, where the slot does not hold an object.
Status assign_elements(Vm *vm, Value *slot, const Selector *selector, Value value) MUST_USE;
// How many places of a container the selector assigns.
Status count_places(Vm *vm, Value container, const Selector *selector, int64_t *count) MUST_USE;

// ---- shortcuts/growth.c. Each sets `done`, or leaves the slot's value for the general path.

// *slot = [*slot, piece], or with `dimension` 0 [*slot; piece], in amortised constant time.
Status append_in_place(Value *slot, int dimension, Value piece, bool *done) MUST_USE;
// *slot = *slot + piece, likewise.
Status append_to_string(Value *slot, Value piece, bool *done) MUST_USE;
// x(i) = [] or x(:, j) = [] for an array, in time that depends on how much follows it.
Status delete_in_place(Value *slot, const Selector *selector, bool *done) MUST_USE;

// ---- subscripts.c

enum { FEW_SUBSCRIPTS = 8 };
// Uses `few` if it is large enough.
Subscript *selector_subscripts(Vm *vm, const Selector *selector, Subscript few[FEW_SUBSCRIPTS]);
// The offset that plain numbers within the bounds select, else -1.
int64_t selector_offset(const Selector *selector, const Shape *shape);
// The struct array that subsref and subsasgn take, and back.
Value chain_to_struct(Chain chain);
Status chain_from_struct(Value description, Chain *chain) MUST_USE;

// ---- calls.c, prepare.c

Status stack_overflow(const Vm *vm);
// `problem` is "Too many input" or the like.
Status function_count_error(const Function *function, const char *identifier, const char *problem);
Status function_prepare(Vm *vm, Function *function, Frame *host) MUST_USE;
// `first_output`, unless NO_VALUE, is the object that a constructor starts with.
Status invoke_function(Vm *vm, Function *function, const Closure *closure, Value first_output,
                       Invocation *call) MUST_USE;
Status invoke_target(Vm *vm, Target target, const char *name, Invocation *call) MUST_USE;
// Prefers a method of one of the arguments, if there is one.
Status invoke_named(Vm *vm, Target target, const char *name, Invocation *call) MUST_USE;
Status invoke_closure(Vm *vm, Closure *closure, Invocation *call) MUST_USE;
Value invoke_for_value(Vm *vm, Target target, const Value *arguments, int count);
Status frame_results(const Frame *frame, Value *results) MUST_USE;

// ---- names/onlookers.c

// Stops newly compiled code from letting go of variables early, if evalin might want them.
Status onlookers_protect(Vm *vm, Function *function) MUST_USE;
// Tell of more code that the program can reach.
Status onlookers_note_text(Vm *vm, const char *text) MUST_USE;
Status onlookers_note_folder(Vm *vm, const char *folder) MUST_USE;

// ---- signatures.c

Status bind_arguments(Frame *frame, Invocation *call) MUST_USE;
Status validate_variable(Vm *vm, Value *slot, const Tree *declaration, bool repeats) MUST_USE;

// ---- closures.c

Value closure_anonymous(Vm *vm, Frame *frame, Function *lambda);
Value closure_named(Vm *vm, Frame *frame, const char *name);
// "sin" or "@(x) x + 1", seen from the running function.
Value closure_from_text(Vm *vm, const char *text);
// Gives a new frame the variables that it shares with the functions around and inside it.
Status frame_share(Vm *vm, Frame *frame, Environment *from) MUST_USE;
void environments_clear(Vm *vm);
void frame_capture(Frame *frame, const Closure *closure);

// ---- names/workspace.c

Value box_new(Value value);
Frame *workspace_root(Frame *frame);
// The frame that now holds the variables of the base workspace, or of this frame's caller.
Frame *workspace_base(Vm *vm);
Frame *workspace_caller(Vm *vm, Frame *frame);
// Names here are interned. The slot may hold a box, and is NULL if there is none.
Value *workspace_find(Frame *frame, const char *name);
Value workspace_get(Frame *frame, const char *name);
Status workspace_set(Vm *vm, Frame *frame, const char *name, Value value) MUST_USE;
void workspace_clear(Frame *frame, const char *name);
Struct *workspace_variables(Frame *frame) MUST_USE;
bool name_is_dynamic(const Vm *vm, const char *name);
// Links a slot to the box of this name in `*boxes`, which is made if need be.
Status bind_box(Struct **boxes, const char *name, Value *slot) MUST_USE;
// The two halves of run_script, between which the frame may be executed any number of times.
Status script_open(Vm *vm, Frame *frame, Function *script, Frame *host, int wanted) MUST_USE;
void script_close(Vm *vm, Frame *frame);
Status run_script(Vm *vm, Function *script, Frame *host, Value *results, int wanted) MUST_USE;
// Parses text that will run in a frame. A temporary.
Unit *parse_text(Vm *vm, Frame *host, const char *text, const char *label) MUST_USE;
// Parsed text that must be one expression, as a script inside `scope` that gives its values.
Function *text_expression(Unit *unit, Function *scope) MUST_USE;
// With `wanted` above zero the text must be one expression.
Status evaluate_text(Vm *vm, Frame *host, const char *text, const char *label, Value *results,
                     int wanted) MUST_USE;
Status echo_value(Vm *vm, Value value, const char *name) MUST_USE;

// ---- names/lookup.c, files.c. A lookup that fails to load a file leaves an error pending.

static inline Target function_target(Function *function) {
  return (Target){function ? TARGET_FUNCTION : TARGET_NONE, function != NULL, .function = function};
}

const Function *outermost_function(const Function *function);
const Builtin *find_builtin(const char *key);
const LibraryEntry *find_library_file(const char *name);
// Names are interned. `scope` is the code that uses the name; NULL stands for the library.
Target lookup_name(Vm *vm, const Function *scope, const char *name);
Target lookup_library(Vm *vm, const char *name);
// Whether lookup_name would find something. It reads no file.
bool name_exists(Vm *vm, const Function *scope, const char *name);
// The file that defines a name outside the library, or NULL.
const char *name_file(const Vm *vm, const Function *scope, const char *name);
// The method that these arguments select, if any. For instances the name must be interned.
Target lookup_method(Vm *vm, const char *name, const Value *arguments, int count);
// The METHOD of `handle`, `enumeration` or `instance` that applies to an instance, if any.
Target lookup_generic_method(const char *name, Value object);
void lookup_forget(Vm *vm);
// "a.b" from "a" and "b", interned.
const char *qualified_name(const char *prefix, const char *name) MUST_USE;

bool is_file(const char *path);
bool is_folder(const char *path);
// Visits a folder and then, in order of name, all that is below it and not hidden. The visitor
// returns whether to go into a folder.
typedef bool PathVisitor(void *context, const char *path, const char *name, bool is_directory);
void path_walk(const char *path, PathVisitor *visit, void *context);
// Whether a folder's name lets it be on the path, as +package, @class and private do not.
bool is_ordinary_folder(const char *name);
// Paths in the pool, or "" after raising an error.
const char *path_folder(const char *path);
const char *path_absolute(const char *path);
// The first existing `folder`/`relative` in the current folder and on the path, or NULL.
const char *path_search(const Vm *vm, const char *relative, bool (*exists)(const char *));
bool path_remove(Vm *vm, const char *folder);
// The unit is borrowed, and is read again if the file has changed. `label` may be NULL.
Unit *unit_from_file(Vm *vm, const char *path, const char *label) MUST_USE;
bool unit_is_current(const Unit *unit); // with its file
Unit *unit_from_library(Vm *vm, const LibraryEntry *entry) MUST_USE;
// Keeps a unit until the interpreter closes, since handles point at its functions.
Status vm_keep_unit(Vm *vm, Unit *unit) MUST_USE;
void unit_drop_persistents(Unit *unit);
void vm_drop_persistents(Vm *vm);
// Reads a file without parsing it. A temporary.
Unit *unit_read(const char *path, const char *label) MUST_USE;

// ---- messages/failures.c, warnings.c, suggestions.c

// Where a line of a program's text starts.
const char *source_line(const char *text, int line);
// Notes where the pending error happened, unless that is known.
void failure_locate(Vm *vm);
void failure_locate_in(Vm *vm, const Unit *unit, Position position);
// Likewise, for another place in the running function.
void failure_locate_at(Vm *vm, Position position);
// Makes an error from deep in the library name the function that the user called (blame.c).
void blame_library_call(const Vm *vm);
// Likewise for a builtin that could not make numbers of an argument.
void blame_builtin(const Vm *vm, const Call *call);
// Locates it, with lines that a report shows after the message.
void failure_advise(Vm *vm, const char *advice);
void failure_clear(Vm *vm);
// Ends the pending error as a `catch` does, with no exception object.
Status failure_dismiss(Vm *vm) MUST_USE;
// The struct array of MException and dbstack, and its text. `unit`, unless NULL, comes first.
Value call_stack(const Vm *vm, const Unit *unit, Position position, int skipped, Text *trace);
// Raises an MException. With `skipped` below zero it keeps any stack that it has; otherwise the
// stack starts that many frames up.
Status failure_throw(Vm *vm, Value exception, int skipped);
// Runs an action as if no error, exit or interrupt were pending, and drops any error of its own.
void failure_aside(Vm *vm, Status (*action)(void *context), void *context);
// Runs a destructor aside from any pending error, and turns its own into a warning.
void run_protected(Vm *vm, Function *function, Value argument);
const char *warning_state(const Vm *vm, const char *identifier);
// Fails if the identifier has been turned into an error.
Status warning_issue(Vm *vm, const char *identifier, const char *message);
Status undefined_name(Vm *vm, const char *name, const Invocation *call);

// ---- Frames

enum { MAX_RECURSION = 10000 };

// Copies by parts, since a wide load would stall on the narrow stores that made the value.
static inline void value_put(Value *slot, const Value *value) {
  slot->kind = value->kind;
  slot->counted = value->counted;
}

static inline Status frame_open(Vm *vm, Frame *frame, Function *function, int count, int wanted) {
  int initial_count = function->initial_count, register_count = function->register_count;
  Value *start = vm->top, *registers = start + initial_count;
  if (vm->limit - registers < register_count || vm->depth >= MAX_RECURSION ||
      (uintptr_t)__builtin_frame_address(0) < vm->floor) {
    stack_overflow(vm);
    return FAILED;
  }
  const Value *initial = function->initial;
  for (int i = 0; i < initial_count; i++) value_put(&start[i], &initial[i]);
  for (int i = 0; i < register_count; i++) registers[i].kind = VALUE_NONE;
  *frame = (Frame){vm->frame, NULL, function, registers, function->code, count, wanted, NULL, NULL};
  vm->top = registers + register_count;
  vm->frame = frame;
  vm->depth++;
  return OK;
}

static inline int wanted_outputs(const Frame *frame, const Instruction *at) {
  if (at->variant <= WANT_NOTHING) return at->variant != WANT_NOTHING;
  return at->variant == WANT_MANY ? (int)frame->registers[at->d].real : frame->wanted;
}

// Only data goes early: a handle or an onCleanup lives to the end of its scope.
static inline void frame_drop_dead(Frame *frame, const Instruction *at) {
  if (!at->last_reads) return;
  for (const Register *dead = frame->function->last_reads + at->last_reads; *dead != NO_REGISTER;
       dead++) {
    Value *slot = &frame->registers[*dead];
    bool goes =
        slot->kind == VALUE_ARRAY ||
        (value_is_container(*slot) && slot->counted->references == 1 && is_large_data(*slot));
    if (!goes) continue;
    slot->kind = VALUE_NONE;
    release(slot->counted);
  }
}

// Once a callee holds its arguments, the caller lets go of what it will not read again, so that the
// callee can change it in place.
static inline void frame_donate(Frame *caller, const Function *callee) {
  const Access *access = caller->at->access;
  if (callee->reads_caller) return;
  for (int i = 0; i < access->donor_count; i++) {
    Value *slot = &caller->registers[access->donors[i]];
    if (slot->kind == VALUE_ARRAY || value_is_container(*slot) ||
        (slot->kind == VALUE_OBJECT && !slot->object->class->is_handle))
      values_release(slot, 1);
  }
  frame_drop_dead(caller, caller->at);
}

static inline void frame_close(Vm *vm, Frame *frame) {
  vm->frame = frame->caller;
  for (Value *slot = frame->registers, *end = vm->top; slot < end; slot++) value_release(*slot);
  release(frame->extras);
  release(frame->environment);
  vm->top = frame->registers - frame->function->initial_count;
  vm->depth--;
}
