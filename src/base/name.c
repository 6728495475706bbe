#include "base/name.h"

#include "base/index.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_SUGGESTION = 96 };

static bool is_ignored(char character)
{
    return character == '_' || character == '-';
}

// Not tolower, which follows the locale.
static char lower(char character)
{
    return (char)(character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character);
}

bool tn_name_equal(const char *a, const char *b)
{
    for (;; a++, b++) {
        if (*a != *b) {
            while (is_ignored(*a))
                a++;
            while (is_ignored(*b))
                b++;
            if (lower(*a) != lower(*b))
                return false;
        }
        if (!*a)
            return true;
    }
}

static bool spans_equal(const char *a, const char *a_end, const char *b, const char *b_end)
{
    for (;; a++, b++) {
        while (a < a_end && is_ignored(*a))
            a++;
        while (b < b_end && is_ignored(*b))
            b++;
        if (a == a_end || b == b_end)
            return a == a_end && b == b_end;
        if (lower(*a) != lower(*b))
            return false;
    }
}

bool tn_name_equal_span(const char *name, const char *span, size_t length)
{
    return spans_equal(name, name + strlen(name), span, span + length);
}

uint32_t tn_name_hash(const char *name)
{
    uint64_t state = 0;
    for (; *name; name++)
        if (!is_ignored(*name))
            state = state * 131 + (unsigned char)lower(*name);
    return tn_hash_with(0, state);
}

const char *tn_next_word(const char **at, size_t *length)
{
    if (!*at)
        return NULL;
    const char *word = *at;
    while (tn_is_space(*word))
        word++;
    const char *end = word;
    while (*end && !tn_is_space(*end))
        end++;
    *at = end;
    *length = (size_t)(end - word);
    return *length ? word : NULL;
}

const char *tn_next_listed(const char **at, size_t *length)
{
    const char *word = *at;
    while (*word == ',' || tn_is_space(*word))
        word++;
    for (*at = word; **at && **at != ',' && !tn_is_space(**at);)
        ++*at;
    *length = (size_t)(*at - word);
    return *length ? word : NULL;
}

int tn_word_place(const char *words, const char *span, size_t length)
{
    size_t word_length;
    const char *word;
    for (int place = 0; (word = tn_next_word(&words, &word_length)); place++)
        if (spans_equal(word, word + word_length, span, span + length))
            return place;
    return -1;
}

int tn_word_count(const char *words)
{
    int count = 0;
    for (size_t length; tn_next_word(&words, &length);)
        count++;
    return count;
}

int tn_name_fold(const char *name, size_t length, char *folded)
{
    int count = 0;
    for (size_t i = 0; i < length; i++)
        if (!is_ignored(name[i]))
            folded[count++] = lower(name[i]);
    return count;
}

// How many letters must be added, dropped, replaced or swapped with their neighbour.
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int rows[3][LONGEST_SUGGESTION + 1] = {{0}};
    for (int j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (int i = 1; i <= a_length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (int j = 1; j <= b_length; j++) {
            int best = TN_MIN(above[j], row[j - 1]) + 1;
            best = TN_MIN(best, above[j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = TN_MIN(best, two_above[j - 2] + 1);
            row[j] = best;
        }
    }
    return rows[a_length % 3][b_length];
}

void tn_suggest_span(tn_suggestion *suggestion, const char *name, size_t length)
{
    size_t wrong_size = strnlen(suggestion->wrong, LONGEST_SUGGESTION + 1);
    if (length > LONGEST_SUGGESTION || wrong_size > LONGEST_SUGGESTION)
        return;
    char wrong[LONGEST_SUGGESTION] = "", right[LONGEST_SUGGESTION] = "";
    int wrong_length = tn_name_fold(suggestion->wrong, wrong_size, wrong);
    int right_length = tn_name_fold(name, length, right);
    int longer = TN_MAX(wrong_length, right_length), shorter = TN_MIN(wrong_length, right_length);
    int tolerated = (longer + 1) / 3;
    // One slip can cost two edits, as in "mane" for "main". A third of a short name allows one, so
    // a short name that starts right is allowed both.
    if (shorter >= 4 && memcmp(wrong, right, 2) == 0)
        tolerated = TN_MAX(tolerated, 2);
    // A name that was cut short, or run on, is close however many letters differ.
    bool is_prefix = shorter >= 3 && memcmp(wrong, right, (size_t)shorter) == 0;
    if (shorter == 0 || (!is_prefix && longer - shorter > tolerated))
        return;
    int distance = edit_distance(wrong, wrong_length, right, right_length);
    if (!is_prefix && distance > tolerated)
        return;
    if (suggestion->text[0] && distance >= suggestion->distance)
        return;
    suggestion->distance = distance;
    snprintf(suggestion->text, sizeof suggestion->text, "; did you mean '%.*s'?", (int)length,
             name);
}

void tn_suggest(tn_suggestion *suggestion, const char *name)
{
    tn_suggest_span(suggestion, name, strlen(name));
}
