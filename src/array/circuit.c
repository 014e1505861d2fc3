// Finds the circuit of a combiner, by calling it on stand-ins and reading the graph that it
// records.
#include "graph/circuit.h"

#include <math.h>
#include <string.h>

#include "array/internal.h"

enum { MOST_PROMOTIONS = 4 };

typedef struct {
  Combiner *combiner;
  int dimension;
  Shape shape;
  // The parts of the tuple, then the arrays that the combiner captures, which the circuit passes
  // along unchanged. Captured nodes have references.
  Node *members[MOST_MEMBERS], *scalars[MOST_INPUTS - MOST_MEMBERS];
  int part_count, width, scalar_count;
  Node *stand_ins[2][MOST_MEMBERS];
  Gate gates[MOST_GATES];
  const Node *nodes[MOST_GATES]; // by gate
  int gate_count;
} Tracing;

// ---- Gates. Each function gives one's number, or -1 if there can be none.

static int add_gate(Tracing *tracing, const Node *node, Gate gate) {
  if (tracing->gate_count == MOST_GATES) return -1;
  tracing->nodes[tracing->gate_count] = node;
  tracing->gates[tracing->gate_count] = gate;
  return tracing->gate_count++;
}

// Until the width is known, scalars are numbered from MOST_MEMBERS.
static int add_scalar(Tracing *tracing, Node *node) {
  Shape one = shape_matrix(1, 1);
  Node *scalar = node->count == 1 ? node : node_constant(node->type, &one, node->constant);
  if (!scalar || tracing->scalar_count == COUNT(tracing->scalars)) return -1;
  tracing->scalars[tracing->scalar_count] = retain(scalar);
  return add_gate(tracing, node,
                  (Gate){GATE_INPUT, node->type, {MOST_MEMBERS + tracing->scalar_count++}});
}

static int add_captured(Tracing *tracing, Node *node) {
  if (node->shape.extent[tracing->dimension] != 1 || tracing->width == MOST_MEMBERS) return -1;
  tracing->members[tracing->width] = retain(node);
  return add_gate(tracing, node, (Gate){GATE_INPUT, node->type, {tracing->width++}});
}

static int gate_of(Tracing *tracing, Node *node) {
  for (int g = tracing->gate_count - 1; g >= 0; g--)
    if (tracing->nodes[g] == node) return g;
  if (node->count == 1 || node->kind == NODE_CONSTANT) return add_scalar(tracing, node);
  if (!shape_equal(&node->shape, &tracing->shape)) return add_captured(tracing, node);
  if (node->kind != NODE_MAP) return -1;
  Gate gate = {node->op, node->type, {0}};
  for (int k = 0; k < node->input_count; k++) {
    int operand = gate_of(tracing, node->inputs[k]);
    if (operand < 0) return -1;
    gate.operands[k] = operand;
  }
  return add_gate(tracing, node, gate);
}

static bool add_results(Tracing *tracing, Array *const *tuple, Array *const *results) {
  int gates[MOST_MEMBERS], count = 0;
  for (int k = 0; k < tracing->combiner->width; k++)
    for (int part = 0; part < 2 && tuple[k]->parts[part]; part++) {
      Node *node = part == REAL ? results[k]->parts[REAL] : imaginary_part(results[k]);
      if (!node || (gates[count++] = gate_of(tracing, node)) < 0) return false;
    }
  for (; count < tracing->width; count++) gates[count] = gate_of(tracing, tracing->members[count]);
  for (int k = 0; k < count; k++)
    if (add_gate(tracing, NULL, (Gate){OP_CONVERT, tracing->members[k]->type, {gates[k]}}) < 0)
      return false;
  return true;
}

// ---- Calling the combiner

// It equals no other node, and has no bounds: those of the input need not hold for a running total.
static Node *stand_in(Node *part) {
  Stride strides[MAX_RANK];
  strides_identity(strides);
  Node *node = node_new(NODE_VIEW, part->type, &part->shape, &part, 1);
  if (!node || node_set_strides(node, strides) != OK) return NULL;
  bool is_whole = !type_is_float(part->type);
  node->bounds = (Bounds){is_whole ? type_info[part->type].lowest : -INFINITY,
                          is_whole ? type_info[part->type].highest : INFINITY, is_whole, is_whole,
                          .known = true};
  return node;
}

static Status make_arguments(Tracing *tracing, Array *const *tuple, int side, Array **arguments) {
  for (int k = 0, count = 0; k < tracing->combiner->width; k++) {
    Node *parts[2] = {0};
    for (int part = 0; part < 2 && tuple[k]->parts[part]; part++, count++) {
      Node *node = tracing->members[count] = tuple[k]->parts[part];
      NEED(parts[part] = tracing->stand_ins[side][count] = stand_in(node));
      add_gate(tracing, parts[part], (Gate){side ? GATE_INPUT : GATE_EARLIER, node->type, {count}});
    }
    NEED(arguments[k] = wrap_like(tuple[k], parts));
    arguments[k]->known_complex = parts[IMAGINARY] != NULL;
  }
  return OK;
}

// Whether the combiner has looked at values, as `sqrt` does unless it can prove their sign.
static bool has_looked(const Tracing *tracing) {
  for (int side = 0; side < 2; side++)
    for (int k = 0; k < tracing->part_count; k++) {
      const Node *node = tracing->stand_ins[side][k];
      if (!node_is_pending(node) || node->visited || node->doubted) return true;
    }
  return false;
}

// What a member must become to hold the combiner's results too.
typedef struct {
  Class class;
  bool is_complex;
} Promotion;

typedef enum { TRACED, NEEDS_PROMOTION, NOT_TRACEABLE } Outcome;

static Outcome call_combiner(Tracing *tracing, Array *const *tuple, Promotion *promotions) {
  int width = tracing->combiner->width;
  Array *arguments[2 * MOST_MEMBERS], *results[MOST_MEMBERS];
  if (make_arguments(tracing, tuple, 0, arguments) != OK ||
      make_arguments(tracing, tuple, 1, arguments + width) != OK ||
      tracing->combiner->apply(tracing->combiner, arguments, results) != OK || has_looked(tracing))
    return NOT_TRACEABLE;
  bool promotes = false;
  for (int k = 0; k < width; k++) {
    if (is_traced(results[k]) || results[k]->mask ||
        class_concatenated(tuple[k]->class, results[k]->class, &promotions[k].class) != OK)
      return NOT_TRACEABLE;
    promotions[k].is_complex = results[k]->parts[IMAGINARY] && !tuple[k]->parts[IMAGINARY];
    promotes |= promotions[k].is_complex || promotions[k].class != tuple[k]->class;
  }
  if (promotes) return NEEDS_PROMOTION;
  return add_results(tracing, tuple, results) ? TRACED : NOT_TRACEABLE;
}

// Nothing that the combiner records is meant to run.
static Outcome trace(Tracing *tracing, Array *const *tuple, Promotion *promotions) {
  tracing->part_count = tracing->scalar_count = tracing->gate_count = 0;
  for (int k = 0; k < tracing->combiner->width; k++)
    tracing->part_count += tuple[k]->parts[IMAGINARY] ? 2 : 1;
  if ((tracing->width = tracing->part_count) > MOST_MEMBERS) return NOT_TRACEABLE;
  size_t mark = pool_mark();
  graph.deferring++;
  Outcome outcome = call_combiner(tracing, tuple, promotions);
  pool_release(mark);
  graph.deferring--;
  for (int k = tracing->part_count; k < tracing->width; k++)
    tracing->members[k] = node_expand(temporary(tracing->members[k]), &tracing->shape);
  for (int k = 0; k < tracing->scalar_count; k++) temporary(tracing->scalars[k]);
  return error_pending() ? NOT_TRACEABLE : outcome;
}

static Status promote(Array **tuple, const Promotion *promotions, int width) {
  for (int k = 0; k < width; k++) {
    NEED(tuple[k] = array_cast(tuple[k], promotions[k].class));
    if (promotions[k].is_complex) NEED(tuple[k] = array_complex(tuple[k], array_scalar(0)));
  }
  return OK;
}

// ---- The nodes

static Circuit *make_circuit(const Tracing *tracing) {
  Circuit *circuit = allocate(1, sizeof *circuit + tracing->gate_count * sizeof(Gate));
  if (!circuit) return NULL;
  *circuit = (Circuit){
      {1, free}, tracing->width, tracing->width + tracing->scalar_count, 0, tracing->gate_count};
  for (int g = 0; g < tracing->gate_count; g++) {
    Gate gate = tracing->gates[g];
    if (gate.op == GATE_INPUT && gate.operands[0] >= MOST_MEMBERS)
      gate.operands[0] += tracing->width - MOST_MEMBERS;
    if (gate.op < OP_COUNT && tracing->nodes[g]) circuit->cost += op_info[gate.op].cost;
    circuit->gates[g] = gate;
  }
  return temporary(circuit);
}

struct Formula {
  Counted counted;
  Circuit *circuit;
  int width, part_count, dimension;
  Node *inputs[MOST_INPUTS]; // from `part_count`, with references
};

static void destroy(void *object) {
  Formula *formula = object;
  for (int k = formula->part_count; k < formula->circuit->input_count; k++)
    release(formula->inputs[k]);
  release(formula->circuit);
  free(formula);
}

static Formula *make_formula(const Tracing *tracing) {
  Circuit *circuit = make_circuit(tracing);
  Formula *formula = circuit ? allocate(1, sizeof *formula) : NULL;
  if (!formula) return NULL;
  *formula = (Formula){{1, destroy},
                       retain(circuit),
                       tracing->combiner->width,
                       tracing->part_count,
                       .dimension = tracing->dimension};
  for (int k = tracing->part_count; k < circuit->input_count; k++)
    formula->inputs[k] =
        retain(k < tracing->width ? tracing->members[k] : tracing->scalars[k - tracing->width]);
  return temporary(formula);
}

Status array_find_formula(Combiner *combiner, Array **tuple, int dimension, Formula **formula) {
  int width = combiner->width;
  *formula = NULL;
  if (width > MOST_MEMBERS || (array_count(*tuple) < graph.small && !graph.recorder)) return OK;
  Array *members[MOST_MEMBERS];
  for (int k = 0; k < width; k++) {
    NEED(members[k] = settled(tuple[k]));
    if (is_traced(members[k])) return OK;
  }
  Tracing *tracing = temporary_memory(1, sizeof *tracing);
  NEED(tracing);
  tracing->combiner = combiner;
  tracing->dimension = dimension;
  tracing->shape = *array_shape(*tuple);
  Promotion promotions[MOST_MEMBERS];
  Outcome outcome = trace(tracing, members, promotions);
  for (int round = 0; outcome == NEEDS_PROMOTION && round < MOST_PROMOTIONS; round++) {
    TRY(promote(members, promotions, width));
    outcome = trace(tracing, members, promotions);
  }
  NEED(!error_pending());
  if (outcome != TRACED) return OK;
  memcpy(tuple, members, width * sizeof(Array *));
  NEED(*formula = make_formula(tracing));
  return OK;
}

Status array_fold_by_formula(const Formula *formula, Array **tuple, TupleFold fold) {
  Circuit *circuit = formula->circuit;
  const Gate *results = circuit->gates + circuit->gate_count - circuit->width;
  Node *inputs[MOST_INPUTS], **next = inputs;
  memcpy(inputs, formula->inputs, sizeof inputs);
  bool gpu = false;
  for (int k = 0, count = 0; k < formula->width; k++) {
    NEED(settled(tuple[k]));
    gpu |= tuple[k]->gpu;
    for (int part = 0; part < 2 && tuple[k]->parts[part]; part++, count++)
      NEED(inputs[count] = node_convert(tuple[k]->parts[part], results[count].type));
  }
  TRY(fold == TUPLE_REDUCE
          ? node_reduce_tuples(circuit, inputs, formula->dimension)
          : node_scan_tuples(circuit, inputs, formula->dimension, fold == TUPLE_REVERSE_SCAN));
  for (int k = 0; k < formula->width; k++) {
    bool is_complex = tuple[k]->parts[IMAGINARY];
    NEED(tuple[k] = is_complex ? wrap_complex(tuple[k]->class, next[REAL], next[IMAGINARY], gpu)
                               : wrap_real(tuple[k]->class, *next, gpu));
    next += 1 + is_complex;
  }
  return OK;
}
