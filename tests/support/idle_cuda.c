// Stands in for NVIDIA's driver, so that NVRTC sees every kernel on a machine with no GPU. Memory
// is the host's, and no kernel runs. With $LIST_WORK, it prints what a stream would have done.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "device/cuda/cuda.h"

enum { ERROR_OUT_OF_MEMORY = 2 };

static int attribute(int number) {
  enum { MULTIPROCESSORS = 16, MAJOR = 75, MOST_SHARED_BYTES = 97 };
  return number == MULTIPROCESSORS     ? 132
         : number == MAJOR             ? 9
         : number == MOST_SHARED_BYTES ? 227 << 10
                                       : 0;
}

// Every argument that matters is a pointer or a size.
static int respond(const char *name, void *first, void *second, size_t third) {
  static char handle;
  bool is_launch = !strcmp(name, "cuLaunchKernel");
  if (getenv("LIST_WORK") && (is_launch || strstr(name, "cuMemcpy") || strstr(name, "cuMemset"))) {
    if (is_launch) usleep(1); // so that the host gets ahead if it can
    printf("%s %s\n", name, gettid() == getpid() ? "main" : "other");
  }
  if (!strcmp(name, "cuMemAlloc") || !strcmp(name, "cuMemHostAlloc"))
    return (*(void **)first = calloc((size_t)second, 1)) ? 0 : ERROR_OUT_OF_MEMORY;
  if (strstr(name, "cuMemFree")) free(first);
  if (strstr(name, "cuMemcpy") && third) memmove(first, second, third);
  if (!strcmp(name, "cuModuleLoadData") || !strcmp(name, "cuModuleGetFunction"))
    *(void **)first = &handle;
  if (!strcmp(name, "cuDeviceGetCount")) *(int *)first = 1;
  if (!strcmp(name, "cuDeviceGetName")) *(char *)first = 0;
  if (!strcmp(name, "cuDeviceTotalMem")) *(size_t *)first = (size_t)1 << 30;
  if (!strcmp(name, "cuDeviceGetAttribute")) *(int *)first = attribute((int)(intptr_t)second);
  return 0;
}

#define DEFINE_FUNCTION(name, version, ...)                                                        \
  int name##version(void *first, void *second, size_t third) {                                     \
    return respond(#name, first, second, third);                                                   \
  }
EACH_DRIVER_FUNCTION(DEFINE_FUNCTION)
