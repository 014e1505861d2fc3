// The weft program.
#include <errno.h>
#include <string.h>

#include "base/interrupt.h"
#include "cli/cli.h"
#include "device/cuda/cuda.h"

int main(int count, char **arguments) {
  cuda_offer_helpers(count, arguments);
  Options options;
  signals_start(false);
  int status = options_read(&options, count, arguments) ? options.command(&options) : EXIT_USAGE;
  pool_release(0);
  engine_stop();
  bool is_written = fflush(stdout) == 0 && !ferror(stdout);
  // A shell stops its own loop only if the child died of the signal.
  if (interrupt_flag) signals_die(SIGINT);
  if (is_written) return status;
  if (status == 0)
    fprintf(stderr, "error: Cannot write to standard output: %s.\n", strerror(errno));
  return status ? status : EXIT_ERROR;
}
