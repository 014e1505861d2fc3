// How the schedule in force bears on the plans that flushes make.
#pragma once

#include "array/engine/plan.h"
#include "array/scheduling/scheduling.h"

// Adds to a program's key whatever of the schedule its plan depends on.
Status scheduling_describe(Program *program) MUST_USE;
// Under --device auto, loops that were written for one kind of device run on it.
typedef enum { FOR_ANY_DEVICE, FOR_CPU, FOR_GPU } Intent;
Intent scheduling_intent(const Program *program);
Plan *scheduling_plan(const Program *program, Device *device, bool may_group) MUST_USE;

// Notes that the plan is to run `runs` times. Once that has cost enough, measures others against
// it, and leaves the best in its place.
Status tuner_visit(Tuner *tuner, const Program *program, Device *device, int64_t runs,
                   Plan **plan) MUST_USE;
