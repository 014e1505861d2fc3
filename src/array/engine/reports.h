// A loop often computes a loss or an energy every time round, and reads it only now and then.
#pragma once

#include "graph/node.h"

// Whether a pending node that nothing uses looks like that, and can stay pending through a cut of
// the loop at no cost in memory.
bool is_unread_report(Node *node);
