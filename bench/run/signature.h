/* Holds a sweep's arguments against the compiled kernel's parameters. */
#pragma once

#include "compile/compiler.h"
#include "sweep/point.h"

/* Count, size and kind come from the PTX. A C++ name also tells what each pointer points to. */
bool signature_check(const struct variant *variant, const struct compiled_kernel *kernel,
                     struct error *error);

/* Adds the parameter types that a mangled name spells out: "float const*", "int". An extern "C"
 * name has none. */
void signature_list_types(const char *symbol, struct text_list *types);
