/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The command line, sorted by option. Options are declared as data, which --help prints too. */
#pragma once

#include "base/error.h"

typedef enum {
    YS_OPTION_TEXT, /* is converted to UTF-8; a path keeps its bytes */
    YS_OPTION_INPUT_PATH,
    YS_OPTION_OUTPUT_PATH,
} YsOptionKind;

/* A list of these ends with one that has no name. */
typedef struct {
    const char *name;  /* without the dashes */
    const char *value; /* what --help calls its value; NULL if it takes none */
    const char *help;
    YsOptionKind kind;
} YsOption;

/* The options of every command. */
extern const YsOption YS_SHARED_OPTIONS[];

typedef struct YsArguments YsArguments;

/* `words` starts with the command's name and ends with NULL. `own` may be NULL. */
YsArguments *ys_arguments_parse(char **words, const YsOption *own, GError **error);
void ys_arguments_free(YsArguments *arguments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsArguments, ys_arguments_free)

/* Both lists end with NULL. */
const char *const *ys_arguments_paths(const YsArguments *arguments);
const char *const *ys_arguments_all(const YsArguments *arguments, const char *option);

/* The value that was given last, or NULL. */
const char *ys_arguments_last(const YsArguments *arguments, const char *option);

/* For an option that takes no value. */
bool ys_arguments_has(const YsArguments *arguments, const char *option);

/* Whether an option has that existing file as its output. */
bool ys_arguments_name_output(const YsArguments *arguments, const char *path);

/* All that was given, quoted for a shell. The caller frees it. */
char *ys_arguments_command_line(const YsArguments *arguments);
