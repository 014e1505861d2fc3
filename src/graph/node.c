// The life of a node: allocation, the list of pending work, and becoming data.
#include "graph/node.h"

#include <string.h>

#include "graph/circuit.h"
#include "graph/eager.h"

#ifdef __SANITIZE_ADDRESS__
enum { MOST_SPARE = 0 };
#else
enum { MOST_SPARE = 2048 };
#endif
enum { FOLD_WEIGHT = 8, LIBRARY_WEIGHT = 32, BYTES_PER_WEIGHT = 1 << 20, MOST_MEMORY_WEIGHT = 256 };

_Thread_local Graph graph = {.small = INT64_MAX};
_Thread_local int64_t engine_recorded;
_Thread_local Site *engine_current_site;

static _Thread_local struct {
  Node *first;
  int count;
} spare;

void graph_free_spare_nodes(void) {
  for (Node *node; (node = spare.first);) {
    spare.first = node->next;
    free(node);
  }
  spare.count = 0;
}

void node_unlist(Node *node) {
  if (!node->next && !node->previous && graph.newest != node) return;
  if (node->previous) node->previous->next = node->next;
  *(node->next ? &node->next->previous : &graph.newest) = node->previous;
  node->previous = node->next = NULL;
  engine_recorded -= node->weight;
}

static void drop_contents(Node *node) {
  node_unlist(node);
  if (node->kind == NODE_DATA) release(node->buffer);
  if ((node->kind == NODE_VIEW || node->kind == NODE_UPDATE) && node->strides != node->few_strides)
    free(node->strides);
  // The array API keeps chains short, so this recursion is shallow.
  for (int k = 0; k < node->input_count; k++) {
    node->inputs[k]->uses--;
    release(node->inputs[k]);
  }
  node->input_count = 0;
  if (node->inputs != node->few_inputs) free((void *)node->inputs);
  node->inputs = node->few_inputs;
  release(node->circuit);
  node->circuit = NULL;
}

static void destroy(void *object) {
  Node *node = object;
  drop_contents(node);
  if (spare.count >= MOST_SPARE) return free(node);
  node->next = spare.first;
  spare.first = node;
  spare.count++;
}

void node_store(Node *node, Buffer *buffer) {
  drop_contents(node);
  node->kind = NODE_DATA;
  node->buffer = buffer;
  node->depth = 0;
}

static Status check_size(const Shape *shape, int64_t count) {
  // Far more than any memory, since an array that is fused away is never stored.
  if (count <= (int64_t)1 << 48) return OK;
  return fail("MATLAB:pmaxsize", "Requested array (%s) exceeds the maximum possible variable size.",
              shape_name(shape).text);
}

Node *node_new(NodeKind kind, Type type, const Shape *shape, Node *const *inputs, int input_count) {
  int64_t count = shape_count(shape);
  if (check_size(shape, count) != OK) return NULL;
  Node *node = spare.first;
  if (node) {
    spare.first = node->next;
    spare.count--;
  } else if (!(node = allocate(1, sizeof *node))) {
    return NULL;
  }
  node->inputs = input_count <= COUNT(node->few_inputs)
                     ? node->few_inputs
                     : (Node **)allocate(input_count, sizeof(Node *));
  if (!node->inputs) return free(node), NULL;
  node->circuit = NULL;
  node->counted = (Counted){1, destroy};
  node->uses = node->depth = node->weight = node->element_accesses = node->probes = node->member =
      0;
  node->kind = kind;
  node->type = type;
  node->op = OP_COUNT;
  node->input_count = input_count;
  node->count = count;
  node->first = node->step = 0; // clears the whole union
  node->bounds.known = node->visited = node->unclaimed = node->measured = node->doubted =
      node->unknown = node->follows_real_spectrum = false;
  node->site = engine_current_site;
  node->progression = STEPS_UNKNOWN;
  node->name = node->alias = NULL;
  node->named_at = 0;
  node->iteration = graph.iteration;
  node->index = -1;
  node->previous = node->next = NULL;
  node->shape = *shape;
  for (int k = 0; k < input_count; k++) {
    node->inputs[k] = retain(inputs[k]);
    inputs[k]->uses++;
    node->unknown |= node_is_unknown(inputs[k]);
    node->follows_real_spectrum |= inputs[k]->follows_real_spectrum;
  }
  return temporary(node);
}

static Status set_strides(Node *node, const Stride *strides, int rank) {
  node->stride_count = rank;
  NEED(node->strides =
           rank <= COUNT(node->few_strides) ? node->few_strides : allocate(rank, sizeof *strides));
  for (int d = 0; d < rank; d++) node->strides[d] = strides[d];
  return OK;
}

Status node_set_strides(Node *node, const Stride *strides) {
  return set_strides(node, strides, node->inputs[0]->shape.rank);
}

Node *node_copy(const Node *model, Node *const *inputs) {
  Node *node = node_new(model->kind, model->type, &model->shape, inputs, model->input_count);
  if (!node) return NULL;
  node->op = model->op;
  node->site = model->site;
  node->name = model->name;
  node->alias = model->alias;
  node->named_at = model->named_at ? ++graph.namings : 0;
  node->circuit = retain(model->circuit);
  node->member = model->member;
  if (model->kind == NODE_VIEW || model->kind == NODE_UPDATE) {
    node->has_fixed_offsets = model->has_fixed_offsets;
    node->spares_reads = model->spares_reads;
    return set_strides(node, model->strides, model->stride_count) == OK ? node : NULL;
  }
  node->first = model->first; // copies the whole union
  node->step = model->step;
  return node;
}

static int own_weight(const Node *node) {
  switch (node->kind) {
  case NODE_MAP: return op_info[node->op].cost;
  case NODE_RESHAPE:
  case NODE_VIEW: return 0;
  case NODE_PRODUCT:
  case NODE_TRANSFORM: return LIBRARY_WEIGHT;
  case NODE_REDUCE:
  case NODE_SCAN:
    return FOLD_WEIGHT + (node->circuit ? node->circuit->cost / node->circuit->width : 0);
  default: return 2;
  }
}

void node_record(Node *node) {
  node->weight = own_weight(node);
  for (int k = 0; k < node->input_count; k++) {
    Node *input = node->inputs[k];
    if (input->depth >= node->depth) node->depth = input->depth + 1;
    if (node_is_pending(input) && input->iteration != graph.iteration && input->site)
      input->site->reused = true;
    // Pending work keeps its inputs alive, so memory counts towards a flush too.
    if (input->unclaimed)
      node->weight +=
          (int)smaller((int64_t)node_bytes(input) / BYTES_PER_WEIGHT, MOST_MEMORY_WEIGHT);
    input->unclaimed = false;
  }
  if (graph.deferring) return;
  node->previous = graph.newest;
  if (graph.newest) graph.newest->next = node;
  graph.newest = node;
  engine_recorded += node->weight;
}

Node *node_finish(Node *node) {
  if (!node) return NULL;
  if (eager_is_worthwhile(node)) return eager_evaluate(node) == OK ? node : NULL;
  node_record(node);
  return node;
}

Node *node_data(Type type, const Shape *shape, void **elements) {
  Node *node = node_new(NODE_DATA, type, shape, NULL, 0);
  if (!node || !(node->buffer = buffer_new(cpu_device(), node_bytes(node)))) return NULL;
  node->unclaimed = true;
  *elements = node->buffer->host;
  return node;
}

static bool same_contents(const Node *a, const Node *b) {
  switch (a->kind) {
  case NODE_DATA: return a->buffer == b->buffer;
  case NODE_CONSTANT: return a->constant.bits == b->constant.bits;
  case NODE_IOTA: return a->first == b->first && a->step == b->step;
  case NODE_MAP:
  case NODE_RESHAPE: return true;
  default: return false;
  }
}

static bool equal_within(const Node *a, const Node *b, int depth) {
  if (a == b) return true;
  // Nodes from an earlier iteration may be equal only by the chance of how the loop began.
  graph.observations +=
      node_is_pending(a) && (a->iteration != graph.iteration || b->iteration != graph.iteration);
  if (depth == 0 || a->kind != b->kind || a->type != b->type ||
      !shape_equal(&a->shape, &b->shape) || !same_contents(a, b) ||
      (a->kind == NODE_MAP && a->op != b->op))
    return false;
  for (int k = 0; k < a->input_count; k++)
    if (!equal_within(a->inputs[k], b->inputs[k], depth - 1)) return false;
  return true;
}

bool node_equal(const Node *a, const Node *b) { return equal_within(a, b, 6); }
