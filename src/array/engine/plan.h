// A program's schedule, lowered and ready to run on one device. It refers to nodes by their place
// in the program, so it serves every program with the same key.
#pragma once

#include "schedule/lower.h"

typedef struct Plan Plan;

// `directives` may be NULL.
Plan *plan_new(const Program *program, Device *device, Directives *directives,
               bool may_group) MUST_USE;
void plan_free(Plan *plan);
// Whether the default schedule has put stages that read each other's neighbours in one kernel.
bool plan_is_grouped(const Plan *plan);
// Whether cutting a loop there costs more than a pass: steps are left over from a GPU's windows,
// or the result of a transform is split into its parts only to be joined again.
bool plan_has_costly_ends(const Plan *plan);
// Whether it goes through large arrays just once.
bool plan_is_one_pass(const Plan *plan);
// Each step's results become data as soon as it is launched, so after a failure the graph is still
// sound. `nodes` is the program's, and entries dangle once their nodes have been freed.
Status plan_run(Plan *plan, Node *const *nodes) MUST_USE;

// Data that a program starts from, and the targets whose values it should start from next time.
typedef struct {
  Node *const *starts, *const *ends;
  int *results; // the places of `ends` in the program
  int count;
  int64_t repeats;
} Feedback;
// Runs the plan `repeats` times, leaving its nodes pending and the last results in `starts`, and
// sets `repeats` to zero. A failure leaves all as it was.
Status plan_repeat(Plan *plan, Node *const *nodes, int node_count, Feedback *feedback) MUST_USE;
