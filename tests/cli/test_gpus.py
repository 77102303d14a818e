"""What results, explain and check say of custom resources."""

from support import NODES, ONE_JOB, PREFIX, ROOT, CliTest, rows

GPUS = ROOT / "examples" / "gpus"
DOMINANT = {"resource-calculator": "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"}
TWO_QUEUES = DOMINANT | {"root.queues": "a,b", "root.a.capacity": 10, "root.b.capacity": 90}


class CustomResources(CliTest):
    def declare(self, names="yarn.io/gpu"):
        text = f"<property><name>yarn.resource-types</name><value>{names}</value></property>"
        return self.write("resource-types.xml", f"<configuration>{text}</configuration>")

    def findings(self, *arguments):
        found = self.json("check", "--hadoop", "3.4", *arguments)["findings"]
        return {(finding["id"], finding["queue"]): finding for finding in found}

    def test_a_cluster_without_any_shows_nothing_of_them(self):
        for command in (["run"], ["compare", "--with", "load=2"], ["sweep", "--vary", "load=1,2"]):
            for form in ("json", "csv"):
                text = self.yarnsim(*command, self.config(), *NODES, *ONE_JOB, "--format", form).stdout
                self.assertNotRegex(text, r"gpu_|custom\d")

    def test_each_has_its_utilisation(self):
        self.write("nodes.csv", "memory_mb,vcores,licence,yarn.io/gpu\n65536,16,10,4\n")
        self.write("trace.csv", "tasks,task_licence,task_yarn.io/gpu,duration\n2,1,1,100000\n")
        self.declare("licence,yarn.io/gpu")
        self.config(DOMINANT)
        total = self.json("run", ".")["total"]
        self.assertAlmostEqual(total["gpu_utilisation"], 0.5, places=3)
        self.assertAlmostEqual(total["custom1_utilisation"], 0.2, places=3)
        self.assertNotIn("custom2_utilisation", total)
        self.assertAlmostEqual(float(self.csv("run", ".")[0]["gpu_utilisation"]), 0.5, places=3)
        self.yarnsim("run", ".", "--require", "gpu_utilisation:root.default>40%")
        self.yarnsim("run", ".", "--require", "gpu_utilisation>60%", status=1)

    def test_a_cause_speaks_of_gpus(self):
        cause = next(c for c in self.json("run", GPUS)["causes"] if c["limit"] == "queue-max-capacity")
        self.assertEqual(cause["resource"], "yarn.io/gpu")
        self.assert_says(cause["message"], "4 GPUs allowed, 4 GPUs in use")

    def test_gpus_block_an_application_that_needs_none(self):
        answer = self.json("explain", GPUS, "--app", "3")
        self.assert_says(answer["answer"], "blocks even containers that need none")
        self.assertEqual(answer["waits"][0]["resource"], "yarn.io/gpu")

    def test_vcores_never_bind_under_the_default_calculator(self):
        load = ("--stream", "at=0 tasks=4 task_memory=5g task_vcores=4 duration=1min")
        (cause,) = self.json("run", self.config(), "--nodes", "2x8g/4", *load)["causes"]
        self.assertNotIn("vcore", cause["message"])

    def test_the_timeline_and_the_page_have_them(self):
        self.yarnsim("run", GPUS, "--timeline", "t.csv", "--html", "page.html")
        samples = [row for row in rows(self.read("t.csv")) if row["queue"] == "root.research"]
        self.assertEqual(max(int(row["used_yarn.io/gpu"]) for row in samples if float(row["time"]) <= 7200), 4)
        self.assertEqual([row["refresh"] for row in samples if row["refresh"]], ["applied"])
        self.assert_says(self.read("page.html"), "GPUs in the cluster", "Refreshes of the queues")

    def test_a_sweep_by_lines_keeps_them(self):
        sweep = ("sweep", GPUS, "--vary", "hadoop=3.3,3.4", "--format", "json")
        results = self.yarnsim(*sweep, "--work", input=self.yarnsim(*sweep, "--plan").stdout).stdout
        local = self.yarnsim(*sweep).stdout
        self.assertEqual(self.yarnsim(*sweep, "--collect", input=results).stdout, local)
        self.assert_says(local, "gpu_utilisation", "4 GPUs allowed", "applied")

    def test_compare_shows_them_and_fit_says_that_it_drops_them(self):
        self.assert_says(self.yarnsim("compare", GPUS, "--with", "root.prod.user-limit-factor=1").stdout, "GPUs in use")
        self.assert_says(self.yarnsim("fit", GPUS).stderr, "custom resources of 4 of the jobs")

    def test_a_message_about_gpus(self):
        message = (
            "requested resource is greater than maximum allowed allocation. Requested resource type=[yarn.io/gpu], "
            "Requested resource=<memory:1024, vCores:1, yarn.io/gpu: 2>, "
            "maximum allowed allocation=<memory:8192, vCores:4>, please note"
        )
        answer = self.json("explain", "--message", message)
        self.assert_says(answer["remarks"][0], "1 vcore and 2 GPUs", "4 vcores and 0 GPUs")
        self.assertEqual(answer["setting"], "yarn.resource-types.yarn.io/gpu.maximum-allocation")

    def test_ams_with_gpus_fit_by_gpus(self):
        leaves = self.csv("limits", GPUS, "--submit", "am_yarn.io/gpu=1")
        self.assertEqual([leaf["fits_idle"] for leaf in leaves if leaf["queue"] == "root.research"], ["1"])

    def test_check_finds_one_that_no_node_has(self):
        self.assertIn(("resource-on-no-node", None), self.findings(self.config(DOMINANT), self.declare(), *NODES))
        self.assertEqual(self.findings(GPUS), {})

    def test_check_finds_a_share_that_rounds_to_none(self):
        for maximum, severity in ((100, "note"), (10, "warning")):
            config = self.config(TWO_QUEUES | {"root.a.maximum-capacity": maximum})
            found = self.findings(config, self.declare(), "--nodes", "2x256g/64/4")
            self.assertEqual(found["resource-rounded-away", "root.a"]["severity"], severity)
            self.assertNotIn(("resource-rounded-away", "root.b"), found)

    def test_check_finds_an_amount_that_leaves_it_out(self):
        amounts = {"root.a.capacity": "[memory=8192,vcores=8]", "root.b.capacity": "[memory=8192,vcores=8,yarn.io/gpu=2]"}
        for nodes in ((), ("--nodes", "2x256g/64/4")):
            found = self.findings(self.config(TWO_QUEUES | amounts), self.declare(), *nodes)
            self.assertEqual(found["resource-omitted", "root.a"]["key"], PREFIX + "root.a.capacity")
            self.assertNotIn(("resource-omitted", "root.b"), found)
