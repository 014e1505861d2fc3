// Whether an array keeps to a range, where intervals (bounds.c) may not be enough to tell.
#include <math.h>

#include "array/engine/placement.h"
#include "array/internal.h"
#include "array/unknown.h"

enum { MOST_MEASURED_ON_HOST = 1 << 14 }; // in the time of a round trip to a GPU

static void doubt_inputs(Node *node) {
  if (node->doubted) return;
  node->doubted = true;
  for (int k = 0; k < node->input_count; k++) doubt_inputs(node->inputs[k]);
}

static void forget_proofs(Node *node) {
  if (node->measured || !node->bounds.known) return;
  node->bounds.known = false;
  for (int k = 0; k < node->input_count; k++) forget_proofs(node->inputs[k]);
}

// Each download from a GPU takes longer than a launch, so the numbers are put together there first.
static Status read_numbers(Node *const *numbers, int count, double *values) {
  for (int k = 0; k < count; k++) NEED(numbers[k]);
  Node *together = NULL;
  Shape shape = shape_matrix(count, 1);
  Type type = numbers[0]->type == TYPE_F64 ? TYPE_F64 : TYPE_F32;
  for (int k = 0; placement_gpu() && k < count; k++) {
    Node *number = node_convert(numbers[k], type);
    Node *is_here = node_with(OP_EQUAL, node_iota(TYPE_F64, &shape, 0, 1), k);
    NEED(together = together ? node_select(is_here, number, together) : number);
  }
  if (!together) TRY(engine_evaluate(numbers, count));
  for (int k = 0; k < count; k++) {
    const void *elements = node_read(together ? together : numbers[k]);
    NEED(elements);
    values[k] = element_to_double(together ? type : numbers[k]->type, elements, together ? k : 0);
  }
  return OK;
}

static Status measure_with_kernel(Node *node, Bounds *bounds) {
  Node *all = node_flatten(type_is_float(node->type) ? node : node_convert(node, TYPE_F64));
  NEED(all);
  Node *fraction = node_binary(OP_SUBTRACT, all, node_unary(OP_FLOOR, all));
  Node *facts[] = {
      node_reduce(OP_MIN, all, 0), node_reduce(OP_MAX, all, 0),
      node_reduce(OP_AND, node_with(OP_EQUAL, fraction, 0), 0),
      node_reduce(OP_AND, node_binary(OP_EQUAL, all, all), 0),
      node_reduce(OP_MIN, node_binary(OP_COPYSIGN, node_number(all->type, 1), all), 0)};
  double values[COUNT(facts)];
  TRY(read_numbers(facts, COUNT(facts), values));
  if (isnan(values[0])) values[0] = values[1] = 1;
  *bounds = (Bounds){values[0], values[1], values[2] != 0, values[3] != 0, true, values[4] > 0};
  return OK;
}

Status node_measure(Node *node, Bounds *bounds) {
  if (node_is_unknown(node))
    return unknown_refuse("whole numbers that depend on the inputs must be provably in range, as "
                          "floor(min(max(k, 1), n)) is");
  doubt_inputs(node);
  size_t mark = pool_mark();
  Status status = OK;
  bool spares_gpu =
      placement_gpu() && node_is_on_host(node) && node->count <= MOST_MEASURED_ON_HOST;
  if (node->count >= graph.small && !spares_gpu) {
    status = measure_with_kernel(node, bounds);
  } else {
    const void *elements = node_read(node);
    if (elements) *bounds = bounds_of_elements(node->type, elements, node->count);
    status = elements ? OK : FAILED;
  }
  pool_release(mark);
  if (!node->bounds.known) node->progression = STEPS_UNKNOWN;
  if (status == OK) node->bounds = *bounds;
  node->measured = status == OK;
  return status;
}

static bool implies(Bounds known, Bounds wanted) {
  return known.low >= wanted.low && known.high <= wanted.high && known.whole >= wanted.whole &&
         known.no_nan >= wanted.no_nan;
}

// Stored arrays are measured instead, since later proofs start from them.
static bool is_worth_testing(const Node *node, Bounds wanted) {
  bool has_exact_ends =
      node->type == TYPE_F64 ||
      (node->type == TYPE_F32 && (f32)wanted.low == wanted.low && (f32)wanted.high == wanted.high);
  return node_is_pending(node) && node->count >= graph.small && !node_is_unknown(node) &&
         has_exact_ends && (!wanted.whole || isfinite(wanted.high - wanted.low));
}

// Tests only what `known` leaves open. A NaN is not equal to its floor, nor to itself.
static Node *misfits(Node *node, Bounds known, Bounds wanted) {
  Node *tests[3];
  int count = 0;
  if (known.low < wanted.low) tests[count++] = node_with(OP_LESS, node, wanted.low);
  if (known.high > wanted.high)
    tests[count++] = node_binary(OP_LESS, node_number(node->type, wanted.high), node);
  if (known.whole < wanted.whole || known.no_nan < wanted.no_nan)
    tests[count++] =
        node_binary(OP_NOT_EQUAL, node, wanted.whole ? node_unary(OP_FLOOR, node) : node);
  Node *any = NULL;
  for (int k = 0; k < count; k++) any = k ? node_binary(OP_OR, any, tests[k]) : tests[k];
  return any;
}

// Where a proof fails again and again, the arrays that it starts from are measured, ever less
// often.
static Bounds best_bounds(Node *node, Bounds wanted) {
  enum { LASTING = 16, SECOND_EIGHTH_AND_SO_ON = 0x2AAAAAAA };
  Bounds known = node_bounds(node);
  Site *site = engine_current_site;
  if (!site || !node_is_pending(node) || node->measured) return known;
  site->proofs_in_a_row = implies(known, wanted) ? site->proofs_in_a_row + 1 : 0;
  if (site->proofs_in_a_row == LASTING) site->failed_proofs = 0;
  int64_t count = site->proofs_in_a_row ? 0 : ++site->failed_proofs;
  if (count & (count - 1) || !(count & SECOND_EIGHTH_AND_SO_ON)) return known;
  doubt_inputs(node);
  forget_proofs(node);
  return node_bounds(node);
}

Status node_fits(Node *node, Bounds wanted, bool *fits) {
  Bounds known = best_bounds(node, wanted);
  if ((*fits = implies(known, wanted)) || node->measured) return OK;
  if (!is_worth_testing(node, wanted)) {
    TRY(node_measure(node, &known));
    *fits = implies(known, wanted);
    return OK;
  }
  doubt_inputs(node);
  size_t mark = pool_mark();
  bool has_misfits = true;
  Status status = node_any(misfits(node, known, wanted), &has_misfits);
  pool_release(mark);
  if (!(*fits = !has_misfits)) return status;
  double low = fmax(known.low, wanted.low), high = fmin(known.high, wanted.high);
  bool is_whole = known.whole || wanted.whole;
  // The ends cross if every element is NaN.
  node->bounds = (Bounds){low, fmax(low, high), is_whole, is_whole || known.no_nan || wanted.no_nan,
                          .known = true};
  return status;
}

Status node_within(Node *node, double low, double high, bool *within) {
  // Exported code gives NaN where a result would turn complex.
  if ((*within = node_is_unknown(node))) return OK;
  if (node_is_pending(node)) bounds_expect_proof();
  return node_fits(node, (Bounds){.low = low, .high = high}, within);
}
