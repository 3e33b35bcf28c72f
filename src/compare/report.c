/* Comparisons as text, Markdown, CSV and JSON. */
#include "compare/comparison.h"

#include "problem/names.h"
#include "report/json.h"
#include "report/report.h"
#include "text/escape.h"

#include <inttypes.h>
#include <stdio.h>

enum { LABEL_WIDTH = 23, SWEEP_WIDTH = 8, SIZES_ABREAST = 7 };
enum { ANSWER, TIME, RELATIVE, MODEL, WORK, COLUMNS };

struct row {
    char cells[COLUMNS][64];
};

static double relative_time(const struct comparison *comparison, const flipopt_result *result)
{
    return comparison->fastest > 0 ? result->seconds / comparison->fastest : 1;
}

static struct row describe(const struct comparison *comparison, const flipopt_result *result)
{
    const struct system *system = comparison->problem->system;
    const struct work *work = &result->work;
    double relative = relative_time(comparison, result);
    enum work_kind kind = result->searcher.work_unit;
    struct row row = {{""}};
    size_t size = sizeof row.cells[0];
    if (result->status == FLIPOPT_STATUS_OPTIMAL)
        snprintf(row.cells[ANSWER], size, "%s", cost_text(system, result->cost).text);
    else if (result->status == FLIPOPT_STATUS_FEASIBLE)
        snprintf(row.cells[ANSWER], size, "%s to %s", cost_text(system, result->bound).text,
                 cost_text(system, result->cost).text);
    else
        snprintf(row.cells[ANSWER], size, "%s", status_name(result->status));
    snprintf(row.cells[TIME], size, "%s", format_duration(result->seconds).text);
    snprintf(row.cells[RELATIVE], size, "%s",
             is_proved(result) ? decimal_round(relative, relative < 10).text : "stopped");
    if (work->variables) {
        snprintf(row.cells[MODEL], size, "%" PRIu64 " x %" PRIu64, work->constraints,
                 work->variables);
        const char *unit = kind == WORK_SAT_CALLS ? "calls" : work_name(kind);
        snprintf(row.cells[WORK], size, "%" PRIu64 " %.*s", work->counts[kind],
                 (int)strlen(unit) - (work->counts[kind] == 1), unit);
    } else if (is_proved(result)) {
        snprintf(row.cells[WORK], size, "%s",
                 has_solution(result) ? "nothing to search" : "elimination decided it");
    }
    return row;
}

static void put_text_table(struct writer *out, const struct comparison *comparison)
{
#define TEXT_ROW "%-*s %10s %8s %8s %13s  %s\n"
    put_case_title(out, comparison->problem);
    put(out, "\n" TEXT_ROW, LABEL_WIDTH, "method", "answer", "time", "relative", "rows x vars",
        "work");
    for (const struct entry *entry = comparison->entries;
         entry < comparison->entries + comparison->count; entry++) {
        if (!entry->result) {
            put(out, "%-*s not run: %s\n", LABEL_WIDTH, label_of(&entry->contender).text,
                entry->why_not);
            continue;
        }
        struct row row = describe(comparison, entry->result);
        put(out, TEXT_ROW, LABEL_WIDTH, label_of(&entry->contender).text, row.cells[ANSWER],
            row.cells[TIME], row.cells[RELATIVE], row.cells[MODEL], row.cells[WORK]);
    }
}

static void put_markdown_table(struct writer *out, const struct comparison *comparison)
{
    put_markdown_text(out, comparison->problem->file);
    put(out, ", case %u (%s)\n\n", comparison->problem->number,
        shape_name(comparison->problem->system).text);
    put_text(out, "| Method | Answer | Time | Relative | Rows x variables | Work "
                  "|\n|---|--:|--:|--:|--:|---|\n");
    for (const struct entry *entry = comparison->entries;
         entry < comparison->entries + comparison->count; entry++) {
        put(out, "| %s |", label_of(&entry->contender).text);
        if (!entry->result) {
            put(out, " | | | | not run: %s |\n", entry->why_not);
            continue;
        }
        struct row row = describe(comparison, entry->result);
        for (size_t column = 0; column < COLUMNS; column++)
            put(out, " %s |", row.cells[column]);
        put_char(out, '\n');
    }
}

static struct numeral sweep_cell(const struct entry *entry)
{
    if (!entry->result || !is_proved(entry->result))
        return entry->result || entry->left_behind ? (struct numeral){"slow"}
                                                   : (struct numeral){"-"};
    return format_duration(entry->result->seconds);
}

/* The methods down the side, and the sizes across. */
static void put_sweep_table(struct writer *out, const struct comparison *first,
                            const struct comparison *end, bool markdown)
{
    const char *bar = markdown ? "|" : "";
    put(out, "%s%-*s", bar, LABEL_WIDTH, "method");
    for (const struct comparison *at = first; at < end; at++)
        put(out, "%s%*s", bar, SWEEP_WIDTH,
            has_board(at->problem->system) ? shape_name(at->problem->system).text
                                           : decimal_format(at->problem->system->moves, 0).text);
    put(out, "%s\n%s", bar, markdown ? "|---" : "");
    for (const struct comparison *at = first; markdown && at < end; at++)
        put_text(out, at + 1 < end ? "|--:" : "|--:|\n");
    for (size_t i = 0; i < first->count; i++) {
        put(out, "%s%-*s", bar, LABEL_WIDTH, label_of(&first->entries[i].contender).text);
        for (const struct comparison *at = first; at < end; at++)
            put(out, "%s%*s", bar, SWEEP_WIDTH, sweep_cell(&at->entries[i]).text);
        put(out, "%s\n", bar);
    }
    put_char(out, '\n');
}

static void put_csv_row(struct writer *out, const struct comparison *comparison,
                        const struct entry *entry)
{
    const flipopt_problem *problem = comparison->problem;
    const flipopt_result *result = entry->result;
    put_csv_text(out, problem->file);
    put(out, ",%u,", problem->number);
    put_csv_text(out, problem->name ? problem->name : "");
    put(out, ",%u,", problem->system->moves);
    put_csv_text(out, label_of(&entry->contender).text);
    if (!result) {
        put_text(out, ",unknown,,,,,,,,,");
        put_csv_text(out, entry->why_not);
        return;
    }
    enum work_kind kind = result->searcher.work_unit;
    put(out, ",%s,%s,%s,%s,%s", status_name(result->status),
        has_solution(result) ? cost_text(problem->system, result->cost).text : "",
        result->status == FLIPOPT_STATUS_UNSOLVABLE
            ? ""
            : cost_text(problem->system, result->bound).text,
        decimal_round(result->seconds, 6).text,
        decimal_round(relative_time(comparison, result), 2).text);
    put(out, ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%s,", result->work.constraints,
        result->work.variables, result->work.counts[kind], work_name(kind));
}

void put_entry_json(struct writer *out, const struct comparison *comparison,
                    const struct entry *entry)
{
    const struct system *system = comparison->problem->system;
    const struct contender *contender = &entry->contender;
    flipopt_result none = {.bound = cost_floor(system->costs, system->moves),
                           .moves = system->moves,
                           .equations = system_equations(system),
                           .searcher = {contender->backend,
                                        contender->method ? contender->method : "",
                                        contender->backend->work_unit},
                           .nullity = NONE};
    put_char(out, '{');
    put_json_result(out, comparison->problem, entry->result ? entry->result : &none);
    put(out, ",\"label\":\"%s\",\"presolve\":\"%s\"", label_of(&entry->contender).text,
        contender->textbook ? "none" : "full");
    if (entry->result) {
        put(out, ",\"relative\":%s,\"model_rows\":%" PRIu64 ",\"model_variables\":%" PRIu64,
            decimal_round(relative_time(comparison, entry->result), 2).text,
            entry->result->work.constraints, entry->result->work.variables);
    } else {
        put_text(out, ",\"skipped\":");
        put_json_string(out, entry->why_not);
    }
    put_char(out, '}');
}

static void put_tables(struct writer *out, const struct comparisons *comparisons, bool markdown)
{
    const struct comparison *all = comparisons->list.items;
    size_t count = comparisons->list.count, abreast = markdown ? count : SIZES_ABREAST;
    for (size_t i = 0; comparisons->is_sweep && i < count; i += abreast)
        put_sweep_table(out, all + i, all + MIN(i + abreast, count), markdown);
    put_text(out, comparisons->is_sweep ? "slow: over the time limit. -: does not apply.\n" : "");
    for (size_t i = 0; !comparisons->is_sweep && i < count; i++) {
        put_text(out, i ? "\n" : "");
        (markdown ? put_markdown_table : put_text_table)(out, &all[i]);
    }
}

void put_comparisons_text(struct writer *out, const struct comparisons *comparisons)
{
    put_tables(out, comparisons, false);
}

void put_comparisons_markdown(struct writer *out, const struct comparisons *comparisons)
{
    put_tables(out, comparisons, true);
}

typedef void entry_fn(struct writer *out, const struct comparison *comparison,
                      const struct entry *entry);

static void put_lines(struct writer *out, const struct comparisons *comparisons,
                      entry_fn *put_entry)
{
    for (size_t i = 0; i < comparisons->list.count; i++) {
        const struct comparison *comparison = &comparisons->list.items[i];
        for (size_t j = 0; j < comparison->count; j++) {
            put_entry(out, comparison, &comparison->entries[j]);
            put_char(out, '\n');
        }
    }
}

void put_comparisons_csv(struct writer *out, const struct comparisons *comparisons)
{
    put_text(out, "file,case,name,variables,label,status,cost,bound,seconds,relative,model_rows,"
                  "model_variables,work,work_unit,skipped\n");
    put_lines(out, comparisons, put_csv_row);
}

void put_comparisons_json(struct writer *out, const struct comparisons *comparisons)
{
    put_lines(out, comparisons, put_entry_json);
}
