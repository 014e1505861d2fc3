// Reading and deleting by subscript.
#include "array/scheduling/scheduling.h"
#include "array/selection.h"

enum { MOST_PROBES = 8 };      // of one array
enum { MOST_INNER_TRIPS = 8 }; // of other loops, between two steps of a time loop

// One subscript gives its own shape, except that a vector indexed by a vector keeps its direction.
static Shape result_shape(const Shape *source, const Selection *selection) {
  if (selection->count > 1 || selection->selectors[0].is_colon) return selection->region;
  int dimension = shape_first_dimension(source);
  int64_t count = shape_count(source);
  bool is_vector =
      count != 1 && source->extent[dimension] == count && (count > 0 || shape_is_vector(source));
  if (!is_vector || !shape_is_vector(&selection->shape_of_first)) return selection->shape_of_first;
  Shape shape = *source;
  shape_set(&shape, dimension, selection->selectors[0].count);
  return shape;
}

static Node *read_on_host(Node *node, const Selection *selection, const Shape *shape) {
  const int64_t *offsets = selection_offsets(selection);
  void *elements;
  Node *result = offsets ? node_data(node->type, shape, &elements) : NULL;
  if (!result) return NULL;
  if (node->kind == NODE_DATA)
    elements_gather(elements, node->buffer->host, type_size(node->type), offsets, result->count);
  else
    for (int64_t i = 0; i < result->count; i++)
      ((f64 *)elements)[i] = (f64)(node->first + offsets[i] * node->step);
  return result;
}

static Node *read_element(Node *node, const Selection *selection) {
  int64_t offset = 0;
  for (int d = selection->count - 1; d >= 0; d--)
    offset = offset * selection->folded.extent[d] + selection->selectors[d].first;
  Scalar element;
  Shape one = shape_matrix(1, 1);
  return node_element(node, offset, &element) == OK ? node_constant(node->type, &one, element)
                                                    : NULL;
}

// A time loop reads a few elements of each new field, for a source or a boundary, and should not
// stop there. A loop that walks through an array wants it in memory.
static bool is_probe(Node *node) {
  Site *site = engine_current_site;
  if (!site || !node_is_pending(node) || node->count < graph.small) return false;
  int64_t since = graph.iteration - site->probed_at;
  bool is_in_loop = site->elements == ELEMENTS_PROBED && since > 0 && since <= MOST_INNER_TRIPS;
  site->probed_at = graph.iteration;
  if (node->probes++ >= MOST_PROBES) site->elements = ELEMENTS_WALKED;
  if (site->elements == ELEMENTS_WALKED) return false;
  site->elements = ELEMENTS_PROBED;
  // A compiled function must have the same plans on its first call as on later ones.
  return is_in_loop || (scheduling.is_active && !scheduling.is_file);
}

// Each small part of a pending array takes a launch, which costs as much as a small array's
// elements. Once the host has waited for one, a GPU would compute a large array in that time.
bool has_been_nibbled(Node *node, int64_t taken) {
  enum { FEWEST_PARTS = 32, FEWEST_AWAITED_PARTS = 3, ELEMENTS_PER_ROUND_TRIP = 1 << 20 };
  if (taken >= graph.small || !node_is_pending(node) || node_is_unknown(node) ||
      node->count < graph.small)
    return false;
  node->probes++;
  return graph.has_gpu && node->visited
             ? node->probes >= larger(FEWEST_AWAITED_PARTS, node->count / ELEMENTS_PER_ROUND_TRIP)
             : node->probes >= larger(FEWEST_PARTS, node->count / graph.small);
}

static bool is_stored_before_reading(Node *node, int64_t taken) {
  if (node_is_unknown(node)) return false;
  return taken == 1 ? !is_probe(node) : has_been_nibbled(node, taken);
}

static Node *read_part(Node *node, const Selection *selection, const Shape *shape) {
  int64_t count = shape_count(shape);
  if (count == node->count && selection->count == 1 && selection->selectors[0].is_colon)
    return node_reshape(node, shape);
  if (count == 1 && !node_is_pending(node) && !node_is_unknown(node) && !selection->has_unknown)
    return read_element(node, selection);
  Stride strides[MAX_RANK];
  Shape viewed;
  bool all_ranges = selection_strides(selection, strides, &viewed);
  const Selector *first = &selection->selectors[0];
  if (node->kind == NODE_IOTA && selection->count == 1 && all_ranges && !first->wraps)
    return node_reshape(node_slice(node_flatten(node), 0, first->first, first->step, count), shape);
  if (count < graph.small && !selection->has_unknown &&
      (node->kind == NODE_IOTA || (!all_ranges && node_is_on_host(node))))
    return read_on_host(node, selection, shape);
  node = node_view(node_reshape(node, &selection->folded), &viewed, strides);
  for (int d = 0; d < selection->count; d++)
    if (selection->selectors[d].list) node = gather_listed(node, d, selection->selectors[d].list);
  return node_reshape(node, shape);
}

Array *array_index(Array *array, const Subscript *subscripts, int count) {
  if (!settled(array) || count == 0) return error_pending() ? NULL : array;
  if (is_traced(array))
    return TRACE_ONE(array, PRIMITIVE_INDEX, .count = count, .subscripts = subscripts);
  RETURN_IF_SMALL(true, small_index(array, subscripts, count));
  Node *mask = whole_mask(array, subscripts, count);
  if (mask || error_pending()) return mask ? masked(array, mask) : NULL;
  Selection selection;
  if (selection_resolve(array_shape(array), subscripts, count, &selection) != OK ||
      selection_check_range(&selection) != OK)
    return NULL;
  Shape shape = result_shape(array_shape(array), &selection);
  if (is_stored_before_reading(array->parts[REAL], shape_count(&shape)) &&
      engine_evaluate(array->parts, 2) != OK)
    return NULL;
  return MAP_PARTS(array, read_part(part, &selection, &shape));
}

// The positions along one dimension that a deletion keeps.
static Array *kept_by(const Selection *selection, int dimension) {
  Selection only = {.count = 1, .selectors = {selection->selectors[dimension]}};
  only.folded = shape_matrix(selection->folded.extent[dimension], 1);
  only.region = shape_matrix(only.selectors[0].count, 1);
  Array *list = wrap_real(CLASS_DOUBLE, selection_places(&only), false);
  Array *keep = list ? retain(array_filled(CLASS_LOGICAL, &only.folded, 1)) : NULL;
  Status status =
      keep ? array_assign(&keep, &(Subscript){SUBSCRIPT_ARRAY, {.array = list}}, 1, array_scalar(0))
           : FAILED;
  return temporary(keep) && status == OK ? array_find(keep, INT64_MAX, false) : NULL;
}

// The one dimension that the subscripts do not cover; -1 if there are several.
static Status deleted_dimension(const Selection *selection, int *dimension) {
  int partial = 0;
  *dimension = 0;
  for (int d = selection->count - 1; d >= 0; d--) {
    if (selection->selectors[d].is_colon) continue;
    Array *kept = kept_by(selection, d);
    NEED(kept);
    if (array_count(kept) > 0 || partial == 0) *dimension = d;
    partial += array_count(kept) > 0;
  }
  if (partial > 1) *dimension = -1;
  return OK;
}

Array *array_delete(Array *array, const Subscript *subscripts, int count) {
  Selection selection;
  if (!settled(array) || selection_resolve(array_shape(array), subscripts, count, &selection) != OK)
    return NULL;
  for (int d = 0; d < count; d++)
    if (selection.selectors[d].count == 0 && !selection.selectors[d].is_colon) return array;
  int dimension = 0;
  if (count == 0 || selection_check_range(&selection) != OK ||
      (count > 1 && deleted_dimension(&selection, &dimension) != OK))
    return fail_null("MATLAB:subsdeldimmismatch", "A deletion needs a subscript.");
  if (dimension < 0)
    return fail_null("MATLAB:null_assignment_multiple_indices",
                     "A null assignment can have only one non-colon index.");
  Array *kept = kept_by(&selection, dimension);
  if (!kept) return NULL;
  Subscript rest[MAX_RANK] = {{SUBSCRIPT_COLON}};
  if (count == 1 && selection.selectors[0].is_colon) {
    Shape empty = shape_matrix(0, 0);
    kept = array_reshape(kept, &empty);
  } else if (count == 1) {
    kept = array_transpose(kept, false);
  }
  rest[dimension] = (Subscript){SUBSCRIPT_ARRAY, {.array = kept}};
  int rank =
      count == 1 || dimension == count - 1 ? count : (int)larger(count, array_shape(array)->rank);
  return kept ? array_index(array, rest, rank) : NULL;
}
