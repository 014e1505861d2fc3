// NVRTC holds one lock for 17 ms or more of each kernel, so threads gain little on many kernels.
// The weft program compiles them in copies of itself instead. A helper's standard input is a file
// that holds the source, which it replaces with the image.
#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "device/cache.h"
#include "device/cuda/cuda.h"

static const char helper_name[] = "weft-nvrtc";
static bool is_own_program; // and not one that embeds weft

static void *read_descriptor(int file, size_t *size) {
  char path[32];
  snprintf(path, sizeof path, "/proc/self/fd/%d", file);
  return read_whole_file(path, size);
}

static bool replace_contents(int file, const void *bytes, size_t size) {
  return ftruncate(file, 0) == 0 && pwrite(file, bytes, size, 0) == (ssize_t)size;
}

static bool serve(const char *architecture) {
  Compilation job = {0};
  cuda_driver.architecture = (int)strtol(architecture, NULL, 10);
  if (!(job.source.bytes = read_descriptor(STDIN_FILENO, &job.source.length))) return false;
  job.source.bytes[job.source.length] = 0;
  return cuda_load_compiler() == OK && cuda_compile_here(&job) &&
         replace_contents(STDIN_FILENO, job.image, job.size);
}

void cuda_offer_helpers(int count, char **arguments) {
  is_own_program = true;
  if (count == 2 && strcmp(arguments[0], helper_name) == 0) _exit(!serve(arguments[1]));
}

static bool run_helper(int file) {
  char architecture[16];
  snprintf(architecture, sizeof architecture, "%d", cuda_driver.architecture);
  const char *arguments[] = {helper_name, architecture, NULL};
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  pid_t helper;
  bool started =
      posix_spawn_file_actions_adddup2(&files, file, STDIN_FILENO) == 0 &&
      posix_spawn(&helper, "/proc/self/exe", &files, NULL, (char *const *)arguments, environ) == 0;
  posix_spawn_file_actions_destroy(&files);
  int status;
  return started && TEMP_FAILURE_RETRY(waitpid(helper, &status, 0)) == helper && status == 0;
}

bool cuda_compile_in_helper(Compilation *job) {
  int file = is_own_program ? memfd_create("kernel.cu", MFD_CLOEXEC) : -1;
  if (file < 0) return false;
  if (replace_contents(file, job->source.bytes, job->source.length) && run_helper(file))
    job->image = read_descriptor(file, &job->size);
  close(file);
  return job->image;
}
