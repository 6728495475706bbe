// The kinds of value that a field can hold, and the handles among them.
//
// A handle is plain bytes. All zeros is the null handle, and a stale one resolves to nothing.
#pragma once

#include <tenon/math.h>

#include <stdint.h>

TN_API_BEGIN

typedef struct tn_object {
    uint32_t index, generation;
} tn_object;

// One component of one object.
typedef struct tn_ref {
    tn_object object;
    uint32_t pool, generation;
} tn_ref;

// Text that never changes. The null string is empty. See strings.h.
typedef struct tn_string {
    uint32_t index, generation;
} tn_string;

// Items of one kind that never change. The null list is empty. See strings.h.
typedef struct tn_list {
    uint32_t index, generation;
} tn_list;

typedef struct tn_asset {
    tn_string name; // As its author wrote it.
    tn_string path; // Where it was found, from the game's folder. Null until it is looked for.
} tn_asset;

// The name of a <type> in the game's files.
typedef struct tn_type_name {
    tn_string name;
} tn_type_name;

// What a component holds of a service that it needs. See service.h.
typedef struct tn_service {
    uint32_t index;
} tn_service;

#define TN_NO_OBJECT ((tn_object){0, 0})
#define TN_NO_REF ((tn_ref){{0, 0}, 0, 0})

// True for a null handle of any sort that has a `generation`. For a tn_ref, test its `object`.
#define TN_IS_NULL(handle) ((handle).generation == 0)

// True for equal handles, live or not.
static inline bool tn_same_object(tn_object a, tn_object b)
{
    return a.index == b.index && a.generation == b.generation;
}

// The same for components.
static inline bool tn_same_ref(tn_ref a, tn_ref b)
{
    return tn_same_object(a.object, b.object) && a.pool == b.pool && a.generation == b.generation;
}

typedef enum tn_kind {
    TN_KIND_NONE,
    TN_KIND_BOOL,      // bool
    TN_KIND_INT,       // int32_t
    TN_KIND_FLOAT,     // float
    TN_KIND_VEC2,      // tn_vec2
    TN_KIND_VEC3,      // tn_vec3
    TN_KIND_ROTATION,  // tn_euler
    TN_KIND_COLOR,     // tn_color
    TN_KIND_STRING,    // tn_string
    TN_KIND_ENUM,      // a C enum or int32_t: the index of one choice
    TN_KIND_FLAGS,     // uint32_t: a bit for each choice
    TN_KIND_ASSET,     // tn_asset
    TN_KIND_TYPE_NAME, // tn_type_name
    TN_KIND_OBJECT,    // tn_object
    TN_KIND_LIST,      // tn_list, of any other kind
} tn_kind;

// A value of any kind. `as` starts with exactly the bytes that a field of that kind holds.
typedef struct tn_value {
    tn_kind kind;
    union {
        bool boolean;
        int32_t integer; // Also an enum.
        float number;
        tn_vec2 vec2;
        tn_vec3 vec3;
        tn_euler rotation;
        tn_color color;
        tn_string string;
        uint32_t flags;
        tn_asset asset;
        tn_type_name type_name;
        tn_object object;
        tn_list list;
    } as;
} tn_value;

// Values to pass to methods, events and fields.
#define TN_NO_VALUE ((tn_value){.kind = TN_KIND_NONE})
#define TN_BOOL(x) ((tn_value){TN_KIND_BOOL, {.boolean = (x)}})
#define TN_INT(x) ((tn_value){TN_KIND_INT, {.integer = (x)}})
#define TN_FLOAT(x) ((tn_value){TN_KIND_FLOAT, {.number = (x)}})
#define TN_VEC2(x, y) ((tn_value){TN_KIND_VEC2, {.vec2 = {(x), (y)}}})
#define TN_VEC3(x, y, z) ((tn_value){TN_KIND_VEC3, {.vec3 = {(x), (y), (z)}}})
#define TN_ROTATION(x, y, z) ((tn_value){TN_KIND_ROTATION, {.rotation = {(x), (y), (z)}}})
#define TN_COLOR(r, g, b, a) ((tn_value){TN_KIND_COLOR, {.color = {(r), (g), (b), (a)}}})
// These two take a handle.
#define TN_STRING(x) ((tn_value){TN_KIND_STRING, {.string = (x)}})
#define TN_OBJECT(x) ((tn_value){TN_KIND_OBJECT, {.object = (x)}})

// "float", "vec3", "type name" and so on. The text is static.
const char *tn_kind_name(tn_kind kind);
// The bytes that a field of that kind takes.
uint32_t tn_kind_size(tn_kind kind);

TN_API_END
