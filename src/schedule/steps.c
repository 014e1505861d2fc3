// Groups stored nodes into steps. A node joins an existing kernel when both iterate over the same
// elements, the kernel has what it needs at the right offsets, and they share work or reads.
#include <string.h>

#include "graph/circuit.h"
#include "kernel/loops.h"
#include "schedule/passes.h"

enum {
  MOST_COST = 700,
  MOST_MEMORIES = 24,
  MOST_SCANS = 4,         // each takes registers and shared memory on a GPU
  FEW_ELEMENTS = 1 << 16, // below which a launch costs more than anything that is not shared
  FEW_ON_CPU = 1 << 10,   // below which it costs more than rows that are cut short
  READ_WORK = 8,
  FOLD_WORK = 8,
  MOST_RECOMPUTED_WORK = 24,  // before storing and reloading is cheaper
  MOST_REGENERATED_WORK = 64, // the same for a node that reads nothing large, as all-pairs terms do
  MOST_GENERATED_BYTES = 1 << 30, // beyond which such a node is repeated, whatever it costs
  MOST_REPEATED_IN_REGION = 8,
  MOST_ROUNDS = 8,
};

// How a stored node's element reaches a node: at the same offset, at its line, or otherwise.
// An assignment in place does not read its base.
typedef enum { SAME = 1, LINE = 2, ELSEWHERE = 4, AS_BASE = 8 } Access;

typedef struct {
  int walk;     // the last walk that came here
  int accesses; // in that walk
  Lines spread; // of its LINE access
  int step;     // that was last found to compute or read it
  int latest;   // the highest such step
  int reader;   // the stored node there that reads it, or -1 if several do
  int rewriter; // the step that reads it while assigning to it, or -1
  bool shared;  // several steps compute it
  bool is_placed;
  int member_step; // the last step whose members were listed with it
} Mark;

typedef struct {
  const Planner *planner;
  Mark *marks;
  int *cone; // the nodes of the current walk, users first
  int cone_count, walk;
} Grouper;

static void walk_inputs(Grouper *grouper, const Node *node, Access access, Lines spread);

static void reach(Grouper *grouper, const Node *node, Access access, Lines spread) {
  Mark *mark = &grouper->marks[node->index];
  if (node_is_generated(node) && !is_source(grouper->planner, node)) return;
  if (mark->walk != grouper->walk) {
    mark->walk = grouper->walk;
    mark->accesses = 0;
    grouper->cone[grouper->cone_count++] = node->index;
  }
  if (access == LINE && mark->accesses & LINE && mark->spread != spread) access = ELSEWHERE;
  if (mark->accesses & access) return;
  mark->accesses |= (int)access;
  if (access == LINE) mark->spread = spread;
  if (!is_source(grouper->planner, node)) walk_inputs(grouper, node, access, spread);
}

static void walk_inputs(Grouper *grouper, const Node *node, Access access, Lines spread) {
  for (int k = 0; k < node->input_count; k++) {
    Lines lines = access == SAME ? spread_lines(node, k) : 0;
    if (reads_same_offset(node, k) || node->kind >= NODE_REDUCE)
      reach(grouper, node->inputs[k], access, spread);
    else
      reach(grouper, node->inputs[k], lines ? LINE : ELSEWHERE, lines);
  }
}

static bool shares_kernels_in_place(const Planner *planner, const Node *node) {
  return planner->device->is_gpu && is_region(planner->schedule, node);
}

static void find_cone(Grouper *grouper, const Node *root) {
  grouper->walk++;
  grouper->cone_count = 0;
  if (!shares_kernels_in_place(grouper->planner, root)) return walk_inputs(grouper, root, SAME, 0);
  reach(grouper, root->inputs[0], AS_BASE, 0);
  reach(grouper, root->inputs[1], SAME, 0);
}

// The step that the node would have to itself.
static Step step_for(const Planner *planner, const Node *node) {
  Step step = {
      .kind = STEP_KERNEL, .count = domain_count(node), .phases = 1, .cost = 1, .memories = 1};
  if (node->kind >= NODE_PRODUCT || stage_of(planner, node)->storage == STORED_AS_TRANSPOSE)
    step.kind = STEP_LIBRARY;
  if (is_thin_product(planner->device, node)) {
    step.kind = STEP_THIN_PRODUCT;
    step.count = larger(node->inputs[0]->count, node->inputs[1]->count);
  }
  if (stage_of(planner, node)->storage == STORED_AS_REGION) {
    step.kind = STEP_REGION;
    step.count = node->inputs[1]->count;
  }
  step.axis = (Axis){1, step.count, 1};
  step.run = FOLD_BLOCK;
  step.reduces = node->kind == NODE_REDUCE;
  step.scans = node->kind == NODE_SCAN;
  if (node->kind == NODE_MAP) step.cost = op_info[node->op].cost;
  if (!step.reduces && !step.scans) return step;
  step.cost = FOLD_WORK + (node->circuit ? 2 * node->circuit->cost : 0);
  step.is_ordered = step.scans || node->circuit;
  step.reverse = node->reverse;
  step.axis = shape_axis(&node->inputs[0]->shape, node->dimension);
  step.run = node->block ? node->block : step.axis.length;
  if (step.scans && step.axis.inner == 1) step.run = smaller(step.run, FOLD_BLOCK);
  return step;
}

static bool has_folds(const Step *step) { return step->reduces || step->scans; }

static bool iterate_alike(const Planner *planner, const Step *a, const Step *b) {
  if (a->kind > STEP_REGION || b->kind > STEP_REGION || a->count != b->count) return false;
  if (a->kind == STEP_REGION || b->kind == STEP_REGION)
    return planner->device->is_gpu && !has_folds(a) && !has_folds(b);
  return !has_folds(a) || !has_folds(b) ||
         (a->axis.inner == b->axis.inner && a->axis.length == b->axis.length && a->run == b->run);
}

// The first phase of its own kernel in which `source` can be read as `mark` says; -1 if none.
static int phase_after(const Planner *planner, const Node *source, const Mark *mark) {
  const Stage *stage = stage_of(planner, source);
  if (source->kind == NODE_REDUCE)
    return mark->accesses == LINE && mark->spread == whole_lines(planner->device, source)
               ? stage->phase + 1
               : -1;
  if (is_region(planner->schedule, source)) return mark->accesses == AS_BASE ? 0 : -1;
  if (mark->accesses != SAME || source->kind == NODE_INTERLEAVE) return -1;
  return stage->phase +
         (source->kind == NODE_SCAN && planner->schedule->steps[stage->step].axis.inner == 1);
}

typedef struct {
  int phase;          // -1 if the node cannot join
  int shared, cost;   // work that joining saves, and that it adds
  int memories;       // that it adds
  bool shares_values; // and not just reads
} Fit;

static Fit fit(const Grouper *grouper, const Step *own, int candidate) {
  const Planner *planner = grouper->planner;
  Fit result = {.cost = own->cost, .memories = 1};
  for (int i = 0; i < grouper->cone_count; i++) {
    const Node *node = planner->program->nodes[grouper->cone[i]];
    const Mark *mark = &grouper->marks[node->index];
    const Stage *stage = stage_of(planner, node);
    bool is_member = stage->storage != INLINED && stage->step == candidate;
    if ((stage->storage != INLINED && stage->step > candidate) || mark->rewriter == candidate)
      return (Fit){.phase = -1};
    if (is_member) {
      int phase = phase_after(planner, node, mark);
      if (phase < 0) return (Fit){.phase = -1};
      result.phase = (int)larger(result.phase, phase);
    }
    bool is_read = is_source(planner, node), is_large = node->count * 4 >= own->count;
    int work = is_read ? READ_WORK * is_large : node->kind == NODE_MAP ? op_info[node->op].cost : 1;
    // The slices of a short fold are each computed for one element.
    if (!is_read) work *= (int)smaller(larger(node->count / own->count, 1), SEQUENTIAL_FOLD);
    if (mark->accesses == AS_BASE && !is_member) continue;
    if (is_member || mark->step == candidate) {
      // On a tie, what reads a scan goes with it and not with its derivative.
      result.shared += is_member ? READ_WORK + (node->kind == NODE_SCAN) : work;
      result.shares_values |= !is_read || (is_member && (!own->scans || node->kind == NODE_SCAN));
    } else {
      result.cost += is_read ? 1 : work;
      result.memories += is_read;
    }
  }
  return result;
}

// Whether all that the step reads of an update's base is for its value, and is spared.
static bool step_computes_value(const Grouper *grouper, const Node *update, int step) {
  const Mark *base = &grouper->marks[through_reshapes(update->inputs[0])->index];
  return update->spares_reads && base->latest == step &&
         base->reader == through_reshapes(update->inputs[1])->index;
}

// An assignment must not come before another reader of its base, or it would have to copy that. It
// may share the kernel of its base if they are pages of one array.
static bool can_assign_in(const Grouper *grouper, const Node *node, int candidate) {
  const Planner *planner = grouper->planner;
  const Node *base = through_reshapes(node->inputs[0]);
  const Stage *stage = stage_of(planner, base);
  if (stage->storage != INLINED && stage->step == candidate)
    return is_region(planner->schedule, base) && continues_pages(planner->program, node) &&
           !stage->reads_itself;
  return grouper->marks[base->index].latest < candidate || !is_source(planner, base) ||
         step_computes_value(grouper, node, candidate);
}

static bool is_worth_joining(const Step *step, const Step *own, Fit fit) {
  if (fit.phase < 0 || (fit.shared == 0 && step->count > FEW_ELEMENTS)) return false;
  // Independent scans would only wait for each other.
  if (step->scans && own->scans && (!fit.shares_values || step->scans == MOST_SCANS)) return false;
  if (step->memories + fit.memories > MOST_MEMORIES * (1 + fit.shares_values)) return false;
  return step->cost + fit.cost <= MOST_COST || fit.cost <= fit.shared;
}

// The length of the node's rows, if its cone reads anywhere but at the element being computed.
static int64_t row_length(const Grouper *grouper, const Node *node) {
  const Shape *shape = node->kind >= NODE_REDUCE ? &node->inputs[0]->shape : &node->shape;
  if (is_region(grouper->planner->schedule, node)) shape = &node->inputs[1]->shape;
  for (int i = 0; i < grouper->cone_count; i++)
    if (grouper->marks[grouper->cone[i]].accesses != SAME &&
        grouper->planner->program->nodes[grouper->cone[i]]->count > 1)
      return shape->extent[shape_first_dimension(shape)];
  return 0;
}

static bool shares_rows(const Grouper *grouper, const Step *step) {
  int64_t rows =
      has_folds(step) || grouper->planner->device->is_gpu ? step->axis.length : step->row;
  for (int i = 0; step->axis.inner == 1 && step->count > rows && i < grouper->cone_count; i++) {
    const Node *node = grouper->planner->program->nodes[grouper->cone[i]];
    if (node->count == rows && node->shape.extent[0] == node->count) return true;
  }
  return false;
}

static void mark_cone(Grouper *grouper, const Node *root, int step) {
  for (int i = 0; i < grouper->cone_count; i++) {
    Mark *mark = &grouper->marks[grouper->cone[i]];
    mark->shared |= mark->step >= 0 && mark->step != step;
    if (mark->latest <= step) mark->reader = mark->latest < step ? root->index : -1;
    mark->latest = (int)larger(mark->latest, step);
    mark->step = step;
  }
}

static void place(Grouper *grouper, const Node *node) {
  Schedule *schedule = grouper->planner->schedule;
  const Node *sibling = earlier_sibling(grouper->planner->program, node);
  if (sibling) {
    *stage_of(grouper->planner, node) = *stage_of(grouper->planner, sibling);
    schedule->steps[stage_of(grouper->planner, node)->step].memories++;
    return;
  }
  Step own = step_for(grouper->planner, node);
  find_cone(grouper, node);
  own.row = row_length(grouper, node);
  int chosen = schedule->step_count;
  Fit best = fit(grouper, &own, chosen);
  best.shared = -1;
  for (int candidate = schedule->step_count - 1, tried = 0; candidate >= 0 && tried < 32;
       candidate--) {
    const Step *step = &schedule->steps[candidate];
    // On the CPU, rows of two lengths would cut each other's vectors short.
    bool rows_clash = !grouper->planner->device->is_gpu && own.count > FEW_ON_CPU && step->row &&
                      own.row && step->row != own.row;
    if (!iterate_alike(grouper->planner, step, &own) || rows_clash) continue;
    Fit next = fit(grouper, &own, candidate);
    tried++;
    if (next.phase < 0 || (own.kind == STEP_REGION && !can_assign_in(grouper, node, candidate)))
      break;
    if (next.shared <= best.shared || !is_worth_joining(step, &own, next) ||
        !can_bind(grouper->planner, node, step->memories + next.memories - 1) ||
        !can_share_order(grouper->planner, candidate, node, &own, next.phase))
      continue;
    chosen = candidate;
    best = next;
  }
  Step *step = &schedule->steps[chosen];
  if (chosen == schedule->step_count) {
    schedule->step_count++;
    *step = own;
    step->cost = step->memories = 0;
  } else if (has_folds(&own)) {
    step->axis = own.axis;
    step->run = own.run;
    step->reduces |= own.reduces;
    step->scans += own.scans;
    step->is_ordered |= own.is_ordered;
    step->reverse |= own.reverse;
  }
  if (own.kind == STEP_REGION) step->kind = STEP_REGION;
  if (!step->row) step->row = own.row;
  step->shares_rows |= shares_rows(grouper, &own);
  step->cost += best.cost;
  step->memories += best.memories;
  step->phases = (int)larger(step->phases, best.phase + 1);
  Stage *stage = stage_of(grouper->planner, node);
  stage->step = chosen;
  stage->phase = best.phase;
  if (own.kind == STEP_REGION) {
    stage->reads_itself = stage->needs_base || step_computes_value(grouper, node, chosen);
    if (stage->reads_itself)
      grouper->marks[through_reshapes(node->inputs[0])->index].rewriter = chosen;
  }
  mark_cone(grouper, node, chosen);
}

// Whether a stored node is `node`, or in the kernel that directives have given it.
static bool goes_with(const Planner *planner, const Node *other, const Node *node) {
  int leader = pin_of(planner, node)->leader;
  return other == node || (leader >= 0 && pin_of(planner, other)->leader == leader);
}

static void place_scheduled(Grouper *grouper, const Node *leader) {
  const Planner *planner = grouper->planner;
  int index = planner->schedule->step_count++;
  Step *step = &planner->schedule->steps[index];
  int64_t count = domain_count(leader);
  *step = (Step){pin_of(planner, leader)->nest ? STEP_NEST : STEP_WINDOW,
                 count,
                 {1, count, 1},
                 FOLD_BLOCK,
                 .phases = 1};
  for (int i = 0; i < planner->program->count; i++) {
    const Node *node = planner->program->nodes[i];
    if (!goes_with(planner, node, leader)) continue;
    find_cone(grouper, node);
    Step own = step_for(planner, node);
    step->cost += fit(grouper, &own, index + 1).cost;
    stage_of(planner, node)->step = index;
    grouper->marks[i].is_placed = true;
    mark_cone(grouper, node, index);
  }
}

// Whether all that the node's kernel reads from others has a step.
static bool is_ready(Grouper *grouper, const Node *node) {
  const Planner *planner = grouper->planner;
  Node *const *nodes = planner->program->nodes;
  for (int i = 0; planner->schedule->pins.of && i < planner->program->count; i++) {
    if (!goes_with(planner, nodes[i], node)) continue;
    find_cone(grouper, nodes[i]);
    for (int k = 0; k < grouper->cone_count; k++) {
      const Node *source = nodes[grouper->cone[k]];
      if (stage_of(planner, source)->storage != INLINED &&
          !grouper->marks[source->index].is_placed && !goes_with(planner, source, node))
        return false;
    }
  }
  return true;
}

// Goes in the program's order, except that what reads a scheduled kernel waits for all of it.
static Status place_all(Grouper *grouper) {
  const Planner *planner = grouper->planner;
  const Program *program = planner->program;
  planner->schedule->step_count = 0;
  for (int i = 0; i < program->count; i++)
    grouper->marks[i] = (Mark){.step = -1, .latest = -1, .rewriter = -1, .member_step = -1};
  int waiting = -1;
  for (bool moved = true; moved;) {
    moved = false;
    waiting = -1;
    for (int i = 0; i < program->count; i++) {
      const Node *node = program->nodes[i];
      int leader = pin_of(planner, node)->leader;
      if (stage_of(planner, node)->storage == INLINED || grouper->marks[i].is_placed ||
          (leader >= 0 && leader != i))
        continue;
      if (!is_ready(grouper, node)) {
        if (leader == i) waiting = i;
        continue;
      }
      (leader == i ? place_scheduled : place)(grouper, node);
      moved = grouper->marks[i].is_placed = true;
    }
  }
  if (waiting < 0) return OK;
  const Pins *pins = &planner->schedule->pins;
  return refuse_stage(pins, waiting,
                      "The kernel of '%s' needs a stage outside it that in turn needs it.",
                      pins->names[waiting]);
}

static bool is_repeated(const Grouper *grouper, const Node *node) {
  return grouper->marks[node->index].shared && !is_source(grouper->planner, node);
}

// On the CPU a region has a kernel to itself. If much of its value's work is also done elsewhere,
// the value is better stored by that other kernel, and then copied.
static bool store_region_values(Grouper *grouper) {
  const Planner *planner = grouper->planner;
  bool any = false;
  for (int i = 0; !planner->device->is_gpu && i < planner->program->count; i++) {
    const Node *region = planner->program->nodes[i];
    if (!is_region(planner->schedule, region) || stage_of(planner, region)->needs_base) continue;
    const Node *value = through_reshapes(region->inputs[1]);
    if (value->kind != NODE_MAP || is_source(planner, value) ||
        pin_of(planner, value)->place != BY_DEFAULT)
      continue;
    find_cone(grouper, value);
    int repeated = 0;
    for (int k = 0; k < grouper->cone_count; k++) {
      const Node *node = planner->program->nodes[grouper->cone[k]];
      if (node->kind == NODE_MAP && node->count == value->count && is_repeated(grouper, node))
        repeated += op_info[node->op].cost;
    }
    if (repeated <= MOST_REPEATED_IN_REGION) continue;
    stage_of(planner, value)->storage = STORED_FOR_SHARING;
    any = true;
  }
  return any;
}

// Stores the last costly nodes that several kernels would each compute. Returns whether there were
// any.
static bool store_shared(Grouper *grouper, bool *is_last) {
  const Planner *planner = grouper->planner;
  const Program *program = planner->program;
  memset(is_last, 0, program->count * sizeof *is_last);
  for (int i = program->count - 1; i >= 0; i--) {
    const Node *node = program->nodes[i];
    bool only_moves = passes_through(node);
    for (int k = 0; k < node->input_count; k++)
      is_last[node->inputs[k]->index] |= !is_repeated(grouper, node) || (only_moves && is_last[i]);
    is_last[i] &= !only_moves;
  }
  bool any = false;
  for (int i = 0; i < program->count; i++) {
    const Node *node = program->nodes[i];
    estimate_node(planner, node);
    Estimate estimate = planner->estimates[i];
    bool is_costly =
        estimate.reads
            ? estimate.work + READ_WORK * estimate.reads > MOST_RECOMPUTED_WORK
            : estimate.work > MOST_REGENERATED_WORK && node_bytes(node) <= MOST_GENERATED_BYTES;
    if (!is_last[i] || !is_repeated(grouper, node) || !is_costly || estimate.work == 0 ||
        stage_of(planner, node)->partial || pin_of(planner, node)->place == PLACED_INLINE)
      continue;
    stage_of(planner, node)->storage = STORED_FOR_SHARING;
    any = true;
  }
  return any;
}

// Notes that a phase needs a value at its own offset. One that an earlier phase had is carried.
static void need_in_phase(Grouper *grouper, int step_index, const Node *node, int phase,
                          Member *members) {
  const Planner *planner = grouper->planner;
  const Stage *stage = stage_of(planner, node);
  bool is_own = stage->storage != INLINED && stage->step == step_index;
  if (!is_own && (is_source(planner, node) || !node_is_pending(node))) return;
  Mark *mark = &grouper->marks[node->index];
  if (mark->member_step == step_index) {
    members[node->index].carried |=
        members[node->index].phase < phase && (is_own || node->kind == NODE_MAP);
    return;
  }
  mark->member_step = step_index;
  members[node->index] = (Member){node->index, phase, false};
  for (int k = 0; k < node->input_count; k++)
    if (reads_same_offset(node, k) || node->kind >= NODE_REDUCE)
      need_in_phase(grouper, step_index, node->inputs[k], phase, members);
}

static Status list_members(Grouper *grouper, int step_index, Member *by_node) {
  const Program *program = grouper->planner->program;
  Stage *stages = grouper->planner->schedule->stages;
  Step *step = &grouper->planner->schedule->steps[step_index];
  for (int phase = 0; phase < step->phases; phase++)
    for (int i = 0; i < program->count; i++)
      if (stages[i].storage != INLINED && stages[i].step == step_index && stages[i].phase == phase)
        need_in_phase(grouper, step_index, program->nodes[i], phase, by_node);
  int count = 0;
  for (int i = 0; i < program->count; i++)
    if (grouper->marks[i].member_step == step_index &&
        (stages[i].storage != INLINED || by_node[i].carried))
      by_node[count++] = by_node[i];
  NEED(step->members = temporary_memory(count, sizeof *step->members));
  memcpy(step->members, by_node, count * sizeof *by_node);
  step->member_count = count;
  return OK;
}

// A stored node gets a buffer only if something other than its own kernel needs it.
static void find_lifetimes(Grouper *grouper) {
  const Program *program = grouper->planner->program;
  Stage *stages = grouper->planner->schedule->stages;
  for (int i = 0; i < program->count; i++) stages[i].last_reader = stages[i].earlier_reader = -1;
  for (int i = 0; i < program->count; i++) {
    if (stages[i].storage == INLINED) continue;
    find_cone(grouper, program->nodes[i]);
    for (int k = 0; k < grouper->cone_count; k++) {
      Stage *source = &stages[grouper->cone[k]];
      if (stages[i].step != source->last_reader)
        source->earlier_reader =
            (int)larger(source->earlier_reader, smaller(source->last_reader, stages[i].step));
      source->last_reader = (int)larger(source->last_reader, stages[i].step);
      source->written |= source->storage != INLINED && source->step != stages[i].step;
    }
  }
  for (int i = program->count - 1; i >= 0; i--) {
    const Node *node = program->nodes[i];
    Stage *stage = &stages[i];
    stage->outlives |= program->roles[i] & ROLE_HELD;
    Place place = pin_of(grouper->planner, node)->place;
    bool can_wait =
        place == PLACED_INSIDE ||
        ((node->kind == NODE_SCAN || (place == PLACED_IN_WINDOW && node->kind != NODE_REDUCE)) &&
         !(program->roles[i] & (ROLE_TARGET | ROLE_REUSED)));
    stage->written |=
        stage->storage != INLINED && (stage->last_reader < 0 || (stage->outlives && !can_wait));
    for (int k = 0; k < node->input_count && stage->outlives && !stage->written; k++)
      stages[node->inputs[k]->index].outlives = true;
  }
}

static Status check_readers(Grouper *grouper) {
  const Schedule *schedule = grouper->planner->schedule;
  for (int i = 0; schedule->pins.of && i < grouper->planner->program->count; i++) {
    if (schedule->stages[i].storage == INLINED) continue;
    find_cone(grouper, grouper->planner->program->nodes[i]);
    for (int k = 0; k < grouper->cone_count; k++)
      TRY(pins_check_reader(&schedule->pins, grouper->cone[k], i));
  }
  return OK;
}

Status choose_steps(const Planner *planner) {
  int count = planner->program->count;
  Grouper grouper = {planner, temporary_memory(count, sizeof(Mark)),
                     temporary_memory(count, sizeof(int)), 0, 0};
  bool *is_last = temporary_memory(count, sizeof *is_last);
  Member *by_node = temporary_memory(count, sizeof *by_node);
  NEED(grouper.marks && grouper.cone && is_last && by_node);
  int round = 0;
  do {
    TRY(limit_bindings(planner));
    TRY(check_readers(&grouper));
    TRY(place_all(&grouper));
  } while (round++ < MOST_ROUNDS &&
           (store_shared(&grouper, is_last) || store_region_values(&grouper)));
  find_lifetimes(&grouper);
  for (int i = 0; i < count; i++)
    if (advance_product(planner, planner->program->nodes[i])) find_lifetimes(&grouper);
  for (int step = 0; step < planner->schedule->step_count; step++)
    TRY(list_members(&grouper, step, by_node));
  return OK;
}
