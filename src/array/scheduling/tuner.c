// `weft tune`: measures other schedules for a plan on its real inputs, as the script reaches it.
#include <math.h>
#include <string.h>

#include "array/engine.h"
#include "array/scheduling/plans.h"
#include "base/console.h"
#include "base/interrupt.h"
#include "base/stopwatch.h"
#include "base/table.h"
#include "schedule/automatic/automatic.h"
#include "schedule/text/names.h"
#include "schedule/text/print.h"

enum { MOST_PLANS = 256, FEWEST_RUNS = 3, MOST_RUNS = 200 };
// A plan is tuned once it has taken the first of these, and with a large share of the time that
// remains if it has taken the second.
static const double warm_seconds = 5e-5, hot_seconds = 2e-3;
static const double seconds_to_measure = 0.02;
static const double least_gain = 0.97; // anything less may be noise

// The plans that have one signature.
typedef struct {
  uint32_t signature;
  bool is_gpu, is_tuned;
  double each, total; // seconds: of one run of the default, and of all so far
  Text best;
} Entry;

struct Tuner {
  Counted counted;
  double remaining; // seconds
  Entry entries[MOST_PLANS];
  int count;
};

static void destroy(void *object) {
  Tuner *tuner = object;
  for (int i = 0; i < tuner->count; i++) text_free(&tuner->entries[i].best);
  free(tuner);
}

Tuner *tuner_new(double seconds) {
  Tuner *tuner = allocate_zeroed(1, sizeof *tuner);
  if (!tuner) return NULL;
  tuner->counted = (Counted){1, destroy};
  tuner->remaining = seconds;
  return temporary(tuner);
}

Status tuner_write(const Tuner *tuner, Text *out) {
  text_format(out, "weft schedule %d\n", SCHEDULE_FORMAT);
  for (int i = 0; i < tuner->count; i++)
    text_format(out, "\nplan %08x\n%s", tuner->entries[i].signature,
                text_string(&tuner->entries[i].best));
  return out->failed ? FAILED : OK;
}

typedef struct {
  const Program *program;
  Device *device;
  Entry *entry;
  Plan **plan;
  double seconds, deadline; // of the best so far; to stop
  Table tried;
} Contest;

// A second owner keeps the plan from overwriting an input.
static Status hold_inputs(const Program *program) {
  for (int i = 0; i < program->count; i++)
    if (program->nodes[i]->kind == NODE_DATA) NEED(temporary(retain(program->nodes[i]->buffer)));
  return OK;
}

// The best of some runs after the first, which compiles. One that takes over `hopeless` ends them.
static Status measure(const Contest *contest, Plan *plan, double hopeless, double *seconds) {
  const Program *program = contest->program;
  JitMode mode = cpu_jit_mode;
  if (mode == JIT_AUTO) cpu_jit_mode = JIT_ALWAYS;
  Status status = OK;
  double spent = 0;
  *seconds = INFINITY;
  for (int run = 0;
       status == OK && run < MOST_RUNS && (run <= FEWEST_RUNS || spent < seconds_to_measure);
       run++) {
    size_t mark = pool_mark();
    double start = monotonic_seconds();
    status = plan_repeat(plan, program->nodes, program->count, &(Feedback){.repeats = 1});
    if (status == OK) status = contest->device->wait();
    pool_release(mark);
    if (run == 0) continue;
    double taken = monotonic_seconds() - start;
    spent += taken;
    if ((*seconds = fmin(*seconds, taken)) > hopeless || monotonic_seconds() > contest->deadline)
      break;
  }
  cpu_jit_mode = mode;
  return status;
}

// A candidate in brief: how many stages are computed with others, and the first tile.
static void report(const Contest *contest, const Directives *directives, double seconds) {
  Text tile = {0};
  int inner = 0, groups = 0;
  for (const Directive *next = directives->items; next < directives->items + directives->count;
       next++) {
    inner += next->verb == DO_COMPUTE_AT || next->verb == DO_IN_WINDOW;
    bool is_tile =
        next->verb == DO_GPU_WINDOW || (next->verb == DO_SPLIT && next[-1].verb != DO_SPLIT);
    if (is_tile && groups++ == 0) directive_print(next, &tile);
  }
  fprintf(console_messages(), "  %.4g ms with %d stages in %d groups%s%s%s\n", 1e3 * seconds,
          inner + groups, groups, groups ? ", " : "", text_string(&tile),
          seconds < least_gain * contest->seconds ? " (the best so far)" : "");
  text_free(&tile);
}

static Status race(Contest *contest, const Text *text) {
  Directives *directives = directives_parse(text->bytes, "candidate");
  Plan *plan = directives ? plan_new(contest->program, contest->device, directives, true) : NULL;
  double seconds = INFINITY;
  if (plan && measure(contest, plan, 2 * contest->seconds, &seconds) == OK)
    report(contest, directives, seconds);
  // A candidate may be illegal, or too large for the device.
  if (error_pending() || seconds >= least_gain * contest->seconds) {
    plan_free(plan);
    error_clear();
    return interrupt_check();
  }
  plan_free(*contest->plan);
  *contest->plan = plan;
  contest->seconds = seconds;
  contest->entry->best.length = 0;
  text_add(&contest->entry->best, text->bytes);
  return OK;
}

static Status consider(Contest *contest, const Text *text) {
  NEED(!text->failed);
  if (monotonic_seconds() > contest->deadline ||
      table_find(&contest->tried, text->bytes, text->length))
    return OK;
  TRY(table_set(&contest->tried, text->bytes, text->length, contest));
  return race(contest, text);
}

static Status try_strategy(Contest *contest, Strategy strategy) {
  if (monotonic_seconds() > contest->deadline) return OK;
  size_t mark = pool_mark();
  Text *text = temporary_text();
  Status status =
      text ? schedule_suggest(contest->program, contest->device, strategy, text) : FAILED;
  if (status == OK) status = consider(contest, text);
  pool_release(mark);
  return status;
}

// Stores a variable that the best schedule inlines, or the other way round.
static Status try_flipping(Contest *contest, const char *name) {
  static const char *const placements[] = {"inline\n", "compute_root\n"};
  const char *best = text_string(&contest->entry->best), *line = best;
  size_t length = strlen(name);
  while (line && (strncmp(line, name, length) != 0 || line[length] != ':'))
    if ((line = strchr(line, '\n'))) line++;
  for (int k = 0; line && k < 2; k++) {
    const char *placement = line + length + 2;
    if (strncmp(placement, placements[k], strlen(placements[k])) != 0) continue;
    Text text = {0};
    text_format(&text, "%.*s%s%s", (int)(placement - best), best, placements[!k],
                placement + strlen(placements[k]));
    Status status = consider(contest, &text);
    text_free(&text);
    return status;
  }
  return OK;
}

static Status try_candidates(Contest *contest, const char *const *names) {
  static const int lengths[] = {8, 4, 12, 6, 2, 16, 3, 24, 48};
  const Text *first = &contest->entry->best;
  TRY(table_set(&contest->tried, first->bytes, first->length, contest));
  TRY(try_strategy(contest, (Strategy){AUTO_BEAM, 0, 0}));
  TRY(try_strategy(contest, (Strategy){AUTO_FLAT, 0, 0}));
  for (int passed_over = 0; passed_over < 6; passed_over++) {
    for (int i = 0; i < COUNT(lengths); i++)
      TRY(try_strategy(contest, (Strategy){AUTO_BEAM, lengths[i], passed_over}));
    for (int i = 0; passed_over == 1 && i < contest->program->count; i++)
      if (names[i] && contest->program->nodes[i]->name) TRY(try_flipping(contest, names[i]));
  }
  return OK;
}

static Status tune(Tuner *tuner, Contest *contest, const char *const *names) {
  const Entry *entry = contest->entry;
  const Site *site = contest->program->nodes[contest->program->count - 1]->site;
  fprintf(console_messages(), "plan %08x on %s, to %s:%d\n  default: %.4g ms\n", entry->signature,
          contest->device->name, site ? site->file : "?", site ? site->line : 0, 1e3 * entry->each);
  // Later plans may matter as much.
  double start = monotonic_seconds();
  contest->seconds = entry->each;
  contest->deadline = start + tuner->remaining / (entry->total >= hot_seconds ? 2 : 8);
  Status status = try_candidates(contest, names);
  table_clear(&contest->tried, NULL);
  tuner->remaining -= monotonic_seconds() - start;
  fprintf(console_messages(), "  best: %.4g ms, %.2f of the default\n", 1e3 * contest->seconds,
          contest->seconds / entry->each);
  return status;
}

static Status visit(Tuner *tuner, Contest *contest, int64_t runs) {
  const Program *program = contest->program;
  const char **names = stage_names(program);
  NEED(names);
  uint32_t signature = stage_signature(program, names);
  Entry *entry = tuner->entries;
  while (entry < tuner->entries + tuner->count && entry->signature != signature) entry++;
  if (entry == tuner->entries + MOST_PLANS) return OK;
  bool is_new = entry == tuner->entries + tuner->count, is_gpu = contest->device->is_gpu;
  if (!is_new && (entry->is_tuned ? entry->is_gpu >= is_gpu : entry->is_gpu > is_gpu)) return OK;
  contest->entry = entry;
  TRY(hold_inputs(program));
  if (is_new || is_gpu > entry->is_gpu) {
    tuner->count += is_new;
    text_free(&entry->best);
    *entry = (Entry){signature, is_gpu, .is_tuned = tuner->remaining <= 0};
    TRY(schedule_suggest(program, contest->device, (Strategy){AUTO_GREEDY, 0, 0}, &entry->best));
    if (entry->is_tuned) return OK;
    double start = monotonic_seconds();
    contest->deadline = start + tuner->remaining;
    TRY(measure(contest, *contest->plan, INFINITY, &entry->each));
    tuner->remaining -= monotonic_seconds() - start;
  }
  entry->is_tuned = (entry->total += entry->each * (double)runs) >= warm_seconds;
  return entry->is_tuned ? tune(tuner, contest, names) : OK;
}

Status tuner_visit(Tuner *tuner, const Program *program, Device *device, int64_t runs,
                   Plan **plan) {
  size_t mark = pool_mark();
  Status status = visit(tuner, &(Contest){program, device, .plan = plan}, runs);
  pool_release(mark);
  return status;
}
