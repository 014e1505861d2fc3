// How a CPU goes through consecutive elements: a row at a time, its interior as vectors, and then
// its edges.
#include "kernel/loops.h"
#include "schedule/lowering.h"

// Shorter rows share the lanes of a vector.
enum { SHORTEST_WHOLE_ROW = 8 };

typedef struct {
  Lowering *lowering;
  LaneBody *body;
  const void *context;
  Ref start, done; // the row's first element, and how many the sweep has had before it
} Row;

static Scope lanes_loop(const Row *row, int *lanes) {
  Lowering *lowering = row->lowering;
  Stores stores = {0};
  lowering->generation++;
  lowering->wrap_count = 0;
  lowering->lane = build_open_loop(lowering->builder, TYPE_I64);
  lowering->element = (Coordinate){row->start, lowering->zero, lowering->one};
  lowering->within_run = (Coordinate){row->done, lowering->zero, lowering->one};
  row->body(row->context, &stores);
  flush_stores(lowering, &stores);
  *lanes = cpu_loops()->vector_bytes / (int)larger(4, (int64_t)builder_widest(lowering->builder));
  lowering->lane = 0;
  return build_close(lowering->builder);
}

// The edges are the whole row, with a gap for the interior.
static void place_with_edges(const Row *row, Scope interior, int lanes) {
  Lowering *lowering = row->lowering;
  Builder *builder = lowering->builder;
  int unused;
  Scope edges = lanes_loop(row, &unused);

  Ref end = build_binary(builder, OP_MAX, lowering->lanes_in_row, lowering->zero),
      low = build_binary(builder, OP_MIN, lowering->first_lane, end);
  Ref high =
      build_binary(builder, OP_MAX, build_binary(builder, OP_MIN, lowering->end_lane, end), low);
  high = build_select(builder, lowering->interior_holds, high, low);
  build_place_loop_with_tail(builder, interior, low, high, lanes);
  build_place_loop_with_gap(builder, edges, end, low, high);
}

// Goes through as many of `most` elements as lie in one row, and returns how many that is.
static Ref sweep_row(const Row *row, Ref most) {
  Lowering *lowering = row->lowering;
  Builder *builder = lowering->builder;
  Ref zero = lowering->first_lane = lowering->zero;
  lowering->lanes_in_row = lowering->end_lane = most;
  Ref always = lowering->interior_holds = build_integer(builder, TYPE_BOOL, true);

  int lanes;
  lowering->in_interior = lowering->step->tiling.splits_interior;
  Scope interior = lanes_loop(row, &lanes);
  lowering->in_interior = false;
  if (lowering->first_lane == zero && lowering->end_lane == most &&
      lowering->interior_holds == always)
    build_place_loop_with_tail(builder, interior, zero,
                               build_binary(builder, OP_MAX, lowering->lanes_in_row, zero), lanes);
  else
    place_with_edges(row, interior, lanes);
  return lowering->lanes_in_row;
}

void sweep_lanes(Lowering *lowering, LaneBody *body, const void *context, Ref first, Ref count,
                 Ref column) {
  Builder *builder = lowering->builder;
  Ref zero = lowering->zero, progress = build_variable(builder, zero);
  build_open_loop(builder, TYPE_I64);
  Ref done = build_get(builder, progress), start = lower_add(lowering, first, done);
  Ref remaining = build_binary(builder, OP_SUBTRACT, count, done);
  if (column) {
    Ref top = lower_multiply(lowering, column, lower_extent(lowering, lowering->step->axis.length));
    lowering->known_split =
        (Split){lowering->step->axis.length,
                {build_binary(builder, OP_SUBTRACT, start, top), zero, lowering->one},
                .column = coordinate_of(lowering, column)};
  }
  Ref taken = sweep_row(&(Row){lowering, body, context, start, done}, remaining);
  build_set(builder, progress, lower_add(lowering, done, taken));
  build_break(builder, build_binary(builder, OP_LESS_EQUAL, remaining, taken));
  build_end_loop(builder, zero, 0);
}

// Every row then starts at coordinate 0, so where its edges lie is worked out only once.
bool sweep_whole_rows(Lowering *lowering, LaneBody *body, const void *context, Ref first,
                      Ref count) {
  const Step *step = lowering->step;
  Builder *builder = lowering->builder;
  if (step->row < SHORTEST_WHOLE_ROW || step->run % step->row || step->axis.length % step->row)
    return false;
  Ref unused, length = lower_extent(lowering, step->row);
  Ref top = lower_divide(lowering, first, step->row, &unused);
  Ref end = lower_add(lowering, top, lower_divide(lowering, count, step->row, &unused));
  Ref number = build_open_loop(builder, TYPE_I64), start = lower_multiply(lowering, number, length);
  Row row = {lowering, body, context, start, build_binary(builder, OP_SUBTRACT, start, first)};
  lowering->known_split = (Split){step->row,
                                  {lowering->zero, lowering->zero, lowering->one},
                                  .column = coordinate_of(lowering, number)};
  bool fits = sweep_row(&row, length) == length && lowering->known_split.is_used;
  lowering->known_split = (Split){0};
  Scope rows = build_close(builder);
  if (!fits) return false;
  build_place_loop(builder, rows, top, end, LOOP_SERIAL);
  lowering->shortest_row = smaller(lowering->shortest_row, step->row);
  return true;
}
