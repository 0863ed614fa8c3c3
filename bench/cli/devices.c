#include "cli/cli.h"
#include "cli/commands.h"
#include "model/card.h"

int command_devices(int argc, char **argv)
{
    const struct argp argp = {.doc = "List the GPUs known by name."};
    if (!cli_parse(&argp, argc, argv, NULL))
        return ERROR_INPUT;
    for (size_t i = 0; i < card_count(); i++) {
        const struct card card = card_at(i);
        printf("%-9s %-5s %s\n", card.name, arch_label(card.arch.cc).text, card.model);
    }
    return EXIT_DONE;
}
