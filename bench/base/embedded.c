#include "base/embedded.h"

#include "base/text.h"

const char *embedded_find(const char *path)
{
    for (const struct embedded_file *file = embedded_files; file->path; file++)
        if (text_equal(file->path, path))
            return file->text;
    return NULL;
}
