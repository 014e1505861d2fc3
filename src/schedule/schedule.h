// A schedule says how a program runs: which nodes are stored, which kernel computes each, and how
// each kernel's elements are shared out. It is plain data. No schedule changes a result.
#pragma once

#include "schedule/pins.h"

// Why a node is computed once, by one step, instead of wherever it is used.
typedef enum {
  INLINED,
  STORED_AS_TARGET,
  STORED_FOR_REUSE,
  STORED_TO_RELEASE, // it is much smaller than what it would keep alive
  STORED_AS_FOLD,
  STORED_BY_LIBRARY,
  STORED_FOR_LIBRARY,
  STORED_AS_TRANSPOSE, // by the device's routine
  STORED_FOR_TRANSPOSE,
  STORED_AS_REGION,
  STORED_FOR_REGION,
  STORED_FOR_OVERLAP,  // several elements of its users read each of its elements
  STORED_FOR_SHARING,  // several kernels need it
  STORED_FOR_BINDINGS, // its user would read more buffers than the device allows
  STORED_AS_SCHEDULED,
} Storage;

typedef struct {
  Storage storage;
  int step, phase;    // of a stored node
  bool written;       // to a buffer. If not, only its own kernel needs it
  bool outlives;      // its elements may be needed after the program
  bool partial;       // only some of its elements are computed
  bool needs_base;    // a region whose value is not stored, although it reads the base
  bool reads_itself;  // a region whose kernel reads its base in the buffer that it writes
  int last_reader;    // the last step that reads it, or -1
  int earlier_reader; // the one before that
} Stage;

// A kernel's phases run in turn on each run of elements. A fold's result is ready in the next.
typedef struct {
  int node, phase;
  bool carried; // kept for a later phase
} Member;

typedef struct {
  int64_t units_per_group; // CPU: runs of elements in a group
  int threads;             // GPU: in a group
  int team;                // GPU: threads that share one run of a fold; 1 if each has its own
  int side_by_side;  // GPU: unless 0, neighbouring threads are in this many teams, each with a row
  int per_thread;    // GPU: elements that a thread has in flight
  int columns;       // GPU: unless 0, a team folds this many columns at once
  int64_t row;       // GPU: if not 0, those elements are in neighbouring rows of this length
  bool stops_early;  // GPU: a thread stops once its any or all is decided
  bool takes_points; // GPU: they are the coordinates of a point, which may also be one such row
  bool splits_interior; // elements away from all edges get code without tests
  int resident;         // GPU: groups that a multiprocessor should hold at once, or 0
  bool waits;           // GPU: a long scan is one launch, whose groups wait for earlier ones
  bool columns_first;   // CPU: it takes one run of every column before the next of any
  int unrolled_row;     // CPU: unless 0, each lane takes a whole row of this length
  int unrolled_columns; // CPU: unless 0, each lane takes one element from each of this many rows
  bool has_subgroups;   // GPU: they can shuffle without the rest of their group
} Tiling;

// The loops of a nest or a window come from directives.
typedef enum {
  STEP_KERNEL,
  STEP_REGION,
  STEP_LIBRARY,
  STEP_THIN_PRODUCT,
  STEP_NEST,
  STEP_WINDOW
} StepKind;

typedef struct {
  StepKind kind;
  int64_t count; // of the elements that it iterates over
  // Its folds all go along `axis`, in runs of `run`. With no folds, the axis is everything.
  Axis axis;
  int64_t run;
  int64_t row; // the length of its rows, if it reads at other elements than the one it computes
  bool shares_rows; // its columns all need some value of each row
  bool reduces;
  int scans;
  bool is_ordered; // it has a scan, or a reduction of tuples
  bool reverse;    // some scan starts at the last element
  int phases, cost, memories;
  Member *members; // in the program's order
  int member_count;
  Tiling tiling;
} Step;

typedef struct {
  Stage *stages; // one for each node
  Step *steps;   // in order of execution
  int step_count;
  const Device *device;
  Pins pins;
  bool is_automatic; // its directives are an autoscheduler's
} Schedule;

// Makes a schedule in the pool of temporaries. What `directives`, which may be NULL, leave open is
// decided by default. If they name none of its stages and it `may_group`, stages are grouped too.
Status schedule_make(const Program *program, const Device *device, Directives *directives,
                     bool may_group, Schedule *schedule) MUST_USE;
// Marks the directives that it follows as used.
void schedule_note_use(const Schedule *schedule);
// For each node that a kernel reads or writes, the `reach` and `wraps` of its footprint. In the
// pool.
Footprint *step_reach(const Program *program, const Schedule *schedule, const Step *step);

// For a thin region, a dimension along which most elements are known to lie outside it; else -1.
int thin_dimension(const Node *update);

// Whether the `count` updates that end with `last` leave nothing of what they began with. This
// reads offsets that a plan's key does not hold.
bool pages_cover(const Node *last, int count);

static inline int64_t step_runs(const Step *step) {
  return divide_up(step->axis.length, step->run);
}
// Elements of a fold across rows that the CPU keeps running totals for at once.
enum { STRIP = 1024 };
// Elements of a run that one thread of a GPU can hold in registers.
enum { MOST_PER_THREAD = 16 };
// The same for a light scan, whose elements wait in local memory.
enum { MOST_HELD = 32 };

// The members of a fold's operand that are not constants, as bits.
uint64_t varying_members(const Node *fold);

// The local memory of a GPU skips an element after every 128 bytes, so that threads which each take
// consecutive elements use different banks.
static inline int padding_bits(Type type) { return type_size(type) == 8 ? 4 : 5; }
static inline int64_t padded_count(Type type, int64_t count) {
  return count + (count >> padding_bits(type));
}

static inline int power_of_two_above(int64_t value) {
  int power = 1;
  while (power < value) power *= 2;
  return power;
}

// What a group may have: the device's limit, or else CUDA's.
static inline int gpu_most_threads(const Device *device) {
  return device->limits.threads ? device->limits.threads : 1024;
}
static inline int64_t gpu_local_bytes(const Device *device) {
  return device->limits.local_bytes ? (int64_t)device->limits.local_bytes : 48 << 10;
}

// Mesa's software adapter silently ends a thread's loops after 65,535 iterations in all.
enum { MOST_SOFTWARE_ITERATIONS = 60000 };
