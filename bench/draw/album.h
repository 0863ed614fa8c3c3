/* Everything that comes of result tables: figures, findings and the report. Tables can be added as
 * they are finished; each is read once, and no figure is drawn twice in one format.
 *
 *     struct album album = {.folder = "out/figures", .formats = 1 << FORMAT_SVG};
 *     album_add(&album, &paths_of_one_card, &error);   and album_draw, for each card
 *     album_add_cards(&album);                         and album_draw
 *     report_write(&album, "out/report.html", &error);
 *     tables_write(&album.study, "out/findings", &error);
 *     sentences_summary(&album.study);
 *
 * Only album_draw needs gnuplot; gnuplot_find says beforehand whether it is there. */
#pragma once

#include "draw/figure.h"
#include "draw/gnuplot.h"

/* Starts zeroed, but for the first two. */
struct album {
    const char *folder; /* for the files of the figures, or NULL for none */
    unsigned formats;   /* 1 << FORMAT_SVG, and so on */
    struct study study;
    struct figures figures;
    size_t drawn; /* figures, from the first */
};

/* Reads the tables under `paths`, and plans their figures. */
bool album_add(struct album *album, const struct text_list *paths, struct error *error);

/* Plans the figures that compare cards. Call it once, after the last album_add. */
void album_add_cards(struct album *album);

/* Draws what has been planned since the last call, as FOLDER/STEM.FORMAT. Keeps each SVG. */
bool album_draw(struct album *album, struct error *error);

void album_free(struct album *album);
