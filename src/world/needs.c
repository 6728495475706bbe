#include "world/needs.h"

#include "base/name.h"
#include "base/text.h"
#include "world/errors.h"

#include <string.h>

// The name that a component must have to meet a need. Not terminated; NULL if any will do.
typedef struct wanted_name {
    const char *text;
    size_t length;
} wanted_name;

static wanted_name name_wanted(const tn_part *who, const tn_need *need)
{
    if (need->kind == TN_NEED_WITH)
        return (wanted_name){0};
    for (const char *pick = who->picks; pick && *pick;) {
        size_t key = strcspn(pick, "=;"), whole = strcspn(pick, ";");
        if (key < whole && tn_name_equal_span(need->name, pick, key))
            return (wanted_name){pick + key + 1, whole - key - 1};
        pick += whole + (pick[whole] == ';');
    }
    return (wanted_name){need->named, need->named ? strlen(need->named) : 0};
}

typedef enum fit { FITS_NOT, FITS_AS_FALLBACK, FITS } fit;

static fit fit_of(const tn_part *part, const tn_type_info *target, wanted_name name)
{
    if (!target || !part->info || !tn_type_is(part->info, target->type))
        return FITS_NOT;
    const char *own = part->name ? part->name : "";
    if (name.text && (strlen(own) != name.length || memcmp(own, name.text, name.length) != 0))
        return FITS_NOT;
    for (int i = 0; i < part->info->provision_count; i++)
        if (part->info->provisions[i].interface == target->type &&
            part->info->provisions[i].fallback)
            return FITS_AS_FALLBACK;
    return FITS;
}

int tn_match_need(const tn_registry *registry, const tn_part *who, const tn_need *need,
                  const tn_part *parts, int count)
{
    const tn_type_info *target = tn_registry_find(registry, need->target);
    wanted_name name = name_wanted(who, need);
    int found = TN_UNMET;
    fit best = FITS_NOT;
    for (int i = 0; i < count; i++) {
        fit quality = &parts[i] == who ? FITS_NOT : fit_of(&parts[i], target, name);
        if (quality > best)
            found = i, best = quality;
        else if (quality == best && best != FITS_NOT && !need->several)
            found = TN_AMBIGUOUS;
    }
    return found;
}

static void add_part(tn_text *text, const tn_part *part)
{
    tn_text_add(text, part->info->type->name);
    if (part->name && *part->name)
        tn_text_printf(text, " '%s'", part->name);
}

// Writes "AI on object 'wolf' needs ".
static void add_subject(tn_text *text, const char *object, const tn_part *who)
{
    add_part(text, who);
    tn_text_printf(text, " on %s needs ", tn_object_phrase(object).text);
}

// An interface means little to a designer, so this adds " (Visual or Collider)".
static void add_providers(tn_text *text, const tn_registry *registry, const tn_type_info *target)
{
    if (!target || !target->type->is_interface)
        return;
    int listed = 0;
    for (int id = 0; id < tn_registry_count(registry); id++) {
        const tn_type_info *info = tn_registry_at(registry, id);
        if (!info->type->is_interface && tn_type_is(info, target->type))
            tn_text_printf(text, "%s%s", listed++ ? " or " : " (", info->type->name);
    }
    if (listed)
        tn_text_add_char(text, ')');
}

static bool report(tn_diagnostics *diagnostics, tn_location at, const char *code, tn_text *text)
{
    tn_error(diagnostics, at, code, "%s", text->failed ? "a need is not met" : tn_text_get(text));
    tn_text_free(text);
    return false;
}

bool tn_report_unmet(tn_diagnostics *diagnostics, tn_location at, const tn_registry *registry,
                     const char *object, const tn_part *who, const tn_need *need)
{
    tn_text text = {0};
    add_subject(&text, object, who);
    if (need->kind == TN_NEED_OBJECT) {
        tn_text_printf(&text, "an object named '%s', but there is none", need->target);
    } else if (need->kind == TN_NEED_SERVICE) {
        tn_text_printf(&text, "the service %s, but nothing provides it", need->target);
    } else {
        const tn_type_info *target = tn_registry_find(registry, need->target);
        wanted_name name = name_wanted(who, need);
        tn_text_printf(&text, "%s %s", strchr("AEIOU", need->target[0]) ? "an" : "a", need->target);
        add_providers(&text, registry, target);
        if (name.text)
            tn_text_printf(&text, " named '%.*s'", (int)name.length, name.text);
        tn_text_add(&text, !target                          ? ", but no such class is registered"
                           : need->kind == TN_NEED_ANCESTOR ? ", but no object above it has one"
                                                            : ", but the object has none");
    }
    return report(diagnostics, at, "missing-need", &text);
}

bool tn_report_ambiguous(tn_diagnostics *diagnostics, tn_location at, const tn_registry *registry,
                         const char *object, const tn_part *who, const tn_need *need,
                         const tn_part *parts, int count)
{
    const tn_type_info *target = tn_registry_find(registry, need->target);
    wanted_name name = name_wanted(who, need);
    const char *example = NULL;
    tn_text text = {0};
    add_subject(&text, object, who);
    tn_text_printf(&text, "one %s, but the choice is ambiguous: ", need->target);
    for (int i = 0, listed = 0; i < count; i++) {
        if (&parts[i] == who || fit_of(&parts[i], target, name) == FITS_NOT)
            continue;
        tn_text_add(&text, listed++ ? ", " : "");
        add_part(&text, &parts[i]);
        if (!example && parts[i].name && *parts[i].name)
            example = parts[i].name;
    }
    if (need->kind != TN_NEED_WITH)
        tn_text_printf(&text, "; %s %s=\"%s\"",
                       example ? "choose one, as in" : "name one and choose it with", need->name,
                       example ? example : "NAME");
    return report(diagnostics, at, "ambiguous-need", &text);
}
