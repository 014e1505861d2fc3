// What the graph shares directly with the interpreter, which touches it at every operation.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// One operator or call in the source. What is learnt about one node made there applies to the next.
typedef struct Site {
  const char *file;
  int line, column;
  bool reused; // its values outlive the work that first needs them, so they are worth storing
               // What it has done with single elements of pending arrays.
  enum { ELEMENTS_UNREAD, ELEMENTS_PROBED, ELEMENTS_WALKED } elements;
  int64_t probed_at; // graph.iteration when it last read one
  // Times that the host has sent its small operands to a GPU and waited for the result.
  int round_trips;
  int64_t waited_at;     // graph.observations then
  bool walks_gpu_arrays; // it has read so many small parts of one that the whole was downloaded
  int64_t failed_proofs, proofs_in_a_row; // that its operands are in range
  bool is_never_put_off; // its results have been found not to be worth leaving out of a loop's cut
  bool skips_symmetry;   // its inverse transforms have been complex, or only their real parts used
} Site;
enum { MOST_ROUND_TRIPS = 4 };

// The interpreter sets this before each array operation and builtin call. It may be NULL.
extern _Thread_local Site *engine_current_site;
// The weight of the work that is pending.
extern _Thread_local int64_t engine_recorded;
