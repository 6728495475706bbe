#include "base/name.h"
#include "reflect/values.h"

typedef struct kind_facts {
    const char *name;
    uint32_t size;
    const char *axes;
    int axis_count;
} kind_facts;

static const kind_facts kinds[] = {
    [TN_KIND_NONE] = {"none", 0, "", 0},
    [TN_KIND_BOOL] = {"bool", sizeof(bool), "", 0},
    [TN_KIND_INT] = {"int", sizeof(int32_t), "", 0},
    [TN_KIND_FLOAT] = {"float", sizeof(float), "", 0},
    [TN_KIND_VEC2] = {"vec2", sizeof(tn_vec2), "xy", 2},
    [TN_KIND_VEC3] = {"vec3", sizeof(tn_vec3), "xyz", 3},
    [TN_KIND_ROTATION] = {"rotation", sizeof(tn_euler), "xyz", 3},
    [TN_KIND_COLOR] = {"color", sizeof(tn_color), "rgba", 4},
    [TN_KIND_STRING] = {"string", sizeof(tn_string), "", 0},
    [TN_KIND_ENUM] = {"enum", sizeof(int32_t), "", 0},
    [TN_KIND_FLAGS] = {"flags", sizeof(uint32_t), "", 0},
    [TN_KIND_ASSET] = {"asset", sizeof(tn_asset), "", 0},
    [TN_KIND_TYPE_NAME] = {"type name", sizeof(tn_type_name), "", 0},
    [TN_KIND_OBJECT] = {"object", sizeof(tn_object), "", 0},
    [TN_KIND_LIST] = {"list", sizeof(tn_list), "", 0},
};

static const kind_facts *facts(tn_kind kind)
{
    return &kinds[(unsigned)kind < TN_COUNT_OF(kinds) ? kind : TN_KIND_NONE];
}

const char *tn_kind_name(tn_kind kind)
{
    return facts(kind)->name;
}

uint32_t tn_kind_size(tn_kind kind)
{
    return facts(kind)->size;
}

int tn_kind_axes(tn_kind kind)
{
    return facts(kind)->axis_count;
}

int tn_kind_axis(tn_kind kind, const char *name)
{
    for (int axis = 0; axis < facts(kind)->axis_count; axis++)
        if (tn_name_equal_span(name, facts(kind)->axes + axis, 1))
            return axis;
    return TN_WHOLE;
}
