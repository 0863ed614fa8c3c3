#include "compile/demangle.h"

#include "base/text.h"

/* The Itanium C++ ABI's demangler. Its own header is C++ only. */
char *abi_demangle(const char *name, char *buffer, size_t *length,
                   int *status) __asm__("__cxa_demangle");

char *demangle(const char *name)
{
    int status = 0;
    char *plain = text_starts_with(name, "_Z") ? abi_demangle(name, NULL, NULL, &status) : NULL;
    return plain ? plain : text_copy(name);
}
