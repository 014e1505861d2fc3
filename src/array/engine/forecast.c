#include "array/engine/forecast.h"

#include <math.h>

static _Thread_local struct {
  LoopLister *list;
  void *interpreter;
  double total;
  struct Start {
    LoopProgress loop;
    double total;
  } starts[MOST_COUNTED_LOOPS]; // how things stood when each loop was first seen
} state;

void forecast_consult(LoopLister *list, void *interpreter) {
  state = (__typeof__(state)){list, .interpreter = interpreter};
}

double forecast_add(double amount, double of_last_turn) {
  LoopProgress loops[MOST_COUNTED_LOOPS];
  int count = state.list ? state.list(state.interpreter, loops) : 0, same = 0;
  double expected = 0;
  state.total += amount;
  for (; same < count; same++) {
    const struct Start *start = &state.starts[same];
    LoopProgress now = loops[same];
    if (start->loop.identity != now.identity || now.turn < start->loop.turn) break;
    if (now.turn == start->loop.turn) continue;
    double each = (state.total - start->total) / (now.turn - start->loop.turn);
    expected = fmax(expected, each * (now.turns - now.turn));
  }
  // A first turn cannot be told from what came before the loop.
  if (same < count && loops[count - 1].turn > 1)
    expected = fmax(expected, of_last_turn * (loops[count - 1].turns - loops[count - 1].turn));
  for (int depth = same; depth < MOST_COUNTED_LOOPS; depth++)
    state.starts[depth] =
        (struct Start){depth < count ? loops[depth] : (LoopProgress){0}, state.total};
  return expected;
}
