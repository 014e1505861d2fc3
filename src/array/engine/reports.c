#include "array/engine/reports.h"

#include "schedule/program.h"

enum { MUCH_LARGER = 16 }; // times

// Whether the program's last node depends on an earlier one from its own place in the source.
static bool accumulates(const Program *program) {
  const Node *last = program->nodes[program->count - 1];
  for (int i = 0; i < program->count; i++)
    if (program->nodes[i]->site == last->site && program->nodes[i]->iteration != last->iteration)
      return true;
  return false;
}

// Variables keep their own arrays. Any other large one that it has in common with the rest of the
// work would now have to last, unless all of them come from small ones, as all-pairs terms do.
static bool keeps_little(const Program *program, bool *is_reached) {
  int last = program->count - 1;
  int64_t large = program->nodes[last]->count * MUCH_LARGER;
  for (int i = 0; i < last; i++) large = larger(large, program->nodes[i]->count / MUCH_LARGER);
  bool works = false, reads = false, shares = false;
  for (int i = last; i >= 0; i--) {
    const Node *node = program->nodes[i];
    if (i < last && !is_reached[i]) continue;
    bool is_variable = i < last && node->counted.references > node->uses;
    bool is_large = node->count >= large && !node_is_generated(node);
    works |= is_large && !is_variable;
    reads |= is_large && (is_variable || node->kind == NODE_DATA || node->kind > NODE_REDUCE);
    shares |=
        is_large && !is_variable && (node->kind == NODE_DATA || node->uses > node->uses_in_program);
    for (int k = 0; !is_variable && k < node->input_count; k++)
      is_reached[node->inputs[k]->index] = true;
  }
  return works && !(reads && shares);
}

bool is_unread_report(Node *node) {
  Site *site = node->site;
  if (!site || site->reused || site->is_never_put_off || node->count >= graph.small ||
      node->iteration != graph.iteration - 1)
    return false;
  Program program = {0};
  bool *is_reached = program_gather(&program, &node, 1) == OK
                         ? allocate_zeroed(program.count, sizeof *is_reached)
                         : NULL;
  site->is_never_put_off =
      !is_reached || accumulates(&program) || !keeps_little(&program, is_reached);
  error_clear();
  free(is_reached);
  program_forget(&program);
  program_free(&program);
  return !site->is_never_put_off;
}
