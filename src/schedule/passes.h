// The passes of the default schedule.
#pragma once

#include "schedule/schedule.h"

enum { MUCH_SMALLER = 4 }; // times
enum { LONG_ROW = 1024 };  // below this, many subgroups of a GPU have an element at an edge

// A thread of a GPU takes all the columns of a tall matrix that has no more than this.
enum { FEW_COLUMNS = MOST_PER_THREAD };

enum { FEW_THREADS = 128 }; // for each multiprocessor of a GPU, which it runs all at once

// Names the length and stride of the lines, such as columns or rows, that an array is cut into.
typedef int64_t Lines;

// What computing one element of a node takes, down to the nodes that are stored.
typedef struct {
  int work, reads;
  int near_work;  // down to the nearest views instead
  int64_t holds;  // the most elements in any stored node that it needs
  Lines lines;    // of a reduction that it is a function of, if that can share a kernel with it
  int large_uses; // that is, other than by thin slices
  bool is_viewed; // by one of those
} Estimate;

typedef struct {
  const Program *program;
  const Device *device;
  Schedule *schedule;
  Estimate *estimates;
} Planner;

static inline Stage *stage_of(const Planner *planner, const Node *node) {
  return &planner->schedule->stages[node->index];
}

static inline const Pin *pin_of(const Planner *planner, const Node *node) {
  static const Pin none = {.leader = -1};
  return planner->schedule->pins.of ? &planner->schedule->pins.of[node->index] : &none;
}

// Whether a kernel that needs the node finds it already computed.
static inline bool is_source(const Planner *planner, const Node *node) {
  return node->kind == NODE_DATA || stage_of(planner, node)->storage != INLINED;
}

// Whether input k is read at the very offset that is being computed.
static inline bool reads_same_offset(const Node *node, int k) {
  return node->kind == NODE_MAP || (node->kind == NODE_GATHER && k == 1)
             ? node->inputs[k]->count == node->count
             : node->kind == NODE_RESHAPE || (node->kind == NODE_UPDATE && k == 0);
}

// The lines along which input k expands, if they are no longer than a run; else 0.
Lines spread_lines(const Node *node, int k);
// Those that a reduction folds, if a kernel can hold one whole; else 0.
Lines whole_lines(const Device *device, const Node *node);
// A group of a GPU takes enough rows side by side to use all of each piece of memory that it reads.
enum { SECTOR_BYTES = 32 };
static inline int largest_row_team(const Device *device) {
  return gpu_most_threads(device) / (SECTOR_BYTES / (int)sizeof(float));
}
// Whether it is a product that the device computes with a kernel of ours, operands and all.
bool is_thin_product(const Device *device, const Node *node);
// The number of elements that the step which stores the node iterates over.
int64_t domain_count(const Node *node);

// Whether it only moves most of its input, which is then the better one to store.
bool passes_through(const Node *node);
// If a view transposes, the bytes in its input between neighbours of its own columns; else 0.
int64_t transposed_leap(const Node *node);
// For a node whose users would read each element `reads` times if it were inlined.
bool is_transposed_apart(const Planner *planner, const Node *node, double reads);

// Whether an update's region has no gaps, and whether it is also most of the array.
bool is_dense_update(const Node *node);
bool covers_most(const Node *update);

// Whether its elements can be computed by any loops over them, and not only by a routine of its
// own.
bool has_plain_loops(const Node *node);

// Call the first on every node before the second on any.
void count_uses(const Planner *planner, const Node *node);
void estimate_node(const Planner *planner, const Node *node);
Status choose_storage(const Planner *planner) MUST_USE;
// Whether a kernel can write the node and use that many other buffers.
bool can_bind(const Planner *planner, const Node *node, int others);
Status limit_bindings(const Planner *planner) MUST_USE;
Status choose_steps(const Planner *planner) MUST_USE;

// ---- in_place.c. A page is a row, column or slab of an array.

static inline bool is_region(const Schedule *schedule, const Node *node) {
  return schedule->stages[node->index].storage == STORED_AS_REGION;
}
// Whether an update writes another page of one that nothing else needs, so that one kernel can
// write both.
bool continues_pages(const Program *program, const Node *update);
// The update that does so after this one, or NULL.
const Node *next_page(const Program *program, const Node *update);
// Whether it and those after it write as many pages as the array has.
bool starts_all_pages(const Program *program, const Node *update);

// ---- products.c

// Returns whether it has moved the node's step, after which lifetimes are out of date.
bool advance_product(const Planner *planner, const Node *node);

// ---- ordered.c

// The first node of the program that the same fold on tuples gives, unless that is this one.
const Node *earlier_sibling(const Program *program, const Node *node);
// Whether the order of its folds lets a step take the node, whose own step would be `own`.
bool can_share_order(const Planner *planner, int candidate, const Node *node, const Step *own,
                     int phase);
// Tiles the step for a GPU, unless each thread should fold a line alone.
bool tile_in_order(const Program *program, const Schedule *schedule, const Device *device,
                   Step *step);
