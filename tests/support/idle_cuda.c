// Stands in for NVIDIA's driver, so that NVRTC sees every kernel on a machine with no GPU. Memory
// is the host's, and no kernel runs.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "device/cuda/cuda.h"

enum { ERROR_OUT_OF_MEMORY = 2, ERROR_NOT_SUPPORTED = 801 };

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

// NVRTC asks for this to reach the driver's cache.
int cuGetExportTable(void) { return ERROR_NOT_SUPPORTED; }
