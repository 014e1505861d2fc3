// The process's worker threads, started on first use.
#pragma once

#include <locale.h>
#include <pthread.h>
#include <stdint.h>

// For the calling thread's work. 0 asks for the cores that this process may use.
void threads_set_count(int count);
int threads_count(void);

// Runs task(context, index, worker) for every index below `count`, and returns when all are done.
// A task may wait for one with a lower index, and `worker` is below threads_count(). Tasks may not
// raise errors or touch arrays. A call from inside a task, or while another thread has the
// workers, runs on that thread alone.
typedef void Task(void *context, int64_t index, int worker);
void parallel_for(int64_t count, Task *task, void *context);

// Starts a thread that takes no signals, since those belong to the program's own. Gives an errno.
int threads_start(pthread_t *thread, void *(*run)(void *), void *argument);

// How long a job takes to reach a worker and come back, or 0 until that has been asked a few times.
// It is measured now and then, since it depends on which cores the system has given the threads.
double threads_handoff_seconds(void);

// One round of a busy wait. `spins` starts at zero; a long wait gives way to other threads.
void spin_pause(unsigned *spins);

// A program that embeds weft may have its own locale, rounding mode and current folder. A thread
// that weft starts calls threads_adopt, so that it neither depends on them nor changes them.
void threads_adopt(void);
// Makes this thread read and print numbers as C does. Returns its locale before, for uselocale.
locale_t threads_use_plain_locale(void);
// As chdir, but on an adopted thread for that thread alone.
int threads_change_folder(const char *folder);
