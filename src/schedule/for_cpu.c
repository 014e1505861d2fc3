// The loops of a CPU kernel. A task takes some units, each a run of at most FOLD_BLOCK elements,
// and sweeps over each. Folds never happen in a sweep. Their operands go to local memory, and a
// block routine, the same one for both tiers, folds them there.
#include "kernel/loops.h"
#include "schedule/tuples.h"

typedef struct {
  Lowering *lowering;
  int *locals; // each member's local memory, or -1; for a fold on tuples, the first of several
  int room;    // for a run or a strip
  Ref starts;  // whether a strip is at its first row
} Sweeper;

// A reduction of an array that is already in memory needs no copy of it.
static const Node *folded_in_place(const Lowering *lowering, const Node *node) {
  if (node->kind != NODE_REDUCE || node->circuit || lowering->step->axis.inner > 1) return NULL;
  const Node *input = through_reshapes(node->inputs[0]);
  const Stage *stage = &lowering->schedule->stages[input->index];
  bool is_elsewhere = stage->storage != INLINED && stage->step != lowering->step_index;
  return input->kind == NODE_DATA || is_elsewhere ? input : NULL;
}

// ---- Along columns, and without folds

// A scan is written out in the phase after its own.
static bool works_in_phase(const Lowering *lowering, int m) {
  const Node *node = member_node(lowering, m);
  int phase = lowering->step->members[m].phase;
  if (node->kind == NODE_SCAN && phase + 1 == lowering->phase) return is_written(lowering, node);
  return phase == lowering->phase && !folded_in_place(lowering, node);
}

static void queue_tuple(const Sweeper *sweeper, Stores *stores, int m, int start, Tuple tuple) {
  Lowering *lowering = sweeper->lowering;
  Coordinate at = lowering->within_run;
  at.shift = build_with(lowering->builder, OP_ADD, at.shift, start);
  for (int k = 0; k < tuple.width; k++)
    queue_store(lowering, stores, sweeper->locals[m] + k, at, tuple.at[k]);
}

static void compute_phase(const void *context, Stores *stores) {
  const Sweeper *sweeper = context;
  Lowering *lowering = sweeper->lowering;
  for (int m = 0; m < lowering->step->member_count; m++) {
    const Node *node = member_node(lowering, m);
    if (!works_in_phase(lowering, m)) continue;
    if (lowering->step->members[m].phase < lowering->phase) {
      queue_output(lowering, stores, node, lower_value(lowering, node));
      continue;
    }
    if (node->circuit) {
      if (first_sibling(lowering, m) == m)
        queue_tuple(sweeper, stores, m, TREE_START, tuple_operands(lowering, node));
      continue;
    }
    Ref value = lower_operand(lowering, node);
    if (sweeper->locals[m] >= 0)
      queue_store(lowering, stores, sweeper->locals[m], lowering->within_run, value);
    if (!node_is_fold(node)) queue_output(lowering, stores, node, value);
  }
}

// Each lane takes a whole short row, or one place in each of a few long ones.
static void compute_unrolled(const void *context, Stores *stores) {
  Lowering *lowering = ((const Sweeper *)context)->lowering;
  const Step *step = lowering->step;
  Coordinate *row = &lowering->known_split.row, *column = &lowering->known_split.column;
  int short_row = step->tiling.unrolled_row;
  lowering->known_split.length = step->row;
  *(short_row ? column : row) = lowering->element;
  for (int k = 0; k < (short_row ? short_row : step->tiling.unrolled_columns); k++) {
    *(short_row ? row : column) =
        (Coordinate){lowering->zero, lower_extent(lowering, k), lowering->zero};
    lowering->element = coordinate_plus(lowering, *row, *column, lower_extent(lowering, step->row));
    compute_phase(context, stores);
  }
}

typedef struct {
  Ref unit, run; // in the order in which they are taken
  Ref total;     // the place of its reductions
  Ref first, count;
} Unit;

static void reduce_run(Lowering *lowering, const Node *node, int local, const Unit *unit) {
  const Node *stored = folded_in_place(lowering, node);
  if (stored) lowering->states[stored->index].scattered = true;
  Ref total =
      build_effect(lowering->builder,
                   (Instruction){CODE_FOLD, node->type, node->op,
                                 .memory = stored ? lower_memory(lowering, stored) : local,
                                 .operands = {stored ? unit->first : lowering->zero, unit->count},
                                 .slot = stored ? 0 : FOLD_SPENDS_MEMORY});
  lowering->states[node->index].column = total;
  if (is_written(lowering, node))
    build_store(lowering->builder, lower_memory(lowering, node), unit->total, 0, total);
}

static void scan_run(Lowering *lowering, const Node *node, int local, const Unit *unit) {
  Builder *builder = lowering->builder;
  int64_t runs = step_runs(lowering->step);
  Ref none = build_integer(builder, TYPE_I64, -1), before = none, after = none;
  int links = local;
  if (runs > 1) {
    links = lower_scratch(lowering, (Memory){.type = TYPE_U64, .written = true},
                          runs * lowering->step->axis.outer * sizeof(ScanLink));
    before = build_select(builder, build_binary(builder, OP_EQUAL, unit->run, lowering->zero), none,
                          build_with(builder, OP_ADD, unit->unit, -1));
    after = unit->unit;
  }
  Ref coefficient = node->op == OP_FMA
                        ? lower_field(lowering, node->inputs[1], FIELD_CONSTANT, node->type)
                        : lower_identity(lowering, node);
  build_effect(builder,
               (Instruction){CODE_SCAN, node->type, node->op, .memory = local,
                             .operands = {unit->count, coefficient, before, after}, .slot = links});
}

static void fold_tuple_run(const Sweeper *sweeper, int m, const Unit *unit) {
  Lowering *lowering = sweeper->lowering;
  Builder *builder = lowering->builder;
  const Node *node = member_node(lowering, m);
  if (first_sibling(lowering, m) == m)
    tree_fold(lowering, node, sweeper->locals[m], sweeper->room, unit->count, unit->unit,
              unit->run);
  int local = sweeper->locals[m] + node->member;
  if (node->kind == NODE_SCAN) {
    lowering->states[node->index].carried_in = local;
    lowering->states[node->index].carried_at = TREE_START;
  } else {
    Ref last = build_with(builder, OP_ADD, unit->count, TREE_START - 1);
    build_store(builder, lower_memory(lowering, node), unit->total, 0,
                build_load(builder, local, last, 0, false));
  }
}

static void lower_run(Sweeper *sweeper, Ref number) {
  Lowering *lowering = sweeper->lowering;
  Builder *builder = lowering->builder;
  const Step *step = lowering->step;
  Unit unit = {.unit = number, .run = number};
  Ref column = lowering->zero;
  if (step->tiling.columns_first)
    unit.run = lower_divide(lowering, number, step->axis.outer, &column);
  else if (step->axis.outer > 1)
    column = lower_divide(lowering, number, step_runs(step), &unit.run);
  Ref length = lower_extent(lowering, step->axis.length), run = lower_extent(lowering, step->run);
  Ref runs = lower_extent(lowering, step_runs(step)), place = unit.run;
  if (step->reverse)
    place = build_binary(builder, OP_SUBTRACT, build_with(builder, OP_ADD, runs, -1), place);
  unit.total = lower_add(lowering, place, lower_multiply(lowering, column, runs));
  Ref row = lower_multiply(lowering, place, run);
  unit.first = lower_add(lowering, lower_multiply(lowering, column, length), row);
  unit.count = build_binary(builder, OP_MIN, run, build_binary(builder, OP_SUBTRACT, length, row));
  if (step->tiling.unrolled_columns)
    return sweep_lanes(lowering, compute_unrolled, sweeper, unit.first, unit.count, 0);
  if (step->tiling.unrolled_row)
    return sweep_lanes(lowering, compute_unrolled, sweeper,
                       build_with(builder, OP_DIVIDE, unit.first, step->tiling.unrolled_row),
                       build_with(builder, OP_DIVIDE, unit.count, step->tiling.unrolled_row), 0);
  for (lowering->phase = 0; lowering->phase <= step->phases; lowering->phase++) {
    bool has_work = false;
    for (int m = 0; m < step->member_count; m++) has_work |= works_in_phase(lowering, m);
    if (has_work && !sweep_whole_rows(lowering, compute_phase, sweeper, unit.first, unit.count))
      sweep_lanes(lowering, compute_phase, sweeper, unit.first, unit.count, column);
    for (int m = 0; m < step->member_count; m++) {
      const Node *node = member_node(lowering, m);
      if (step->members[m].phase != lowering->phase) continue;
      if (node->circuit) {
        fold_tuple_run(sweeper, m, &unit);
        continue;
      }
      if (node->kind == NODE_SCAN) scan_run(lowering, node, sweeper->locals[m], &unit);
      if (node->kind == NODE_REDUCE)
        reduce_run(lowering, node, sweeper->locals[m], &unit);
      else
        lowering->states[node->index].carried_in = sweeper->locals[m];
    }
  }
}

// ---- Across rows: a unit is a strip of rows, with a running value for each in local memory

static void start_strip(const void *context, Stores *stores) {
  const Sweeper *sweeper = context;
  Lowering *lowering = sweeper->lowering;
  for (int m = 0; m < lowering->step->member_count; m++)
    if (node_is_fold(member_node(lowering, m)) && !member_node(lowering, m)->circuit)
      queue_store(lowering, stores, sweeper->locals[m], lowering->within_run,
                  lower_identity(lowering, member_node(lowering, m)));
}

static void advance_strip(const void *context, Stores *stores) {
  const Sweeper *sweeper = context;
  Lowering *lowering = sweeper->lowering;
  Coordinate at = lowering->within_run;
  for (int m = 0; m < lowering->step->member_count; m++) {
    const Node *node = member_node(lowering, m);
    if (node->circuit) {
      if (first_sibling(lowering, m) == m) {
        Tuple running = tuple_load(lowering->builder, sweeper->locals[m], node->circuit->width,
                                   at.anchor, at.step);
        queue_tuple(sweeper, stores, m, 0, tuple_advance(lowering, node, running, sweeper->starts));
      }
      if (node->kind == NODE_SCAN)
        queue_output(lowering, stores, node, lower_value(lowering, node));
      continue;
    }
    Ref value = lower_operand(lowering, node);
    if (node_is_fold(node)) {
      value = lower_combine(
          lowering, node,
          build_load(lowering->builder, sweeper->locals[m], at.anchor, at.step, false), value);
      queue_store(lowering, stores, sweeper->locals[m], at, value);
    }
    if (node->kind == NODE_SCAN) lower_define(lowering, node, value);
    if (node->kind != NODE_REDUCE) queue_output(lowering, stores, node, value);
  }
}

static void finish_strip(const void *context, Stores *stores) {
  const Sweeper *sweeper = context;
  Lowering *lowering = sweeper->lowering;
  Coordinate at = lowering->within_run;
  for (int m = 0; m < lowering->step->member_count; m++)
    if (member_node(lowering, m)->kind == NODE_REDUCE)
      queue_output(lowering, stores, member_node(lowering, m),
                   build_load(lowering->builder,
                              sweeper->locals[m] + member_node(lowering, m)->member, at.anchor,
                              at.step, false));
}

static void lower_strip(Sweeper *sweeper, Ref number) {
  Lowering *lowering = sweeper->lowering;
  Builder *builder = lowering->builder;
  const Step *step = lowering->step;
  Ref strip, run, inner = lower_extent(lowering, step->axis.inner),
                  length = lower_extent(lowering, step->axis.length);
  Ref total = lower_divide(lowering, number, divide_up(step->axis.inner, STRIP), &strip);
  Ref page = lower_divide(lowering, total, step_runs(step), &run);
  Ref top = build_with(builder, OP_MULTIPLY, strip, STRIP);
  Ref count = build_with(builder, OP_MIN, build_binary(builder, OP_SUBTRACT, inner, top), STRIP);
  Ref first = lower_multiply(lowering, run, lower_extent(lowering, step->run));
  lowering->shortest_row = step->axis.inner;
  sweep_lanes(lowering, start_strip, sweeper, top, count, 0);
  Ref along = build_open_loop(builder, TYPE_I64);
  sweeper->starts = build_binary(builder, OP_EQUAL, along, first);
  if (step->reverse)
    along = build_binary(builder, OP_SUBTRACT, build_with(builder, OP_ADD, length, -1), along);
  Ref column = lower_add(lowering, lower_multiply(lowering, page, length), along);
  sweep_lanes(lowering, advance_strip, sweeper,
              lower_add(lowering, lower_multiply(lowering, column, inner), top), count, 0);
  build_end_loop(builder, first,
                 build_binary(builder, OP_MIN,
                              lower_add(lowering, first, lower_extent(lowering, step->run)),
                              length));
  if (step->reduces)
    sweep_lanes(lowering, finish_strip, sweeper,
                lower_add(lowering, lower_multiply(lowering, total, inner), top), count, 0);
}

int64_t lower_for_cpu(Lowering *lowering) {
  Builder *builder = lowering->builder;
  const Step *step = lowering->step;
  Sweeper sweeper = {lowering, .locals = temporary_memory(step->member_count, sizeof(int))};
  lowering->failed |= !sweeper.locals;
  if (lowering->failed) return 0;
  // Short runs get little local memory, which then stays in the first-level cache.
  int room = sweeper.room = step->axis.inner > 1 || step->run <= STRIP ? STRIP : FOLD_BLOCK;
  for (int m = 0; m < step->member_count; m++) {
    const Node *node = member_node(lowering, m);
    if (node->circuit) {
      int first = first_sibling(lowering, m), size = step->axis.inner > 1 ? room : tree_size(room);
      sweeper.locals[m] = first < m ? sweeper.locals[first] : tuple_memories(builder, node, size);
      continue;
    }
    bool needs_local =
        node_is_fold(node) ? !folded_in_place(lowering, node) : step->members[m].carried;
    sweeper.locals[m] =
        needs_local ? build_memory(builder, (Memory){node->type, room, .written = true}) : -1;
  }
  int64_t units = divide_up(step->axis.inner, STRIP) * step_runs(step) * step->axis.outer;
  Ref per_group = lower_size(lowering, step->tiling.units_per_group);
  Ref first = lower_multiply(lowering, build_group(builder, TYPE_I64), per_group);
  (step->axis.inner > 1 ? lower_strip : lower_run)(&sweeper, build_open_loop(builder, TYPE_I64));
  build_end_loop(builder, first,
                 build_binary(builder, OP_MIN, lower_add(lowering, first, per_group),
                              lower_size(lowering, units)));
  return divide_up(units, step->tiling.units_per_group);
}
