// A matrix is made by listing entries with the graph's own operations and sorting them.
#include "array/ordering/gpu_matrix.h"

#include <string.h>

#include "array/engine/placement.h"
#include "array/ordering/blocks.h"
#include "array/ordering/radix.h"
#include "array/ordering/runs.h"
#include "array/ordering/scatter.h"
#include "array/ordering/sort.h"
#include "base/threads.h"

// Making a matrix takes dozens of launches, in which the host could make this many entries.
enum { FEWEST_ENTRIES = 1 << 16 };
// In additions for each entry. The host makes matrices on one thread.
enum { MAKING_COST = 100, PRODUCT_COST = 8 };

// Columns of equal length. Subscripts are U32 and count from one; values are doubles.
typedef struct {
  Node *row, *column, *value;
} Entries;

struct GpuMatrix {
  Counted counted;
  Shape shape;
  Entries entries;
  // These are made when they are first needed.
  Runs *by_rows;
  Node *singles;
  GpuMatrix *transpose;
};

static void destroy(void *object) {
  GpuMatrix *matrix = object;
  release(matrix->entries.row);
  release(matrix->entries.column);
  release(matrix->entries.value);
  release(matrix->by_rows);
  release(matrix->singles);
  release(matrix->transpose);
  free(matrix);
}

int64_t gpu_matrix_count(const GpuMatrix *matrix) { return matrix->entries.value->count; }
Shape gpu_matrix_shape(const GpuMatrix *matrix) { return matrix->shape; }

// ---- Where work belongs

// What placement weighs in place of a matrix.
static Node *stand_in(const GpuMatrix *matrix) {
  return matrix ? matrix->entries.value : node_number(TYPE_F64, 0);
}

static bool belongs_on_gpu(Node *const *inputs, int count, int64_t elements, int cost) {
  for (int k = 0; k < count; k++)
    if (!inputs[k]) return false;
  return !graph.recorder && offload_choose(inputs, count, elements, cost);
}

bool gpu_matrix_is_worthwhile(int64_t entries, const GpuMatrix *a, const GpuMatrix *b) {
  return entries >= FEWEST_ENTRIES && belongs_on_gpu((Node *[]){stand_in(a), stand_in(b)}, 2,
                                                     entries, MAKING_COST * threads_count());
}

static bool is_plain(Array *array) {
  return settled(array) && array->class == CLASS_DOUBLE && !array->parts[IMAGINARY] &&
         !is_traced(array);
}

bool gpu_matrix_suits_product(int64_t entries, int64_t rows, const GpuMatrix *matrix,
                              Array *dense) {
  if (entries == 0 || !is_plain(dense)) return false;
  Node *node = dense->parts[REAL];
  double work = (double)(entries + rows) * (double)node->shape.extent[1];
  return work <= MOST_OFFLOADED &&
         belongs_on_gpu((Node *[]){node, stand_in(matrix)}, 2, (int64_t)work, PRODUCT_COST);
}

bool gpu_matrix_suits_lists(Array *rows, Array *columns, Array *values, int64_t count) {
  return count >= FEWEST_ENTRIES && is_plain(rows) && is_plain(columns) && is_plain(values) &&
         belongs_on_gpu((Node *[]){rows->parts[REAL], columns->parts[REAL], values->parts[REAL]}, 3,
                        count, MAKING_COST * threads_count());
}

static void *unless_refused(void *result) {
  if (!result && error_pending()) offload_falls_back();
  return result;
}

// ---- Lists of entries. After a failure some are NULL.

static bool is_whole(Entries entries) { return entries.row && entries.column && entries.value; }

static Node *as_list(Node *node, Type type, int64_t count) {
  Shape column = shape_matrix(count, 1);
  if (type == TYPE_U32 && node && type_is_float(node->type)) node = node_convert(node, TYPE_I32);
  return node_expand(node_convert(node_flatten(node), type), &column);
}

static Node *pick(Node *list, Node *subscripts) {
  return node_gather(list, 0, node_convert(subscripts, TYPE_F64));
}

static Entries pick_entries(Entries entries, Node *subscripts) {
  return (Entries){pick(entries.row, subscripts), pick(entries.column, subscripts),
                   pick(entries.value, subscripts)};
}

static Node *find_true(Node *test) {
  Array *found = test ? array_find(wrap_real(CLASS_LOGICAL, test, false), INT64_MAX, false) : NULL;
  return found ? found->parts[REAL] : NULL;
}

static Node *joined(Node *first, Node *second) {
  if (!first || !second) return NULL;
  Shape shape = shape_matrix(first->count + second->count, 1);
  Node *blank = node_constant(first->type, &shape, (Scalar){0});
  Stride strides[MAX_RANK];
  strides_identity(strides);
  if (blank) blank->arbitrary = true;
  Node *start = node_update(blank, first, strides);
  strides[0].offset = first->count;
  return node_update(start, second, strides);
}

// Releases the temporaries since `mark`, except for these nodes.
static void keep_only(size_t mark, Node **const *nodes, int count) {
  for (int k = 0; k < count; k++) retain(*nodes[k]);
  pool_release(mark);
  for (int k = 0; k < count; k++) *nodes[k] = temporary(*nodes[k]);
}
#define KEEP_ONLY(mark, ...)                                                                       \
  keep_only(mark, (Node * *[]){__VA_ARGS__}, COUNT(((Node **[]){__VA_ARGS__})))

// Releases the temporaries since `mark` first, or the graph would store those too.
static Entries evaluated(Entries entries, size_t mark) {
  KEEP_ONLY(mark, &entries.row, &entries.column, &entries.value);
  Node *lists[] = {entries.row, entries.column, entries.value};
  if (error_pending() || engine_evaluate(lists, COUNT(lists)) != OK) return (Entries){0};
  return (Entries){node_as_data(lists[0]), node_as_data(lists[1]), node_as_data(lists[2])};
}

static Entries without_zeros(Entries entries) {
  size_t mark = pool_mark();
  Node *kept = is_whole(entries) ? find_true(node_with(OP_NOT_EQUAL, entries.value, 0)) : NULL;
  if (!kept) return (Entries){0};
  return evaluated(kept->count == entries.value->count ? entries : pick_entries(entries, kept),
                   mark);
}

// For entries that are in order of column within each row.
static Entries sorted_by_row(Entries entries, const Shape *shape) {
  if (!is_whole(entries)) return entries;
  size_t mark = pool_mark();
  KeyWords keys = {entries.row, bit_length(shape->extent[0])};
  Node *rows = NULL,
       *order = order_words_on_gpu(placement_gpu(), &keys, 1, keys.words->count, &rows);
  return evaluated((Entries){rows, pick(entries.column, order), pick(entries.value, order)}, mark);
}

static Node *differs_from_previous(Node *list) {
  if (!list) return NULL;
  return node_binary(OP_NOT_EQUAL, node_slice(list, 0, 1, 1, list->count - 1),
                     node_slice(list, 0, 0, 1, list->count - 1));
}

// Releases the temporaries since `mark`, each as soon as it can.
static Entries sorted_and_merged(Entries entries, const Shape *shape, size_t mark) {
  if (!is_whole(entries = evaluated(entries, mark))) return entries;
  Device *gpu = placement_gpu();
  int64_t count = entries.value->count;
  KeyWords keys[] = {{entries.column, bit_length(shape->extent[1])},
                     {entries.row, bit_length(shape->extent[0])}};
  Node *rows = NULL, *order = order_words_on_gpu(gpu, keys, COUNT(keys), count, &rows);
  KEEP_ONLY(mark, &rows, &entries.column, &order, &entries.value);
  Node *columns = pick(entries.column, order);
  if (!columns || !(columns = node_as_data(columns))) return (Entries){0};
  Node *changes = node_binary(OP_OR, differs_from_previous(rows), differs_from_previous(columns));
  Node *firsts = find_true(joined(node_number(TYPE_BOOL, true), changes));
  KEEP_ONLY(mark, &rows, &columns, &order, &entries.value, &firsts);
  if (error_pending()) return (Entries){0};
  if (firsts->count == count)
    return evaluated((Entries){rows, columns, pick(entries.value, order)}, mark);
  Node *starts = joined(node_with(OP_SUBTRACT, node_convert(firsts, TYPE_I32), 1),
                        node_number(TYPE_I32, (double)count));
  Node *sums = runs_fold(gpu, runs_from_starts(gpu, starts, count), OP_ADD,
                         (Terms){entries.value, order, NULL});
  return evaluated((Entries){pick(rows, firsts), pick(columns, firsts), sums}, mark);
}

static GpuMatrix *matrix_of(Entries entries, const Shape *shape) {
  GpuMatrix *matrix = is_whole(entries) ? allocate(1, sizeof *matrix) : NULL;
  if (matrix)
    *matrix = (GpuMatrix){
        {1, destroy},
        *shape,
        .entries = {retain(entries.row), retain(entries.column), retain(entries.value)}};
  return unless_refused(temporary(matrix));
}

static bool fits(const Shape *shape) {
  return shape->extent[0] <= MOST_OFFLOADED && shape->extent[1] <= MOST_OFFLOADED;
}

// ---- To and from the host

typedef struct {
  const HostMatrix *host;
  u32 *row, *column;
  f64 *values;
} Narrowing;

static void narrow_columns(void *context, Block columns) {
  const Narrowing *job = context;
  const HostMatrix *host = job->host;
  for (int64_t j = columns.first; j < columns.end; j++)
    for (int64_t k = host->start[j]; k < host->start[j + 1]; k++) {
      job->row[k] = (u32)host->row[k] + 1;
      job->column[k] = (u32)j + 1;
      job->values[k] = host->values[k];
    }
}

GpuMatrix *gpu_matrix_upload(const HostMatrix *host) {
  Shape shape = shape_matrix(host->rows, host->columns);
  Shape list = shape_matrix(host->start[host->columns], 1);
  if (!fits(&shape) || list.extent[0] == 0) return NULL;
  Narrowing job = {host, NULL, NULL, NULL};
  Entries entries = {node_data(TYPE_U32, &list, (void **)&job.row),
                     node_data(TYPE_U32, &list, (void **)&job.column),
                     node_data(TYPE_F64, &list, (void **)&job.values)};
  if (is_whole(entries)) for_each_block(host->columns, narrow_columns, &job);
  return matrix_of(sorted_by_row(entries, &shape), &shape);
}

static Status download_subscripts(const Node *list, int64_t *subscripts) {
  u32 *words = work_memory(list->count, sizeof *words);
  NEED(words);
  TRY(buffer_read(list->buffer, 0, words, node_bytes(list)));
  for (int64_t k = 0; k < list->count; k++) subscripts[k] = (int64_t)words[k] - 1;
  return OK;
}

Status gpu_matrix_download(const GpuMatrix *matrix, int64_t *row, int64_t *column, double *values) {
  TRY(download_subscripts(matrix->entries.row, row));
  TRY(download_subscripts(matrix->entries.column, column));
  return buffer_read(matrix->entries.value->buffer, 0, values, node_bytes(matrix->entries.value));
}

// ---- Making matrices

GpuMatrix *gpu_matrix_assemble(const Shape *shape, Array *rows, Array *columns, Array *values,
                               int64_t count) {
  if (!fits(shape)) return NULL;
  size_t mark = pool_mark();
  Entries listed = {as_list(rows->parts[REAL], TYPE_U32, count),
                    as_list(columns->parts[REAL], TYPE_U32, count),
                    as_list(values->parts[REAL], TYPE_F64, count)};
  return matrix_of(without_zeros(sorted_and_merged(listed, shape, mark)), shape);
}

static Node *counting(int64_t count) {
  Shape column = shape_matrix(count, 1);
  return as_list(node_iota(TYPE_F64, &column, 1, 1), TYPE_U32, count);
}

GpuMatrix *gpu_matrix_identity(const Shape *shape) {
  if (!fits(shape)) return NULL;
  size_t mark = pool_mark();
  int64_t count = smaller(shape->extent[0], shape->extent[1]);
  Node *places = counting(count), *ones = as_list(node_number(TYPE_F64, 1), TYPE_F64, count);
  return matrix_of(evaluated((Entries){places, places, ones}, mark), shape);
}

GpuMatrix *gpu_matrix_transpose(GpuMatrix *matrix) {
  if (!matrix) return NULL;
  if (matrix->transpose) return temporary(retain(matrix->transpose));
  Shape shape = shape_matrix(matrix->shape.extent[1], matrix->shape.extent[0]);
  Entries swapped = {matrix->entries.column, matrix->entries.row, matrix->entries.value};
  bool is_in_order = shape_is_vector(&shape);
  GpuMatrix *transpose = matrix_of(is_in_order ? swapped : sorted_by_row(swapped, &shape), &shape);
  matrix->transpose = retain(transpose);
  return transpose;
}

static Node *as_row(Node *list) {
  Shape row = shape_matrix(1, list->count);
  return node_reshape(list, &row);
}

static Node *block_subscripts(Node *outer, int64_t extent, Node *inner) {
  Node *corners = node_with(OP_MULTIPLY, node_with(OP_SUBTRACT, as_row(outer), 1), (double)extent);
  return node_flatten(node_binary(OP_ADD, corners, inner));
}

GpuMatrix *gpu_matrix_kron(const GpuMatrix *a, const GpuMatrix *b) {
  if (!a || !b) return NULL;
  const int64_t *block = b->shape.extent;
  Shape shape = shape_matrix(a->shape.extent[0] * block[0], a->shape.extent[1] * block[1]);
  if (!fits(&shape)) return NULL;
  size_t mark = pool_mark();
  Entries pairs = {
      block_subscripts(a->entries.row, block[0], b->entries.row),
      block_subscripts(a->entries.column, block[1], b->entries.column),
      node_flatten(node_binary(OP_MULTIPLY, as_row(a->entries.value), b->entries.value))};
  return matrix_of(without_zeros(sorted_by_row(evaluated(pairs, mark), &shape)), &shape);
}

GpuMatrix *gpu_matrix_add(const GpuMatrix *a, const GpuMatrix *b, bool subtracts) {
  if (!a || !b) return NULL;
  size_t mark = pool_mark();
  Node *added = subtracts ? node_unary(OP_NEGATE, b->entries.value) : b->entries.value;
  Entries both = {joined(a->entries.row, b->entries.row),
                  joined(a->entries.column, b->entries.column), joined(a->entries.value, added)};
  return matrix_of(without_zeros(sorted_and_merged(both, &a->shape, mark)), &a->shape);
}

GpuMatrix *gpu_matrix_sum(const GpuMatrix *matrix, int dimension) {
  Shape shape = matrix->shape;
  shape.extent[dimension] = 1;
  int64_t count = shape_count(&shape);
  // The work should follow the entries, of which a huge matrix may have few.
  if (count > 16 * gpu_matrix_count(matrix)) return NULL;
  size_t mark = pool_mark();
  const Entries *entries = &matrix->entries;
  Device *gpu = placement_gpu();
  Node *sums = dimension == 0 ? fold_on_gpu(gpu, OP_ADD, entries->column, entries->value, count)
                              : runs_fold(gpu, runs_of_keys(gpu, entries->row, count), OP_ADD,
                                          (Terms){entries->value, NULL, NULL});
  Node *places = counting(count), *ones = as_list(node_number(TYPE_U32, 1), TYPE_U32, count);
  Entries all = dimension == 0 ? (Entries){ones, places, sums} : (Entries){places, ones, sums};
  return matrix_of(without_zeros(evaluated(all, mark)), &shape);
}

static Entries entries_in_band(Entries entries, int64_t first, int64_t last) {
  size_t mark = pool_mark();
  Node *offsets = node_binary(OP_SUBTRACT, node_convert(entries.column, TYPE_F64),
                              node_convert(entries.row, TYPE_F64));
  Node *is_early = node_with(OP_LESS, offsets, (double)first);
  Node *is_inside =
      node_binary(OP_AND, node_not(is_early), node_with(OP_LESS_EQUAL, offsets, (double)last));
  return evaluated(pick_entries(entries, find_true(is_inside)), mark);
}

GpuMatrix *gpu_matrix_band(const GpuMatrix *matrix, int64_t first, int64_t last) {
  return matrix_of(entries_in_band(matrix->entries, first, last), &matrix->shape);
}

GpuMatrix *gpu_matrix_diagonal(const GpuMatrix *matrix, int64_t offset) {
  const int64_t *extent = matrix->shape.extent;
  if (offset <= -extent[0] || offset >= extent[1]) return NULL;
  Shape shape =
      shape_matrix(smaller(extent[0] - larger(-offset, 0), extent[1] - larger(offset, 0)), 1);
  size_t mark = pool_mark();
  Entries entries = entries_in_band(matrix->entries, offset, offset);
  if (offset < 0) entries.row = entries.column;
  if (entries.value)
    entries.column = as_list(node_number(TYPE_U32, 1), TYPE_U32, entries.value->count);
  return matrix_of(evaluated(entries, mark), &shape);
}

Array *gpu_matrix_values(const GpuMatrix *matrix) {
  return wrap_real(CLASS_DOUBLE, matrix->entries.value, false);
}

GpuMatrix *gpu_matrix_with_values(const GpuMatrix *pattern, Array *values) {
  if (!is_plain(values)) return NULL;
  size_t mark = pool_mark();
  Entries entries = pattern->entries;
  entries.value = node_convert(values->parts[REAL], TYPE_F64);
  return matrix_of(without_zeros(evaluated(entries, mark)), &pattern->shape);
}

// ---- Dense results

Array *gpu_matrix_full(const GpuMatrix *matrix) {
  const Entries *entries = &matrix->entries;
  int64_t count = shape_count(&matrix->shape);
  if (!belongs_on_gpu(&entries->value, 1, count, SCATTER_COST)) return NULL;
  Node *places =
      block_subscripts(entries->column, matrix->shape.extent[0], node_number(TYPE_U32, 0));
  places = node_binary(OP_ADD, places, entries->row);
  Node *full = places ? offload_zeros(placement_gpu(), TYPE_F64, count) : NULL;
  if (!full || replace_on_gpu(placement_gpu(), full, places, entries->value) != OK)
    return unless_refused(NULL);
  return wrap_real(CLASS_DOUBLE, node_reshape(full, &matrix->shape), false);
}

Array *gpu_matrix_multiply(GpuMatrix *matrix, Array *dense) {
  if (!matrix) return NULL;
  Device *gpu = placement_gpu();
  Terms terms = {dense->parts[REAL], matrix->entries.column, matrix->entries.value};
  if (!matrix->by_rows)
    matrix->by_rows = retain(runs_of_keys(gpu, matrix->entries.row, matrix->shape.extent[0]));
  if (terms.values->type == TYPE_F32) {
    if (!matrix->singles) matrix->singles = retain(node_convert(terms.weights, TYPE_F32));
    terms.weights = matrix->singles;
  }
  Node *product = unless_refused(runs_fold(gpu, matrix->by_rows, OP_ADD, terms));
  return wrap_real(CLASS_DOUBLE, product, dense->gpu);
}
