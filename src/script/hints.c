// Lua's own messages say what it met. These say what was probably meant.
#include "script/program.h"

const char *tn_lua_hint(const char *message)
{
    static const char no_compound[] = "; Lua has no '+=' or the like, so write x = x + 1";
    static const char logic[] = "; Lua writes 'and', 'or', 'not' and '~='";
    static const struct {
        const char *words, *hint;
    } slips[] = {
        {"syntax error near '+'", no_compound},
        {"syntax error near '-'", no_compound},
        {"syntax error near '*'", no_compound},
        {"syntax error near '/'", no_compound},
        {"syntax error near '..'", no_compound},
        {"near '!'", logic},
        {"unexpected symbol near '&'", logic},
        {"unexpected symbol near '|'", logic},
        {"'then' expected near '='", "; compare with '=='"},
        {"unexpected symbol near '//'", "; a comment starts with '--'"},
        {"'}' expected", "; is a ',' missing before it?"},
        {"unexpected symbol near '}'", "; is an 'end' missing before it?"},
        {"call a table value (for iterator", "; loop over ipairs(list) or pairs(table)"},
        {"call a userdata value (for iterator", "; loop over ipairs(list)"},
    };
    for (size_t i = 0; i < TN_COUNT_OF(slips); i++)
        if (strstr(message, slips[i].words))
            return slips[i].hint;
    return "";
}
