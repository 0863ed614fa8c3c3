#include "base/error.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

void error_format(struct error *error, enum error_kind kind, const char *format, ...)
{
    struct error fresh = {.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    for (char *at = fresh.message; *at; at++)
        if (iscntrl((unsigned char)*at))
            *at = ' ';
    *error = fresh;
}
