/* A parity-check matrix in the Matrix Market format. Whole values count modulo 2. */
#include "base/decimal.h"
#include "export/market.h"
#include "puzzle/entries.h"

static const char banner[] = MARKET_BANNER;

struct market {
    struct reader *reader;
    bool is_array, is_pattern, is_symmetric, is_skew;
    uint32_t rows, columns;
};

static bool looks_like_mtx(const struct kind *kind, struct cursor cursor)
{
    (void)kind;
    return take_word(&cursor, banner);
}

/* The next word must be in the list, which ends with NULL. */
static bool read_keyword(struct cursor *cursor, const char *what, const char *const *list,
                         struct token *token)
{
    *token = word_in_line(cursor);
    return token_is_among(*token, list) ||
           BAD_INPUT(cursor, token->text, "expected %s, such as '%s' or '%s', but found %s", what,
                     list[0], list[1], quote(*token).text);
}

/* Files from coding theory name their field in a comment, as in "% Field: GF(7)". */
static bool skip_comments(struct cursor *cursor)
{
    while (!at_end(cursor) && *cursor->at == '%') {
        cursor->at += strspn(cursor->at, "% \t");
        if (starts_with(cursor->at, "field")) {
            cursor->at += strlen("field");
            cursor->at += strspn(cursor->at, " \t:");
            struct token field = word_in_line(cursor);
            if (starts_with(field.text, "GF(") && !token_is(field, "GF(2)"))
                return BAD_INPUT(cursor, field.text, "the field must be GF(2), not %s",
                                 quote(field).text);
        }
        skip_line(cursor);
    }
    return true;
}

static bool read_header(struct market *market)
{
    struct cursor *cursor = &market->reader->cursor;
    if (!take_word(cursor, banner) || !take_word(cursor, "matrix"))
        return BAD_INPUT(cursor, peek_word(*cursor).text, "expected the header '%s matrix ...'",
                         banner);
    static const char *const layouts[] = {"coordinate", "array", NULL};
    static const char *const types[] = {"pattern", "integer", "unsigned-integer",
                                        "real",    "double",  NULL};
    static const char *const symmetries[] = {"general", "symmetric", "skew-symmetric", NULL};
    struct token layout, type, symmetry;
    if (!read_keyword(cursor, "a layout", layouts, &layout) ||
        !read_keyword(cursor, "a type with whole values", types, &type) ||
        !read_keyword(cursor, "a symmetry", symmetries, &symmetry) || !expect_line_end(cursor))
        return false;
    market->is_array = token_is(layout, "array");
    market->is_pattern = token_is(type, "pattern");
    market->is_symmetric = !token_is(symmetry, "general"); /* modulo 2, a sign is nothing */
    market->is_skew = token_is(symmetry, "skew-symmetric");
    if (market->is_array && market->is_pattern)
        return BAD_INPUT(cursor, cursor->at, "an array needs values, so it cannot be a pattern");
    if (!skip_comments(cursor) ||
        !read_number(cursor, "the number of rows", 1, MOST_EQUATIONS, &market->rows) ||
        !read_number(cursor, "the number of columns", 1, MOST_MOVES, &market->columns))
        return false;
    return !market->is_symmetric || market->rows == market->columns ||
           BAD_INPUT(cursor, cursor->at, "a symmetric matrix must be square");
}

/* Reads the value, if there is one, of the entry at `place`. */
static bool read_value(struct market *market, uint32_t row, uint32_t column, const char *place)
{
    struct reader *reader = market->reader;
    bool odd = true;
    if (!market->is_pattern) {
        struct token value = word_in_line(&reader->cursor);
        size_t sign = value.length > 1 && strchr("+-", *value.text);
        struct decimal number = {0};
        if (is_number((struct token){value.text + sign, value.length - sign}))
            number.units = value.text[value.length - 1] - '0';
        else if (!decimal_parse(value.text, value.length, &number) || number.decimals)
            return BAD_INPUT(&reader->cursor, value.text, "expected a whole number, but found %s",
                             quote(value).text);
        odd = number.units % 2;
    }
    if (market->is_array && !odd)
        return true;
    return add_code_entry(reader, row, column, odd, place) &&
           (!market->is_symmetric || row == column ||
            add_code_entry(reader, column, row, odd, place));
}

static bool read_array(struct market *market)
{
    struct cursor *cursor = &market->reader->cursor;
    for (uint32_t column = 0; column < market->columns; column++)
        for (uint32_t row = market->is_symmetric ? column + market->is_skew : 0; row < market->rows;
             row++)
            if (!skip_comments(cursor) || !read_value(market, row, column, cursor->at))
                return false;
    return true;
}

static bool read_coordinates(struct market *market)
{
    struct cursor *cursor = &market->reader->cursor;
    uint32_t count, row, column;
    if (!read_number(cursor, "the number of entries", 0, MOST_ENTRIES, &count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (!skip_comments(cursor))
            return false;
        const char *place = cursor->at;
        if (!*place)
            return cut_short(cursor, count, "entries", i);
        if (!read_number(cursor, "a row", 1, market->rows, &row) ||
            !parse_number(cursor, word_in_line(cursor), "a column", 1, market->columns, &column) ||
            !read_value(market, row - 1, column - 1, place) || !expect_line_end(cursor))
            return false;
    }
    return true;
}

static bool read_mtx(struct reader *reader)
{
    struct market market = {.reader = reader};
    return read_header(&market) &&
           (market.is_array ? read_array(&market) : read_coordinates(&market)) &&
           skip_comments(&reader->cursor) && add_code(reader, market.rows, market.columns);
}

static void write_mtx(struct writer *out, const flipopt_problem *problem, uint32_t count)
{
    (void)count;
    if (problem->number == 1)
        put_matrix_market(out, &problem->system->rows, NULL);
}

const struct kind mtx_kind = {
    .choice = {"mtx", "a parity-check matrix in the Matrix Market format"},
    .answer = {.form = ANSWER_MOVES, .none = "inf"},
    .takes = TAKES_COSTS | TAKES_SYNDROMES | TAKES_TRANSPOSE,
    .wiring = WIRING_ANY,
    .many = true,
    .is_extension = true,
    .height = 8,
    .width = 16,
    .story = {"Flip bits until no parity check fails.", {"holds", "fails"}, {"dark", "lit"}},
    .example = {.text =
                    "%%MatrixMarket matrix coordinate pattern general\n2 3 4\n1 1\n1 2\n2 2\n2 3\n",
                .syndromes = "11\n01\n",
                .answer = "1\n2\n\n1\n3\n"},
    .looks = looks_like_mtx,
    .read = read_mtx,
    .write = write_mtx,
};
