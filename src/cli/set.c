// `tenon set`.
#include "cli/commands.h"

#include "document/document.h"
#include "engine/live.h"
#include "scene/address.h"
#include "scene/target.h"

#include <string.h>

// The object of that path on the one screen that has it, or else the type.
static bool find_subject(tn_cli *cli, tn_document *document, const char *path, tn_subject *subject)
{
    int count;
    tn_element *const *screens = tn_document_screens(document, &count);
    const char *first = NULL;
    for (int i = 0; i < count; i++) {
        const char *name = tn_element_value(screens[i], "name");
        tn_subject found;
        if (!tn_document_find(document, screens[i], path, &found) ||
            (first && found.root == subject->root))
            continue;
        if (first)
            return tn_error(cli->diagnostics, TN_NOWHERE, "ambiguous-address",
                            "two screens have '%s'; write '%s/%s' or '%s/%s'", path, first, path,
                            name, path);
        first = name;
        *subject = found;
    }
    return first || tn_document_find(document, NULL, path, subject);
}

static int find_part(const tn_resolved *view, const tn_address *address)
{
    for (int i = 0; i < view->part_count; i++) {
        const tn_view_part *part = &view->parts[i];
        if (part->info && tn_type_is(part->info, address->info->type) &&
            (!address->name || strcmp(address->name, part->name ? part->name : "") == 0))
            return i;
    }
    return view->part_count;
}

static bool assign(tn_cli *cli, tn_document *document, const char *text, const char *value)
{
    tn_address address;
    tn_subject subject;
    uint64_t errors = tn_diagnostics_errors(cli->diagnostics);
    if (!tn_parse_address(cli->engine->registry, text, TN_READ, &address, TN_NOWHERE,
                          cli->diagnostics))
        return false;
    const tn_resolved *view = find_subject(cli, document, address.path, &subject)
                                  ? tn_document_view(document, &subject)
                                  : NULL;
    int part = view && address.info ? find_part(view, &address) : TN_OBJECT_ITSELF, axis;
    if (!view || part == view->part_count) {
        // The scene knows what was probably meant.
        if (errors == tn_diagnostics_errors(cli->diagnostics) &&
            tn_address_check(cli->engine->scene, text, false, &axis, TN_NOWHERE, cli->diagnostics))
            tn_error(cli->diagnostics, TN_NOWHERE, "bad-address", "no file declares '%s'", text);
        return false;
    }
    if (tn_element_is_type(subject.root))
        tn_text_printf(&cli->output, "'%s' names a type, so this is for all of its objects.\n",
                       tn_element_value(subject.root, "name"));
    char member[160];
    snprintf(member, sizeof member, "%s%s", address.field->name,
             address.axis == TN_WHOLE ? "" : strrchr(text, '.'));
    return tn_document_set(document, &subject, part, member, value);
}

// Their lines are of files that were never written, so they are not quoted.
static void pass_on_errors(tn_cli *cli, const tn_diagnostics *problems)
{
    for (int i = 0; i < tn_diagnostics_count(problems); i++) {
        const tn_diagnostic *problem = tn_diagnostics_at(problems, i);
        if (problem->severity == TN_ERROR)
            tn_error(cli->diagnostics, (tn_location){.file = problem->at.file}, problem->code, "%s",
                     problem->message);
    }
}

static void edit(tn_cli *cli, tn_document *document)
{
    bool valid = true;
    tn_each (assignment, &cli->arguments.sets) {
        const char *equals = strchr(*assignment, '=');
        tn_text address = {0};
        tn_text_add_bytes(&address, *assignment, (size_t)(equals - *assignment));
        valid &= assign(cli, document, tn_text_get(&address), equals + 1);
        tn_text_free(&address);
    }
    if (!valid)
        return;
    tn_document_attach(document, cli->engine->scene, tn_engine_take_changes, cli->engine);
    if (!tn_document_is_sound(document))
        pass_on_errors(cli, tn_document_problems(document));
    else if (!tn_document_save(document))
        tn_blame_machine(cli->engine);
}

static void set(tn_cli *cli)
{
    if (!tn_cli_load(cli))
        return;
    tn_engine *engine = cli->engine;
    tn_document *document =
        tn_document_open(&(tn_document_def){tn_engine_service(engine, tn_content), engine->registry,
                                            engine->source.file, cli->diagnostics});
    if (document)
        edit(cli, document);
    tn_document_close(document);
}

const tn_command tn_set_command = {
    .name = "set",
    .help = "Writes values into the game's files, and touches nothing else.",
    .notes = "Each becomes an override on its object, as in player.Health.max=50.\n"
             "An address may also start with a type.\n"
             "If any is wrong, or the game would then have an error, nothing is written.",
    .assignments = true,
    .run = set,
};
