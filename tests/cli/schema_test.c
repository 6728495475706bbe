#include "program.h"
#include "support/files.h"
#include "support/test.h"

#include <glob.h>
#include <libgen.h>
#include <unistd.h>

enum { INVALID = 3 };

static process validate_text(const char *schema, const char *xml)
{
    const char *folder = game_folder(xml);
    test_write(folder, "tenon.xsd", schema);
    process child = program_run(
        &(launch){.folder = folder,
                  .words = {"xmllint", "--noout", "--nonet", "--schema", "tenon.xsd", "game.xml"}});
    if (child.status == 127)
        skip();
    return child;
}

// A sample written in C has a program of its own, named after its folder.
static const char *schema_for(const char *sample)
{
    const char *program = test_path(TEST_BINARY_DIR "/bin", strrchr(sample, '/') + 1);
    if (access(program, X_OK) != 0)
        return assert_status(tenon(NULL, "schema", sample), 0).out;
    return assert_status(program_run(&(launch){.words = {program, "schema"}}), 0).out;
}

TEST(every_sample_validates)
{
    glob_t samples;
    assert_int_equal(glob(TEST_SOURCE_DIR "/samples/*/game.xml", 0, NULL, &samples), 0);
    for (size_t i = 0; i < samples.gl_pathc; i++) {
        const char *sample = dirname(samples.gl_pathv[i]), *schema = schema_for(sample);
        glob_t files;
        assert_int_equal(glob(test_path(sample, "*.xml"), 0, NULL, &files), 0);
        glob(test_path(sample, "*/*.xml"), GLOB_APPEND, NULL, &files);
        for (size_t j = 0; j < files.gl_pathc; j++)
            assert_status(validate_text(schema, test_read(files.gl_pathv[j], NULL)), 0);
        globfree(&files);
    }
    globfree(&samples);
}

static int status_of_object(const char *schema, const char *contents)
{
    char xml[500];
    snprintf(xml, sizeof xml, "<game><screen name='s'><object>%s</object></screen></game>",
             contents);
    return validate_text(schema, xml).status;
}

TEST(a_misspelt_name_or_a_bad_value_does_not_validate)
{
    const char *schema = assert_status(tenon(NULL, "schema"), 0).out;
    assert_int_equal(
        status_of_object(
            schema, "<Visual shape='box' color='red' scale='2' offset.y='1.5f'/><position x='1'/>"
                    "<TemporalTrigger on='1'><Mover spin='(0, 9, .5)'/></TemporalTrigger>"),
        0);
    assert_int_equal(status_of_object(schema, "<Visual colour='red'/>"), INVALID);
    assert_int_equal(status_of_object(schema, "<Visaul/>"), INVALID);
    assert_int_equal(status_of_object(schema, "<Visual shape='cube'/>"), INVALID);
    assert_int_equal(status_of_object(schema, "<Mover velocity='1 2'/>"), INVALID);
    assert_int_equal(status_of_object(schema, "<Health max='1,5'/>"), INVALID);
}

TEST(a_play_script_may_name_the_schema_which_finds_its_slips)
{
    const char *schema = assert_status(tenon(NULL, "schema"), 0).out;
    const char *sound = "<play xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' "
                        "xsi:noNamespaceSchemaLocation='../tenon.xsd'><wait ticks='1'/></play>";
    assert_status(validate_text(schema, sound), 0);
    const char *folder = game_folder("<game><screen name='s'/></game>");
    assert_status(tenon(folder, "check", "--play", test_write(folder, "a.xml", sound)), 0);

    assert_status(validate_text(schema, "<play><hold action='jump'/></play>"), INVALID);
    assert_status(validate_text(schema, "<play><wait ticks='soon'/></play>"), INVALID);
    assert_status(validate_text(schema, "<play><press action='jump' x='1'/></play>"), INVALID);
    assert_status(validate_text(schema, "<play><Visual/></play>"), INVALID);
    assert_int_equal(status_of_object(schema, "<wait ticks='1'/>"), INVALID);
}

TEST(a_class_may_be_called_as_a_part_of_a_play_script_is)
{
    const char *xml =
        "<game><script file='a.lua'/><screen name='s'><object><play/><wait/></object></screen></game>";
    const char *folder = game_folder(xml);
    test_write(folder, "a.lua", "component 'play' {} component 'wait' {}");
    assert_status(validate_text(assert_status(tenon(folder, "schema", "."), 0).out, xml), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_validates),
        cmocka_unit_test(a_misspelt_name_or_a_bad_value_does_not_validate),
        cmocka_unit_test(a_play_script_may_name_the_schema_which_finds_its_slips),
        cmocka_unit_test(a_class_may_be_called_as_a_part_of_a_play_script_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
