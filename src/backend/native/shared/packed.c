#include "backend/native/shared/packed.h"

enum { WEIGHTLESS = WORD_BITS - 1 }; /* no weight has this bit */

static word planes_of(const struct coset *coset, uint32_t term)
{
    return coset->weights[term] ? (word)coset->weights[term] : bit(WEIGHTLESS);
}

/* Turns the planes' sizes into their first bits, heaviest first, and returns the bits in all. */
static uint32_t lay_out_planes(struct packed *packed, struct arena *arena, uint32_t *planes)
{
    size_t words = 0;
    for (uint32_t plane = 0; plane < WEIGHTLESS; plane++)
        words += words_for(planes[plane]);
    uint8_t *shifts = NEW(arena, uint8_t, words);
    packed->scale = (struct scale){shifts, words};
    size_t next = 0;
    for (uint32_t plane = WEIGHTLESS; shifts && plane--;) {
        size_t own = words_for(planes[plane]);
        memset(shifts + next, (int)plane, own);
        planes[plane] = (uint32_t)next * WORD_BITS;
        next += own;
    }
    uint32_t weightless = planes[WEIGHTLESS];
    planes[WEIGHTLESS] = (uint32_t)words * WORD_BITS;
    return planes[WEIGHTLESS] + weightless;
}

bool pack(struct packed *packed, struct arena *arena, const struct coset *coset,
          const struct matrix *signatures, const uint32_t *terms, uint32_t count)
{
    uint32_t planes[WORD_BITS] = {0};
    for (uint32_t i = 0; i < count; i++)
        for (word own = planes_of(coset, terms ? terms[i] : i); own; own &= own - 1)
            planes[lowest_one(own)]++;
    uint32_t bits = lay_out_planes(packed, arena, planes);
    matrix_init(&packed->patterns, arena, signatures->columns, bits);
    packed->start = NEW(arena, word, packed->patterns.stride);
    packed->position = NEW(arena, uint32_t, count);
    if (arena->failed)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t term = terms ? terms[i] : i;
        for (word own = planes_of(coset, term); own; own &= own - 1) {
            uint32_t position = packed->position[i] = planes[lowest_one(own)]++;
            bits_flip_if(packed->start, position, bits_get(coset->start, term));
            FOR_ONES (pattern, matrix_row(signatures, term), signatures->columns)
                bits_flip(matrix_row(&packed->patterns, pattern), position);
        }
    }
    return true;
}

double packed_words(const struct coset *coset)
{
    double bits = 0;
    for (uint32_t term = 0; term < coset->terms; term++)
        bits += coset->weights[term] <= 2 ? 1 : popcount((word)coset->weights[term]);
    return 1 + bits / WORD_BITS;
}

int64_t packed_weight(const struct packed *packed, const word *vector)
{
    word weight = 0;
    for (size_t w = 0; w < packed->scale.words; w++)
        weight += (word)popcount(vector[w]) << packed->scale.shifts[w];
    return (int64_t)weight;
}

struct packed_solution {
    const struct packed *packed;
    const word *vector;
};

static bool bit_of_packed(const void *context, uint32_t term)
{
    const struct packed_solution *solution = context;
    return bits_get(solution->vector, solution->packed->position[term]);
}

void packed_offer(struct coset *coset, uint64_t place, const struct packed *packed,
                  const word *vector)
{
    coset_offer(coset, place, bit_of_packed, &(struct packed_solution){packed, vector});
}

word *tile_new(struct arena *arena, struct scale scale, size_t vectors)
{
    size_t bytes = (vectors / TILE_BLOCK + 1) * TILE_BLOCK * scale.words * sizeof(word);
    word *tile = arena_alloc_vectors(arena, bytes);
    return tile ? memset(tile, 0, bytes) : NULL;
}

void tile_store(word *tile, struct scale scale, size_t index, const word *vector)
{
    for (size_t w = 0; w < scale.words; w++)
        tile[tile_index(scale, index, w)] = vector[w];
}
