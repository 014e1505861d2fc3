// What is known about arrays of subscripts.
#include "array/ordering.h"
#include "array/ordering/offload.h"

Status array_check_subscripts(Array *array, int64_t limit, bool *valid, int64_t *highest) {
  NEED(narrowed(array));
  Node *list = array->parts[REAL];
  *valid = !array->parts[IMAGINARY];
  *highest = 0;
  if (list->count == 0) return OK;
  bool fits = false;
  if (limit > 0)
    TRY(node_fits(list, whole_bounds(1, smaller(limit, ((int64_t)1 << 53) - 1)), &fits));
  *highest = limit;
  if (fits) return OK;
  Bounds bounds = node_bounds(list);
  if (!list->measured) TRY(node_measure(list, &bounds));
  *valid &= bounds.whole && bounds.low >= 1 && bounds.high < 0x1p53;
  *highest = bounds.high < 0x1p53 ? (int64_t)bounds.high : 0;
  return OK;
}

Array *array_known_whole(Array *array, int64_t low, int64_t high) {
  if (!settled(array)) return NULL;
  // A reshape does not last, and a range or a constant knows better.
  Node *node = array->parts[REAL];
  for (; !node_is_generated(node); node = node->inputs[0]) {
    Bounds own = node->bounds, promised = whole_bounds(low, high);
    if (!own.known) node->progression = STEPS_UNKNOWN;
    if (!own.known || !own.whole || own.low < promised.low || own.high > promised.high)
      node->bounds = promised, node->measured = false;
    if (node->kind != NODE_RESHAPE) break;
  }
  return array;
}
