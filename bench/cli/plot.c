#include "analyze/tables.h"
#include "cli/cli.h"
#include "cli/commands.h"
#include "cli/results.h"
#include "draw/album.h"

#include <stdlib.h>
#include <strings.h>

struct request {
    struct text_list paths;
    const char *out;
    unsigned formats;
};

static error_t parse_formats(const char *text, unsigned *formats)
{
    struct text_list names = {0};
    text_list_split(&names, text, ", ");
    bool known = names.count > 0;
    for (size_t i = 0; i < names.count; i++) {
        enum format format = 0;
        while (format < FORMAT_COUNT && strcasecmp(names.items[i], script_format_name(format)) != 0)
            format++;
        known &= format < FORMAT_COUNT;
        *formats |= 1U << format;
    }
    text_list_free(&names);
    return known ? 0 : cli_refuse("--format takes a list of svg, png, pdf and gp, not '%s'", text);
}

static error_t parse(int key, char *value, struct argp_state *state)
{
    struct request *request = state->input;
    switch (key) {
    case 'o':
        request->out = value;
        return 0;
    case 'f':
        return parse_formats(value, &request->formats);
    case ARGP_KEY_ARG:
        text_list_add(&request->paths, text_copy(value));
        return 0;
    case ARGP_KEY_END:
        if (!request->paths.count)
            return cli_refuse("give the result files or folders to draw");
        return request->out ? 0 : cli_refuse("give a folder for the figures with --out");
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static bool plot(const struct request *request, struct album *album, struct error *error)
{
    if (!album_add(album, &request->paths, error))
        return false;
    results_warn(&album->study);
    album_add_cards(album);
    char *findings = text_format("%s/findings", request->out);
    const bool ok =
        file_make_folder(request->out, error) && tables_write(&album->study, findings, error) &&
        (album->formats == 1U << FORMAT_SCRIPT || gnuplot_find(error)) && album_draw(album, error);
    free(findings);
    for (size_t i = 0; i < album->drawn; i++)
        for (enum format format = 0; format < FORMAT_COUNT; format++)
            if (album->formats & 1U << format)
                printf("%s/%s.%s\n", request->out, album->figures.items[i]->stem,
                       script_format_name(format));
    return ok;
}

int command_plot(int argc, char **argv)
{
    static const struct argp_option options[] = {
        {"out", 'o', "DIR", 0, "Folder for the figures; the tables of findings go in DIR/findings",
         0},
        {"format", 'f', "LIST", 0,
         "Any of svg (the default), png, pdf and gp, a gnuplot script with its data", 0},
        {0},
    };
    const struct argp argp = {
        .options = options,
        .parser = parse,
        .args_doc = "PATH... --out DIR",
        .doc = "Draw the figures of result tables, and list their files.\v" RESULTS_PATH_HELP};
    struct request request = {0};
    int status = ERROR_INPUT;
    if (cli_parse(&argp, argc, argv, &request)) {
        struct album album = {.folder = request.out,
                              .formats = request.formats ? request.formats : 1U << FORMAT_SVG};
        struct error error;
        status = plot(&request, &album, &error) ? EXIT_DONE : cli_fail(&error);
        album_free(&album);
    }
    text_list_free(&request.paths);
    return status;
}
