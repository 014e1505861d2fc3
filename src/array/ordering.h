// The part of the array API that sorts, searches and groups. These functions run at once, on all
// threads or on the GPU that holds their operands. Subscripts that they give have no derivative.
#pragma once

#include "array/array.h"

// ---- Sorting. It is stable, the two zeros are equal, and so are all NaNs.

typedef struct {
  bool descends, nan_first;
} KeyOrder;

// What decides the order of the items of an array of size `shape`. Each part is real, and holds
// `columns` such arrays end to end. Ties go to the next part, and then to the next column.
typedef struct {
  Array *parts[2]; // the second may be NULL
  Shape shape;
  int64_t columns;
  KeyOrder *orders; // one for each column
} SortKeys;

// Some places in a sorted line, counting from zero. On the CPU, a few take linear time.
typedef struct {
  int64_t first, count;
} Ranks;

// The subscripts along `dimension` of the items of each line that have those ranks.
Array *array_order(const SortKeys *keys, int dimension, Ranks ranks);
// The elements of a real array that have those ranks.
Array *array_sorted(Array *array, KeyOrder order, int dimension, Ranks ranks);
// From each line of `array` along `dimension`, the elements at its own valid subscripts.
Array *array_take_along(Array *array, int dimension, Array *subscripts);

// Keys on the host, as unsigned integers to compare level by level.
typedef struct {
  const void *elements; // of eight bytes
  bool is_real;
  uint64_t flip, nan;
} KeyLevel;

typedef struct {
  KeyLevel *levels; // in the pool
  int64_t count;
} HostKeys;

Status host_keys(const SortKeys *keys, HostKeys *host) MUST_USE;

static inline bool key_is_nan(const KeyLevel *level, int64_t item) {
  return level->is_real && __builtin_isnan(((const double *)level->elements)[item]);
}

static inline uint64_t key_at(const KeyLevel *level, int64_t item) {
  uint64_t bits;
  __builtin_memcpy(&bits, (const uint64_t *)level->elements + item, sizeof bits);
  if (!level->is_real) return bits ^ level->flip;
  uint64_t middle = (uint64_t)1 << 63, magnitude = bits & ~middle, negative = -(bits >> 63);
  uint64_t key = (middle + ((magnitude ^ negative) - negative)) ^ level->flip;
  return magnitude > (uint64_t)0x7ff << 52 ? level->nan : key;
}

// Negative, zero or positive.
static inline int keys_compare(const HostKeys *keys, int64_t a, int64_t b) {
  for (const KeyLevel *level = keys->levels; level < keys->levels + keys->count; level++) {
    uint64_t left = key_at(level, a), right = key_at(level, b);
    if (left != right) return left < right ? -1 : 1;
  }
  return 0;
}

// ---- Searching

// What a search gives below the first edge or for NaN, at the last edge, and above that.
typedef struct {
  int64_t below, last, above;
} SearchEnds;

// For each real value, the k with edges(k) <= value < edges(k + 1). There is at least one edge, and
// they never decrease.
Array *array_search(Array *edge_array, Array *value_array, SearchEnds ends);

// ---- Grouping

// A float column of `size`, whose element k is the sum, maximum or minimum of the values whose
// place is k. Places are whole, at most `size`, and 0 for a value to leave out. One value may stand
// for all. The extreme of nothing is NaN, and only a sum may be complex.
Array *array_accumulate(Fold fold, Array *places, Array *values, int64_t size);

// ---- For their callers

// Whether work of about `cost` additions for each element would go to a GPU.
bool array_suits_gpu(Array *array, int cost);
// Whether all elements are positive and whole, and if so the highest. If that is at most `limit`,
// it is not measured and `limit` is given.
Status array_check_subscripts(Array *array, int64_t limit, bool *valid, int64_t *highest) MUST_USE;
// Promises that all elements are whole and within a range, which spares measuring them.
Array *array_known_whole(Array *array, int64_t low, int64_t high);
