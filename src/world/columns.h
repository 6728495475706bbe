// A tn_affine with each column padded, so that it can be moved and multiplied as a whole.
#pragma once

#include <tenon/math.h>

#include <stddef.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

// The fourth number means nothing.
typedef float tn_column __attribute__((vector_size(16)));
typedef tn_column tn_unaligned_column __attribute__((aligned(4), may_alias));

typedef struct tn_columns {
    tn_column x, y, z, origin;
} tn_columns;

static inline tn_column tn_column_of(tn_vec3 v)
{
    return (tn_column){v.x, v.y, v.z, 0};
}

static inline tn_vec3 tn_vec3_of(tn_column v)
{
    return (tn_vec3){v[0], v[1], v[2]};
}

// It reads the float after the vector too.
static inline tn_column tn_column_at(const void *vector)
{
    return *(const tn_unaligned_column *)vector;
}

// The vector that a struct of `size` bytes ends with. It reads the float before that too.
static inline tn_column tn_last_column_of(const void *whole, size_t size)
{
    tn_column column = tn_column_at((const char *)whole + size - sizeof(tn_column));
    return __builtin_shufflevector(column, column, 1, 2, 3, 3);
}

// From three vectors side by side, and one that has a float after it.
static inline tn_columns tn_columns_at(const void *axes, const void *origin)
{
    const tn_vec3 *axis = axes;
    return (tn_columns){tn_column_at(axis), tn_column_at(axis + 1),
                        tn_last_column_of(axis, 3 * sizeof *axis), tn_column_at(origin)};
}

static inline bool tn_same_column(tn_column a, tn_column b)
{
#ifdef __SSE__
    return !(_mm_movemask_ps(_mm_cmpneq_ps(a, b)) & 7);
#else
    return tn_vec3_equal(tn_vec3_of(a), tn_vec3_of(b));
#endif
}

// Rounds exactly as tn_affine_direction does.
static inline tn_column tn_along(const tn_columns *m, tn_vec3 v)
{
    return m->x * v.x + m->y * v.y + m->z * v.z;
}
