// Counts and times the steps of plans.
#include <math.h>
#include <string.h>

#include "array/engine.h"
#include "array/engine/plan_account.h"
#include "base/stopwatch.h"
#include "base/table.h"
#include "base/text.h"

_Thread_local Accounts accounts;

static _Thread_local struct {
  Table records;  // by title, device and lines
  Device *gpu;    // whose transfers are timed
  Device untimed; // as it was before
  Activity interrupted;
  double transfer_seconds; // within the step that is running
} ledger;

// ---- Records

int site_order(const Site *a, const Site *b) {
  int order = strcmp(a->file, b->file);
  return order ? order : a->line - b->line;
}

static int compare_shares(const void *left, const void *right) {
  return site_order(((const LineShare *)left)->site, ((const LineShare *)right)->site);
}

// Leaves one for each line, in order, with shares that add up to 1.
static int merge_shares(LineShare *shares, int count) {
  double total = 0;
  int kept = 0;
  if (count) qsort(shares, count, sizeof *shares, compare_shares);
  for (int i = 0; i < count; i++) total += shares[i].share;
  for (int i = 0; i < count; i++) {
    LineShare share = {shares[i].site, shares[i].share / total};
    if (kept > 0 && compare_shares(&shares[kept - 1], &share) == 0)
      shares[kept - 1].share += share.share;
    else
      shares[kept++] = share;
  }
  return kept;
}

static KernelRecord *find_record(KernelRecord model, LineShare *shares, int count) {
  model.share_count = merge_shares(shares, count);
  const char *lines = explain_lines(shares, model.share_count);
  Text *key = temporary_text();
  if (!key) return NULL;
  text_format(key, "%s %s %d %s", model.title, model.device->name, model.peak, lines);
  KernelRecord *record = table_find(&ledger.records, text_string(key), key->length);
  size_t share_bytes = model.share_count * sizeof *shares, size = strlen(lines) + 1;
  if (record || !(record = allocate(1, sizeof *record + share_bytes + size))) return record;
  *record = model;
  if (share_bytes) memcpy(record->shares, shares, share_bytes);
  record->lines = memcpy((char *)record->shares + share_bytes, lines, size);
  if (table_set(&ledger.records, text_string(key), key->length, record) != OK)
    return free(record), NULL;
  record->next = accounts.kernels;
  return accounts.kernels = record;
}

static void add_span(KernelRecord *record, KernelSpan span, double operations) {
  if (!(span.kernel = record)) return;
  record->launches++;
  record->seconds += span.seconds;
  record->bytes += span.bytes;
  record->operations += operations;
  if (accounts.span_count < accounts.most_spans &&
      RESERVE(accounts.spans, accounts.span_capacity, accounts.span_count + 1) == OK)
    accounts.spans[accounts.span_count++] = span;
}

void accounts_stop(void) {
  if (ledger.gpu) {
    ledger.gpu->upload = ledger.untimed.upload;
    ledger.gpu->download = ledger.untimed.download;
    ledger.gpu->prepare = ledger.untimed.prepare;
    ledger.gpu->finish_preparing = ledger.untimed.finish_preparing;
  }
  table_clear(&ledger.records, free);
  free(accounts.spans);
  ledger = (__typeof__(ledger)){0};
  accounts = (Accounts){0};
  explain_stop();
}

// ---- A GPU's transfers and compiles, through its own interface

typedef struct {
  double start;
  Activity interrupted;
} Errand;

static Errand begin_errand(void) {
  Errand errand = {monotonic_seconds(), accounts.activity};
  accounts.activity = DOING_KERNELS;
  return errand;
}

static void end_errand(Errand errand, const char *title, size_t bytes) {
  size_t mark = pool_mark();
  double seconds = monotonic_seconds() - errand.start;
  // A compile is for kernels of other lines than the one that happens to be running.
  LineShare line = {bytes ? engine_current_site : NULL, 1};
  if (accounts.times_kernels && !error_pending())
    add_span(find_record((KernelRecord){.title = title, .device = ledger.gpu, .peak = PEAK_COUNT},
                         &line, line.site != NULL),
             (KernelSpan){NULL, errand.start, seconds, (double)bytes}, 0);
  ledger.transfer_seconds += seconds;
  accounts.activity = errand.interrupted;
  pool_release(mark);
}

static Status timed_upload(void *to, const void *from, size_t bytes) {
  Errand errand = begin_errand();
  Status status = ledger.untimed.upload(to, from, bytes);
  end_errand(errand, "upload", bytes);
  return status;
}

static Status timed_download(void *to, const void *from, size_t bytes) {
  Errand errand = begin_errand();
  Status status = ledger.untimed.download(to, from, bytes);
  end_errand(errand, "download", bytes);
  return status;
}

static Executable *timed_prepare(Kernel *kernel) {
  Errand errand = begin_errand();
  Executable *executable = ledger.untimed.prepare(kernel);
  end_errand(errand, "compile", 0);
  return executable;
}

static Status timed_finish_preparing(void) {
  Errand errand = begin_errand();
  Status status = ledger.untimed.finish_preparing();
  end_errand(errand, "compile", 0);
  return status;
}

static void time_errands(Device *gpu) {
  ledger.gpu = gpu;
  ledger.untimed = *gpu;
  gpu->upload = timed_upload;
  gpu->download = timed_download;
  if (gpu->finish_preparing)
    gpu->finish_preparing = timed_finish_preparing;
  else
    gpu->prepare = timed_prepare;
}

// ---- What a step does

static const char *step_title(const Step *step, const Node *last) {
  if (step->kind == STEP_LIBRARY)
    return last->kind == NODE_PRODUCT ? "matrix product"
           : last->kind == NODE_VIEW  ? "transpose"
                                      : "Fourier transform";
  if (step->kind == STEP_THIN_PRODUCT) return "thin product";
  if (step->kind == STEP_REGION) return "assignment";
  if (step->kind == STEP_NEST) return "loop nest";
  if (step->kind == STEP_WINDOW) return "stencil window";
  if (step->scans) return step->reduces ? "scan and reduction" : "scan";
  return !step->reduces          ? "elementwise"
         : step->phases == 1     ? "reduction"
         : step->axis.inner == 1 ? "column-wise"
                                 : "row-wise";
}

// In additions, for `count` of the node's elements.
static double operations_of(const Node *node, double count) {
  switch (node->kind) {
  case NODE_MAP: return count * op_info[node->op].cost;
  case NODE_REDUCE:
  case NODE_SCAN: return (double)node->inputs[0]->count;
  case NODE_PRODUCT: return 2 * (double)node->count * (double)product_depth(node);
  case NODE_TRANSFORM: {
    int64_t length =
        shape_product(&node->shape, node->dimension, node->dimension + node->dimension_count);
    return 2.5 * (double)smaller(node->count, node->inputs[0]->count) * log2((double)length);
  }
  default: return 0;
  }
}

typedef struct {
  PlanAccount *account;
  const Schedule *schedule;
  int step;
  bool *is_seen;
} Survey;

// A kernel touches no more of an array than the elements that it iterates over.
static double touched(const Survey *survey, const Node *node) {
  const Step *step = &survey->schedule->steps[survey->step];
  return (double)(step->kind == STEP_LIBRARY ? node->count : smaller(node->count, step->count));
}

static Status survey_node(const Survey *survey, const Node *node) {
  PlanAccount *account = survey->account;
  StepAccount *step = &account->steps[survey->step];
  const Stage *stage = &survey->schedule->stages[node->index];
  if (survey->is_seen[node->index] || node_is_generated(node)) return OK;
  survey->is_seen[node->index] = true;
  bool is_input = stage->storage == INLINED ? !node_is_pending(node) : stage->step != survey->step;
  double count = touched(survey, node);
  if (is_input || stage->written) step->bytes += count * (double)type_size(node->type);
  if (node->type == TYPE_F64 && node->count > 1) step->peak = PEAK_DOUBLE;
  if (is_input) return OK;
  Computed computed = {node->index,
                       stage->written && node->count >= graph.small ? stage->storage : INLINED,
                       operations_of(node, count)};
  TRY(RESERVE(account->computed, account->computed_capacity, account->computed_count + 1));
  account->computed[account->computed_count++] = computed;
  step->operations += computed.operations;
  // An assignment in place does not read the rest of its array.
  for (int k = stage->storage == STORED_AS_REGION; k < node->input_count; k++)
    TRY(survey_node(survey, node->inputs[k]));
  return OK;
}

static Status survey_step(PlanAccount *account, const Program *program, const Schedule *schedule,
                          int index) {
  const Step *step = &schedule->steps[index];
  const Node *last = program->nodes[step->members[step->member_count - 1].node];
  Survey survey = {account, schedule, index, temporary_memory(program->count, sizeof(bool))};
  StepAccount *own = &account->steps[index];
  NEED(survey.is_seen);
  *own = (StepAccount){step_title(step, last), step->count, .peak = PEAK_SINGLE,
                       .first = (int)account->computed_count};
  for (int m = 0; m < step->member_count; m++)
    TRY(survey_node(&survey, program->nodes[step->members[m].node]));
  own->end = (int)account->computed_count;
  if (last->kind == NODE_PRODUCT && step->kind == STEP_LIBRARY) own->peak += PEAK_DOUBLE_PRODUCT;
  return OK;
}

PlanAccount *account_new(const Program *program, const Schedule *schedule, Device *device) {
  if (!engine_options.explain && !accounts.times_kernels) return NULL;
  if (accounts.times_kernels && device->is_gpu && !ledger.gpu) time_errands(device);
  PlanAccount *account =
      allocate_zeroed(1, sizeof *account + schedule->step_count * sizeof(StepAccount));
  if (!account) return NULL;
  account->device = device;
  account->step_count = schedule->step_count;
  for (int i = 0; i < schedule->step_count; i++)
    if (survey_step(account, program, schedule, i) != OK) return account_free(account), NULL;
  return account;
}

void account_free(PlanAccount *account) {
  if (account) free(account->computed);
  free(account);
}

// ---- Running

static void find_lines(PlanAccount *account, StepAccount *step, Node *const *nodes) {
  LineShare *shares = temporary_memory(step->end - step->first + 1, sizeof *shares);
  int count = 0;
  if (!shares) return;
  // Moving an element is work too.
  for (int i = step->first; i < step->end; i++) {
    const Computed *computed = &account->computed[i];
    const Site *site = nodes[computed->node]->site;
    if (site)
      shares[count++] = (LineShare){site, computed->operations + (double)step->count / 2 + 1};
  }
  step->record = find_record(
      (KernelRecord){.title = step->title, .device = account->device, .peak = step->peak}, shares,
      count);
  if (step->record) explain_step(account, step, nodes);
}

// A failure here belongs to earlier work, and is reported as if the plan had met it.
static double finish_work(const PlanAccount *account) {
  account->device->wait();
  return monotonic_seconds();
}

void account_start(PlanAccount *account, Node *const *nodes) {
  uint64_t sites = 1;
  explain_demand();
  for (size_t i = 0; i < account->computed_count; i++)
    sites = hash_combine(sites, (uintptr_t)nodes[account->computed[i].node]->site);
  for (int i = 0; sites != account->sites && i < account->step_count; i++)
    find_lines(account, &account->steps[i], nodes);
  account->sites = sites;
  if (!accounts.times_kernels) return;
  account->start = finish_work(account);
  ledger.transfer_seconds = 0;
  ledger.interrupted = accounts.activity;
  accounts.activity = DOING_KERNELS;
}

static double weight_of(const StepAccount *step) { return step->bytes + step->operations + 1; }

void account_ran(PlanAccount *account, int first, int end) {
  if (end - first > 1) explain_shared_pass(account);
  if (!accounts.times_kernels) return;
  double now = finish_work(account), start = account->start + ledger.transfer_seconds, total = 0;
  double seconds = now - start;
  for (int i = first; i < end; i++) total += weight_of(&account->steps[i]);
  for (const StepAccount *step = account->steps + first; step < account->steps + end; step++) {
    KernelSpan span = {NULL, start, seconds * weight_of(step) / total, step->bytes};
    add_span(step->record, span, step->operations);
    start += span.seconds;
  }
  account->start = now;
  ledger.transfer_seconds = 0;
  if (end == account->step_count || error_pending()) accounts.activity = ledger.interrupted;
}
