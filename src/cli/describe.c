// The commands that print what a game is made of: `explain`, `schema` and `components`.
#include "cli/commands.h"

#include "base/name.h"
#include "cli/reference.h"
#include "cli/schema.h"
#include "scene/project.h"

static void explain(tn_cli *cli)
{
    if (tn_cli_load(cli))
        tn_scene_explain(cli->engine->scene, cli->arguments.operands[0], &cli->output);
}

// The schema and the reference are what someone with a broken game turns to, so these two want only
// the classes that its scripts declare.
static void read_classes(tn_engine *engine)
{
    if (engine->source.file)
        engine->scene = tn_scene_load_classes(engine->game, &engine->source);
}

static void schema(tn_cli *cli)
{
    read_classes(cli->engine);
    if (cli->arguments.lua)
        tn_lua_annotate(cli->engine->registry, &cli->output);
    else
        tn_write_schema(cli->engine->registry, &cli->output);
}

static void components(tn_cli *cli)
{
    read_classes(cli->engine);
    tn_registry *registry = cli->engine->registry;
    const char *name = cli->arguments.operands[0];
    if (!name) {
        tn_write_reference(registry, &cli->output);
    } else if (tn_registry_find(registry, name)) {
        tn_write_reference_section(registry, tn_registry_find(registry, name), &cli->output);
    } else {
        tn_suggestion suggestion = {.wrong = name};
        for (int id = 0; id < tn_registry_count(registry); id++)
            tn_suggest(&suggestion, tn_registry_at(registry, id)->type->name);
        tn_error(cli->diagnostics, TN_NOWHERE, "unknown-class", "there is no component '%s'%s",
                 name, suggestion.text);
    }
}

const tn_command tn_explain_command = {
    .name = "explain",
    .help = "Prints an object, with the line that each value came from.",
    .notes = "OBJECT is a name such as player, cart/wheel or, with its screen, yard/player.",
    .operands = {"OBJECT"},
    .run = explain,
};

const tn_command tn_schema_command = {
    .name = "schema",
    .help = "Prints an XSD, for completion and help in a text editor.",
    .game = TN_GAME_OPTIONAL,
    .flags = (const tn_flag[]){TN_FLAG(SWITCH, lua, "--lua", NULL,
                                       "print annotations for the Lua language server instead"),
                               {0}},
    .run = schema,
};

const tn_command tn_components_command = {
    .name = "components",
    .help = "Prints the component reference.",
    .game = TN_GAME_OPTIONAL,
    .operands = {"[CLASS]"},
    .run = components,
};
