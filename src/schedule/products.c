// Brings matrix products forward, where that lets go of more memory than their results take. In a
// network's backward pass, the gradient of each layer's weights is such a product.
#include <string.h>

#include "schedule/passes.h"

// The first place that the step could have while still being the last to read what it is now, or
// its own if nothing would be gained.
static int earliest_place(const Planner *planner, const Node *product, int step) {
  int place = 0;
  size_t freed = 0;
  for (int k = 0; k < product->input_count; k++) {
    const Node *operand = through_reshapes(product->inputs[k]);
    const Stage *stage = stage_of(planner, operand);
    if (stage->storage != INLINED) place = (int)larger(place, stage->step + 1);
    if (stage->last_reader != step) continue;
    place = (int)larger(place, stage->earlier_reader + 1);
    if (!stage->outlives) freed += node_bytes(operand);
  }
  bool reads_one_array =
      through_reshapes(product->inputs[0]) == through_reshapes(product->inputs[1]);
  return freed > node_bytes(product) << reads_one_array ? place : step;
}

static void move_step(const Planner *planner, int from, int to) {
  Schedule *schedule = planner->schedule;
  Step moved = schedule->steps[from];
  memmove(schedule->steps + to + 1, schedule->steps + to, (from - to) * sizeof moved);
  schedule->steps[to] = moved;
  for (Stage *stage = schedule->stages; stage < schedule->stages + planner->program->count; stage++)
    if (stage->storage != INLINED && stage->step >= to && stage->step <= from)
      stage->step = stage->step == from ? to : stage->step + 1;
}

bool advance_product(const Planner *planner, const Node *node) {
  const Stage *stage = stage_of(planner, node);
  if (node->kind != NODE_PRODUCT || planner->schedule->steps[stage->step].kind != STEP_LIBRARY)
    return false;
  int from = stage->step, to = earliest_place(planner, node, from);
  if (to < from) move_step(planner, from, to);
  return to < from;
}
