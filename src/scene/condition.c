#include "scene/condition.h"

#include "game/screens.h"
#include "scene/widgets.h"
#include "world/strings.h"

typedef enum test { ALONE, EQUAL, UNEQUAL, AT_MOST, AT_LEAST, BELOW, ABOVE, HAS } test;

// One comparison, and those that follow it.
struct tn_condition {
    tn_operand left, right;
    tn_value literal; // In place of `right`, unless it has no kind.
    test test;
    bool negated, follows_or;
    const tn_condition *next;
};

const tn_address *tn_keep_address(tn_scene *scene, tn_origin origin, const char *text,
                                  tn_access access)
{
    tn_address *address = tn_scene_alloc(scene, sizeof *address);
    return address && tn_parse_address(scene->registry, text, access, address, tn_origin_at(origin),
                                       scene->diagnostics)
               ? address
               : NULL;
}

TN_PRINTF(2, 3) static bool refuse(const tn_wording *wording, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tn_report(wording->scene->diagnostics, TN_ERROR, tn_origin_at(wording->origin), "bad-wiring",
              format, arguments);
    va_end(arguments);
    return false;
}

bool tn_read_operand(const tn_wording *wording, const char *text, tn_operand *operand)
{
    if (!*text)
        return refuse(wording, "an address is missing");
    if (strcmp(text, "value") == 0) {
        operand->field = (tn_field){.name = "value", .kind = wording->carries};
        return !wording->no_value || refuse(wording, "%s", wording->no_value);
    }
    if (strcmp(text, TN_OVER_WIDGET) == 0) {
        *operand = (tn_operand){.over_widget = true, .field = {.name = text, .kind = TN_KIND_BOOL}};
        return true;
    }
    const char *rest = text;
    tn_skip_parents(&rest);
    if (!strchr(rest, '.') && (rest == text || !*rest)) {
        *operand = (tn_operand){.path = text, .field = {.name = text, .kind = TN_KIND_OBJECT}};
        return true;
    }
    // An object's name may hold such signs, and a field's does not.
    const char *field = strchr(text, ':') ? strrchr(text, '.')
                        : rest != text    ? rest
                                          : strchr(text, '.');
    if (strpbrk(field, "+*/") || strstr(strrchr(text, '.'), " - "))
        return refuse(
            wording,
            "an address holds no arithmetic; a wire sums with 'add', and multiplies 'from' by 'times'");
    operand->address = tn_keep_address(wording->scene, wording->origin, text, TN_READ);
    if (operand->address)
        operand->field = tn_addressed_field(operand->address);
    return operand->address;
}

static char *trim(char *text)
{
    while (tn_is_space(*text))
        text++;
    for (char *end = text + strlen(text); end > text && tn_is_space(end[-1]);)
        *--end = '\0';
    return text;
}

// Cuts `text` at the first of `marks` outside quotes, and returns what follows it, or NULL. A mark
// of letters must stand between spaces.
static char *cut_at(char *text, const char *const *marks, int count, int *found)
{
    char quote = 0;
    for (char *at = text; *at; at++) {
        bool starts_word = at == text || tn_is_space(at[-1]);
        if (quote ? *at == quote : (*at == '\'' || *at == '"') && (starts_word || at[-1] == '='))
            quote = (char)(quote ? 0 : *at);
        for (*found = 0; !quote && *found < count; ++*found) {
            const char *mark = marks[*found];
            size_t length = strlen(mark);
            if (strncmp(at, mark, length) != 0 ||
                (*mark >= 'a' && (!starts_word || (at[length] && !tn_is_space(at[length])))))
                continue;
            *at = '\0';
            return at + length;
        }
    }
    return NULL;
}

static char *unquote(char *text)
{
    size_t length = strlen(text);
    if (length < 2 || (*text != '\'' && *text != '"') || text[length - 1] != *text)
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

bool tn_is_literal_number(const char *text)
{
    return strcmp(text, "value") != 0 && !tn_path_after(text, "..") &&
           (strchr("0123456789+-.", *text) || !strchr(text, '.'));
}

static bool read_right(const tn_wording *wording, char *text, tn_condition *c)
{
    tn_field field = c->left.field;
    if (c->test == HAS && field.kind == TN_KIND_LIST)
        field.kind = field.item;
    else if (c->test == HAS && field.kind != TN_KIND_STRING)
        return refuse(wording, "'has' looks in a list or among words, but %s is of the kind %s",
                      field.name, tn_kind_name(field.kind));
    if (c->test != HAS && c->test > UNEQUAL && !tn_is_number(field.kind))
        return refuse(wording, "only numbers are above or below, and %s is of the kind %s%s",
                      field.name, tn_kind_name(field.kind),
                      tn_kind_axes(field.kind) ? "; name one axis" : "");
    if (field.kind == TN_KIND_LIST)
        return refuse(wording, "%s is a list; ask what it 'has'", field.name);
    if (!*text)
        return refuse(wording, "%s is compared with nothing", field.name);

    bool numeric = tn_is_number(field.kind);
    if (field.kind == TN_KIND_OBJECT || (numeric && !tn_is_literal_number(text))) {
        return tn_read_operand(wording, text, &c->right) &&
               ((numeric ? tn_is_number(c->right.field.kind) : c->right.field.kind == field.kind) ||
                refuse(wording, "%s is of the kind %s, and cannot be compared with %s", field.name,
                       tn_kind_name(field.kind), text));
    }
    // A value that the field cannot have is merely unequal.
    field.min = field.max = 0;
    tn_problem problem;
    c->literal.kind = field.kind;
    return tn_value_parse(&(tn_value_home){.registry = wording->scene->registry}, &field, TN_WHOLE,
                          unquote(text), &c->literal.as, &problem) ||
           tn_error(wording->scene->diagnostics, tn_origin_at(wording->origin), problem.code,
                    "%s: %s", field.name, problem.text);
}

static bool read_comparison(const tn_wording *wording, char *text, tn_condition *c)
{
    static const char *const marks[] = {"==", "!=", "<=",    ">=",    "<",
                                        ">",  "=",  "below", "above", "has"};
    static const test tests[] = {EQUAL, UNEQUAL, AT_MOST, AT_LEAST, BELOW,
                                 ABOVE, EQUAL,   BELOW,   ABOVE,    HAS};
    static const char *const foreign[] = {"&&", "||"};
    int found;
    if (cut_at(text, foreign, 2, &found))
        return refuse(wording, "write '%s' in place of '%s'", found ? "or" : "and", foreign[found]);
    text = trim(text);
    if (*text == '!')
        return refuse(wording, "write 'not' in place of '!'");
    c->negated = strncmp(text, "not", 3) == 0 && tn_is_space(text[3]);
    text += c->negated ? 4 : 0;
    if (*trim(text) == '(')
        return refuse(wording, "a condition has no brackets; 'and' binds tighter than 'or', and "
                               "one <on> may have both 'if' and 'unless'");
    char *right = cut_at(text, marks, (int)TN_COUNT_OF(marks), &found);
    c->test = right ? tests[found] : ALONE;
    if (!tn_read_operand(wording, trim(text), &c->left))
        return false;
    tn_kind kind = c->left.field.kind;
    if (right)
        return read_right(wording, trim(right), c);
    return kind == TN_KIND_BOOL || kind == TN_KIND_OBJECT ||
           refuse(wording, "%s is of the kind %s, not true or false; compare it with something",
                  c->left.field.name, tn_kind_name(kind));
}

const tn_condition *tn_read_condition(const tn_wording *wording)
{
    static const char *const joints[] = {"and", "or"};
    char *text = tn_arena_text(&wording->scene->arena, tn_origin_text(wording->origin));
    if (!text)
        tn_scene_out_of_memory(wording->scene);
    const tn_condition *first = NULL, **link = &first;
    for (int joint = 0; text;) {
        tn_condition *c = tn_scene_spend(wording->scene, sizeof *c + 2 * sizeof(tn_address),
                                         wording->origin.source, wording->origin.element)
                              ? tn_scene_alloc(wording->scene, sizeof *c)
                              : NULL;
        if (!c)
            return NULL;
        c->follows_or = joint == 1;
        char *rest = cut_at(text, joints, 2, &joint);
        if (!read_comparison(wording, text, c))
            return NULL;
        *link = c;
        link = &c->next;
        text = rest;
    }
    return first;
}

bool tn_check_operand(const tn_outlook *outlook, const tn_operand *operand)
{
    return operand->path ? tn_check_path(outlook, operand->path)
                         : tn_check_address(outlook, operand->address);
}

bool tn_check_condition(const tn_outlook *outlook, const tn_condition *condition)
{
    for (const tn_condition *c = condition; c; c = c->next)
        if (!tn_check_operand(outlook, &c->left) || !tn_check_operand(outlook, &c->right))
            return false;
    return true;
}

static bool is_over_widget(tn_world *world)
{
    const tn_screen *screen = tn_screen_of(world);
    return screen && tn_ask_over_widget(world, tn_screen_input(screen));
}

bool tn_get_operand(const tn_vantage *from, const tn_operand *operand, tn_value *value,
                    tn_world **world)
{
    tn_target target = {.world = from->world};
    if (operand->over_widget)
        *value = TN_BOOL(is_over_widget(from->world));
    else if (operand->address && tn_see_address(from, operand->address, &target))
        *value = tn_addressed_part(operand->address, tn_read_target(operand->address, target));
    else if (operand->path && tn_see_object(from, operand->path, &target))
        *value = (tn_value){TN_KIND_OBJECT, {.object = target.object}};
    else
        *value = operand->address || operand->path ? TN_NO_VALUE : from->value;
    *world = target.world;
    return value->kind == operand->field.kind;
}

static bool has_word(const char *words, const char *wanted)
{
    size_t length;
    for (const char *word; (word = tn_next_listed(&words, &length));)
        if (strlen(wanted) == length && strncmp(word, wanted, length) == 0)
            return true;
    return false;
}

// `right` is a constant, or belongs to the same world.
static bool are_equal(tn_world *world, tn_value left, tn_value right)
{
    if (tn_is_number(left.kind))
        return tn_number_of(left) == tn_number_of(right);
    tn_value_home home = tn_world_value_home(world, TN_NO_OBJECT);
    return tn_value_equal(&home, &(tn_field){.kind = left.kind}, &left.as, &right.as);
}

static bool has(tn_world *world, tn_kind item_kind, tn_value left, tn_value right)
{
    if (left.kind == TN_KIND_STRING)
        return has_word(tn_string_text(world, left.as.string),
                        tn_string_text(world, right.as.string));
    int count;
    const char *items = tn_list_items(world, left.as.list, &count);
    size_t size = tn_kind_size(item_kind);
    for (int i = 0; i < count; i++) {
        tn_value item = {.kind = item_kind};
        memcpy(&item.as, items + (size_t)i * size, size);
        if (are_equal(world, item, right))
            return true;
    }
    return false;
}

static bool compare(const tn_vantage *from, const tn_condition *c)
{
    tn_value left, right = c->literal;
    tn_world *world, *right_world;
    if (!tn_get_operand(from, &c->left, &left, &world))
        return false;
    if (c->test != ALONE && !right.kind) {
        if (!tn_get_operand(from, &c->right, &right, &right_world))
            return c->test == UNEQUAL;
        if (right.kind == TN_KIND_OBJECT && right_world != world)
            return c->test == UNEQUAL;
    }
    switch (c->test) {
    case ALONE:
        return left.kind == TN_KIND_BOOL ? left.as.boolean : tn_exists(world, left.as.object);
    case EQUAL: return are_equal(world, left, right);
    case UNEQUAL: return !are_equal(world, left, right);
    case AT_MOST: return tn_number_of(left) <= tn_number_of(right);
    case AT_LEAST: return tn_number_of(left) >= tn_number_of(right);
    case BELOW: return tn_number_of(left) < tn_number_of(right);
    case ABOVE: return tn_number_of(left) > tn_number_of(right);
    case HAS: return has(world, c->left.field.item, left, right);
    }
    return false;
}

bool tn_condition_holds(const tn_vantage *from, const tn_condition *condition)
{
    bool holds = true;
    for (const tn_condition *c = condition; c && !(c->follows_or && holds); c = c->next)
        holds = (holds || c->follows_or) && compare(from, c) != c->negated;
    return holds;
}
