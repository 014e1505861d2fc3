// Decides which nodes are stored. Everything else is inlined into each of its uses.
//
// Users are decided before their inputs. Each node collects the distinct ways in which stored nodes
// reach it, and so learns how many times over inlining would compute it.
#include <math.h>
#include <string.h>

#include "base/table.h"
#include "kernel/loops.h"
#include "schedule/passes.h"

enum {
  MOST_PATHS = 128,
  MOST_UNROLLED_WORK = 512,  // over all paths, which bounds the size of a kernel
  MOST_REPEATED_WORK = 8,    // for each element, before storing is cheaper
  MOST_REGENERATED_WORK = 3, // of a node that reads nothing large
  MOST_FREE_WORK = 1,
  MOST_SCALAR_WORK = 24,
  MOST_RIDERS = 8,
  MOST_DOUBLINGS = 3,
  FEWEST_PADDED_READS = 6,
  LANES_IN_TAIL = 3,
  MOST_SCATTERED_READS = 2,
};

typedef struct {
  uint64_t hash;
  double elements; // that are asked for along it
  Lines spread;    // along which it only expands a value
  int64_t rows;    // if it stays in the row being computed, and all of a row is computed at once
  int64_t points;  // likewise, if it stays in the point being computed (program.h)
  int slab;        // one more than the dimension along which it has just picked a position, or 0
  uint64_t before_slab; // its hash until then
  // An update reaches its base in two ways. Lowering knows them for the same by their coordinates,
  // which a reshape loses, so each such pair may double a kernel.
  bool follows_update;
  int doublings;
} Path;

typedef struct {
  Path *paths;
  int count;
  double scattered;  // elements that gathers ask for, one here and one there
  bool only_as_base; // of inlined updates, which read it at their edges alone
} Uses;

static void store(const Planner *planner, Node *node, Storage storage) {
  node = through_reshapes(node);
  if (!is_source(planner, node)) stage_of(planner, node)->storage = storage;
}

// Whether a thin update, such as a boundary condition, can ride on a kernel that computes all of
// its base anyway. Otherwise it is cheaper in place.
static bool rides_on_base(const Planner *planner, const Node *update) {
  const Node *node = update;
  for (int riders = 0; riders < MOST_RIDERS && node->kind == NODE_UPDATE && !covers_most(node);
       riders++) {
    if (thin_dimension(node) < 0) return false;
    node = node->inputs[0];
    if (is_source(planner, node) || planner->estimates[node->index].large_uses > 1) return false;
  }
  return node->kind == NODE_MAP || (node->kind == NODE_UPDATE && covers_most(node));
}

// Whether the node is pieces of a concatenation and nothing else.
static bool is_built_on_constant(const Node *node) {
  while (node->kind == NODE_UPDATE && is_dense_update(node)) node = node->inputs[0];
  return node->kind == NODE_CONSTANT;
}

// Selecting each of its elements is cheaper than a launch of its own.
static bool is_small_padding(const Node *update) {
  return update->count < LONG_ROW && is_dense_update(update) &&
         update->inputs[0]->kind == NODE_CONSTANT && !update->inputs[0]->arbitrary;
}

static bool is_regenerated(Estimate estimate) {
  return estimate.reads == 0 && estimate.work <= MOST_REGENERATED_WORK;
}

// Reading it from memory would cost as much as reading its one large operand and computing it.
static bool is_as_cheap_as_a_copy(const Node *node, Estimate estimate) {
  return node->kind == NODE_MAP && estimate.reads == 1 && estimate.work <= MOST_FREE_WORK &&
         estimate.holds < node->count * MUCH_SMALLER && node->type == node->inputs[0]->type;
}

// What must be stored whoever its users are.
static void store_by_kind_and_role(const Planner *planner, Node *node) {
  int role = planner->program->roles[node->index];
  Estimate estimate = planner->estimates[node->index];
  if (node->kind == NODE_REDUCE || node->kind == NODE_SCAN) {
    store(planner, node, STORED_AS_FOLD);
  } else if (node->kind >= NODE_INTERLEAVE) {
    store(planner, node, node->kind == NODE_INTERLEAVE ? STORED_FOR_LIBRARY : STORED_BY_LIBRARY);
  } else if (role & ROLE_TARGET) {
    store(planner, node, STORED_AS_TARGET);
  } else if (pin_of(planner, node)->place == PLACED_INLINE) {
    return;
  } else if (role & ROLE_REUSED && estimate.work > 0 && !is_regenerated(estimate) &&
             !is_as_cheap_as_a_copy(node, estimate)) {
    store(planner, node, STORED_FOR_REUSE);
  } else if (role & ROLE_HELD && node->count * MUCH_SMALLER <= estimate.holds) {
    store(planner, node, STORED_TO_RELEASE);
  }
  bool folds_in_memory = node->kind == NODE_REDUCE && !node->block &&
                         shape_axis(&node->inputs[0]->shape, node->dimension).length > FOLD_BLOCK;
  bool is_library = node->kind >= NODE_PRODUCT && !is_thin_product(planner->device, node);
  for (int k = 0; k < node->input_count && (is_library || folds_in_memory); k++)
    store(planner, node->inputs[k], STORED_FOR_LIBRARY);
}

static bool depends_on(const Planner *planner, const Node *node, const Node *source, int *seen,
                       int stamp) {
  if (node == source) return true;
  if (node->index < source->index || seen[node->index] == stamp || is_source(planner, node))
    return false;
  seen[node->index] = stamp;
  for (int k = 0; k < node->input_count; k++)
    if (depends_on(planner, node->inputs[k], source, seen, stamp)) return true;
  return false;
}

static bool has_one_use(const Planner *planner, const Node *node) {
  return node->uses_in_program == 1 && !planner->program->roles[node->index] &&
         (node->kind != NODE_RESHAPE || has_one_use(planner, node->inputs[0]));
}

// The region is written in place, so what is computed meanwhile must not read what it replaces.
static void store_region(const Planner *planner, Node *node, int *seen) {
  Node *base = through_reshapes(node->inputs[0]);
  stage_of(planner, node)->storage = STORED_AS_REGION;
  bool needs_no_kernel =
      base->kind == NODE_CONSTANT && (base->arbitrary || base->constant.bits == 0);
  if (!needs_no_kernel) store(planner, base, STORED_FOR_REGION);
  // An array that is replaced page by page goes to a new buffer, so its pages may read the old one.
  bool is_replaced = planner->device->is_gpu && !continues_pages(planner->program, node) &&
                     starts_all_pages(planner->program, node);
  if (is_replaced || !depends_on(planner, node->inputs[1], base, seen, node->index + 1)) return;
  // Any other user would compute the value again, from a base that is gone.
  stage_of(planner, node)->needs_base = node->spares_reads && has_one_use(planner, node->inputs[1]);
  if (!stage_of(planner, node)->needs_base) store(planner, node->inputs[1], STORED_FOR_REGION);
}

// How many times over, beyond the first, inlining would compute the node.
static double repeats_of(const Planner *planner, const Node *node, const Uses *uses) {
  double repeats = -1;
  for (int i = 0; i < uses->count; i++) {
    const Path *path = &uses->paths[i];
    // In a kernel that takes a line at a time, a value of the line is computed once.
    bool is_per_line = path->spread && path->spread == planner->estimates[node->index].lines;
    repeats += is_per_line ? 1 : path->elements / (double)node->count;
  }
  return repeats;
}

// At each end of a row, a CPU goes one element at a time and tests every read of the padding. Where
// rows are short or reads many, that costs more than a padded copy.
static bool is_costly_padding(const Planner *planner, const Node *node, const Uses *uses) {
  if (planner->device->is_gpu || node->kind != NODE_UPDATE ||
      node->inputs[0]->kind != NODE_CONSTANT || node->inputs[0]->arbitrary ||
      uses->count < FEWEST_PADDED_READS)
    return false;
  int64_t row = node->shape.extent[0], padding = row - node->inputs[1]->shape.extent[0];
  return padding > 0 && row <= 2 * uses->count * (padding + LANES_IN_TAIL);
}

// Its input is then the smaller one to store.
static bool only_widens(const Node *node) {
  return node->kind == NODE_MAP && node->op == OP_CONVERT &&
         type_size(node->inputs[0]->type) < type_size(node->type);
}

static bool is_worth_inlining(const Planner *planner, const Node *node, const Uses *uses) {
  Estimate estimate = planner->estimates[node->index];
  if (uses->count >= MOST_PATHS) return node->kind == NODE_RESHAPE;
  if (pin_of(planner, node)->place == PLACED_INLINE) return true;
  for (int i = 0; node->kind != NODE_RESHAPE && i < uses->count; i++)
    if (uses->paths[i].doublings > MOST_DOUBLINGS) return false;
  if (is_costly_padding(planner, node, uses)) return false;
  if (passes_through(node) || (planner->device->is_gpu && only_widens(node))) return true;
  // Each read of a gathered formula would miss the cache.
  if (2 * uses->scattered >= (double)node->count && estimate.reads > MOST_SCATTERED_READS)
    return false;
  double repeats = repeats_of(planner, node, uses);
  if (uses->count > 1 && uses->count * estimate.near_work > MOST_UNROLLED_WORK) return false;
  if (estimate.work == 0 || repeats <= 0.25) return true;
  if (node->count == 1) return estimate.work <= MOST_SCALAR_WORK;
  if (is_regenerated(estimate) && uses->count <= MUCH_SMALLER) return true;
  return repeats * (estimate.work + estimate.reads) <= MOST_REPEATED_WORK;
}

// A thread computes each coordinate of its point once, however many ways it comes to it.
static Status add_path(const Node *node, Uses *uses, Path path) {
  if (path.points) {
    path.hash = hash_combine(0, path.points);
    path.elements = fmin(path.elements, (double)node->count);
  }
  for (int i = 0; i < uses->count; i++)
    if (uses->paths[i].hash == path.hash) {
      double *elements = &uses->paths[i].elements;
      if (path.points) path.elements = fmin(*elements + path.elements, (double)node->count);
      *elements = fmax(*elements, path.elements);
      uses->paths[i].follows_update |= path.follows_update;
      uses->paths[i].doublings = (int)larger(uses->paths[i].doublings, path.doublings);
      if (uses->paths[i].rows != path.rows) uses->paths[i].rows = 0;
      if (uses->paths[i].points != path.points) uses->paths[i].points = 0;
      return OK;
    }
  if (uses->count == MOST_PATHS) return OK;
  if ((uses->count & (uses->count - 1)) == 0) {
    Path *grown = temporary_memory(larger(1, 2 * uses->count), sizeof *grown);
    NEED(grown);
    if (uses->count) memcpy(grown, uses->paths, uses->count * sizeof *grown);
    uses->paths = grown;
  }
  uses->paths[uses->count++] = path;
  return OK;
}

// The hash of a path after one more edge. Shifts add, so paths that end at the same place are
// equal.
static uint64_t extended_hash(uint64_t path, const Node *node, int k) {
  uint64_t hash = hash_combine(node->kind, k * (node->kind != NODE_MAP)), shift = 0;
  bool has_strides = node->kind == NODE_VIEW || node->kind == NODE_UPDATE, is_shift = has_strides;
  for (int d = 0; d < node->shape.rank; d++)
    hash =
        hash_combine(hash_combine(hash, node->shape.extent[d]), node->inputs[k]->shape.extent[d]);
  if (node->kind == NODE_GATHER) hash = hash_combine(hash, node->index);
  for (int d = 0; has_strides && d < node->inputs[0]->shape.rank; d++) {
    const Stride *stride = &node->strides[d];
    int64_t extent = node->inputs[0]->shape.extent[d];
    bool is_literal = offset_is_literal(node, d);
    is_shift &= extent == 1 || (is_literal && stride->step == 1 && stride->from == d);
    shift += hash_combine(d, d) *
             (stride->offset - (stride->wraps && 2 * stride->offset > extent ? extent : 0));
    hash = hash_combine(hash, is_literal ? stride->offset : -1 - node->index);
    hash = hash_combine(hash, stride->step * 64 + stride->from * 2 + stride->wraps);
  }
  return !is_shift                 ? hash_combine(path, hash)
         : node->kind == NODE_VIEW ? path + shift
                                   : path - shift;
}

// The dimension along which a view picks one position, if it does nothing else; or -1.
static int slab_dimension(const Node *node) {
  int picked = -1;
  for (int d = 0; node->kind == NODE_VIEW && d < node->stride_count; d++) {
    const Stride *stride = &node->strides[d];
    int64_t extent = node->inputs[0]->shape.extent[d], own = shape_extent(&node->shape, d);
    bool is_whole =
        own == extent &&
        (extent == 1 || (stride->offset == 0 && stride->step == 1 && stride->from == d));
    if (!is_whole && (picked >= 0 || own != 1)) return -1;
    if (!is_whole) picked = d;
  }
  return picked;
}

// Picking a slab and then undoing an expansion along the same dimension leads back to the start, as
// each term of sum(A .* w, 3) does to w.
static void extend_path(Path *path, const Node *node, int k) {
  const Node *input = node->inputs[k];
  bool returns = path->slab && node->kind == NODE_MAP &&
                 shape_extent(&input->shape, path->slab - 1) == 1 &&
                 input->count * shape_extent(&node->shape, path->slab - 1) == node->count;
  uint64_t before = path->hash;
  path->spread = path->elements == (double)node->count ? spread_lines(node, k) : 0;
  path->hash = returns ? path->before_slab : extended_hash(before, node, k);
  path->slab = slab_dimension(node) + 1;
  path->before_slab = before;
}

// The length of the columns of a tall node whose kernel takes a whole row at once; else 0.
static int64_t rows_taken_whole(const Planner *planner, const Node *node) {
  int64_t rows = node->shape.extent[0];
  bool is_narrow =
      node->count == rows || (planner->device->is_gpu && node->count <= rows * FEW_COLUMNS);
  return rows >= LONG_ROW && is_narrow && node->kind == NODE_MAP ? rows : 0;
}

static bool keeps_row(const Node *node, int k) {
  if (node->inputs[k]->shape.extent[0] != node->shape.extent[0]) return false;
  if (node->kind != NODE_VIEW) return node->kind == NODE_MAP || node->kind == NODE_RESHAPE;
  return node->strides[0].offset == 0 && node->strides[0].step == 1 && node->strides[0].from == 0;
}

// Whether its kernel takes its operands a row at a time.
static bool goes_down_columns(const Planner *planner, const Node *node) {
  return node->kind == NODE_PRODUCT || (planner->device->is_gpu && node->kind == NODE_REDUCE &&
                                        node->block && !node->circuit && node->dimension == 0);
}

static int64_t count_points(const Node *node) {
  int dimension = coordinate_dimension(&node->shape);
  return dimension < 0 ? 0 : node->shape.extent[!dimension];
}

// Whether each point of the node reads input k only at the same point.
static bool keeps_point(const Node *node, int k) {
  const Node *input = node->inputs[k];
  if (count_points(input) != count_points(node) || !count_points(node)) return false;
  int along = !coordinate_dimension(&input->shape), own = !coordinate_dimension(&node->shape);
  switch (node->kind) {
  case NODE_MAP:
  case NODE_UPDATE: return along == own;
  case NODE_RESHAPE: return node->count == count_points(node);
  case NODE_GATHER: return k == 1 ? node->dimension == own : node->dimension != own && along == own;
  case NODE_VIEW:
    return node->strides[along].offset == 0 && node->strides[along].step == 1 &&
           node->strides[along].from == own;
  default: return false;
  }
}

// How the kernel of a stored node comes to its input k.
static Path first_path(const Planner *planner, const Node *node, Storage storage, int k) {
  const Node *whole = storage == STORED_AS_REGION        ? node->inputs[1]
                      : goes_down_columns(planner, node) ? node->inputs[k]
                                                         : NULL;
  int64_t elements = whole ? whole->count : domain_count(node);

  return (Path){hash_combine(0, elements), (double)elements,
                .rows = rows_taken_whole(planner, whole ? whole : node),
                .points = node->kind < NODE_REDUCE ? count_points(whole ? whole : node) : 0};
}

static Status pass_paths_on(const Planner *planner, const Node *node, Storage storage, Uses *all) {
  for (int k = 0; k < node->input_count; k++) {
    Path own = first_path(planner, node, storage, k);
    const Uses uses = storage == INLINED ? all[node->index] : (Uses){.paths = &own, .count = 1};
    Uses *input = &all[node->inputs[k]->index];
    bool is_base = node->kind == NODE_UPDATE && k == 0 && storage != STORED_AS_REGION;
    input->only_as_base = is_base && (input->count == 0 || input->only_as_base);
    bool scatters = node->kind == NODE_GATHER && k == 0 &&
                    node->dimension == shape_first_dimension(&node->inputs[0]->shape);
    input->scattered = fmax(input->scattered, scatters ? (double)node->count : uses.scattered);
    bool same =
        reads_same_offset(node, k) || node->kind >= NODE_REDUCE || storage == STORED_AS_REGION;
    for (int i = 0; i < uses.count && node_is_pending(node->inputs[k]); i++) {
      Path path = uses.paths[i];
      if (!same) extend_path(&path, node, k);
      path.follows_update |= node->kind == NODE_UPDATE;
      if (node->kind == NODE_RESHAPE) {
        path.doublings += path.follows_update;
        path.slab = path.follows_update = false;
      }
      if (!same && node->kind == NODE_UPDATE)
        path.elements *= (double)node->inputs[k]->count / (double)node->count;
      if (storage != STORED_AS_REGION && !goes_down_columns(planner, node) && !keeps_row(node, k))
        path.rows = 0;
      // Every way to a column within one row ends at the same element. A matrix may yet share a
      // kernel with a fold, which takes no whole rows, so it counts on that only for cheap columns.
      const Estimate *column = &planner->estimates[node->inputs[k]->index];
      bool is_safe =
          path.elements <= (double)path.rows || column->work + column->reads <= MOST_REPEATED_WORK;
      if (path.rows == node->inputs[k]->count && is_safe)
        path = (Path){hash_combine(0, path.rows), (double)path.rows, .rows = path.rows,
                      .points = path.points};
      if (storage != STORED_AS_REGION && !keeps_point(node, k)) path.points = 0;
      TRY(add_path(node->inputs[k], input, path));
    }
  }
  return OK;
}

// A kernel that takes whole points knows which coordinates an update replaces, and needs no select.
static bool only_picks_coordinates(const Planner *planner, const Node *update, const Uses *uses) {
  return stage_of(planner, update)->storage == INLINED && uses->count == 1 && uses->paths->points &&
         is_dense_update(update) && keeps_point(update, 1);
}

static bool is_assigned_in_place(const Planner *planner, const Node *node, const Uses *uses) {
  if (node->kind != NODE_UPDATE || covers_most(node) || only_picks_coordinates(planner, node, uses))
    return false;
  const Pin *pin = pin_of(planner, node);
  if (is_dense_update(node) && (pin->place == PLACED_INLINE || pin->leader >= 0)) return false;
  return !rides_on_base(planner, node) && !is_small_padding(node) &&
         !(stage_of(planner, node)->storage == INLINED && uses->only_as_base &&
           is_built_on_constant(node));
}

static const char *necessity_of(Storage storage) {
  switch (storage) {
  case STORED_AS_TARGET: return "its value is needed as a whole";
  case STORED_AS_FOLD: return "it is a reduction or a scan";
  case STORED_BY_LIBRARY:
  case STORED_FOR_LIBRARY: return "a library routine works on it";
  case STORED_AS_REGION:
  case STORED_FOR_REGION: return "an assignment works on it in place";
  default: return "it is read at too many positions to compute at each";
  }
}

static Status check_pins(const Planner *planner) {
  const Pins *pins = &planner->schedule->pins;
  for (int i = 0; pins->of && i < planner->program->count; i++) {
    Storage storage = planner->schedule->stages[i].storage;
    if (pins->of[i].place == PLACED_INSIDE && planner->program->roles[i] & ROLE_TARGET)
      storage = STORED_AS_TARGET;
    else if (pins->of[i].place != PLACED_INLINE || storage == INLINED)
      continue;
    return refuse_stage(pins, i, "'%s' must be stored, as %s.", pins->names[i],
                        necessity_of(storage));
  }
  return OK;
}

Status choose_storage(const Planner *planner) {
  const Program *program = planner->program;
  Uses *uses = temporary_memory(program->count, sizeof *uses);
  int *seen = temporary_memory(program->count, sizeof *seen);
  NEED(uses && seen);
  for (int i = 0; i < program->count; i++) count_uses(planner, program->nodes[i]);
  for (int i = 0; i < program->count; i++) {
    estimate_node(planner, program->nodes[i]);
    if (pin_of(planner, program->nodes[i])->place > PLACED_INLINE)
      store(planner, program->nodes[i], STORED_AS_SCHEDULED);
    if (node_is_pending(program->nodes[i])) store_by_kind_and_role(planner, program->nodes[i]);
  }
  for (int i = program->count - 1; i >= 0; i--) {
    Node *node = program->nodes[i];
    Stage *stage = stage_of(planner, node);
    if (!node_is_pending(node)) continue;
    if (is_assigned_in_place(planner, node, &uses[i])) store_region(planner, node, seen);
    if (stage->storage == INLINED && !is_worth_inlining(planner, node, &uses[i]))
      stage->storage = STORED_FOR_OVERLAP;
    double asked = 0;
    for (int p = 0; p < uses[i].count; p++) asked += uses[i].paths[p].elements;
    stage->partial =
        stage->storage == INLINED && uses[i].count > 0 && 2 * asked < (double)node->count;
    if (!stage->partial && (uses[i].count > 0 || stage->storage != INLINED) &&
        is_transposed_apart(planner, node, asked / (double)node->count)) {
      stage->storage = STORED_AS_TRANSPOSE;
      store(planner, node->inputs[0], STORED_FOR_TRANSPOSE);
    }
    TRY(pass_paths_on(planner, node, stage->storage, uses));
  }
  return check_pins(planner);
}
