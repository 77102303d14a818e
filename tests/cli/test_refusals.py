"""What Hadoop would refuse at start-up, what is not modelled, and where Hadoop itself fails."""

import json

from support import CASES, NODES, ONE_JOB, PREFIX, CliTest

TWO_LEAVES = {"root.queues": "default,b", "root.default.capacity": 50, "root.b.capacity": 50}
NESTED = {"root.default.queues": "a", "root.default.a.capacity": 100}
JSON_FORMAT = {"mapping-rule-format": "json"}


def amount(memory):
    return f"[memory={memory},vcores=4]"


class Refusals(CliTest):
    def assert_blames(self, key, value, remedy, others=None, hadoop="3.4"):
        """With `key` set to `value`, the message names its file, line and key, and the remedy."""
        lines = self.config((others or {}) | {key: value}).read_text().splitlines()
        line = next(number for number, text in enumerate(lines, 1) if f">{PREFIX}{key}<" in text)
        arguments = ["limits", "capacity-scheduler.xml", *NODES, "--hadoop", hadoop]
        self.assert_refused(arguments, f"capacity-scheduler.xml:{line}:", key, remedy)

    def test_root_without_children(self):
        # Hadoop skips an empty value, so there is no line to blame.
        config = self.config({"root.queues": ""})
        self.assert_refused(["limits", config], "capacity-scheduler.xml", "root.queues", "such as")

    def test_two_leaves_of_one_name_on_3_2(self):
        others = TWO_LEAVES | {"root.b.default.capacity": 100}
        self.assert_blames("root.b.queues", "default", "a name of its own", others, "3.2")
        self.yarnsim("limits", "capacity-scheduler.xml", "--hadoop", "3.3")

    def test_malformed_numbers(self):
        self.assert_blames("maximum-applications", "many", "whole number")
        self.assert_blames("root.default.user-limit-factor", "50%", "a plain number")
        self.assert_blames("root.default.capacity", "half", "a percentage (30), a weight (3w)")

    def test_newer_forms_on_3_3(self):
        self.assert_blames("root.default.capacity", "3w", "a percentage (30) or amounts", hadoop="3.3")
        self.assert_blames("root.default.capacity", "[memory=50%,vcores=2w]", "[memory=4096,vcores=2]", hadoop="3.3")
        self.assert_blames("root.default.minimum-user-limit-percent", 12.5, "whole number", hadoop="3.3")

    def test_percentages_out_of_range(self):
        self.assert_blames("root.default.capacity", 101, "from 0 to 100")
        self.assert_blames("root.default.accessible-node-labels.x.maximum-capacity", 101, "from 0 to 100")

    def test_capacity_above_the_maximum_on_3_3(self):
        self.assert_blames("root.default.maximum-capacity", 50, "at least the queue's capacity", hadoop="3.3")

    def test_capacities_that_do_not_add_up(self):
        self.assert_blames("root.b.capacity", 40, "100", TWO_LEAVES)

    def test_siblings_that_mix_forms(self):
        self.assert_blames("root.b.capacity", "1w", "one form for all", TWO_LEAVES)

    def test_an_amount_under_a_percentage(self):
        self.assert_blames("root.default.a.capacity", amount(1024), "one form for all", NESTED)

    def test_amounts_that_exceed_their_bounds(self):
        parent = NESTED | {"root.default.capacity": amount(2048), "root.default.a.capacity": amount(1024)}
        child = parent | {"root.default.a.capacity": amount(4096)}
        self.assert_blames("root.default.capacity", amount(2048), "lower the children's", child)
        capped = parent | {"root.default.maximum-capacity": amount(4096)}
        self.assert_blames("root.default.capacity", amount(8192), "raise maximum-capacity", capped)
        self.assert_blames("root.default.a.maximum-capacity", amount(8192), "raise the parent's", capped)

    def test_labels_that_a_queue_may_not_use(self):
        only_x = NESTED | {"root.default.accessible-node-labels": "x"}
        self.assert_blames("root.default.a.accessible-node-labels", "y", "labels that the parent has", only_x)
        self.assert_blames("root.default.a.default-node-label-expression", "y", "Add the label", only_x)

    def test_a_user_weight_out_of_range(self):
        self.assert_blames("root.default.user-settings.ann.weight", 2, "minimum-user-limit-percent")

    def test_ordering_policies_in_the_wrong_place(self):
        self.assert_blames("root.default.ordering-policy", "utilization", "fifo or fair")
        self.assert_blames("root.ordering-policy", "fair", "utilization or priority-utilization")

    def test_states(self):
        self.assert_blames("root.default.state", "PAUSED", "RUNNING or STOPPED")
        self.assert_blames("root.default.a.state", "RUNNING", "start the parent", NESTED | {"root.default.state": "STOPPED"})

    def test_a_maximum_allocation_above_the_clusters(self):
        self.assert_blames("root.default.maximum-allocation-mb", 9000, "yarn.scheduler.maximum-allocation-mb")

    def test_a_default_lifetime_above_the_maximum(self):
        maximum = {"root.default.maximum-application-lifetime": 10}
        self.assert_blames("root.default.default-application-lifetime", 20, "raise maximum-application-lifetime", maximum)

    def test_mappings(self):
        self.assert_blames("queue-mappings", "ann:default", "u:USER:QUEUE")
        self.assert_blames("queue-mappings", "u:ann:nosuch", "Name a leaf")
        self.assert_blames("queue-mappings", "u:ann:root.default", "Name a leaf", NESTED)
        twins = TWO_LEAVES | NESTED | {"root.b.queues": "a", "root.b.a.capacity": 100}
        self.assert_blames("queue-mappings", "u:ann:a", "Name a leaf", twins)

    def test_json_rules(self):
        self.assert_blames("mapping-rule-json", "{", '{"rules": [...]}', JSON_FORMAT)
        self.assert_blames("mapping-rule-json-file", "nosuch.json", "beside the configuration", JSON_FORMAT)


class RuleFile(CliTest):
    def setUp(self):
        super().setUp()
        (self.folder / "conf").mkdir()
        self.write("trace.csv", "submit,user,duration\n0,ann,1\n")
        self.write("conf/rules.json", self.rules("root.b"))

    def rules(self, queue):
        return json.dumps({"rules": [{"type": "user", "matches": "*", "policy": "custom", "customPlacement": queue}]})

    def configure(self, settings):
        self.config(TWO_LEAVES | JSON_FORMAT | settings).rename(self.folder / "conf" / "capacity-scheduler.xml")

    def assert_placed_in(self, queue, *options):
        self.yarnsim("run", "conf", "trace.csv", *NODES, "--apps", "apps.csv", *options)
        self.assertIn(f",{queue},", self.read("apps.csv"))

    def test_a_clusters_path_is_found_beside_the_configuration(self):
        self.configure({"mapping-rule-json-file": self.folder / "elsewhere" / "rules.json"})
        self.assert_placed_in("root.b")

    def test_the_path_as_written_comes_first(self):
        self.configure({"mapping-rule-json-file": self.write("rules.json", self.rules("root.default"))})
        self.assert_placed_in("root.default")

    def test_the_command_line_may_name_it(self):
        self.configure({})
        self.assert_placed_in("root.b", "--set", "mapping-rule-json-file=rules.json")

    def test_rules_in_the_configuration_win(self):
        self.configure({"mapping-rule-json-file": "rules.json", "mapping-rule-json": self.rules("root.default")})
        self.assert_placed_in("root.default")

    def test_a_fault_in_it_is_put_down_to_it(self):
        self.configure({"mapping-rule-json-file": "rules.json"})
        self.write("conf/rules.json", "{")
        self.assert_refused(["limits", "conf"], "conf/rules.json", "cannot read the rules")

    def test_no_output_overwrites_it(self):
        self.configure({"mapping-rule-json-file": "rules.json"})
        self.assert_refused(["run", "conf", "trace.csv", *NODES, "--apps", "conf/rules.json"], "this is an input")


class Warnings(CliTest):
    def warnings_with_site(self, key, value, *settings):
        site = f"<configuration><property><name>{key}</name><value>{value}</value></property></configuration>"
        self.write("yarn-site.xml", site)
        self.config(*settings)
        return self.yarnsim("run", ".", *NODES, *ONE_JOB).stderr

    def test_settings_that_are_not_modelled(self):
        for key, value, what in [
            (PREFIX + "node-locality-delay", 5, "locality"),
            (PREFIX + "schedule-asynchronously.enable", "true", "asynchronous"),
            (PREFIX + "multi-node-placement-enabled", "true", "multi-node"),
            ("yarn.resourcemanager.scheduler.class", "org.example.FairScheduler", "another scheduler"),
        ]:
            with self.subTest(key):
                self.assert_says(self.warnings_with_site(key, value), "yarn-site.xml:1:", what, "not modelled")

    def test_a_custom_resource_in_the_wrong_file(self):
        warnings = self.warnings_with_site("yarn.resource-types", "yarn.io/gpu")
        self.assert_says(warnings, "yarn-site.xml:1:", "custom resource", "Move it to resource-types.xml")

    def test_a_harmless_value_draws_none(self):
        self.assertEqual(self.warnings_with_site(PREFIX + "schedule-asynchronously.enable", "FALSE"), "")

    def test_3_5_is_asynchronous_unless_told_otherwise(self):
        self.assert_says(self.yarnsim("limits", self.config(), "--hadoop", "3.5").stderr, "asynchronously by default")

    def test_3_3_would_exit_after_a_held_application_is_killed(self):
        case = CASES / "held-application-killed"
        self.assert_says(self.yarnsim("run", case, "--hadoop", "3.3").stderr, "exits in this run", "max-parallel-apps")
        self.assertNotIn("exits", self.yarnsim("run", case, "--hadoop", "3.4").stderr)

    def test_a_priority_acl_without_a_default_would_throw(self):
        acl = {"root.default.acl_application_max_priority": "[user=* max_priority=0]"}
        self.assert_says(self.warnings_with_site("yarn.acl.enable", "true", acl), "throws", "Add default_priority")
