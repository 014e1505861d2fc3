// Index arithmetic: between offsets and coordinates, through strides, and against edges.
#include <string.h>

#include "schedule/lowering.h"
#include "schedule/passes.h"

enum { VECTOR_OF_DOUBLES = 4 };

// A GPU has no integer divider. For a numerator below 2^31, multiplying by the divisor's
// reciprocal, rounded up to 32 bits, is exact (Granlund and Montgomery, 1994).
static Ref divide_by_multiplying(Lowering *lowering, Ref value, int64_t divisor) {
  int shift = 63 - __builtin_clzll(divisor - 1);
  int64_t reciprocal = divide_up((int64_t)1 << (32 + shift), divisor);
  Ref high = build_binary(lowering->builder, OP_MULTIPLY_HIGH, value,
                          lower_extent(lowering, (i32)reciprocal));
  return build_binary(lowering->builder, OP_SHIFT_RIGHT, high, lower_extent(lowering, shift));
}

Ref lower_divide(Lowering *lowering, Ref value, int64_t divisor, Ref *remainder) {
  Ref extent = lower_extent(lowering, divisor);
  Ref quotient = lowering->index == TYPE_I32 && divisor > 1
                     ? divide_by_multiplying(lowering, value, divisor)
                     : build_binary(lowering->builder, OP_DIVIDE, value, extent);
  *remainder = build_binary(lowering->builder, OP_SUBTRACT, value,
                            lower_multiply(lowering, quotient, extent));
  return quotient;
}

Coordinate coordinate_of(const Lowering *lowering, Ref value) {
  return (Coordinate){value, lowering->zero, lowering->zero};
}

Ref coordinate_base(Lowering *lowering, Coordinate coordinate) {
  return lower_add(lowering, coordinate.anchor, coordinate.shift);
}

Ref coordinate_value(Lowering *lowering, Coordinate coordinate) {
  Ref base = coordinate_base(lowering, coordinate);
  if (coordinate.step == lowering->zero) return base;
  return lower_add(lowering, base, lower_multiply(lowering, coordinate.step, lowering->lane));
}

// Whether the coordinate goes up by one from lane to lane.
static bool counts_lanes(Lowering *lowering, Coordinate coordinate) {
  return coordinate.step == lowering->one &&
         builder_is_invariant(lowering->builder, coordinate_base(lowering, coordinate));
}

static void end_row_after(Lowering *lowering, Ref lanes) {
  lowering->lanes_in_row = build_binary(lowering->builder, OP_MIN, lowering->lanes_in_row, lanes);
}

// Vectors have no integer division. Below 2^31, half a step is far more than a double's error.
static Ref divide_as_doubles(Lowering *lowering, Coordinate value, int64_t divisor,
                             Ref *remainder) {
  Builder *builder = lowering->builder;
  Ref exact =
      counts_lanes(lowering, value)
          ? lower_add(lowering, build_convert(builder, TYPE_F64, coordinate_base(lowering, value)),
                      build_convert(builder, TYPE_F64, lowering->lane))
          : build_convert(builder, TYPE_F64,
                          build_convert(builder, TYPE_I32, coordinate_value(lowering, value)));
  Ref extent = build_convert(builder, TYPE_F64, lower_extent(lowering, divisor));
  Ref inverse = build_binary(builder, OP_DIVIDE,
                             build_constant(builder, TYPE_F64, (Scalar){.f64 = 1}), extent);
  Ref middle = lower_add(lowering, exact, build_constant(builder, TYPE_F64, (Scalar){.f64 = 0.5}));
  Ref quotient =
      build_operation(builder, OP_FLOOR, TYPE_F64, lower_multiply(lowering, middle, inverse), 0, 0);
  Ref rest = build_binary(builder, OP_SUBTRACT, exact, lower_multiply(lowering, quotient, extent));
  *remainder = build_convert(builder, lowering->index, build_convert(builder, TYPE_I32, rest));
  return build_convert(builder, lowering->index, build_convert(builder, TYPE_I32, quotient));
}

// Returns the offset's place in a row, and leaves the number of the row. Lanes stay within one row,
// unless it is too short to be worth starting.
static Coordinate split(Lowering *lowering, Coordinate *offset, int64_t extent, int64_t rows,
                        bool is_last) {
  if (extent == lowering->known_split.length &&
      !memcmp(offset, &lowering->element, sizeof *offset)) {
    *offset = lowering->known_split.column;
    lowering->known_split.is_used = true;
    return lowering->known_split.row;
  }
  bool counts = counts_lanes(lowering, *offset);
  bool is_by_lane =
      !lowering->for_gpu && lowering->lane && lowering->step->kind < STEP_NEST &&
      extent * rows <= INT32_MAX &&
      (counts ? extent < (is_last ? 2 : 1) * VECTOR_OF_DOUBLES
              : offset->step != lowering->zero ||
                    !builder_is_invariant(lowering->builder, coordinate_base(lowering, *offset)));
  if (is_by_lane) {
    Ref place;
    *offset = coordinate_of(lowering, divide_as_doubles(lowering, *offset, extent, &place));
    return coordinate_of(lowering, place);
  }
  Ref whole = counts ? coordinate_base(lowering, *offset) : coordinate_value(lowering, *offset);
  Coordinate row = {0, lowering->zero, counts ? lowering->one : lowering->zero};

  *offset = coordinate_of(lowering, lower_divide(lowering, whole, extent, &row.anchor));
  if (counts) {
    end_row_after(lowering, build_binary(lowering->builder, OP_SUBTRACT,
                                         lower_extent(lowering, extent), row.anchor));
    lowering->shortest_row = smaller(lowering->shortest_row, extent);
  }
  return row;
}

void find_coordinates(Lowering *lowering, const Shape *shape, Position *position) {
  if (position->rank) return;
  Coordinate rest = position->offset;
  int64_t remaining = shape_count(shape);
  position->rank = shape->rank;
  for (int d = 0; d < shape->rank; d++) {
    int64_t extent = shape->extent[d];
    remaining /= extent;
    position->at[d] = extent == 1      ? coordinate_of(lowering, lowering->zero)
                      : remaining == 1 ? rest
                                       : split(lowering, &rest, extent, remaining,
                                               remaining == shape->extent[d + 1]);
  }
}

static Coordinate scaled(Lowering *lowering, Coordinate coordinate, Ref factor) {
  return (Coordinate){lower_multiply(lowering, coordinate.anchor, factor),
                      lower_multiply(lowering, coordinate.shift, factor),
                      lower_multiply(lowering, coordinate.step, factor)};
}

Coordinate coordinate_plus(Lowering *lowering, Coordinate a, Coordinate b, Ref factor) {
  b = scaled(lowering, b, factor);
  return (Coordinate){lower_add(lowering, a.anchor, b.anchor),
                      lower_add(lowering, a.shift, b.shift), lower_add(lowering, a.step, b.step)};
}

bool is_table(const Lowering *lowering, const Shape *shape) {
  enum { MUCH_WORK = 1 << 16 };
  return lowering->for_gpu && lowering->step->count >= MUCH_WORK &&
         shape_count(shape) <= UINT8_MAX &&
         larger(shape->extent[0], shape->extent[1]) <= FEW_COLUMNS;
}

void find_offset(Lowering *lowering, const Shape *shape, Position *position) {
  Coordinate offset = coordinate_of(lowering, lowering->zero);
  position->rank = shape->rank;
  for (int d = shape->rank - 1; d >= 0; d--) {
    if (shape->extent[d] == 1) position->at[d] = coordinate_of(lowering, lowering->zero);
    offset =
        coordinate_plus(lowering, position->at[d], offset,
                        is_table(lowering, shape)
                            ? build_integer(lowering->builder, lowering->index, shape->extent[d])
                            : lower_extent(lowering, shape->extent[d]));
  }
  position->offset = offset;
}

// Makes the interior those elements at which low <= coordinate < high, where either may be absent.
static bool assume(Lowering *lowering, Coordinate coordinate, Ref low, Ref high) {
  Builder *builder = lowering->builder;
  Ref base = coordinate_base(lowering, coordinate);
  double known;
  if (!lowering->in_interior || !builder_is_invariant(builder, base) ||
      (coordinate.step == lowering->zero && builder_number(builder, base, &known)))
    return false;
  if (coordinate.step == lowering->one) {
    if (low)
      lowering->first_lane = build_binary(builder, OP_MAX, lowering->first_lane,
                                          build_binary(builder, OP_SUBTRACT, low, base));
    if (high)
      lowering->end_lane = build_binary(builder, OP_MIN, lowering->end_lane,
                                        build_binary(builder, OP_SUBTRACT, high, base));
    return true;
  }
  // Every lane has both ends of an unrolled row, so assuming would leave no interior.
  if (coordinate.step != lowering->zero || lowering->step->tiling.unrolled_row) return false;
  Ref *holds = &lowering->interior_holds;
  if (low)
    *holds = build_binary(builder, OP_AND, *holds, build_binary(builder, OP_LESS_EQUAL, low, base));
  if (high)
    *holds = build_binary(builder, OP_AND, *holds, build_binary(builder, OP_LESS, base, high));
  return true;
}

bool assume_outside(Lowering *lowering, Coordinate coordinate, int64_t extent, int end) {
  if (end)
    return assume(lowering, coordinate, end < 0 ? lower_extent(lowering, extent) : 0,
                  end < 0 ? 0 : lowering->zero);
  if (coordinate.step != lowering->zero || !assume(lowering, coordinate, 0, 0)) return false;
  Ref outside =
      build_with(lowering->builder, OP_XOR, test_inside(lowering, coordinate, extent, false), true);
  lowering->interior_holds =
      build_binary(lowering->builder, OP_AND, lowering->interior_holds, outside);
  return true;
}

Ref test_inside(Lowering *lowering, Coordinate coordinate, int64_t extent, bool is_likely) {
  Builder *builder = lowering->builder;
  Ref end = lower_extent(lowering, extent);
  if (is_likely && assume(lowering, coordinate, lowering->zero, end)) return 0;
  Ref value = coordinate_value(lowering, coordinate);
  return build_binary(builder, OP_AND, build_binary(builder, OP_LESS_EQUAL, lowering->zero, value),
                      build_binary(builder, OP_LESS, value, end));
}

static Coordinate shifted(Lowering *lowering, Coordinate coordinate, Ref distance) {
  coordinate.shift = lower_add(lowering, coordinate.shift, distance);
  return coordinate;
}

// A wrap by a few elements is an edge like any other. A longer one ends the row of lanes there.
static Coordinate wrap(Lowering *lowering, Coordinate coordinate, Ref distance, int64_t extent,
                       bool is_short, bool goes_back) {
  Builder *builder = lowering->builder;
  Ref end = lower_extent(lowering, extent), zero = lowering->zero;
  coordinate = shifted(lowering, coordinate, distance);
  bool is_lane_wise = lowering->for_gpu || coordinate.step != zero;
  if (is_short && is_lane_wise &&
      assume(lowering, coordinate, goes_back ? zero : 0, goes_back ? 0 : end))
    return coordinate;
  bool ends_row = !is_short && counts_lanes(lowering, coordinate);
  Ref value =
      ends_row ? coordinate_base(lowering, coordinate) : coordinate_value(lowering, coordinate);
  if (goes_back)
    return shifted(lowering, coordinate,
                   build_select(builder, build_binary(builder, OP_LESS, value, zero), end, zero));
  Ref is_before = build_binary(builder, OP_LESS, value, end);
  if (ends_row)
    end_row_after(lowering, build_select(builder, is_before,
                                         build_binary(builder, OP_SUBTRACT, end, value), end));
  return shifted(
      lowering, coordinate,
      build_select(builder, is_before, zero, build_binary(builder, OP_SUBTRACT, zero, end)));
}

// Short wraps add up from where the first began, so those that end at the same place share their
// reads.
static Coordinate wrap_shortly(Lowering *lowering, Coordinate coordinate, int64_t offset,
                               int64_t extent) {
  Wrap whole = {lowering->generation, coordinate, coordinate, 0, extent};
  for (int i = 0; i < lowering->wrap_count; i++) {
    const Wrap *earlier = &lowering->wraps[i];
    if (earlier->generation == whole.generation && earlier->extent == extent &&
        !memcmp(&earlier->to, &coordinate, sizeof coordinate))
      whole = *earlier;
  }
  whole.distance = (whole.distance + offset + extent) % extent;
  if (2 * whole.distance > extent) whole.distance -= extent;
  if (whole.distance == 0) return whole.from;
  whole.to =
      wrap(lowering, whole.from, build_integer(lowering->builder, lowering->index, whole.distance),
           extent, true, whole.distance < 0);
  for (int i = 0; i < lowering->wrap_count; i++)
    if (lowering->wraps[i].generation == whole.generation &&
        !memcmp(&lowering->wraps[i].to, &whole.to, sizeof whole.to))
      return whole.to;
  if (lowering->wrap_count < COUNT(lowering->wraps))
    lowering->wraps[lowering->wrap_count++] = whole;
  return whole.to;
}

Coordinate follow_stride(Lowering *lowering, const Node *node, int dimension,
                         Coordinate coordinate) {
  const Stride *stride = &node->strides[dimension];
  int64_t extent = node->inputs[0]->shape.extent[dimension];
  if (stride->wraps && offset_is_literal(node, dimension))
    return wrap_shortly(lowering, coordinate, stride->offset, extent);
  if (stride->wraps)
    return wrap(lowering, coordinate, lower_field(lowering, node, dimension, lowering->index),
                extent, false, false);
  return shifted(lowering, scaled(lowering, coordinate, lower_extent(lowering, stride->step)),
                 offset_is_literal(node, dimension)
                     ? build_integer(lowering->builder, lowering->index, stride->offset)
                     : lower_field(lowering, node, dimension, lowering->index));
}
