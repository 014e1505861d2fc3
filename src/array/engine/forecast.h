// Expects the turns that loops have left to be like those that they have taken.
#pragma once

#include <stdint.h>

// A loop that is running, and will take all its turns.
typedef struct {
  const void *identity;
  double turn, turns; // the first is 1
} LoopProgress;
enum { MOST_COUNTED_LOOPS = 8 };

// Lists them, the outermost first, and returns how many.
typedef int LoopLister(void *interpreter, LoopProgress loops[MOST_COUNTED_LOOPS]);
// The interpreter that is asked from now on. NULL for none.
void forecast_consult(LoopLister *list, void *interpreter);

// Adds to a running total, and returns how much more the rest of the loops should add. A loop that
// has added nothing yet is judged by the part of the amount that is known to be from its last turn.
double forecast_add(double amount, double of_last_turn);
