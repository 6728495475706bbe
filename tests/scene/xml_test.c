#include "scene/fixture.h"

static void assert_at(tn_location at, uint32_t line, uint32_t column, uint32_t length)
{
    assert_int_equal(at.line, line);
    assert_int_equal(at.column, column);
    assert_int_equal(at.length, length);
}

TEST(locations_count_characters_under_any_line_ends)
{
    const char text[] =
        "<a>\r\n<!-- é -->\r<b é='é' \n  name = \"x&amp;y\"/><c> one<d/>two </c></a>";
    tn_xml *xml =
        tn_xml_read(&(tn_xml_def){.name = "a.xml", .bytes = text, .size = sizeof text - 1});
    const tn_xml_element *b = tn_xml_root(xml)->first_child;
    assert_at(tn_xml_at(xml, b), 3, 1, 2);
    assert_at(tn_xml_value_at(xml, b, &b->attributes[0]), 3, 7, 1);
    assert_at(tn_xml_name_at(xml, b, &b->attributes[1]), 4, 3, 4);
    assert_at(tn_xml_value_at(xml, b, &b->attributes[1]), 4, 11, 7);
    assert_at(tn_xml_at(xml, b->next), 4, 21, 2);
    assert_string_equal(tn_xml_value(b, "NAME"), "x&y");
    assert_string_equal(b->next->text, "onetwo");
    assert_null(tn_xml_root(xml)->text);
    tn_xml_destroy(xml);
}

#define LABELLED(text) GAME(SCREEN("<object name='a'><Look label='" text "'/></object>"))

TEST(every_encoding_gives_the_same_text)
{
    play(LABELLED("café €"));
    assert_value("a.Look.label", "café €");
    play("\xef\xbb\xbf<?xml version='1.0' encoding='UTF-8'?>" LABELLED("café €"));
    assert_value("a.Look.label", "café €");
    play("<?xml version='1.0' encoding='windows-1252'?>" LABELLED("caf\xe9 \x80"));
    assert_value("a.Look.label", "café €");
    play("<?xml version='1.0' encoding='ISO-8859-1'?>" LABELLED("caf\xe9"));
    assert_value("a.Look.label", "café");
    play("<?xml version='1.0' encoding='utf-16'?>" LABELLED("café"));
    assert_value("a.Look.label", "café");
    assert_int_equal(count_reports(TN_WARNING), 0);
    play(LABELLED("caf\xe9"));
    assert_value("a.Look.label", "café");
    assert_warning(the.errors, "guessed-encoding", "Windows-1252");
}

TEST(utf16_is_read_in_either_order_with_or_without_a_mark)
{
    static const uint16_t units[] = u"\ufeff" LABELLED("é😀");
    size_t count = sizeof units / 2 - 1;
    for (size_t variant = 0; variant < 4; variant++) {
        uint8_t bytes[sizeof units];
        size_t big = variant & 1, skip = variant & 2;
        for (size_t i = 0; i < count; i++) {
            bytes[2 * i + big] = (uint8_t)units[i];
            bytes[2 * i + !big] = (uint8_t)(units[i] >> 8);
        }
        load_bytes(bytes + skip, 2 * count - skip);
        start();
        assert_value("a.Look.label", "é😀");
        assert_false(load_bytes(bytes, 2 * count - 1));
        assert_error(the.errors, "bad-encoding", "UTF-16");
    }
}

TEST(an_encoding_that_cannot_be_read_is_named)
{
    assert_refused("<?xml version='1.0' encoding='Shift_JIS'?>" LABELLED("\x83\x41"),
                   "bad-encoding", "Shift_JIS");
    assert_refused("<?xml version='1.0' encoding='UTF-8'?>" LABELLED("caf\xe9"), "broken-xml",
                   "0xE9", "not UTF-8");
    assert_false(load_bytes("\xff\xfe\0\0<\0\0\0", 8));
    assert_error(the.errors, "bad-encoding", "UTF-32");
}

TEST(namespaces_schemas_comments_and_cdata_change_nothing)
{
    play(
        "<?xml version='1.0'?><!DOCTYPE game><?editor x?>"
        "<t:game xmlns='urn:a' xmlns:t='urn:a' xmlns:xsi='urn:b' xsi:noNamespaceSchemaLocation='t.xsd'>"
        "<!-- <nothing> --><t:screen t:name='main'><object name='a'>"
        "<Look><label><![CDATA[1 < 2 & %s]]></label></Look></object></t:screen></t:game>");
    assert_value("a.Look.label", "1 < 2 & %s");
}

TEST(entities_are_refused)
{
    assert_refused("<!DOCTYPE game [<!ENTITY a 'aaaa'>]><game name='&a;'/>", "entity",
                   "entity declarations");
    assert_refused("<!DOCTYPE game SYSTEM 'game.dtd'><game name='&a;'/>", "broken-xml", "entity");
    assert_refused("<!DOCTYPE game SYSTEM 'game.dtd'><game>&a;</game>", "broken-xml", "entity");
}

TEST(broken_xml_gets_its_likely_cause)
{
    static const char *const cases[][2] = {
        {"<game name=“a”/>", "curly quote"},
        {"<game name=\"a”>\n<screen/></game>", "curly quote"},
        {"<game name=\"a” init=\"b\"/>", "curly quote"},
        {"<game name='Tom & Jerry'/>", "bare '&'"},
        {"<game name='R&D'/>", "bare '&'"},
        {"<game name='&nbsp;'/>", "unknown entity"},
        {"<game>\n<screen>\n</game>", "<screen> on line 2 is still open"},
        {"<game>\n<screen>", "the file ends, but <screen> on line 2"},
        {"<game><screen></Screen></game>", "</Screen> does not match <screen>"},
        {"<game><screen name='a'\n</game>", "<screen is left open"},
        {"<game name=a/>", "in quotes"},
        {"<game name='a init='b'/>", "no closing quote"},
        {"<game name='a>\n</game>", "no closing quote"},
        {"<game name='a'init='b'/>", "expected a space"},
        {"<game fullscreen/>", "expected an attribute"},
        {"<game name='a' name='b'/>", "'name' is written twice"},
        {"<game><!-- a -- b --></game>", "inside a comment"},
        {"<game><!-- a </game>", "never closed"},
        {"<game\xc2\xa0name='a'/>", "no-break space"},
        {"<game>\n<<<<<<< HEAD\n</game>", "merge conflict"},
        {"<game>1 < 2</game>", "bare '<'"},
        {"<game/><game/>", "one root"},
        {"\n<?xml version='1.0'?><game/>", "very start"},
        {"", "empty"},
        {"hello there", "XML file"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(cases[i][0], "broken-xml", cases[i][1]);
    load("<game>\n  <screen>\n</game>");
    assert_at(assert_note(the.errors, "opened here")->at, 2, 3, 7);
}

TEST(a_file_cut_anywhere_is_refused_with_one_error)
{
    const char text[] =
        "<?xml version='1.0'?><game name=\"é&amp;\"><!-- a --><screen name='a'><![CDATA[ ]]></screen></game>";
    for (size_t size = 0; size < sizeof text - 1; size++)
        check_one_error(load_bytes(text, size), __FILE__, __LINE__);
    assert_true(load(text));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(locations_count_characters_under_any_line_ends),
        SCENE_TEST(every_encoding_gives_the_same_text),
        SCENE_TEST(utf16_is_read_in_either_order_with_or_without_a_mark),
        SCENE_TEST(an_encoding_that_cannot_be_read_is_named),
        SCENE_TEST(namespaces_schemas_comments_and_cdata_change_nothing),
        SCENE_TEST(entities_are_refused),
        SCENE_TEST(broken_xml_gets_its_likely_cause),
        SCENE_TEST(a_file_cut_anywhere_is_refused_with_one_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
