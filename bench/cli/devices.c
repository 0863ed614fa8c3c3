#include "gpu/devices.h"
#include "base/text.h"
#include "base/toolkit.h"
#include "cli/cli.h"
#include "cli/commands.h"

#include <jansson.h>
#include <stdio.h>

static const double gib = 1 << 30;

static error_t parse(int key, char *value __attribute__((unused)), struct argp_state *state)
{
    if (key != 'j')
        return ARGP_ERR_UNKNOWN;
    *(bool *)state->input = true;
    return 0;
}

static void print_json(const struct card *card, const struct device *device)
{
    json_t *object =
        json_pack("{s:b, s:s, s:s, s:s, s:i, s:I}", "local", device != NULL, "name", card->name,
                  "model", card->model, "cc", arch_label(card->arch.cc).text, "sms", card->sms,
                  "memory_bytes", (json_int_t)card->memory_bytes);
    if (device)
        json_object_set_new(object, "device", json_integer(device->ordinal));
    struct arch_limit limits[ARCH_LIMIT_COUNT];
    arch_list_limits(&card->arch, limits);
    for (size_t i = 0; i < ARCH_LIMIT_COUNT; i++)
        json_object_set_new(object, limits[i].name, json_integer(limits[i].value));
    json_dumpf(object, stdout, JSON_COMPACT);
    putchar('\n');
    json_decref(object);
}

static void print_header(const char *first)
{
    printf("  %-8s %-26s %5s %4s %7s %10s %9s %8s %11s\n", first, "model", "cc", "SMs", "GiB",
           "threads/SM", "blocks/SM", "KiB/SM", "KiB/block");
}

static void print_row(const char *first, const struct card *card)
{
    const struct arch *arch = &card->arch;
    printf("  %-8s %-26s %5s %4d %7.4g %10d %9d %8d %11d\n", first, card->model,
           arch_label(arch->cc).text, card->sms, (double)card->memory_bytes / gib,
           arch->max_threads_per_sm, arch->max_blocks_per_sm, arch->smem_per_sm_bytes / 1024,
           arch->smem_optin_bytes / 1024);
}

static void print_text(const struct devices *devices, bool probed)
{
    if (devices->count) {
        printf("On this machine (the driver supports CUDA %s):\n",
               toolkit_version(devices->driver_version).text);
        print_header("--device");
    } else {
        puts(probed ? "This machine has no NVIDIA driver." : "This machine has no usable GPU.");
    }
    for (size_t i = 0; i < devices->count; i++)
        print_row(text_grouped((int64_t)i).text, &devices->items[i].card);

    puts("\nKnown by name, for --predict and --gpu:");
    print_header("name");
    for (size_t i = 0; i < card_count(); i++) {
        const struct card card = card_at(i);
        print_row(card.name, &card);
    }
    printf("KiB is shared memory; the figure per block needs the opt-in above 48.\n"
           "\nCompute capabilities (* rests partly on second-hand tables):\n ");
    for (size_t i = 0; i < arch_count(); i++)
        printf(" %s%s", arch_label(arch_at(i).cc).text, arch_at(i).weak ? "*" : "");
    putchar('\n');
}

int command_devices(int argc, char **argv)
{
    const struct argp argp = {
        .options =
            (const struct argp_option[]){{"json", 'j', 0, 0, "One JSON object a line", 0}, {0}},
        .parser = parse,
        .doc = "List this machine's GPUs with their limits, and the GPUs known by name.",
    };
    bool json = false;
    if (!cli_parse(&argp, argc, argv, &json))
        return ERROR_INPUT;
    struct devices devices = {0};
    struct error error;
    const bool probed = devices_probe(&devices, &error);
    for (size_t i = 0; json && i < devices.count; i++)
        print_json(&devices.items[i].card, &devices.items[i]);
    for (size_t i = 0; json && i < card_count(); i++) {
        const struct card card = card_at(i);
        print_json(&card, NULL);
    }
    if (!json)
        print_text(&devices, probed);
    return probed ? EXIT_DONE : cli_fail(&error);
}
