#include "run/starter.h"

#include "base/array.h"
#include "base/file.h"
#include "base/number.h"
#include "run/declaration.h"
#include "sweep/argument.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct starter {
    const char *code;
    struct declaration kernel;
    struct text_list template_names, template_values;
    size_t dimensions;
    char *defines, *sizes, *block, *arguments; /* the lines of those sections */
};

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

/* As the file itself launches the kernel, or else float and 16. */
static void choose_template_values(struct starter *starter)
{
    const struct text_list *parameters = &starter->kernel.template_parameters;
    const char *name = starter->kernel.name;
    struct text_list used = {0};
    for (const char *at = starter->code; !used.count && (at = source_find_word(at, name)); at++) {
        const char *open = skip_spaces(at + strlen(name));
        if (open[0] == '<' && open[1] != '<')
            declaration_split(open, &used);
    }
    for (size_t i = 0; i < parameters->count; i++) {
        const char *parameter = parameters->items[i];
        const bool is_type =
            source_find_word(parameter, "typename") || source_find_word(parameter, "class");
        const char *plain = source_find_word(parameter, "bool") ? "true" : "16";
        text_list_add(&starter->template_names, declaration_last_name(parameter));
        text_list_add(&starter->template_values, text_copy(i < used.count ? used.items[i]
                                                           : is_type      ? "float"
                                                                          : plain));
    }
    text_list_free(&used);
}

/* What a template parameter, macro or constant stands for; the name itself if it is none. */
static char *resolve(const struct starter *starter, const char *name, int depth)
{
    for (size_t i = 0; depth < 8 && i < starter->template_names.count; i++)
        if (text_equal(name, starter->template_names.items[i]) &&
            !text_equal(name, starter->template_values.items[i]))
            return resolve(starter, starter->template_values.items[i], depth + 1);
    for (const char *at = starter->code;
         text_name_length(name) && (at = source_find_word(at, name)); at++) {
        const char *value = at + strlen(name) + strspn(at + strlen(name), " \t=(");
        if (isdigit((unsigned char)*value))
            return text_slice(value, strspn(value, "0123456789"));
    }
    return text_copy(name);
}

static bool is_overridable(const struct starter *starter, const char *name)
{
    char *guard = text_format("ifndef %s", name);
    const bool found = source_find_word(starter->code, guard) != NULL;
    free(guard);
    return found;
}

/* One side of a shared tile, from the text after its '[', as the sweep file should write it. */
static char *tile_side(struct starter *starter, const char *text)
{
    text += strspn(text, " (");
    char *word = text_slice(text, text_name_length(text) + strspn(text, "0123456789"));
    if (is_overridable(starter, word)) {
        if (!starter->defines || !source_find_word(starter->defines, word))
            text_append(&starter->defines, "%s = %s\n", word,
                        starter->dimensions == 1 ? "64..1024 step *2" : "8, 16, 32");
        return word;
    }
    char *value = resolve(starter, word, 0);
    free(word);
    if (number_parse_int(value, 1, 1024, &(int64_t){0}))
        return value;
    free(value);
    return NULL;
}

/* A kernel with a fixed shared tile is right only for blocks of the tile's shape. */
static bool fit_block_to_tile(struct starter *starter)
{
    const char *body = starter->kernel.body;
    const char *shared = source_find_word(body, "__shared__");
    if (!shared || source_find_word(body, "extern") || strstr(body, "__shfl"))
        return false;
    char *line = text_slice(shared, strcspn(shared, ",;"));
    char *shape = NULL;
    size_t sides = 0;
    for (const char *at = line + strlen(line); at-- > line;) {
        char *side = *at == '[' ? tile_side(starter, at + 1) : NULL;
        if (side)
            text_append(&shape, "%s%s", sides++ ? " x " : "", side);
        free(side);
    }
    if (sides == starter->dimensions)
        text_append(&starter->block,
                    "; The block must have the shape of the shared tile.\n"
                    "block = %s\n",
                    shape);
    free(shape);
    free(line);
    return starter->block != NULL;
}

static void choose_block(struct starter *starter)
{
    static const char *const blocks[] = {"32..1024 step 32",
                                         "8x8, 16x8, 16x16, 32x4, 32x8, 32x16, 32x32",
                                         "8x8x2, 8x8x4, 8x8x8, 32x4x2, 32x4x4, 32x8x4"};
    const char *body = starter->kernel.body;
    if (fit_block_to_tile(starter))
        return;
    if (starter->dimensions == 1 && source_find_word(body, "__shared__"))
        text_append(&starter->block, "; Powers of two, which a tree in shared memory needs.\n"
                                     "block = 32..1024 step *2\n");
    else
        text_append(&starter->block, "block = %s\n", blocks[starter->dimensions - 1]);
    if (source_find_word(body, "extern"))
        text_append(&starter->block,
                    "; Bytes of dynamic shared memory: one %s for each thread.\n"
                    "smem = block * %d\n",
                    source_find_word(body, "double") ? "double" : "float",
                    source_find_word(body, "double") ? 8 : 4);
}

static bool names_an_extent(const char *name)
{
    static const char *const extents[] = {"n",       "m",     "k",      "w",     "h",      "d",
                                          "nx",      "ny",    "nz",     "len",   "length", "size",
                                          "count",   "width", "height", "depth", "rows",   "cols",
                                          "columns", "dim",   "lda",    "ldb",   "ldc",    "pitch"};
    for (size_t i = 0; i < ARRAY_COUNT(extents); i++)
        if (strcasecmp(name, extents[i]) == 0)
            return true;
    return strcasestr(name, "elem") || strcasestr(name, "rows") || strcasestr(name, "cols") ||
           strcasestr(name, "width") || strcasestr(name, "height");
}

/* The parameter's type without qualifiers, with template parameters filled in: "unsigned int". */
static char *base_type(const struct starter *starter, const char *parameter, const char *name)
{
    char *head = text_slice(parameter, strcspn(parameter, "[="));
    struct text_list words = {0};
    text_list_split(&words, head, " *&");
    char *type = text_copy("");
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i] + (text_starts_with(words.items[i], "std::") ? 5 : 0);
        if (text_equal(word, "const") || text_equal(word, "volatile") || strstr(word, "restrict") ||
            (i > 0 && text_equal(word, name)))
            continue;
        for (size_t j = 0; j < starter->template_names.count; j++)
            if (text_equal(word, starter->template_names.items[j]))
                word = starter->template_values.items[j];
        char *alias = declaration_find_alias(starter->code, word);
        text_append(&type, "%s%s", *type ? " " : "", alias ? alias : word);
        free(alias);
    }
    text_list_free(&words);
    free(head);
    return type;
}

static void add_buffer(struct starter *starter, const char *parameter, const char *name, char *type)
{
    static const char *const counts[] = {"N", "N * N", "N * N * N"};
    const char *count = counts[starter->dimensions - 1];
    const char *constant = source_find_word(parameter, "const");
    const char *inout = constant && constant < strpbrk(parameter, "*[") ? "" : " inout";
    /* A float4 is four floats. */
    char *last = type + strlen(type) - (*type != '\0');
    char lanes[] = " * 1";
    if (!number_type_find(type) && *last >= '2' && *last <= '4') {
        lanes[3] = *last;
        *last = '\0';
    }
    const struct number_type *known = number_type_find(type);
    if (text_equal(type, "Census"))
        text_append(&starter->arguments, "%s = census\n", name);
    else if (known)
        text_append(&starter->arguments, "%s = %s[%s%s] random%s\n", name, known->name, count,
                    lanes[3] == '1' ? "" : lanes, inout);
    else
        text_append(&starter->arguments,
                    "; Check the size: this allows 64 bytes for each element.\n"
                    "%s = char[%s * 64] zero%s\n",
                    name, count, inout);
}

static bool add_argument(struct starter *starter, const char *parameter, struct error *error)
{
    char *name = declaration_last_name(parameter);
    char *type = base_type(starter, parameter, name);
    const struct number_type *known = number_type_find(type);
    bool ok = true;
    if (strpbrk(parameter, "*[")) {
        add_buffer(starter, parameter, name, type);
    } else if (!known) {
        ok = error_set(error, ERROR_INPUT,
                       "the parameter '%s' is not a pointer or a plain number; wrap the kernel in "
                       "one that takes those",
                       parameter);
    } else if (known->kind == NUMBER_REAL) {
        text_append(&starter->arguments, "%s = %s 0.5\n", name, known->name);
    } else if (names_an_extent(name)) {
        text_append(&starter->arguments, "%s = %s N\n", name, known->name);
    } else {
        text_append(&starter->sizes, "%s_value = 1\n", name);
        text_append(&starter->arguments, "%s = %s %s_value\n", name, known->name, name);
    }
    free(type);
    free(name);
    return ok;
}

static const char *choose_check(const char *body)
{
    for (const char *at = body; (at = strstr(at, "[blockIdx.x]")); at++) {
        const char *next = skip_spaces(strchr(at, ']') + 1);
        if (next[0] == '=' && next[1] != '=')
            return "; The kernel writes one value a block, so outputs differ between block sizes.\n"
                   "compare = no\n";
    }
    return strstr(body, "atomicAdd") ? "; Atomic sums round differently in every run.\n"
                                       "tolerance = 1e-3\n"
                                     : "";
}

static char *assemble(const struct starter *starter, const char *source_path)
{
    static const char *const extents[] = {"1M", "1024", "128"};
    static const char *const covers[] = {"cover N", "cover N x N", "cover N x N x N"};
    /* A grid sync needs all blocks resident, and the kernel must stride over the rest. */
    const char *grid = strstr(starter->kernel.body, "this_grid") ? "resident\ncooperative = yes"
                                                                 : covers[starter->dimensions - 1];
    char *values = text_list_join(&starter->template_values, ", ");
    char *text =
        text_format("; A first guess. Check the sizes, then give this file to 'launchmap run'.\n"
                    "[sweep]\nsource = \"%s\"\nkernel = %s%s%s%s\nmeasure = time\n%s\n"
                    "[compile]\nmaxrregcount = none, 24, 32, 64\n\n",
                    source_path, starter->kernel.name, *values ? "<" : "", values,
                    *values ? ">" : "", choose_check(starter->kernel.body));
    if (starter->defines)
        text_append(&text, "[define]\n%s\n", starter->defines);
    text_append(
        &text,
        "[sizes]\nN = %s\n%s\n[launch]\n%sgrid = %s\n\n"
        "; In the kernel's order. An inout buffer is checked after a launch, and refilled.\n"
        "[arguments]\n%s",
        extents[starter->dimensions - 1], starter->sizes ? starter->sizes : "", starter->block,
        grid, starter->arguments ? starter->arguments : "");
    free(values);
    return text;
}

static char *code_with_headers(const struct source *source)
{
    char *text = text_copy(source->text);
    for (size_t i = 0; i < source->headers.count; i++) {
        struct bytes header;
        if (file_read(source->headers.items[i], 1 << 20, &header, &(struct error){0}))
            text_append(&text, "\n;%s", header.data);
        free(header.data);
    }
    char *code = source_code_only(text);
    free(text);
    return code;
}

char *starter_write(const struct source *source, const char *source_path, const char *kernel,
                    struct error *error)
{
    char *code = code_with_headers(source);
    struct starter starter = {.code = code, .dimensions = 1};
    char *text = NULL;
    bool ok = declaration_find(code, kernel, &starter.kernel, error);
    if (ok) {
        starter.dimensions += strstr(starter.kernel.body, "Idx.y") != NULL;
        starter.dimensions += strstr(starter.kernel.body, "Idx.z") != NULL;
        choose_template_values(&starter);
        choose_block(&starter);
    }
    for (size_t i = 0; ok && i < starter.kernel.parameters.count; i++)
        ok = add_argument(&starter, starter.kernel.parameters.items[i], error);
    if (ok)
        text = assemble(&starter, source_path);
    else
        error_format(error, ERROR_INPUT, "%s: %s", source->path, error->message);
    declaration_free(&starter.kernel);
    text_list_free(&starter.template_names);
    text_list_free(&starter.template_values);
    free(starter.defines);
    free(starter.sizes);
    free(starter.block);
    free(starter.arguments);
    free(code);
    return text;
}
