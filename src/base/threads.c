#include "base/threads.h"

#include <fenv.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

#include "base/stopwatch.h"

enum { MAX_THREADS = 256, SPINS_BEFORE_YIELD = 2000, SPINS_BEFORE_SLEEP = 2600 };

// A job has a seat for each of some threads, and is announced as one word: its number, and its
// seats in the low bits. The caller takes any seat that is still empty when it has done its own,
// so a worker that has lost its core to another process delays nobody. A short job is mostly the
// time that cache lines take between cores, so threads share as few as they can.
enum { SEAT_BITS = 16 };
static struct {
  pthread_mutex_t caller, sleep_lock;
  pthread_cond_t wake;
  int started;
  _Alignas(64) _Atomic uint64_t job;
  Task *task;
  void *context;
  int64_t count;
  int threads;
  atomic_int sleepers;
  _Alignas(64) atomic_llong next;
  struct Seat {
    _Alignas(64) _Atomic uint64_t taken; // for this job, most recently
    _Atomic uint64_t finished;
  } seats[MAX_THREADS];
} team = {.caller = PTHREAD_MUTEX_INITIALIZER,
          .sleep_lock = PTHREAD_MUTEX_INITIALIZER,
          .wake = PTHREAD_COND_INITIALIZER};

static _Thread_local int wanted_count;

void threads_set_count(int count) {
  cpu_set_t cores;
  if (count <= 0) count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
  wanted_count = count < MAX_THREADS ? count : MAX_THREADS;
}

int threads_count(void) {
  if (!wanted_count) threads_set_count(0);
  return wanted_count;
}

static locale_t plain_locale;
static void open_plain_locale(void) { plain_locale = newlocale(LC_ALL_MASK, "C", NULL); }

locale_t threads_use_plain_locale(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, open_plain_locale);
  return uselocale(plain_locale);
}

static _Thread_local bool is_ours;

void threads_adopt(void) {
  is_ours = true;
  fesetenv(FE_DFL_ENV);
  threads_use_plain_locale();
}

// Some sandboxes refuse unshare, and the folder is then the process's.
int threads_change_folder(const char *folder) {
  if (is_ours) unshare(CLONE_FS);
  return chdir(folder);
}

void spin_pause(unsigned *spins) {
  if (++*spins > SPINS_BEFORE_YIELD) sched_yield();
#ifdef __x86_64__
  __builtin_ia32_pause();
#endif
}

static int seat_count(uint64_t job) { return (int)(job % (1 << SEAT_BITS)); }

// Every seat of a job is taken before it ends, so a worker that comes late finds its own taken.
// With a seat for each task, a thread meets the data that it may have in cache from the last job.
static void try_seat(uint64_t job, int number, int worker) {
  struct Seat *seat = &team.seats[number];
  uint64_t last = atomic_load_explicit(&seat->taken, memory_order_relaxed);
  if (last >= job || !atomic_compare_exchange_strong(&seat->taken, &last, job)) return;
  wanted_count = team.threads;
  if (team.count == seat_count(job))
    team.task(team.context, number, worker);
  else
    for (int64_t index; (index = atomic_fetch_add(&team.next, 1)) < team.count;)
      team.task(team.context, index, worker);
  atomic_store_explicit(&seat->finished, job, memory_order_release);
}

static uint64_t await_change(uint64_t seen) {
  for (unsigned spins = 0; team.job == seen && spins < SPINS_BEFORE_SLEEP;) spin_pause(&spins);
  if (team.job == seen) {
    pthread_mutex_lock(&team.sleep_lock);
    team.sleepers++;
    while (team.job == seen) pthread_cond_wait(&team.wake, &team.sleep_lock);
    team.sleepers--;
    pthread_mutex_unlock(&team.sleep_lock);
  }
  return team.job;
}

static void *work(void *argument) {
  int worker = *(const int *)argument;
  threads_adopt();
  for (uint64_t job = 0;;) {
    job = await_change(job);
    if (worker < seat_count(job)) try_seat(job, worker, worker);
  }
  return NULL;
}

// The child of a fork has no other threads, whatever they were doing.
static void forget_workers(void) {
  team = (__typeof__(team)){.caller = PTHREAD_MUTEX_INITIALIZER,
                            .sleep_lock = PTHREAD_MUTEX_INITIALIZER,
                            .wake = PTHREAD_COND_INITIALIZER};
}

static void watch_for_forks(void) { pthread_atfork(NULL, NULL, forget_workers); }

int threads_start(pthread_t *thread, void *(*run)(void *), void *argument) {
  sigset_t all, previous;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &previous);
  int error = pthread_create(thread, NULL, run, argument);
  pthread_sigmask(SIG_SETMASK, &previous, NULL);
  return error;
}

static void start_workers(int wanted) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, watch_for_forks);
  static int numbers[MAX_THREADS];
  for (pthread_t thread; team.started < wanted; team.started++) {
    numbers[team.started] = team.started + 1;
    if (threads_start(&thread, work, &numbers[team.started]) != 0) break;
    pthread_detach(thread);
  }
}

void parallel_for(int64_t count, Task *task, void *context) {
  if (count < 2 || threads_count() < 2 || pthread_mutex_trylock(&team.caller) != 0) {
    for (int64_t index = 0; index < count; index++) task(context, index, 0);
    return;
  }
  if (team.started < wanted_count - 1) start_workers(wanted_count - 1);
  team.task = task;
  team.context = context;
  team.count = count;
  team.threads = wanted_count;
  int seats = count < wanted_count ? (int)count : wanted_count;
  if (count > seats) atomic_store_explicit(&team.next, 0, memory_order_relaxed);
  uint64_t job = ((team.job >> SEAT_BITS) + 1) << SEAT_BITS | (unsigned)seats;
  team.job = job;
  if (team.sleepers) {
    pthread_mutex_lock(&team.sleep_lock);
    pthread_cond_broadcast(&team.wake);
    pthread_mutex_unlock(&team.sleep_lock);
  }
  for (int seat = 0; seat < seats; seat++) try_seat(job, seat, 0);
  for (int seat = 1; seat < seats; seat++)
    for (unsigned spins = 0; team.seats[seat].finished != job;) spin_pause(&spins);
  pthread_mutex_unlock(&team.caller);
}

// The caller keeps to its own seat for a while, so that a worker has to take the other.
static void meet(void *has_met, int64_t index, int worker) {
  if (index > 0) atomic_store((atomic_bool *)has_met, worker > 0);
  for (unsigned spins = 0; index == 0 && !*(atomic_bool *)has_met && spins < SPINS_BEFORE_YIELD;)
    spin_pause(&spins);
}

double threads_handoff_seconds(void) {
  enum { FIRST_MEASUREMENT = 32, CALLS_PER_MEASUREMENT = 2048, ROUNDS = 8, MOST_MISSED = 3 };
  static _Thread_local unsigned calls;
  static _Thread_local double seconds;
  if (calls++ % CALLS_PER_MEASUREMENT != FIRST_MEASUREMENT) return seconds;
  double best = INFINITY;
  for (int round = 0, missed = 0; round < ROUNDS && missed < MOST_MISSED; round++) {
    atomic_bool has_met = false;
    double start = monotonic_seconds();
    parallel_for(2, meet, &has_met);
    if (has_met) best = fmin(best, monotonic_seconds() - start);
    missed += !has_met;
  }
  return seconds = isfinite(best) ? best : seconds;
}
