// The parts of the CPU device.
#pragma once

#include "device/cpu/compiler.h"
#include "device/device.h"
#include "kernel/kernel.h"

// Multiplications, up to which a library call costs more than it saves.
enum { MOST_UNBLOCKED_WORK = 512 };
Status cpu_product(const Product *product) MUST_USE;
Status cpu_transform(const Transform *transform) MUST_USE;
void cpu_transpose(const Transposition *work);
// The forward transforms of `lines` real columns, with the two parts of each spectrum apart.
typedef struct {
  Type type;
  int64_t length, lines;
  const void *input;
  void *parts[2];
} RealTransform;
Status cpu_transform_real(const RealTransform *transform) MUST_USE;
void cpu_forget_transforms(void);

// ---- symmetry.c

bool cpu_has_imaginary_parts(const Transform *transform); // in its input
void cpu_mirror_spectrum(const Transform *transform);     // in its output

// ---- launch.c

Executable *cpu_prepare(Kernel *kernel);
Status cpu_launch(Executable *executable, const Launch *launch) MUST_USE;
void cpu_discard(Executable *executable);
// A launch that has been made, on all threads; and some of its groups, on this one.
void cpu_run(Executable *executable, const Launch *launch);
void cpu_run_here(Executable *executable, const Launch *launch, int64_t first, int64_t end,
                  int worker);
void cpu_free_frames(void);

// ---- wavefront.c

Status cpu_queue(Executable *executable, const Launch *launch) MUST_USE;
void cpu_run_queue(void);
bool cpu_has_queue(void);

// ---- interpreter.c: the first tier, which starts at once

typedef struct Interpreter Interpreter;
Interpreter *interpreter_new(const Kernel *kernel); // release with free()
// Each thread needs memory of this size, aligned to a cache line.
size_t interpreter_frame_bytes(const Interpreter *interpreter);
// Returns how many instructions it dispatched, each for one element or for a block.
int64_t interpret(const Interpreter *interpreter, void *memory, void *const *memories,
                  const Scalar *parameters, int64_t group);
