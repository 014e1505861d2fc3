#include "schedule/program.h"

#include <string.h>

#include "graph/circuit.h"

enum { LARGEST_LITERAL_OFFSET = 8, MOST_WORDS_PER_NODE = 4 + 4 * MAX_RANK };

bool offset_is_literal(const Node *node, int dimension) {
  const Stride *stride = &node->strides[dimension];
  int64_t extent = node->inputs[0]->shape.extent[dimension];
  if (extent == 1 || node->has_fixed_offsets ||
      coordinate_dimension(&node->inputs[0]->shape) == dimension)
    return true;
  // A single row or column is most often picked by a loop's counter.
  if (node->kind == NODE_VIEW ? stride->step == 0 : node->inputs[1]->shape.extent[dimension] == 1)
    return false;
  return stride->offset <= LARGEST_LITERAL_OFFSET ||
         (stride->wraps && extent - stride->offset <= LARGEST_LITERAL_OFFSET);
}

bool offset_is_known(const Node *node, int dimension) {
  int64_t offset = node->strides[dimension].offset;
  return offset_is_literal(node, dimension) ||
         smaller(offset, node->inputs[0]->shape.extent[dimension] - offset) <= EDGE_WIDTH;
}

// The key says of each such offset whether it equals the last one along its dimension.
bool offsets_are_equal(const Program *program, const Node *earlier, const Node *later,
                       int dimension) {
  for (int i = earlier->index; i < later->index; i++) {
    const Node *node = program->nodes[i];
    if ((node->kind == NODE_VIEW || node->kind == NODE_UPDATE) && dimension < node->stride_count &&
        !offset_is_known(node, dimension) &&
        node->strides[dimension].offset != later->strides[dimension].offset)
      return false;
  }
  return true;
}

int reshaped_dimension(const Shape *from, int dimension, const Shape *to) {
  int found = -1;
  for (int d = 0, e = 0; d < from->rank; d++) {
    if (from->extent[d] == 1) continue;
    while (e < to->rank && to->extent[e] == 1) e++;
    if (e == to->rank || to->extent[e] != from->extent[d]) return -1;
    if (d == dimension) found = e;
    e++;
  }
  return found;
}

const Shape *stage_grid(const Node *stage) {
  if (stage->kind != NODE_REDUCE) return &stage->shape;
  const Node *node = stage->inputs[0];
  while (node->kind == NODE_MAP || node->kind == NODE_RESHAPE) {
    int k = 0;
    while (k < node->input_count && node->inputs[k]->count != node->count) k++;
    if (k == node->input_count || !shape_is_vector(&node->shape)) break;
    node = node->inputs[k];
  }
  return &node->shape;
}

int nearby_end(const Node *node, int dimension) {
  const Stride *stride = &node->strides[dimension];
  if (node->kind == NODE_VIEW ? stride->step != 0 : stride->step != 1) return 0;
  int64_t width = node->kind == NODE_VIEW ? 1 : node->inputs[1]->shape.extent[dimension];
  if (stride->offset + width <= EDGE_WIDTH) return -1;
  return node->inputs[0]->shape.extent[dimension] - stride->offset <= EDGE_WIDTH;
}

static Status add_node(Program *program, Node *node) {
  TRY(RESERVE(program->nodes, program->node_capacity, program->count + 1));
  node->index = program->count;
  node->uses_in_program = 0;
  program->nodes[program->count++] = node;
  for (int k = 0; k < node->input_count; k++) node->inputs[k]->uses_in_program++;
  return OK;
}

// One kernel computes a fold's siblings with it. They were recorded one after another.
static Status visit(Program *program, Node *node) {
  for (int k = 0; k < node->input_count; k++)
    if (node->inputs[k]->index < 0) TRY(visit(program, node->inputs[k]));
  if (!node->circuit) return add_node(program, node);
  Node *first = node;
  while (first->previous && nodes_are_siblings(first->previous, node)) first = first->previous;
  for (; first && nodes_are_siblings(first, node); first = first->next)
    if (first->index < 0) TRY(add_node(program, first));
  return OK;
}

static uint64_t *describe_circuit(const Node *node, uint64_t *word) {
  const Circuit *circuit = node->circuit;
  *word++ = (uint64_t)circuit->gate_count << 32 | node->input_count << 24 | circuit->width << 16 |
            node->member << 1 | node->reverse;
  for (int k = 3; k < node->input_count; k++) *word++ = node->inputs[k]->index;
  memcpy(word, circuit->gates, circuit->gate_count * sizeof(Gate));
  return word + circuit->gate_count;
}

static size_t most_words(const Node *node) {
  return MOST_WORDS_PER_NODE + (node->circuit ? node->input_count + node->circuit->gate_count : 0);
}

static uint64_t *describe_details(const Node *node, int64_t *last_offsets, uint64_t *word) {
  switch (node->kind) {
  case NODE_CONSTANT:
    if (node->type == TYPE_BOOL || node->count > 1)
      *word++ = (node->constant.bits == 0) | node->arbitrary << 1;
    if (node->is_fixed) *word++ = node->constant.bits;
    break;
  case NODE_IOTA: *word++ = node->step == 1; break;
  case NODE_VIEW:
  case NODE_UPDATE:
    for (int d = 0; d < node->inputs[0]->shape.rank; d++) {
      const Stride *stride = &node->strides[d];
      bool is_known = offset_is_known(node, d);
      *word++ =
          is_known ? (uint64_t)stride->offset : UINT64_MAX - (stride->offset == last_offsets[d]);
      if (!is_known) last_offsets[d] = stride->offset;
      *word++ = (uint64_t)stride->step << 9 | node->spares_reads << 8 |
                (nearby_end(node, d) + 1) << 6 | stride->from << 1 | stride->wraps;
    }
    break;
  case NODE_GATHER:
  case NODE_REDUCE:
  case NODE_SCAN:
  case NODE_PRODUCT:
  case NODE_TRANSFORM:
    *word++ = (uint64_t)node->block << 32 | node->dimension << 16 | node->dimension_count << 8 |
              node->may_be_real << 3 | node->inverse << 2 | node->transpose_left << 1 |
              node->transpose_right;
    break;
  default: break;
  }
  return word;
}

static uint64_t *describe(const Node *node, int role, int64_t *last_offsets, uint64_t *word) {
  bool inherits_shape = node->input_count > 0 && node->kind == NODE_MAP;
  bool is_scalar = node->count == 1, is_fixed = node->kind == NODE_CONSTANT && node->is_fixed;
  *word++ = (uint64_t)(node->input_count > 0 ? node->inputs[0]->index : 0) << 32 |
            (unsigned)(node->kind << 26 | node->type << 21 | node->op << 12 | role << 8 |
                       is_scalar << 7 | is_fixed << 6 | node->shape.rank);
  if (node->input_count > 1)
    *word++ = (uint64_t)node->inputs[1]->index << 32 |
              (node->input_count > 2 ? node->inputs[2]->index : 0);
  for (int d = 0; !inherits_shape && !is_scalar && d < node->shape.rank; d++)
    *word++ = node->shape.extent[d];
  return describe_details(node, last_offsets, node->circuit ? describe_circuit(node, word) : word);
}

static int role_of(Node *node) {
  // This one is computed a second time. In a loop, so would all its successors be.
  if (node_is_pending(node) && node->visited && node->site) node->site->reused = true;
  // A generated array is stored if it is the base of a region, so it too may have other owners.
  bool is_number = node_is_generated(node) && node->count == 1;
  if (is_number || node->counted.references == node->uses_in_program) return 0;
  if (!node_is_pending(node)) return ROLE_HELD;
  return node->visited || (node->site && node->site->reused) ? ROLE_HELD | ROLE_REUSED : ROLE_HELD;
}

static Status visit_all(Program *program, Node *const *nodes, int count) {
  for (int k = 0; k < count; k++)
    if (nodes[k]->index < 0) TRY(visit(program, nodes[k]));
  return OK;
}

// What follows the reverse scan of a derivative also reads the forward one, and so can share its
// kernel only if the forward one comes first.
static Status put_forward_scans_first(Program *program, Node *const *targets, int count) {
  bool has_reverse = false, is_late = false;
  for (int i = 0; i < program->count; i++) {
    has_reverse |= program->nodes[i]->kind == NODE_SCAN && program->nodes[i]->reverse;
    is_late |= has_reverse && program->nodes[i]->kind == NODE_SCAN && !program->nodes[i]->reverse;
  }
  if (!is_late) return OK;
  Node **forward = (Node **)allocate(program->count, sizeof(Node *));
  NEED(forward);
  int found = 0;
  for (int i = 0; i < program->count; i++)
    if (program->nodes[i]->kind == NODE_SCAN && !program->nodes[i]->reverse)
      forward[found++] = program->nodes[i];
  program_forget(program);
  program->count = 0;
  Status status = visit_all(program, forward, found);
  free((void *)forward);
  return status == OK ? visit_all(program, targets, count) : FAILED;
}

Status program_gather(Program *program, Node *const *targets, int count) {
  program->count = 0;
  program->key_length = 0;
  TRY(visit_all(program, targets, count));
  TRY(put_forward_scans_first(program, targets, count));
  TRY(RESERVE(program->roles, program->role_capacity, program->count));
  for (int i = 0; i < program->count; i++) program->roles[i] = role_of(program->nodes[i]);
  for (int k = 0; k < count; k++) program->roles[targets[k]->index] = ROLE_TARGET | ROLE_HELD;
  int64_t last_offsets[MAX_RANK] = {0};
  for (int i = 0; i < program->count; i++) {
    TRY(RESERVE(program->key, program->key_capacity,
                program->key_length + most_words(program->nodes[i])));
    uint64_t *end = describe(program->nodes[i], program->roles[i], last_offsets,
                             program->key + program->key_length);
    program->key_length = end - program->key;
  }
  return OK;
}

void program_forget(Program *program) {
  for (int i = 0; i < program->count; i++) program->nodes[i]->index = -1;
}

void program_free(Program *program) {
  free(program->nodes);
  free(program->roles);
  free(program->key);
  *program = (Program){0};
}
