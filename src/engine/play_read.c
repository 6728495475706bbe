// From a play script's XML to its steps.
#include "engine/play.h"

#include "base/name.h"
#include "engine/play_vocabulary.h"
#include "reflect/values.h"

#include <string.h>
#include <strings.h>

tn_location tn_play_value_at(const tn_play *script, const tn_play_step *step, const char *attribute)
{
    return tn_xml_value_at(script->xml, step->element, tn_xml_find(step->element, attribute));
}

static void read_value(tn_play *script, const tn_xml_element *element,
                       const tn_xml_attribute *attribute, const tn_field *field, char *into)
{
    tn_problem problem;
    if (field->kind == TN_KIND_STRING)
        memcpy(into + field->offset, (const void *)&attribute->value, sizeof attribute->value);
    else if (!tn_value_parse(&(tn_value_home){0}, field, TN_WHOLE, attribute->value,
                             into + field->offset, &problem))
        tn_error(script->diagnostics, tn_xml_value_at(script->xml, element, attribute),
                 problem.code, "<%s> %s: %s", element->name, field->name, problem.text);
}

static bool is_allowed(const tn_play *script, const tn_xml_element *element,
                       const tn_xml_attribute *attribute, const tn_play_element *def)
{
    tn_suggestion suggestion = {.wrong = attribute->name};
    size_t length;
    for (const char *rest = def->attributes, *word; (word = tn_next_word(&rest, &length));) {
        if (tn_name_equal_span(attribute->name, word, length))
            return tn_xml_find(element, attribute->name) == attribute ||
                   tn_error(script->diagnostics, tn_xml_name_at(script->xml, element, attribute),
                            "duplicate-attribute", "<%s> has '%.*s' twice", def->name, (int)length,
                            word);
        tn_suggest_span(&suggestion, word, length);
    }
    return tn_error(script->diagnostics, tn_xml_name_at(script->xml, element, attribute),
                    "unknown-attribute", "<%s> has no attribute '%s'%s%s", def->name,
                    attribute->name, *suggestion.text ? suggestion.text : "; it takes: ",
                    *suggestion.text ? "" : def->attributes);
}

static bool read_attributes(tn_play *script, const tn_xml_element *element,
                            const tn_play_element *def, void *into)
{
    tn_location at = tn_xml_at(script->xml, element);
    bool all_known = true;
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        const tn_xml_attribute *attribute = &element->attributes[i];
        if (!is_allowed(script, element, attribute, def)) {
            all_known = false;
            continue;
        }
        const tn_field *field = tn_play_attribute(def, attribute->name, strlen(attribute->name));
        read_value(script, element, attribute, field, into);
    }
    if (element->text)
        tn_error(script->diagnostics, at, "stray-text", "<%s> holds no text, but has '%.40s'",
                 def->name, element->text);

    // A misspelt attribute is most likely the missing one, and has been reported.
    const char *rest = def->attributes;
    for (int i = 0; all_known && i < def->required; i++) {
        char name[16];
        size_t length;
        const char *word = tn_next_word(&rest, &length);
        snprintf(name, sizeof name, "%.*s", (int)length, word);
        const char *value = tn_xml_value(element, name);
        if (!value || !tn_next_word(&value, &length))
            tn_error(script->diagnostics, at, "missing-attribute", "<%s> needs '%s'", def->name,
                     name);
    }
    return all_known;
}

static const char *find_picture_fault(const tn_play_step *step)
{
    uint32_t allowed = 1u + !!step->width + !!step->height + !!tn_xml_find(step->element, "within");
    if (step->element->attribute_count > allowed)
        return "takes only 'width', 'height' and 'within' with 'picture'";
    if (!step->width != !step->height)
        return "needs both 'width' and 'height', or neither";
    return step->within >= 1 ? "can never fail: 'within' is a share of the pixels, below 1" : NULL;
}

static void check_expect_form(const tn_play *script, const tn_play_step *step)
{
    const tn_xml_element *element = step->element;
    const char *fault = NULL;
    if (step->screen)
        fault = element->attribute_count > (tn_xml_find(element, "ticks") ? 2u : 1u)
                    ? "takes no other attribute with 'screen' but 'ticks'"
                    : NULL;
    else if (step->picture)
        fault = find_picture_fault(step);
    else if (!step->address)
        fault = "needs 'value' or 'screen' or 'picture'";
    else if (step->width || step->height)
        fault = "takes 'width' and 'height' only with 'picture'";
    else if (!step->equals && !tn_xml_find(element, "above") && !tn_xml_find(element, "below"))
        fault = "needs 'equals', 'above' or 'below'";
    else if (!step->equals && tn_xml_find(element, "within"))
        fault = "takes 'within' only with 'equals'";
    else if (step->above >= step->below)
        fault = "can never hold: 'above' must be less than 'below'";
    if (fault)
        tn_error(script->diagnostics, tn_xml_at(script->xml, element), "bad-expect", "<expect> %s",
                 fault);
}

static void check_aim_form(const tn_play *script, const tn_play_step *step)
{
    const tn_xml_element *element = step->element;
    if (step->widget || step->goal ? element->attribute_count > 1 : element->attribute_count < 2)
        tn_error(script->diagnostics, tn_xml_at(script->xml, element),
                 element->attribute_count > 1 ? "bad-value" : "missing-attribute",
                 "<%s> needs 'x' and 'y', or else 'widget', or else 'at'", element->name);
}

static void check_picture_name(const tn_play *script, const tn_play_step *step)
{
    const char *name = step->file ? step->file : step->picture, *extension = strrchr(name, '.');
    if ((*name || step->picture) && (!extension || strcasecmp(extension, ".png") != 0))
        tn_error(script->diagnostics,
                 tn_play_value_at(script, step, step->file ? "file" : "picture"), "bad-value",
                 "<%s> takes a PNG, so its file must end in .png", step->element->name);
}

static void read_step(tn_play *script, const tn_xml_element *element)
{
    tn_location at = tn_xml_at(script->xml, element);
    tn_suggestion suggestion = {.wrong = element->name};
    tn_play_verb verb = 0;
    for (; verb < TN_PLAY_VERB_COUNT && !tn_name_equal(tn_play_steps[verb].name, element->name);
         verb++)
        tn_suggest(&suggestion, tn_play_steps[verb].name);
    if (verb == TN_PLAY_VERB_COUNT) {
        tn_error(script->diagnostics, at, "unknown-element", "a play script has no step <%s>%s",
                 element->name, suggestion.text);
        return;
    }

    const tn_play_element *def = &tn_play_steps[verb];
    tn_play_step step = {.verb = verb,
                         .element = element,
                         .ticks = def->ticks,
                         .player = 1,
                         .strength = 1,
                         .above = -INFINITY,
                         .below = INFINITY,
                         .within = verb == TN_PLAY_STEER ? 1 : 0.001f};
    bool all_known = read_attributes(script, element, def, &step);
    if (all_known && verb == TN_PLAY_EXPECT)
        check_expect_form(script, &step);
    if (all_known && (verb == TN_PLAY_POINT || verb == TN_PLAY_CLICK))
        check_aim_form(script, &step);
    if (step.file || step.picture)
        check_picture_name(script, &step);
    if (element->first_child)
        tn_error(script->diagnostics, tn_xml_at(script->xml, element->first_child),
                 "misplaced-element", "steps follow one another, and cannot stand inside <%s>",
                 def->name);

    script->ticks += (uint64_t)step.ticks;
    script->takes_pictures |= verb == TN_PLAY_SCREENSHOT || step.picture;
    if (!tn_array_push(NULL, &script->steps, step))
        tn_error(script->diagnostics, at, "out-of-memory", "out of memory");
}

static bool read_play(tn_play *script)
{
    const tn_xml_element *root = tn_xml_root(script->xml);
    if (!tn_name_equal(root->name, tn_play_root.name))
        return tn_error(script->diagnostics, tn_xml_at(script->xml, root), "wrong-root",
                        "a play script starts with <play>, not <%s>", root->name);

    uint64_t errors = tn_diagnostics_errors(script->diagnostics);
    read_attributes(script, root, &tn_play_root, script);
    if (script->format > TN_PLAY_FORMAT)
        return tn_error(
            script->diagnostics, tn_xml_value_at(script->xml, root, tn_xml_find(root, "format")),
            "newer-format",
            "this script has format %d, and this version of Tenon reads up to format %d",
            script->format, TN_PLAY_FORMAT);
    for (const tn_xml_element *element = root->first_child; element; element = element->next)
        read_step(script, element);
    script->faulty = errors != tn_diagnostics_errors(script->diagnostics);
    return true;
}

tn_play *tn_play_read(const tn_xml_def *def)
{
    tn_play *script = tn_new(NULL, tn_play);
    if (!script) {
        tn_error(def->diagnostics, def->at, "out-of-memory", "out of memory");
        return NULL;
    }
    script->diagnostics = def->diagnostics;
    script->xml = tn_xml_read(def);
    if (script->xml && read_play(script))
        return script;
    tn_play_destroy(script);
    return NULL;
}

void tn_play_destroy(tn_play *script)
{
    if (!script)
        return;
    tn_xml_destroy(script->xml);
    tn_arena_free(&script->texts);
    tn_array_free(NULL, &script->steps);
    tn_delete(NULL, script);
}
