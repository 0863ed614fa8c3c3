#include "cli/aftermath.h"

#include "analyze/tables.h"
#include "base/array.h"
#include "cli/cli.h"
#include "cli/results.h"
#include "draw/report.h"

#include <stdlib.h>

struct aftermath {
    struct album album;
    char *out, *figures; /* folders; set by the first card */
    bool has_gnuplot;
    int status;
};

struct aftermath *aftermath_new(void)
{
    return array_new(1, sizeof(struct aftermath));
}

static void draw(struct aftermath *after)
{
    struct error error;
    if (after->has_gnuplot && !after->status && !album_draw(&after->album, &error))
        after->status = cli_fail(&error);
}

void aftermath_take_card(const char *folder, void *aftermath)
{
    struct aftermath *after = aftermath;
    struct error error;
    if (!after->out) {
        after->out = file_parent(folder);
        after->figures = text_format("%s/figures", after->out);
        after->album = (struct album){.folder = after->figures, .formats = 1U << FORMAT_SVG};
        after->has_gnuplot = gnuplot_find(&error);
    }
    struct text_list paths = {0};
    text_list_add(&paths, text_copy(folder));
    if (!album_add(&after->album, &paths, &error))
        after->status = cli_fail(&error);
    text_list_free(&paths);
    results_warn(&after->album.study);
    draw(after);
}

static void conclude(struct aftermath *after)
{
    album_add_cards(&after->album);
    draw(after);
    putchar('\n');
    results_summarize(&after->album.study);
    char *findings = text_format("%s/findings", after->out);
    char *report = text_format("%s/report.html", after->out);
    struct error error;
    if (tables_write(&after->album.study, findings, &error) &&
        report_write(&after->album, report, &error))
        printf("\nReport:   %s\nFindings: %s\n", report, findings);
    else
        after->status = cli_fail(&error);
    if (after->album.drawn)
        printf("Figures:  %s\n", after->figures);
    if (!after->has_gnuplot)
        cli_note(
            "gnuplot is not on PATH, so there are no figures. The tables are kept: install it, or "
            "copy them to a machine that has it, and run 'launchmap report %s --out report.html'",
            after->out);
    free(report);
    free(findings);
}

int aftermath_finish(struct aftermath *after)
{
    if (after->album.study.count)
        conclude(after);
    const int status = after->status;
    album_free(&after->album);
    free(after->figures);
    free(after->out);
    free(after);
    return status;
}
