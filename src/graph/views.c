// Constructors of the nodes that only move elements.
#include "graph/pieces.h"

// A node that is found behind another needs a reference of its own, as the other lets go of it once
// evaluated.
static Node *reshape_found(Node *node, const Shape *shape) {
  return shape_equal(&node->shape, shape) ? temporary(retain(node)) : node_reshape(node, shape);
}

Node *node_reshape(Node *node, const Shape *shape) {
  if (!node || shape_equal(&node->shape, shape)) return node;
  if (node->kind == NODE_CONSTANT) return node_constant(node->type, shape, node->constant);
  if (node->kind == NODE_IOTA) return node_iota(node->type, shape, node->first, node->step);
  if (node->kind == NODE_RESHAPE) return reshape_found(node->inputs[0], shape);
  if (node->kind != NODE_DATA)
    return node_finish(node_new(NODE_RESHAPE, node->type, shape, &node, 1));
  Node *alias = node_new(NODE_DATA, node->type, shape, NULL, 0);
  if (!alias) return NULL;
  alias->buffer = retain(node->buffer);
  alias->bounds = node->bounds;
  alias->follows_real_spectrum = node->follows_real_spectrum;
  return alias;
}

void strides_identity(Stride strides[MAX_RANK]) {
  for (int d = 0; d < MAX_RANK; d++) strides[d] = (Stride){0, 1, d, false};
}

// Whether the view keeps every element in order, as the transpose of a vector does.
static bool keeps_order(const Node *node, const Shape *shape, const Stride *strides) {
  int previous = -1;
  for (int d = 0; d < node->shape.rank; d++) {
    if (node->shape.extent[d] == 1) continue;
    const Stride *stride = &strides[d];
    if (stride->offset != 0 || stride->step != 1 || stride->from <= previous) return false;
    if (shape->extent[stride->from] != node->shape.extent[d]) return false;
    previous = stride->from;
  }
  return shape_count(shape) == node->count;
}

// Rewrites a view of `inner` as a view of its input. False if two wraps would meet.
static bool compose(const Node *inner, const Stride *outer, Stride *composed) {
  for (int d = 0; d < inner->inputs[0]->shape.rank; d++) {
    Stride first = composed[d] = inner->strides[d];
    if (first.step == 0) continue;
    Stride second = outer[first.from];
    if (first.wraps || second.wraps) return false;
    composed[d] = (Stride){first.offset + first.step * second.offset, first.step * second.step,
                           second.from, false};
  }
  return true;
}

enum { THIN = 16 }; // times smaller than its array
enum { MOST_VISITS = 400 };

// Whether a view reads nothing of the region that an update replaces.
static bool misses_region(const Node *update, const Shape *shape, const Stride *strides) {
  for (int d = 0; d < update->shape.rank; d++) {
    Stride view = strides[d], region = update->strides[d];
    int64_t last = view.offset + (view.step ? view.step * (shape->extent[view.from] - 1) : 0);
    int64_t end = region.offset + region.step * (update->inputs[1]->shape.extent[d] - 1);
    if (!view.wraps &&
        (larger(view.offset, last) < region.offset || smaller(view.offset, last) > end))
      return true;
  }
  return false;
}

// Whether it reads only between the region's elements, as red squares lie between black ones.
static bool falls_between(const Node *update, const Stride *strides) {
  for (int d = 0; d < update->shape.rank; d++) {
    Stride view = strides[d], region = update->strides[d];
    if (!view.wraps && view.step % region.step == 0 &&
        (view.offset - region.offset) % region.step != 0)
      return true;
  }
  return false;
}

// Whether a view reads just the region that an update replaces, as it was written.
static bool is_whole_region(const Node *update, const Shape *shape, const Stride *strides) {
  bool is_same = shape_equal(shape, &update->inputs[1]->shape);
  for (int d = 0; is_same && d < update->shape.rank; d++) {
    Stride view = strides[d], region = update->strides[d];
    is_same = view.offset == region.offset && !view.wraps &&
              (shape->extent[d] == 1 ? view.step == 0 || shape->extent[view.from] == 1
                                     : view.step == region.step && view.from == d);
  }
  return is_same;
}

static bool is_thin_update(const Node *node) {
  return node->kind == NODE_UPDATE && node->inputs[1]->count * THIN <= node->count;
}

// Reading behind a thin update gives its base a second reader. The update can then neither be done
// in place nor join the kernel of its base, unless that is being computed and the view is thin too.
static bool is_worth_bypassing(const Node *update, const Shape *shape) {
  if (!is_thin_update(update)) return !is_joined(update) || pieces_dimension(update) >= 0;
  if (shape_count(shape) * THIN > update->count) return false;
  for (int passed = 0; passed < THIN && is_thin_update(update); passed++)
    update = update->inputs[0];
  return node_is_pending(update) && !is_thin_update(update);
}

Node *node_view(Node *node, const Shape *shape, const Stride *strides) {
  if (!node) return NULL;
  int cut = pieces_dimension(node);
  Node *whole = node, *behind = node;
  bool is_older = false;
  for (; behind->kind == NODE_UPDATE && misses_region(behind, shape, strides);
       behind = behind->inputs[0]) {
    is_older |= behind->iteration != graph.iteration;
    if (node != behind || !is_worth_bypassing(node, shape)) continue;
    graph.observations += is_older;
    node = node->inputs[0];
  }
  if (is_thin_update(behind) && behind->inputs[1]->count >= graph.small &&
      is_whole_region(behind, shape, strides)) {
    graph.observations += is_older || behind->iteration != graph.iteration;
    return temporary(retain(behind->inputs[1]));
  }
  // An array that is written in a few like parts is cheaper if none of its versions is needed
  // alone.
  if (cut < 0 && node->kind == NODE_UPDATE && node->inputs[1]->count * THIN > node->count &&
      shape_equal(&node->inputs[1]->shape, &whole->inputs[1]->shape))
    node = whole;
  if (node->kind == NODE_CONSTANT) return node_constant(node->type, shape, node->constant);
  if (shape_count(shape) == 0) return node_constant(node->type, shape, (Scalar){0});
  if (cut >= 0 && (strides[cut].step == 0 || shape->extent[strides[cut].from] == 1)) {
    Stride within[MAX_RANK];
    for (int d = 0; d < cut; d++) within[d] = strides[d];
    within[cut] = (Stride){0};
    return node_view(node->inputs[1], shape, within);
  }
  if (keeps_order(node, shape, strides)) return reshape_found(node, shape);
  Stride plain[MAX_RANK];
  if (node->kind == NODE_VIEW && compose(node, strides, plain))
    return node_view(node->inputs[0], shape, plain);
  for (int d = 0; d < node->shape.rank; d++) {
    bool is_fixed = strides[d].step == 0 || shape->extent[strides[d].from] == 1;
    plain[d] = is_fixed ? (Stride){.offset = strides[d].offset} : strides[d];
  }
  Node *view = node_new(NODE_VIEW, node->type, shape, &node, 1);
  return view && node_set_strides(view, plain) == OK ? node_finish(view) : NULL;
}

Node *node_slice(Node *node, int dimension, int64_t first, int64_t step, int64_t count) {
  if (!node) return NULL;
  Shape shape = node->shape;
  shape_set(&shape, dimension, count);
  if (node->kind == NODE_IOTA && node->count == node->shape.extent[dimension])
    return node_iota(node->type, &shape, node->first + first * node->step, step * node->step);
  Stride strides[MAX_RANK];
  strides_identity(strides);
  strides[dimension] = (Stride){first, step, dimension, false};
  return node_view(node, &shape, strides);
}

Node *node_unrolled_slice(Node *node, int dimension, int64_t position) {
  Node *slice = node_slice(node, dimension, position, 1, 1);
  if (!slice || slice == node || slice->kind != NODE_VIEW) return slice;
  // A view that it was composed with may have brought offsets that do vary.
  int64_t others = -position;
  for (int d = 0; d < slice->stride_count; d++) others += slice->strides[d].offset;
  slice->has_fixed_offsets = others == 0;
  return slice;
}

Node *node_expand(Node *node, const Shape *shape) {
  if (!node || shape_equal(&node->shape, shape)) return node;
  Stride strides[MAX_RANK];
  for (int d = 0; d < MAX_RANK; d++) strides[d] = (Stride){0, node->shape.extent[d] != 1, d, false};
  return node_view(node, shape, strides);
}

Node *node_gather(Node *node, int dimension, Node *subscripts) {
  if (!node || !subscripts) return NULL;
  Shape shape = node->shape;
  shape_set(&shape, dimension, subscripts->count);
  if (node->shape.extent[dimension] == 1 || node->kind == NODE_CONSTANT || shape_count(&shape) == 0)
    return node_expand(node, &shape);
  Node *gather = node_new(NODE_GATHER, node->type, &shape, (Node *[]){node, subscripts}, 2);
  if (!gather) return NULL;
  gather->dimension = dimension;
  return node_finish(gather);
}

// Whether writing the update's elements in any order changes nothing that `node` has yet to read.
// It `is_in_step` if it is needed only at the element being written. Each visit uses up `patience`.
static bool is_spared(const Node *update, const Node *node, bool is_in_step, int *patience) {
  const Node *base = update->inputs[0],
             *source = base->kind == NODE_RESHAPE ? base->inputs[0] : base;
  if (node == source || --*patience < 0) return false;
  if (node->depth <= source->depth || !node_is_pending(node)) return true;
  if (node->kind == NODE_VIEW && node->inputs[0] == base)
    return misses_region(update, &node->shape, node->strides) ||
           falls_between(update, node->strides) ||
           (is_in_step && is_whole_region(update, &node->shape, node->strides));
  is_in_step &= node->kind == NODE_MAP || node->kind == NODE_RESHAPE;
  for (int k = 0; k < node->input_count; k++)
    if (!is_spared(update, node->inputs[k], is_in_step && node->inputs[k]->count == node->count,
                   patience))
      return false;
  return true;
}

Node *node_update(Node *base, Node *value, const Stride *strides) {
  if (!base || !value) return NULL;
  if (value->count == 0) return base;
  // A region that runs backwards is the same region with the value flipped.
  Stride forward[MAX_RANK];
  for (int d = 0; value && d < base->shape.rank; d++) {
    int64_t extent = value->shape.extent[d], step = extent == 1 ? 1 : strides[d].step;
    forward[d] = (Stride){strides[d].offset, step, d, false};
    if (step > 0) continue;
    forward[d] = (Stride){strides[d].offset + (extent - 1) * step, -step, d, false};
    value = node_slice(value, d, extent - 1, -1, extent);
  }
  if (!value || value->count == base->count) return value;
  Node *update = node_new(NODE_UPDATE, base->type, &base->shape, (Node *[]){base, value}, 2);
  if (!update || node_set_strides(update, forward) != OK) return NULL;
  bool is_unread = base->uses == 1 && base->kind != NODE_RESHAPE;
  update->spares_reads = is_unread || is_spared(update, value, true, &(int){MOST_VISITS});
  return node_finish(update);
}
