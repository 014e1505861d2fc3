// Procedures, as C or CUDA. Procedure N is the function pN, and its results are a ResultsN.
#include <string.h>

#include "emit/printer.h"

// Under its own name, the compiler would fold or rewrite a routine, and round it differently.
static void print_libm(Printer *printer) {
  static const char *const exact[] = {"sqrt", "floor",    "ceil", "trunc", "rint",
                                      "fabs", "copysign", "fma",  "fmod"};
  text_add(printer->out,
           "#define ROUTINE(T, name, ...) T libm_##name(__VA_ARGS__) __asm__(#name) "
           "__attribute__((const));\n"
           "#define ROUTINE_1(name) ROUTINE(f64, name, f64) ROUTINE(f32, name##f, f32)\n"
           "#define ROUTINE_2(name) ROUTINE(f64, name, f64, f64) ROUTINE(f32, name##f, f32, f32)\n"
           "ROUTINE_2(pow) ROUTINE_1(tgamma)");
  for (Op op = 0; op < OP_COUNT; op++)
    if (op_info[op].function)
      print_line(printer, "ROUTINE_%d(%s)", op_info[op].arity, op_info[op].function);
  for (int i = 0; i < 2 * COUNT(exact); i++) {
    Name name = name_format("%s%s", exact[i / 2], i % 2 ? "f" : "");
    print_line(printer, "#define libm_%s __builtin_%s", name.text, name.text);
  }
}

static void print_helpers(Printer *printer) {
  static const char *const helpers[] = {"rem_of",  "mod_of",   "pow_of",
                                        "log2_of", "log10_of", "gamma_of"};
  for (Type type = TYPE_F64; type <= TYPE_F32; type++) {
    Spelling spelling = scalar_spelling(printer, type);
    for (int i = 0; i < COUNT(helpers); i++)
      print_function(printer, "PROCEDURE", helpers[i], &spelling);
  }
}

static Ref first_passed(const Kernel *kernel, Ref taker) {
  while (kernel->code[taker - 1].code == CODE_PASS) taker--;
  return taker;
}

static void print_passed(Printer *printer, Ref taker, bool as_types) {
  const Instruction *code = printer->kernel->code;
  for (Ref at = first_passed(printer->kernel, taker); at < taker; at++) {
    Name value = name_format("v%d", code[at].operands[0]);
    text_format(printer->out, "%s%s", as_types ? type_info[code[at].type].name : value.text,
                at + 1 < taker ? ", " : "");
  }
}

static void print_call(Printer *printer, Ref at) {
  const Instruction *call = &printer->kernel->code[at];
  const char *type = type_info[call->type].name;
  if (call->operands[0]) {
    print_line(printer, "const %s v%d = ((%s (*)(", type, at, type);
    print_passed(printer, at, true);
    text_format(printer->out, "))v%d)(", call->operands[0]);
  } else {
    print_line(printer, "const Results%d v%d = p%d(", (int)call->slot, at, (int)call->slot);
  }
  print_passed(printer, at, false);
  text_add(printer->out, ");");
}

static Ref statement(Printer *printer, Ref at) {
  const Instruction *instruction = &printer->kernel->code[at];
  const char *type = type_info[instruction->type].name;
  const Ref *operands = instruction->operands;
  int slot = (int)instruction->slot;
  switch (instruction->code) {
  case CODE_LABEL: print_line(printer, "l%d:;", slot); break;
  case CODE_GOTO: print_line(printer, "goto l%d;", slot); break;
  case CODE_LOOP: print_line(printer, "INDEPENDENT"); break;
  case CODE_PEEK:
    if (operands[1])
      print_line(printer, "const %s v%d = ((%s *)v%d)[v%d];", type, at, type, operands[0],
                 operands[1]);
    else
      print_line(printer, "const %s v%d = *(volatile %s *)v%d;", type, at, type, operands[0]);
    break;
  case CODE_POKE:
    print_line(printer, "((%s *)v%d)[v%d] = v%d;", type, operands[0], operands[1], operands[2]);
    break;
  case CODE_CALL: print_call(printer, at); break;
  case CODE_RESULT:
    print_line(printer, "const %s v%d = v%d.r%d;", type, at, operands[0], slot);
    break;
  case CODE_RETURN:
    print_line(printer, "return RESULTS{");
    print_passed(printer, at, false);
    text_add(printer->out, "};");
    break;
  default: break;
  }
  return instruction->code >= CODE_ARGUMENT ? at : 0;
}

static void print_results(Printer *printer, int number) {
  const Kernel *kernel = printer->kernel;
  Ref taker = kernel->code_count - 1;
  while (taker > 1 && kernel->code[taker].code != CODE_RETURN) taker--;
  print_line(printer, "typedef struct {");
  for (Ref first = first_passed(kernel, taker), at = first; at < taker; at++)
    text_format(printer->out, " %s r%d;", type_info[kernel->code[at].type].name, at - first);
  text_format(printer->out, " } Results%d;", number);
}

static void print_signature(Printer *printer, int number) {
  const Kernel *kernel = printer->kernel;
  print_line(printer, "PROCEDURE Results%d p%d(", number, number);
  for (Ref at = 1; at < kernel->code_count && kernel->code[at].code == CODE_ARGUMENT; at++)
    text_format(printer->out, "%s%s v%d", at > 1 ? ", " : "", type_info[kernel->code[at].type].name,
                at);
  text_add(printer->out, ")");
}

static void print_definition(Printer *printer, int number) {
  const Kernel *kernel = printer->kernel;
  print_signature(printer, number);
  text_add(printer->out, " {");
  printer->indent = 1;
  print_line(printer, "typedef Results%d Results;", number);
  for (Ref at = 1; at < kernel->code_count; at++)
    if (kernel->code[at].code == CODE_LOCAL)
      print_line(printer, "%s v%d;", type_info[kernel->code[at].type].name, at);
  print_body(printer);
  printer->indent = 0;
}

static void print_procedures(Printer *printer, Kernel *const *procedures, int count) {
  for (int i = 0; i < count; i++) {
    printer->kernel = procedures[i];
    print_results(printer, i);
    print_signature(printer, i);
    text_add(printer->out, ";");
  }
  for (int i = 0; i < count; i++) {
    printer->kernel = procedures[i];
    print_definition(printer, i);
  }
}

Status emit_procedures(Kernel *const *procedures, int count, Text *source) {
  static const Dialect dialect = {.maths_prefix = "libm_", .statement = statement};
  Printer printer = {.dialect = &dialect, .out = source};
  print_prelude(&printer);
  text_add(source, "#define PROCEDURE static inline\n"
                   "#define RESULTS (Results)\n"
                   "#ifdef __clang__\n"
                   "#define INDEPENDENT\n"
                   "#else\n"
                   "#define INDEPENDENT _Pragma(\"GCC ivdep\")\n"
                   "#endif\n");
  print_libm(&printer);
  print_helpers(&printer);
  print_procedures(&printer, procedures, count);
  print_line(&printer, "void kernel(void *const *memories, const Scalar *parameters, "
                       "const void *loops, i64 group) { p0((u64)memories); }\n");
  return source->failed ? FAILED : OK;
}

// C++ lets a jump pass `T v; v = x;` but not `const T v = x;`.
static void separate_declarations(const char *code, Text *out) {
  for (const char *found; (found = strstr(code, "const "));) {
    const char *type = found + strlen("const "), *name = strchr(type, ' ') + 1;
    text_append(out, code, (size_t)(found - code));
    text_format(out, "%.*s; ", (int)(strchr(name, ' ') - type), type);
    code = name;
  }
  text_add(out, code);
}

Status emit_cuda_procedures(Kernel *const *procedures, int count, Text *source) {
  static const Dialect dialect = {.maths_prefix = "", .statement = statement};
  Printer printer = {.dialect = &dialect, .out = source};
  print_prelude(&printer);
  text_add(source, "#define PROCEDURE static __device__ inline\n"
                   "#define RESULTS Results\n"
                   "#define INDEPENDENT\n");
  print_helpers(&printer);
  Text plain = {0};
  print_procedures(&(Printer){.dialect = &dialect, .out = &plain}, procedures, count);
  separate_declarations(text_string(&plain), source);
  source->failed |= plain.failed;
  text_free(&plain);
  print_line(&printer, "extern \"C\" __global__ void kernel(u64 word) { "
                       "p0(word, blockIdx.x * blockDim.x + threadIdx.x); }\n");
  return source->failed ? FAILED : OK;
}

bool procedures_are_exact(Kernel *const *procedures, int count) {
  for (int i = 0; i < count; i++)
    for (Ref at = 1; at < procedures[i]->code_count; at++) {
      const Instruction *instruction = &procedures[i]->code[at];
      if (instruction->code == CODE_OPERATION && op_info[instruction->op].function &&
          instruction->op != OP_MODULO && instruction->op != OP_REMAINDER)
        return false;
    }
  return true;
}
