// Names that match ignoring case, '_' and '-', and suggestions for those that do not match.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool tn_name_equal(const char *a, const char *b);
// The same, where `span` is not terminated.
bool tn_name_equal_span(const char *name, const char *span, size_t length);
// Writes the letters that count, in lower case and not terminated, and gives their number.
int tn_name_fold(const char *name, size_t length, char *folded);
// Equal for names that match.
uint32_t tn_name_hash(const char *name);

// White space, in any locale.
static inline bool tn_is_space(char character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

// Steps to the next word between white space, and gives its length. NULL at the end.
const char *tn_next_word(const char **at, size_t *length);
// The same, where commas count as spaces.
const char *tn_next_listed(const char **at, size_t *length);
// The place among `words` of the first that matches the name at `span`, or -1.
int tn_word_place(const char *words, const char *span, size_t length);
int tn_word_count(const char *words);

// Start one as `tn_suggestion suggestion = {.wrong = name};`, and offer it each right name.
typedef struct tn_suggestion {
    const char *wrong;
    int distance;
    char text[128]; // "; did you mean 'color'?", or "" while nothing came close.
} tn_suggestion;

void tn_suggest(tn_suggestion *suggestion, const char *name);
void tn_suggest_span(tn_suggestion *suggestion, const char *name, size_t length);
