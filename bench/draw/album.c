#include "draw/album.h"

#include <stdlib.h>

static void plan_result(const struct result *result, void *figures)
{
    figures_of_result(result, figures);
}

bool album_add(struct album *album, const struct text_list *paths, struct error *error)
{
    return study_add(&album->study, paths, plan_result, &album->figures, error);
}

void album_add_cards(struct album *album)
{
    struct cohort *cohorts = NULL;
    const size_t count = study_cohorts(&album->study, &cohorts);
    for (size_t i = 0; i < count; i++)
        figures_of_cohort(&cohorts[i], &album->figures);
    study_free_cohorts(cohorts, count);
}

static bool is_taken(const struct album *album, const char *stem)
{
    for (size_t i = 0; i < album->drawn; i++)
        if (text_equal(album->figures.items[i]->stem, stem))
            return true;
    return false;
}

/* "h100-registers-codes", "cards-spills-by-block-size" */
static char *name_files(const struct album *album, const struct figure *figure)
{
    const struct dataset *dataset = &figure->result->dataset;
    char *sweep = text_slug(dataset->sweep);
    char *name = text_slug(figure->chart.name);
    char *base =
        text_format("%s-%s-%s", figure->across_cards ? "cards" : dataset->card, sweep, name);
    char *stem = text_copy(base);
    for (int copy = 2; is_taken(album, stem); copy++) {
        free(stem);
        stem = text_format("%s-%d", base, copy);
    }
    free(base);
    free(name);
    free(sweep);
    return stem;
}

static bool draw_format(const struct album *album, struct figure *figure, enum format format,
                        struct error *error)
{
    struct bytes picture = {0};
    char *path = text_format("%s/%s.%s", album->folder ? album->folder : ".", figure->stem,
                             script_format_name(format));
    bool ok = gnuplot_draw(&figure->chart, format, &picture, error) ||
              error_set(error, error->kind, "%s: %s", figure->stem, error->message);
    ok = ok && (!album->folder || file_write(path, picture.data, picture.size, error));
    if (ok && format == FORMAT_SVG)
        figure->svg = picture.data;
    else
        free(picture.data);
    free(path);
    return ok;
}

bool album_draw(struct album *album, struct error *error)
{
    if (album->folder && !file_make_folder(album->folder, error))
        return false;
    for (; album->drawn < album->figures.count; album->drawn++) {
        struct figure *figure = album->figures.items[album->drawn];
        free(figure->stem);
        free(figure->svg);
        figure->svg = NULL;
        figure->stem = name_files(album, figure);
        for (enum format format = 0; format < FORMAT_COUNT; format++)
            if (album->formats & 1U << format && !draw_format(album, figure, format, error))
                return false;
    }
    return true;
}

void album_free(struct album *album)
{
    figures_free(&album->figures);
    study_free(&album->study);
}
