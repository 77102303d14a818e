"""What run, explain and check say of stages, AM labels, refreshes, heartbeats and preemption within a queue."""

from support import NODES, PREFIX, CliTest

WITHIN = "yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption."
MONITOR = ("--set", "yarn.resourcemanager.scheduler.monitor.enable=true")
TWO_QUEUES = {"root.queues": "default,b", "root.default.capacity": 50, "root.b.capacity": 50}


class Case(CliTest):
    def case(self, trace, nodes="memory_mb,vcores\n8192,16\n", settings=None):
        self.config(settings)
        self.write("nodes.csv", nodes)
        self.write("trace.csv", trace)

    def explain(self, app, *arguments):
        return self.json("explain", ".", "--app", str(app), *arguments)

    def found(self, kind, *arguments):
        return [f for f in self.json("check", ".", "--hadoop", "3.4", *arguments)["findings"] if f["id"] == kind]


class Stages(Case):
    def stages(self, text):
        self.case("submit\n0\n")
        self.write("stages.csv", "app,stage,after,slowstart,priority,tasks,task_mb,label,duration\n" + text)

    def test_early_reducers_are_a_deadlock(self):
        self.stages("1,map,,,20,30,1024,,60\n1,reduce,map,0.05,10,10,1024,,60\n")
        answer = self.explain(1)
        self.assert_says(answer["answer"], "for good", "deadlock", "7 early tasks of stage reduce")
        self.assertEqual(answer["waits"][-1]["stage"], "reduce")
        self.assert_says(self.yarnsim("run", ".").stderr, "tasks of stage reduce started early", "slowstart")

    def test_the_stage_that_is_refused_is_named(self):
        for row, limit in (("9000,", "container-size"), ("1024,gpu", "labels-disabled")):
            self.stages(f"1,map,,,1,2,1024,,60\n1,reduce,map,1,1,1,{row},60\n")
            answer = self.explain(1)
            self.assertEqual((answer["outcome"], answer["limit"]), ("failed", limit))
            results = [(check["stage"], check["result"]) for check in answer["checks"] if "stage" in check]
            self.assertEqual(results, [("map", "ok"), ("reduce", "refused")])
            (finding,) = self.found("never-served")
            self.assert_says(finding["message"], "stage reduce of application 1")

    def test_sound_stages_draw_nothing(self):
        self.stages("1,map,,,1,2,1024,,60\n1,reduce,map,0.5,1,1,1024,,60\n")
        self.assertEqual(self.found("never-served"), [])
        self.assertEqual(self.yarnsim("run", ".").stderr, "")
        details = {check["check"]: check["detail"] for check in self.explain(1)["checks"]}
        self.assert_says(details["stage reduce"], "once 50% of map has finished")


class AmLabels(Case):
    NODES = "memory_mb,vcores,label\n8192,16,\n8192,16,core\n"
    ACCESS = {"root.default.accessible-node-labels": "core"}
    SHARE = {f"{queue}.accessible-node-labels.core.capacity": 100 for queue in ("root", "root.default")}

    def test_the_tasks_label_is_checked_apart(self):
        self.case("am_label,label,tasks\ncore,nosuch,1\n", self.NODES, self.ACCESS | self.SHARE)
        answer = self.explain(1)
        self.assert_says(answer["answer"], "fails to ask for tasks", "partition nosuch")
        details = {check["check"]: check["detail"] for check in answer["checks"]}
        self.assert_says(details["label access"], "Its AM asks for the label core")
        self.assert_says(self.found("never-served")[0]["message"], "the tasks of", "nosuch")

    def test_check_finds_a_label_without_capacity(self):
        self.case("am_label\ncore\n", self.NODES, self.ACCESS)
        self.assert_says(self.found("never-served")[0]["message"], "the am_label of application 1")
        self.config(self.ACCESS | self.SHARE)
        self.assertEqual(self.found("never-served"), [])


class Refreshes(Case):
    def refresh(self, before, after, trace="submit,duration\n0,100\n0,100\n20,100\n"):
        self.config(after).rename(self.folder / "next.xml")
        self.write("refreshes.csv", "time,file\n10,next.xml\n")
        self.case(trace, settings=before)

    def test_each_check_has_the_keys_of_its_time(self):
        self.refresh({"maximum-am-resource-percent": 0.1}, {"maximum-am-resource-percent": 0.25})
        self.assertEqual(self.json("run", ".")["refreshes"], [{"time": 10, "outcome": "applied", "message": ""}])
        self.assert_says(self.yarnsim("run", ".").stdout, "at 10s was applied", "at 10s sets it to 0.25")
        early, late = self.explain(2), self.explain(3)
        self.assertEqual((early["value"], early["waits"][0]["until"]), ("0.1", 10))
        self.assert_says(early["answer"], "first configuration; a refresh replaces it at 10s")
        self.assertEqual(late["value"], "0.25")
        self.assertTrue(late["file"].endswith("next.xml"))
        self.assert_says(late["answer"], "configuration of the refresh at 10s")
        self.assertEqual(self.found("refresh-refused"), [])

    def test_a_refusal_is_told_everywhere(self):
        self.refresh(TWO_QUEUES, {})
        (refresh,) = self.json("run", ".", "--replications", "2")["refreshes"]
        self.assertEqual((refresh["outcome"], refresh["replications_refused"]), ("refused", 2))
        self.assert_says(self.yarnsim("run", ".").stdout, "at 10s was refused: root.b cannot be removed")
        self.assert_says(self.explain(3)["answer"], "refuses the refresh at 10s")
        self.assert_says(self.yarnsim("check", ".", status=1).stdout, "next.xml", "refresh-refused", "Fix: Set its state")

    def test_a_queue_that_is_removed_under_an_application(self):
        self.refresh(TWO_QUEUES, {"root.b.state": "STOPPED"}, "queue,duration\nb,100\nb,100\n")
        answer = self.explain(2)
        self.assert_says(answer["answer"], "never gets its AM", "its queue is removed at 10s")
        self.assertEqual([(wait["from"], wait["until"]) for wait in answer["waits"]], [(0, 10), (10, None)])
        self.assert_says(self.yarnsim("run", ".").stderr, "a refresh removed root.b")


class Nodes(Case):
    def test_one_container_a_heartbeat_is_named(self):
        self.case("tasks,duration\n500,30\n", "memory_mb,vcores\n1048576,1024\n")
        answer = self.explain(1)
        self.assertEqual(answer["limit"], "heartbeat-assignments")
        self.assertEqual(answer["setting"], PREFIX + "per-node-heartbeat.maximum-offswitch-assignments")
        self.assert_says(answer["waits"][0]["detail"], "at most 1 container", "1 node")
        self.assert_says(self.yarnsim("run", ".").stdout, "at most 1 container a heartbeat")

    def test_a_threshold_names_it_too(self):
        load = ("--nodes", "2x1t/1024", "--stream", "at=0 tasks=10 duration=10min")
        search = ("--vary", "stream.s1.tasks=10..400", "--until", "task_wait_p95>1min")
        self.assert_says(self.yarnsim("threshold", self.config(), *load, *search).stdout, "on heartbeat-assignments")

    def test_nodes_that_are_too_small_are_not_too_few(self):
        text = self.yarnsim("run", self.config(), "--nodes", "20x64/16", "--stream", "at=0").stdout
        self.assert_says(text, "too small: raise nodes.default.memory")
        self.assertNotIn("Add nodes", text)


class WithinQueue(Case):
    ON = ("--set", WITHIN + "enabled=true")
    SHARED = {"root.default.minimum-user-limit-percent": 25, "maximum-am-resource-percent": 0.5}

    def test_explain_tells_who_took_the_containers(self):
        trace = "submit,user,tasks,duration\n0,ann,30,1000\n100,bob,30,100\n"
        self.case(trace, "memory_mb,vcores\n32768,32\n", self.SHARED)
        answer = self.explain(1, *MONITOR, *self.ON)
        self.assertGreater(answer["preempted"], 0)
        self.assertEqual(answer["preempted_within_queue"], answer["preempted"])
        self.assertEqual(answer["preempted"], self.json("run", ".", *MONITOR, *self.ON)["users"]["ann"]["preempted"])
        self.assert_says(answer["answer"], "to preemption within its queue")

    def test_check_finds_keys_that_do_nothing(self):
        self.config(self.SHARED)
        self.assertEqual(self.found("idle-preemption", *NODES, *MONITOR, *self.ON), [])
        for arguments, words in (
            (self.ON, "monitor, which is off"),
            ((*MONITOR, "--set", WITHIN + "minimum-threshold=0.1"), "within a queue is off"),
            ((*MONITOR, *self.ON, "--set", WITHIN + "max-allowable-limit=0"), "no part"),
            ((*MONITOR, *self.ON, "--set", "root.default.minimum-user-limit-percent=100"), "percent of 100"),
        ):
            (finding,) = self.found("idle-preemption", *arguments)
            self.assert_says(finding["message"], words)
