#include "cli/results.h"

#include "analyze/sentences.h"
#include "cli/cli.h"

#include <stdio.h>

void results_warn(struct study *study)
{
    for (size_t i = 0; i < study->warnings.count; i++)
        cli_note("%s", study->warnings.items[i]);
    text_list_free(&study->warnings);
}

void results_summarize(const struct study *study)
{
    struct text_list lines = {0};
    sentences_summary(study, &lines);
    for (size_t i = 0; i < lines.count; i++)
        puts(lines.items[i]);
    text_list_free(&lines);
}
