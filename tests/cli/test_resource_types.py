"""What the configuration says about custom resources, and the limits that follow from it."""

from support import PREFIX, CliTest

GPU = "yarn.io/gpu"
TYPES = "yarn.resource-types"
DOMINANT = {"resource-calculator": "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"}
HALVES = {"root.queues": "default,b", "root.default.capacity": 50, "root.b.capacity": 50}


class ResourceTypes(CliTest):
    def cluster(self, settings=None, types=None):
        """Four nodes with two GPUs each."""
        properties = "".join(
            f"<property><name>{key}</name><value>{value}</value></property>\n"
            for key, value in ({TYPES: GPU} | (types or {})).items()
        )
        self.write("resource-types.xml", f"<configuration>\n{properties}</configuration>\n")
        self.write("nodes.csv", f"count,memory_mb,vcores,{GPU}\n4,16384,16,2\n")
        self.config(DOMINANT | (settings or {}))
        return "."

    def test_limits_have_it_in_every_format(self):
        cluster = self.cluster(HALVES | {"maximum-am-resource-percent": 0.25})
        amounts = {f"min_{GPU}": 4, f"max_{GPU}": 8, f"am_limit_{GPU}": 2, f"user_am_limit_{GPU}": 1}
        leaf, row = self.json("limits", cluster)["limits"][0], self.csv("limits", cluster)[0]
        self.assertEqual({key: leaf[key] for key in amounts}, amounts)
        self.assertEqual({key: int(row[key]) for key in amounts}, amounts)
        self.assert_says(self.yarnsim("limits", cluster).stdout, f"in {GPU}:", "root.default 4 8 2 1")

    def test_the_default_calculator_is_refused(self):
        self.cluster()
        self.config()
        self.assert_refused(["limits", "."], "resource-types.xml:2:", "resource-calculator", "DominantResource")

    def test_a_bad_declaration_is_refused(self):
        for key, value, cause in [
            (TYPES, f"{GPU},vcores", "cannot be declared"),
            (TYPES, f"{GPU},{GPU}", "twice"),
            (TYPES, f"{GPU},2fast", "no name for a resource"),
            (f"{TYPES}.{GPU}.units", "G", "without a unit"),
            (f"{TYPES}.{GPU}.type", "countable", "Write COUNTABLE"),
            (f"{TYPES}.{GPU}.maximum-allocation", "two", "whole number"),
        ]:
            with self.subTest(value):
                self.assert_refused(["limits", self.cluster(types={key: value})], "resource-types.xml:", key, cause)

    def test_a_space_among_the_names_is_refused_before_3_3(self):
        cluster = self.cluster(types={TYPES: f"{GPU}, licences"})
        self.assert_refused(["limits", cluster, "--hadoop", "3.2"], "Leave out the spaces")
        self.assertIn("min_licences", self.csv("limits", cluster, "--hadoop", "3.3")[0])

    def test_3_1_ignores_it_in_an_amount(self):
        cluster = self.cluster({"root.default.capacity": f"[memory=8192, vcores=4,{GPU}=3]"})
        for hadoop, expected in [("3.1", ("0", "0")), ("3.2", ("4", "3"))]:
            row = self.csv("limits", cluster, "--hadoop", hadoop)[0]
            self.assertEqual((row["min_vcores"], row[f"min_{GPU}"]), expected)

    def test_a_queues_maximum_allocation_must_fit_and_be_known(self):
        for value, cause in [("gpu=2", f"{TYPES}.{GPU}.maximum-allocation"), ("tpu=1", "knows no resource 'tpu'")]:
            settings = {"root.default.maximum-allocation": f"memory-mb=4096,vcores=2,{value}"}
            cluster = self.cluster(settings, {f"{TYPES}.{GPU}.maximum-allocation": 1})
            self.assert_refused(["limits", cluster], "root.default.maximum-allocation", cause)

    def test_an_undeclared_one_draws_a_warning(self):
        config = self.config({"root.default.capacity": f"[memory=8192,vcores=4,{GPU}=3]"})
        self.assert_says(self.yarnsim("limits", config).stderr, f"'{GPU}' is declared in none", "resource-types.xml")

    def test_too_large_a_request_names_the_bound(self):
        without_gpus = {"root.default.maximum-allocation": "memory-mb=4096,vcores=2"}
        for settings, types, gpus, key in [
            ({}, {}, 3, f".{GPU}"),
            ({}, {f"{TYPES}.{GPU}.maximum-allocation": 1}, 2, f"{TYPES}.{GPU}.maximum-allocation"),
            (without_gpus, {}, 1, f"{PREFIX}root.default.maximum-allocation"),
        ]:
            with self.subTest(key):
                run = self.json("run", self.cluster(settings, types), "--stream", f"at=0 duration=1 am_gpus={gpus}")
                self.assertEqual([cause["limit"] for cause in run["causes"]], ["container-size"])
                self.assertTrue(run["causes"][0]["setting"].endswith(key), run["causes"])

    def test_before_3_3_a_created_leaf_has_the_default_maximum_allocation(self):
        template = {"auto-create-child-queue.enabled": "true", "leaf-queue-template.capacity": 100}
        settings = {f"root.default.{key}": value for key, value in template.items()}
        cluster = self.cluster(settings | {"queue-mappings": "u:%user:default.%user"})
        larger = ("--set", "yarn.scheduler.maximum-allocation-mb=16384")
        for size in ["task_gpus=1", "task_memory=9g"]:
            for hadoop, limits in [("3.2", ["container-size"]), ("3.3", [])]:
                stream = ("--stream", f"at=0 duration=1 tasks=1 {size}")
                run = self.json("run", cluster, *larger, *stream, "--hadoop", hadoop)
                self.assertEqual([cause["limit"] for cause in run["causes"]], limits)
