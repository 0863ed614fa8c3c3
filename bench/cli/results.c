#include "cli/results.h"

#include "analyze/sentences.h"
#include "cli/cli.h"

#include <stdio.h>
#include <stdlib.h>

void results_warn(struct study *study)
{
    for (size_t i = 0; i < study->warnings.count; i++)
        cli_note("%s", study->warnings.items[i]);
    text_list_free(&study->warnings);
}

void results_summarize(const struct study *study)
{
    char *summary = sentences_summary(study);
    fputs(summary, stdout);
    free(summary);
}
