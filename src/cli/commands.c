#include "cli/commands.h"

#include "export/export.h"
#include "generate/matrices.h"
#include "lesson/formats.h"
#include "report/report.h"

#include <stdio.h>

#define READING                                                                                    \
    " board from case rule wrap target weights probabilities forbid force start syndrome "         \
    "transpose "
#define ENCODING " presolve bound cardinality xor-length "

static const struct command commands[] = {
    {{"solve", "find the fewest moves, with proof"},
     solve_command,
     "[FILE...]",
     SIZE_MAX,
     READING " to output backend presolve cross-check method kernel formulation search cardinality "
             "xor-length without all count time-limit threads quiet verbose ",
     report_choices,
     "flipopt --board=-+--/----/----/-+--\ta refrigerator, typed in\n"
     "flipopt --backend=glpk --to=board wall.txt\ta wall, solved by GLPK\n"
     "flipopt code.alist --syndrome=syndromes.txt\tminimum-weight decoding\n"},
    {{"export", "write the model for another solver"},
     export_command,
     "[FILE]",
     1,
     READING ENCODING " to output ",
     export_choices,
     "flipopt export -o fridge.lp fridge.txt\tthe textbook MIP\n"
     "flipopt export --to=cnf --bound=5 fridge.txt\tare 5 moves enough?\n"},
    {{"check", "judge an answer, or another solver's output"},
     check_command,
     "PUZZLE ANSWER",
     2,
     READING ENCODING " to time-limit threads quiet ",
     export_choices,
     "flipopt check fridge.txt answer.txt\tlegal, and minimal?\n"
     "flipopt check --bound=6 fridge.txt picosat.out\tthe answer to an export\n"},
    {{"compare", "run every method on the same board"},
     compare_command,
     "[FILE...]",
     SIZE_MAX,
     READING " to output sizes kind seed time-limit threads kernel quiet ",
     comparison_choices,
     "flipopt compare wall.txt\tone table of all methods\n"
     "flipopt compare --sizes=3..15 -o growth.html\thow each one grows\n"},
    {{"explain", "work through this board as a lesson"},
     explain_command,
     "[FILE]",
     1,
     READING " to output time-limit quiet ",
     explanation_choices,
     "flipopt explain fridge.txt\tin the terminal\n"
     "flipopt explain -o lesson.html fridge.txt\ta page to play with\n"},
    {{"generate", "make boards, codes and judge data"},
     generate_command,
     "",
     0,
     " kind size seed cases presses optimum error-rate all-on unsolvable code degrees folder files "
     "output rhs-output rule wrap target  ",
     NULL,
     "flipopt generate --size=7 --optimum=10\ta board that needs 10 moves\n"
     "flipopt generate --kind=painter --folder=data\t.in and .out files\n"},
    {{"analyze", "report rank, quiet patterns and counts"},
     analyze_command,
     "[FILE...]",
     SIZE_MAX,
     READING " to output time-limit ",
     analysis_choices,
     "flipopt analyze wall.txt\twhich boards can be solved?\n"},
};

#define AT(field) .offset = offsetof(struct request, field)

static const struct option own_options[] = {
    {{"board", "the input itself, with / for a line end"}, "ROWS", OPTION_TEXT, AT(board)},
    {{"to", "the format"}, "FORMAT", OPTION_TEXT, AT(to)},
    {{"output", "write to this file, whole or not at all; also -o"},
     "FILE",
     OPTION_TEXT,
     AT(output)},
    {{"quiet", "no summary, progress or warnings"}, NULL, OPTION_FLAG, AT(quiet)},
    {{"sizes", "sweep generated boards of these sizes"}, "A..B", OPTION_TEXT, AT(sizes)},
    {{"kind", "what to generate; a grid by default"},
     "KIND",
     OPTION_CHOICE,
     AT(kind),
     kind_choices},
    {{"size", "N or ROWSxCOLUMNS; without a board, CELLSxMOVES"}, "SIZE", OPTION_TEXT, AT(size)},
    {{"seed", "the same on every machine; 1 by default"},
     "N",
     OPTION_NUMBER,
     AT(seed),
     NULL,
     0,
     INT64_MAX},
    {{"cases", "in each file; 1 by default"}, "N", OPTION_NUMBER, AT(cases), NULL, 1, MOST_CASES},
    {{"presses", "scramble by so many distinct moves"},
     "N",
     OPTION_NUMBER,
     AT(presses),
     NULL,
     0,
     MOST_MOVES},
    {{"optimum", "need exactly so many moves"},
     "N",
     OPTION_NUMBER,
     AT(optimum),
     NULL,
     0,
     MOST_MOVES},
    {{"error-rate", "scramble by each move with this chance"}, "P", OPTION_TEXT, AT(error_rate)},
    {{"all-on", "every cell must change"}, NULL, OPTION_FLAG, AT(all_on)},
    {{"unsolvable", "have no solution"}, NULL, OPTION_FLAG, AT(unsolvable)},
    {{"code", "generate a code"}, "NAME", OPTION_CHOICE, AT(code), code_choices},
    {{"degrees", "of an LDPC code's columns and rows; 3,6 by default"},
     "C,R",
     OPTION_TEXT,
     AT(degrees)},
    {{"rhs-output", "write a code's syndromes, or a graph's start, here"},
     "FILE",
     OPTION_TEXT,
     AT(rhs_output)},
    {{"folder", "write numbered .in and .out files here"}, "FOLDER", OPTION_TEXT, AT(folder)},
    {{"files", "in the folder; 10 by default"}, "N", OPTION_NUMBER, AT(file_total), NULL, 1, 9999},
};

const struct command *command_at(size_t index)
{
    return index < COUNT_OF(commands) ? &commands[index] : NULL;
}

const struct choice *command_choices(size_t index)
{
    return index < COUNT_OF(commands) ? &commands[index].choice : NULL;
}

bool is_library_option(size_t index)
{
    return index >= COUNT_OF(own_options);
}

const struct option *option_at(size_t index)
{
    return is_library_option(index) ? library_option(index - COUNT_OF(own_options))
                                    : &own_options[index];
}

bool command_takes(const struct command *command, const struct option *option)
{
    char padded[32];
    snprintf(padded, sizeof padded, " %s ", option->choice.name);
    return strstr(command->options, padded) != NULL;
}

choices_fn *values_of(const struct command *command, const struct option *option)
{
    return strcmp(option->choice.name, "to") == 0 ? command->formats : option->choices;
}
