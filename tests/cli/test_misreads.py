"""A file that is not understood is not half read: it is refused, or draws a warning, with the cause."""

from support import NODES, ONE_JOB, PREFIX, CliTest, rows


class MisreadTest(CliTest):
    def warnings(self, *inputs):
        return self.yarnsim("run", self.config(), *inputs).stderr

    def assert_warns(self, inputs, *phrases):
        with self.subTest(inputs):
            self.assert_says(self.warnings(*inputs), "warning", *phrases)

    def assert_quiet(self, inputs):
        with self.subTest(inputs):
            self.assertNotIn("warning", self.warnings(*inputs))

    def trace(self, text):
        return (*NODES, self.write("trace.csv", text).name)

    def assert_bad_trace(self, text, *phrases):
        with self.subTest(text):
            self.assert_refused(("run", self.config(), *self.trace(text)), *phrases)


class TablesWithoutTimes(MisreadTest):
    LOG = "24/03/01 09:15:00 INFO client.RMProxy: Connecting to ResourceManager at rm/192.0.2.1:8032\n"
    TOTAL = "Total number of applications (application-types: [], states: [RUNNING] and tags: []):1\n"
    LIST = (
        "  Application-Id\t Application-Name\t Application-Type\t User\t Queue\t State\t Progress\n"
        "application_1_0001\t Spark shell\t SPARK\t ann\t default\t RUNNING\t 10%\n"
    )

    def test_the_yarn_commands_lists_are_refused_whatever_is_above_them(self):
        for above in ("", self.LOG, "$ yarn application -list\nWARNING: YARN_OPTS has been replaced\n" + self.LOG):
            self.assert_bad_trace(above + self.TOTAL + self.LIST, "`yarn application -list`, which has no times")
        self.assert_bad_trace(self.LIST, "trace.csv:1", "has no times")
        self.assert_bad_trace(self.LOG + "Total Nodes:1\n Node-Id\tNode-State\n", "`yarn node -list`")

    def test_times_under_other_titles_are_refused(self):
        for title in ("StartTime", "arrival", "created_at", "Timestamp", "time"):
            self.assert_bad_trace(f"{title},user,duration\n5,ann,60\n", "no column 'submit'", f"'{title}'")
        for title in ("elapsedTime", "Run time (s)", "finished", "end", "walltime"):
            self.assert_bad_trace(f"submit,user,{title}\n5,ann,60\n", "no column 'duration'", f"'{title}'")
        self.assert_bad_trace("user,queue,Zeitpunkt\nann,default,01.03.2024 09:15\n", "no column 'submit'")

    def test_other_columns_are_only_left_out(self):
        self.assert_warns(self.trace("submit,duration,finished\n0,60,61\n"), "'finished' is unknown")
        self.assert_warns(self.trace("user,duration,created_by,endpoint\nann,60,bob,x\n"), "'endpoint' is unknown")
        self.assert_quiet(self.trace("user,queue\nann,default\n"))


class Templates(MisreadTest):
    def limits(self, line, name="capacity-scheduler.xml"):
        text = self.config().read_text(encoding="utf-8").replace("</property>\n", f"</property>\n\n{line}\n\n", 1)
        return ("limits", self.write(name, text).name, *NODES)

    def test_statements_between_properties_are_refused(self):
        for line in (
            "{% if prod %}", "{{- if .Values.prod }}", "{{ more }}", "{# gone #}", "%{ if prod }", "#if ($prod)",
            "#foreach($queue in $queues)", "% if prod:", "[% IF prod %]", "${MORE_QUEUES}", "@MORE_QUEUES@",
        ):
            with self.subTest(line):
                self.assert_refused(self.limits(line), f"xml:4: '{line}' is part of a template that was not rendered")

    def test_those_that_are_no_xml_are_named_too(self):
        for line in ("<% if @prod %>", "<#if prod>"):
            self.assert_refused(self.limits(line), "xml:4", "template")
        self.write("queues.j2", "{% set share = 100 %}\n" + self.config().read_text(encoding="utf-8"))
        self.assert_refused(("limits", "queues.j2", *NODES), "template that was not rendered")

    def test_statements_among_plain_lines_are_refused(self):
        for line in ("#if ($prod)", "<% if @prod %>", "%{ if prod }"):
            self.write("queues", f"root.queues=default\n{line}\nroot.default.capacity=100\n")
            self.assert_refused(("limits", "queues", *NODES), "queues:2", "template that was not rendered")

    def test_a_placeholder_that_hadoop_would_take_draws_a_warning(self):
        done = self.yarnsim("limits", self.config({"root.acl_submit_applications": "{{ admins }}"}), *NODES)
        self.assert_says(done.stderr, "warning", "root.acl_submit_applications", "template that was not rendered")

    def test_what_only_resembles_a_template_is_read(self):
        for line in (
            "<!-- {{ ansible_managed }} -->",
            "#if in doubt, ask ann@example.org",
            "<property><name>yarn.application.classpath</name><value>\n{{PWD}}/*</value></property>",
            f"<property><name>{PREFIX}queue-mappings</name><value>u:%user:default</value>"
            "<description>Was {{ mappings }}, or ${other}</description></property>",
        ):
            self.assertNotIn("template", self.yarnsim(*self.limits(line)).stderr)


class Sums(MisreadTest):
    def nodes(self, text, header="name,count,memory_gb,vcores\n"):
        return (*ONE_JOB, self.write("nodes.csv", header + text).name)

    def test_a_last_row_of_nodes_that_sums_the_others(self):
        for last in (",20,128,32", "all,20,1280,320", ",20,64,16"):
            self.assert_warns(self.nodes(f"w,10,64,16\nx,10,64,16\n{last}\n"), "nodes.csv:4", "sum of the others")
        self.assert_warns(self.nodes("w,10,64,16\n,10,640,160\n"), "sum of the others")
        self.assert_warns(self.nodes("n1,64,16\nn2,32,8\nall,96,24\n", "name,memory_gb,vcores\n"), "sum of the others")

    def test_totals_that_are_not_last(self):
        self.assert_warns(self.nodes("w,10,64,16\nSubtotal,10,640,160\nx,3,8,8\n"), "nodes.csv:3", "totals")

    def test_nodes_that_only_happen_to_add_up(self):
        self.assert_quiet(self.nodes("w,10,64,16\nx,10,32,16\ny,20,128,32\n"))
        self.assert_quiet(self.nodes("n1,64,16\nn2,64,16\nn3,128,32\n", "name,memory_gb,vcores\n"))
        self.assert_quiet(self.nodes("10,64,16\n10,64,16\n", "count,memory_gb,vcores\n"))

    def test_a_last_job_that_sums_the_others(self):
        self.assert_warns(self.trace("submit,user,duration\n0,ann,60\n5,bob,30\n5,,90\n"), "csv:4", "sum of the others")
        self.assert_warns(self.trace("submit,duration\n1,60\n5,30\n7,5\n13,95\n"), "csv:5", "sum of the others")
        self.assert_quiet(self.trace("submit,user,duration\n0,ann,60\n5,bob,30\n9,cy,90\n"))


class DatesAsNumbers(MisreadTest):
    def test_compact_dates_stay_seconds_with_a_warning(self):
        for first, second in ((20240301, 20240302), (2024030109, 2024030110)):
            inputs = self.trace(f'submit,duration\n"{first}",60\n"{second}",60\n')
            self.assert_warns((*inputs, "--apps", "apps.csv"), "look like dates")
            self.assertEqual([float(row["submitted"]) for row in rows(self.read("apps.csv"))], [first, second])
        self.assert_quiet(self.trace("submit,duration\n0,60\n20240302,60\n"))

    def test_numbers_too_great_for_seconds_are_named(self):
        for cell, form in (
            ("1709284500000", "epoch milliseconds"), ("1.70928E+12", "epoch milliseconds"),
            ("1709284500000000", "epoch microseconds"), ("1709284500000000000", "epoch nanoseconds"),
            ("202403010915", "YYYYMMDDhhmm,"), ("20240301091500", "YYYYMMDDhhmmss"),
        ):
            self.assert_bad_trace(f'submit,duration\n"{cell}",60\n', "trace.csv:2", form, "Give seconds since")
        self.assert_refused(("run", self.config(), *NODES, "--stream", "at=1709284500000"), "epoch milliseconds")

    def test_the_remedy_for_epoch_milliseconds_works(self):
        self.warnings(*self.trace("submit (ms),duration\n1709284500000,60\n"), "--apps", "apps.csv")
        self.assertEqual(float(rows(self.read("apps.csv"))[0]["submitted"]), 1709284500)

    def test_other_moments(self):
        for cell, form in (("20240301", "YYYYMMDD"), ("1709284500", "epoch seconds")):
            self.write("nodes.csv", f"memory,vcores,leave\n8g,8,{cell}\n")
            self.assert_warns(("nodes.csv", *ONE_JOB), "nodes.csv:2", form)


class BareNumbers(MisreadTest):
    def test_one_that_may_have_been_meant_with_its_neighbours_unit(self):
        for keys, remedy in (
            ("duration=uniform(5,10min)", "Write 5min, or 5s"),
            ("duration=lognormal(p95=2h, median=1)", "Write 1h, or 1s"),
            ("startup=choice(1min:3, 2:1)", "Write 2min, or 2s"),
            ("task_memory=uniform(2, 8g)", "Write 2g, or 2m"),
            ("framework=spark-cluster executor_memory=4", "Write 4g, or 4m"),
            ("from=2 until=6h", "Write 2h, or 2s"),
        ):
            self.assert_warns((*NODES, "--stream", f"rate=1/h {keys}"), remedy)

    def test_one_that_has_only_one_reading(self):
        for keys in (
            "duration=uniform(0, 10min)", "duration=uniform(30, 90s)", "duration=uniform(30, 5min)",
            "duration=uniform(5, 10)", "duration=pareto(1min, 2)", "duration=choice(1min:3, 2min:1)",
            "task_memory=choice(512, 2g)", "task_mb=64", "from=0 until=6h",
        ):
            self.assert_quiet((*NODES, "--stream", f"rate=1/h {keys}"))


class Encodings(MisreadTest):
    def encoded(self, user, encoding):
        (self.folder / "trace.csv").write_bytes(f"user,duration\n{user},60\n".encode(encoding))
        return (*NODES, "trace.csv", "--apps", "apps.csv")

    def test_a_named_encoding_is_read_without_a_warning(self):
        for user, name in (("山田", "Shift_JIS"), ("山田", "ISO-2022-JP"), ("Иван", "Windows-1251"), ("é", "UTF-32LE")):
            self.assert_quiet((*self.encoded(user, name), "--encoding", name))
            self.assertEqual(rows(self.read("apps.csv"))[0]["user"], user)

    def test_files_that_tell_their_own_encoding_keep_it(self):
        for encoding in ("utf-8", "utf-16"):
            self.assert_quiet((*self.encoded("Иван", encoding), "--encoding", "Windows-1251"))
            self.assertEqual(rows(self.read("apps.csv"))[0]["user"], "Иван")

    def test_a_guess_names_the_option(self):
        self.assert_warns(self.encoded("Иван", "Windows-1251"), "--encoding")

    def test_a_wrong_name_is_refused(self):
        run = ("run", self.config(), *self.encoded("Иван", "Windows-1251"))
        self.assert_refused((*run, "--encoding", "UTF-8"), "trace.csv: is not text in UTF-8")
        self.assert_refused((*run, "--encoding", "Klingon"), "there is no encoding 'Klingon'")
