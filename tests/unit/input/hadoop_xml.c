/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tests/unit/input/fixture.h"
#include "tests/unit/input/suites.h"

START_TEST(names_are_trimmed_and_values_are_not)
{
    g_autoptr(YsFixture) fixture = ys_fixture_new();
    ys_read_text(fixture, "<configuration>\n<property>\n<name> a\n</name><value> x ${y} </value>"
                          "<description>text</description></property></configuration>");
    ck_assert_pstr_eq(ys_value(fixture, "a"), " x ${y} ");
    ck_assert_int_eq(ys_setting(fixture, "a")->origin.line, 3);
}
END_TEST

START_TEST(the_last_value_wins_unless_it_is_empty_or_one_was_final)
{
    g_autoptr(YsFixture) fixture = ys_fixture_new();
    ys_read_text(fixture, "<configuration>"
                          "<property><name>a</name><value>1</value></property>"
                          "<property><name>a</name><value> </value></property>"
                          "<property><name>a</name><value/></property>"
                          "<property><name>b</name><value>1</value><final>true</final></property>"
                          "<property><name>b</name><value>2</value></property>"
                          "<property><name>c</name><final>true</final></property>"
                          "<property><name>c</name><value>2</value></property>"
                          "</configuration>");
    ck_assert_pstr_eq(ys_value(fixture, "a"), " ");
    ck_assert_pstr_eq(ys_value(fixture, "b"), "1");
    ck_assert_ptr_null(ys_value(fixture, "c"));
}
END_TEST

START_TEST(properties_may_take_any_shape_that_hadoop_takes)
{
    g_autoptr(YsFixture) fixture = ys_fixture_new();
    ys_read_text(fixture, "<!DOCTYPE configuration [<!ENTITY e 'E'>]><configuration>"
                          "<property name='a' value='1&amp;&e;' final='true'/>"
                          "<property name='a' value='2'/><property name='empty' value=''/>"
                          "<configuration><property><name>b</name>"
                          "<value>x<!-- y --><![CDATA[<z>]]>&e;&lt;&e;</value>"
                          "</property></configuration>"
                          "<proprety><name>c</name><value>1</value></proprety></configuration>");
    ck_assert_pstr_eq(ys_value(fixture, "a"), "1&E");
    ck_assert_pstr_eq(ys_value(fixture, "empty"), "");
    ck_assert_pstr_eq(ys_value(fixture, "b"), "x<z>E<E");
    ck_assert_ptr_null(ys_value(fixture, "c"));
}
END_TEST

START_TEST(attributes_are_read_whole_with_their_references)
{
    g_autoptr(YsFixture) fixture = ys_fixture_new();
    ys_write("more.xml", CONFIGURATION(PROPERTY("included", "7")));
    ys_read_text(fixture,
                 "<!DOCTYPE c [<!ENTITY a 'A&#38;#x42;'><!ENTITY b '&a;&lt;'>]>" CONFIGURATION(
                     "<property name='plain' value='0.5'/>"
                     "<property name='mixed' value='&#233;&amp;amp;&b;&b;;'/>"
                     "<xi:include href='more.xml'/>"));
    ck_assert_pstr_eq(ys_value(fixture, "plain"), "0.5");
    ck_assert_pstr_eq(ys_value(fixture, "mixed"), "é&amp;AB<AB<;");
    ck_assert_pstr_eq(ys_value(fixture, "included"), "7");
}
END_TEST

START_TEST(every_file_that_is_read_is_listed)
{
    g_autoptr(YsFixture) fixture = ys_fixture_new();
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    ys_write("rules.json", "{}");
    ys_write("more.xml",
             CONFIGURATION(PROPERTY(YS_CAPACITY_PREFIX "mapping-rule-json-file", "rules.json")));
    ys_write("top.xml", CONFIGURATION("<xi:include href='more.xml'/>"));
    ys_read_inputs(fixture, (YsInputs){.paths = LIST("top.xml"), .files_read = files});
    g_ptr_array_add(files, NULL);
    ck_assert(g_strv_equal((const char *const *)files->pdata,
                           LIST("top.xml", "./more.xml", "rules.json")));
}
END_TEST

START_TEST(a_file_declares_its_own_encoding)
{
    g_autoptr(YsFixture) fixture = ys_fixture_new();
    ys_read_text(fixture, "<?xml version='1.0' encoding='ISO-8859-1'?>" CONFIGURATION(
                              PROPERTY("a", "\xe9")));
    ck_assert_pstr_eq(ys_value(fixture, "a"), "é");
    ys_read_text(fixture, CONFIGURATION(PROPERTY("a", "\xe9")));
    ys_assert_failed(fixture, YS_ERROR_REFUSED, "input:1: *Save the file as UTF-8*");
}
END_TEST

START_TEST(malformed_xml_is_refused_with_line_and_remedy)
{
    static const char *const cases[][2] = {
        {"<configuration>\n<property>\n", "input:3: *Close that element*"},
        {"<configuration/>\n<property/>", "input:2: *inside one <configuration>*"},
        {"<configuration>\n<name></value>", "input:2: *name*value*Close each element*"},
        {"\n<?xml version='1.0'?><configuration/>", "input:2: *very start*"},
        {"<?xml version='1.0' encoding='GBK'?><configuration>\n\xff\xff</configuration>",
         "input:2: *true encoding*"},
        {"<configuration>a & b</configuration>", "input:1: *&amp;*"},
        {"<configuration><!-- a -- b --></configuration>", "input:1: *'--'*"},
        {"<configuration><xi:include href='a'/></configuration>", "input:1: *xmlns:xi*"},
    };
    g_autoptr(YsFixture) fixture = ys_fixture_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ys_read_text(fixture, cases[i][0]);
        ys_assert_failed(fixture, YS_ERROR_REFUSED, cases[i][1]);
    }
    ys_write("empty.xml", "");
    ys_read_inputs(fixture, (YsInputs){.paths = LIST("empty.xml")});
    ys_assert_failed(fixture, YS_ERROR_REFUSED, "empty.xml:1: *does not start with an element*");
}
END_TEST

START_TEST(the_fair_schedulers_file_is_named_as_such)
{
    g_autoptr(YsFixture) fixture = ys_fixture_new();
    ys_read_text(fixture, "<allocations><queue name='a'/></allocations>");
    ys_assert_failed(fixture, YS_ERROR_INPUT, "input: *FairScheduler*");
}
END_TEST

START_TEST(includes_are_spliced_in_place)
{
    g_autoptr(YsFixture) fixture = ys_fixture_new();
    ys_write("conf/part.xml", CONFIGURATION(PROPERTY("a", "part") PROPERTY("b", "part")));
    ys_write("conf/top.xml", "<configuration><property name='a' value='top'/>"
                             "<include href='part.xml'><fallback>"
                             "<property name='unused' value='1'/></fallback></include>"
                             "<include href='absent.xml'><fallback>"
                             "<property name='used' value='1'/></fallback></include>"
                             "<property name='b' value='top'/></configuration>");
    ys_read_inputs(fixture, (YsInputs){.paths = LIST("conf/top.xml")});
    ck_assert_pstr_eq(ys_setting(fixture, "a")->origin.file, "conf/part.xml");
    ck_assert_pstr_eq(ys_value(fixture, "b"), "top");
    ck_assert_ptr_null(ys_value(fixture, "unused"));
    ck_assert_pstr_eq(ys_value(fixture, "used"), "1");
    ck_assert_uint_eq(ys_findings_count(fixture->findings), 1);
}
END_TEST

START_TEST(missing_remote_and_circular_includes_are_errors)
{
    g_autoptr(YsFixture) fixture = ys_fixture_new();
    ys_read_text(fixture, CONFIGURATION("\n<xi:include href='absent.xml'/>"));
    ys_assert_failed(fixture, YS_ERROR_REFUSED, "input:2: *absent.xml is missing*");
    ys_read_text(fixture, CONFIGURATION("<xi:include href='remote:part.xml'/>"));
    ys_assert_failed(fixture, YS_ERROR_INPUT, "input:1: *nothing from the network*");
    ys_write("part.xml", CONFIGURATION("<xi:include href='input'/>"));
    ys_read_text(fixture, CONFIGURATION("<xi:include href='part.xml'/>"));
    ys_assert_failed(fixture, YS_ERROR_INPUT, "*part.xml:1: *includes itself*");
}
END_TEST

START_TEST(entities_read_no_file)
{
    g_autoptr(YsFixture) fixture = ys_fixture_new();
    ys_write("other", "text");
    ys_read_text(fixture, "<!DOCTYPE c [<!ENTITY e SYSTEM 'other'>]><c>&e;</c>");
    ys_assert_failed(fixture, YS_ERROR_INPUT, "input:1: *stands for another file*");
    ys_read_text(fixture, "<!DOCTYPE c [<!ENTITY % e SYSTEM 'other'> %e;]><c/>");
    ys_assert_failed(fixture, YS_ERROR_INPUT, "input:1: *stands for another file*");
}
END_TEST

START_TEST(entities_expand_only_so_far)
{
    g_autoptr(YsFixture) fixture = ys_fixture_new();
    g_autoptr(GString) entities = g_string_new("<!DOCTYPE c [<!ENTITY e0 'text'>");
    for (int i = 0; i < 30; i++)
        g_string_append_printf(entities, "<!ENTITY e%d '&e%d;&e%d;'>", i + 1, i, i);
    const char *const *uses = LIST("]><c>&e30;</c>", "]><property name='a' value='&e30;'/>");
    for (; *uses; uses++) {
        g_autofree char *text = g_strconcat(entities->str, *uses, NULL);
        ys_read_text(fixture, text);
        ck_assert_ptr_null(fixture->draft);
        ck_assert(g_pattern_match_simple("*expand to too much text*", fixture->error->message));
    }
}
END_TEST

START_TEST(the_layer_goes_by_name_and_else_by_content)
{
    const char *text = CONFIGURATION(PROPERTY(YS_CAPACITY_PREFIX "a", "1"));
    g_autoptr(YsFixture) fixture = ys_fixture_new();
    ys_read_text(fixture, text);
    ck_assert_int_eq(ys_setting(fixture, YS_CAPACITY_PREFIX "a")->layer, YS_LAYER_SCHEDULER);
    ys_write("yarn-site.xml", text);
    ys_read_inputs(fixture, (YsInputs){.paths = LIST("yarn-site.xml")});
    ck_assert_int_eq(ys_setting(fixture, YS_CAPACITY_PREFIX "a")->layer, YS_LAYER_SITE);
    ys_read_text(fixture, CONFIGURATION(PROPERTY("yarn.acl.enable", "true")));
    ck_assert_int_eq(ys_setting(fixture, "yarn.acl.enable")->layer, YS_LAYER_SITE);
}
END_TEST

Suite *ys_hadoop_xml_suite(void)
{
    return YS_SUITE("hadoop xml", names_are_trimmed_and_values_are_not,
                    the_last_value_wins_unless_it_is_empty_or_one_was_final,
                    properties_may_take_any_shape_that_hadoop_takes,
                    attributes_are_read_whole_with_their_references,
                    every_file_that_is_read_is_listed, a_file_declares_its_own_encoding,
                    malformed_xml_is_refused_with_line_and_remedy,
                    the_fair_schedulers_file_is_named_as_such, includes_are_spliced_in_place,
                    missing_remote_and_circular_includes_are_errors, entities_read_no_file,
                    entities_expand_only_so_far, the_layer_goes_by_name_and_else_by_content);
}
