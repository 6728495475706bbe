// Compiles only while a header declares all that api.def lists for it. See holds.sh.
//
// A struct of a stock component may gain a member anywhere, and any other only at its end, since
// programs may fill it in by position.

#define HOLDS(condition, name) _Static_assert(condition, #name " is not as it was released");
#define SAME(a, b) __builtin_types_compatible_p(a, b)
#define MEMBER(T, member) (((T *)0)->member)
#define START(T, member) __builtin_offsetof(T, member)
#define END(T, member) (START(T, member) + sizeof MEMBER(T, member))
#define EXPANDED(...) #__VA_ARGS__

#define TYPE(name, type) HOLDS(SAME(name, type), name)
#define VARIABLE(name, type) HOLDS(SAME(__typeof__(name) *, type *), name)
#define FUNCTION(name, result, ...) HOLDS(SAME(__typeof__(name), result(__VA_ARGS__)), name)
#define NULLARY FUNCTION
#define VARIADIC FUNCTION
#define FIELD(T, member, type) \
    HOLDS(SAME(__typeof__(MEMBER(T, member)) *, __typeof__(type) *), T.member)
#define FIRST(T, member, type) FIELD(T, member, type) HOLDS(START(T, member) == 0, T.member)
#define NEXT(T, before, member, type) \
    FIELD(T, member, type)            \
    HOLDS(START(T, member) - END(T, before) < __alignof__(MEMBER(T, member)), T.member)
#define VALUE(name, value) _Static_assert(name == value, #name " has another value");
#define AT_LEAST(name, value) _Static_assert(name >= value, #name " has shrunk");
#define WORDS(name, text) \
    _Static_assert(__builtin_strncmp(name " ", text " ", sizeof text) == 0, #name " has changed");
#define MACRO(use) _Static_assert(__builtin_strcmp(EXPANDED(use), #use) != 0, #use " has gone");

#include "api.def"
