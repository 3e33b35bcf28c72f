/* The formats of the integer program: LP, MPS and OPB.
 *
 * Solvers disagree about a constant in the objective, and some refuse an empty model. So where one
 * is needed, the constant is the cost of a variable that its own row fixes at 1. */
#include "encode/mip.h"
#include "export/export.h"

#include <inttypes.h>
#include <stdio.h>

enum { LONGEST_LINE = 79 }; /* cbc misreads long lines */

struct linear {
    struct writer *out;
    const struct exported *exported;
    struct mip mip;
    bool has_constant;
};

static bool linear_init(struct linear *linear, const struct export_job *job)
{
    const struct exported *exported = job->exported;
    const struct mip *mip = &linear->mip;
    *linear = (struct linear){.out = job->out, .exported = exported};
    if (!mip_encode(&linear->mip, &job->exported->arena, &exported->model))
        return false;
    bool has_cost = false;
    for (uint32_t term = 0; term < mip->terms; term++)
        has_cost |= mip->columns[term].cost != 0;
    linear->has_constant = exported->offset || !has_cost || !mip->rows.lines;
    return true;
}

static void explain_slacks(const struct linear *linear, const char *mark)
{
    put_header(linear->out, linear->exported, mark);
    put(linear->out,
        "%s A sum of presses less twice its slack is 1 if it must be odd, and else 0.\n", mark);
    if (linear->has_constant)
        put(linear->out, "%s The variable 'constant' is always 1, and carries the fixed cost.\n",
            mark);
}

static struct name column_name(const struct linear *linear, uint32_t column)
{
    uint32_t terms = linear->mip.terms;
    return column < terms ? term_name(linear->exported, column)
                          : slack_name(linear->exported, column - terms);
}

static struct numeral cost_in(const struct linear *linear, int64_t cost)
{
    return cost_text(linear->exported->problem->system, cost);
}

/* Starts a new line if the piece would not fit. */
static void put_wrapped(struct writer *out, const char *piece)
{
    if (out->column + 1 + strlen(piece) > LONGEST_LINE)
        put_text(out, "\n   ");
    put_char(out, ' ');
    put_text(out, piece);
}

static void put_lp_term(struct writer *out, struct numeral coefficient, const char *name)
{
    bool negative = coefficient.text[0] == '-';
    const char *size = coefficient.text + negative;
    bool is_one = strcmp(size, "1") == 0;
    char piece[128];
    snprintf(piece, sizeof piece, "%c %s%s%.80s", negative ? '-' : '+', is_one ? "" : size,
             is_one ? "" : " ", name);
    put_wrapped(out, piece);
}

static void put_lp_rows(const struct linear *linear)
{
    const struct mip *mip = &linear->mip;
    for (uint32_t row = 0; row < mip->rows.lines; row++) {
        put(linear->out, " %s:", row_name(linear->exported, row).text);
        FOR_ENTRIES (column, &mip->rows, row)
            put_lp_term(linear->out, decimal_format(mip_coefficient(mip, column), 0),
                        column_name(linear, column).text);
        put_wrapped(linear->out, bits_get(mip->rhs, row) ? "= 1" : "= 0");
        put_char(linear->out, '\n');
    }
    put_text(linear->out, linear->has_constant ? " fix_constant: + constant = 1\n" : "");
}

/* Every move is in the objective, even at no cost, since that fixes the order of the columns. */
bool write_lp(const struct export_job *job, flipopt_error *error)
{
    struct writer *out = job->out;
    struct linear linear;
    const struct mip *mip = &linear.mip;
    if (!linear_init(&linear, job))
        return out_of_memory(error);
    explain_slacks(&linear, "\\");
    put_text(out, "Minimize\n cost:");
    for (uint32_t term = 0; term < mip->terms; term++)
        put_lp_term(out, cost_in(&linear, mip->columns[term].cost),
                    column_name(&linear, term).text);
    if (linear.has_constant)
        put_lp_term(out, cost_in(&linear, job->exported->offset), "constant");
    put_text(out, "\nSubject To\n");
    put_lp_rows(&linear);
    put_text(out, "Bounds\n");
    for (uint32_t column = 0; column < mip_columns(mip); column++)
        put(out, " 0 <= %s <= %" PRId64 "\n", column_name(&linear, column).text,
            mip->columns[column].upper);
    put_text(out, linear.has_constant ? " 0 <= constant <= 1\nGenerals\n constant" : "Generals\n");
    for (uint32_t column = 0; column < mip_columns(mip); column++)
        put_wrapped(out, column_name(&linear, column).text);
    put_text(out, "\nEnd\n");
    return true;
}

static void put_mps_columns(const struct linear *linear, const struct sparse *columns)
{
    struct writer *out = linear->out;
    const struct mip *mip = &linear->mip;
    put_text(out, "COLUMNS\n integers 'MARKER' 'INTORG'\n");
    for (uint32_t column = 0; column < mip_columns(mip); column++) {
        struct name name = column_name(linear, column);
        if (column < mip->terms)
            put(out, " %s cost %s\n", name.text, cost_in(linear, mip->columns[column].cost).text);
        FOR_ENTRIES (row, columns, column)
            put(out, " %s %s %d\n", name.text, row_name(linear->exported, row).text,
                mip_coefficient(mip, column));
    }
    if (linear->has_constant)
        put(out, " constant cost %s\n constant fix_constant 1\n",
            cost_in(linear, linear->exported->offset).text);
    put_text(out, " integers_end 'MARKER' 'INTEND'\n");
}

bool write_mps(const struct export_job *job, flipopt_error *error)
{
    struct writer *out = job->out;
    struct linear linear;
    const struct mip *mip = &linear.mip;
    struct sparse columns;
    if (!linear_init(&linear, job) ||
        !sparse_transpose(&columns, &job->exported->arena, &mip->rows))
        return out_of_memory(error);
    explain_slacks(&linear, "*");
    put_text(out, "NAME flipopt FREE\nROWS\n N cost\n");
    for (uint32_t row = 0; row < mip->rows.lines; row++)
        put(out, " E %s\n", row_name(job->exported, row).text);
    put_text(out, linear.has_constant ? " E fix_constant\n" : "");
    put_mps_columns(&linear, &columns);
    put_text(out, "RHS\n");
    FOR_ONES (row, mip->rhs, mip->rows.lines)
        put(out, " odd %s 1\n", row_name(job->exported, row).text);
    put_text(out, linear.has_constant ? " odd fix_constant 1\nBOUNDS\n UP limit constant 1\n"
                                      : "BOUNDS\n");
    for (uint32_t column = 0; column < mip_columns(mip); column++)
        put(out, " %s limit %s %" PRId64 "\n", mip->columns[column].upper ? "UP" : "FX",
            column_name(&linear, column).text, mip->columns[column].upper);
    put_text(out, "ENDATA\n");
    return true;
}

/* A slack is written in binary. Even one that must be 0 gets a digit, so that no row is empty. */
static uint32_t slack_digits(const struct mip *mip, uint32_t row)
{
    return MAX(bit_length((word)mip->columns[mip->terms + row].upper), 1);
}

/* clasp gives wrong answers for "=", so each equation is two inequalities. */
static void put_opb_row(const struct linear *linear, uint32_t row, uint64_t first_digit)
{
    const struct mip *mip = &linear->mip;
    put(linear->out, "* %s\n", row_name(linear->exported, row).text);
    for (int sign = 1; sign >= -1; sign -= 2) {
        FOR_ENTRIES (column, &mip->rows, row)
            if (column < mip->terms)
                put(linear->out, "%+d x%u ", sign, column + 1);
        for (uint32_t digit = 0; digit < slack_digits(mip, row); digit++)
            put(linear->out, "%+d x%" PRIu64 " ", -sign * (2 << digit), first_digit + digit);
        put(linear->out, ">= %d ;\n", sign * bits_get(mip->rhs, row));
    }
}

bool write_opb(const struct export_job *job, flipopt_error *error)
{
    struct writer *out = job->out;
    struct linear linear;
    const struct mip *mip = &linear.mip;
    if (!linear_init(&linear, job))
        return out_of_memory(error);
    uint64_t variables = mip->terms + linear.has_constant;
    for (uint32_t row = 0; row < mip->rows.lines; row++)
        variables += slack_digits(mip, row);
    put(out, "* #variable= %" PRIu64 " #constraint= %u\n", variables,
        2 * mip->rows.lines + linear.has_constant);
    explain_slacks(&linear, "*");
    put_variable_map(out, job->exported, "*", "x");
    put_text(out, "* The other variables are the slacks' binary digits.\n");
    if (linear.has_constant)
        put(out, "* x%" PRIu64 " = constant\n", variables);

    put_text(out, "min:");
    for (uint32_t term = 0; term < mip->terms; term++)
        if (mip->columns[term].cost)
            put(out, " %+" PRId64 " x%u", mip->columns[term].cost, term + 1);
    if (linear.has_constant)
        put(out, " %+" PRId64 " x%" PRIu64 " ;\n+1 x%" PRIu64 " >= 1", job->exported->offset,
            variables, variables);
    put_text(out, " ;\n");
    uint64_t next_digit = mip->terms + 1;
    for (uint32_t row = 0; row < mip->rows.lines; row++) {
        put_opb_row(&linear, row, next_digit);
        next_digit += slack_digits(mip, row);
    }
    return true;
}
