"""What `threshold` prints."""

import subprocess
import sys

from support import LABEL_QUEUE, NODES, PREFIX, ROOT, CliTest

FOUNDING_BURST = (
    *(LABEL_QUEUE / name for name in ("capacity-scheduler.xml", "yarn-site.xml", "nodes.csv")),
    *("--stream", "user=fin queue=finance at=0 burst=1 duration=10min"),
)


class Threshold(CliTest):
    def loss_system(self):
        config = self.config({"root.default.maximum-applications": 10, "maximum-am-resource-percent": 1})
        return (config, *NODES, "--stream", "rate=60/h duration=exp(10min)")

    def test_the_founding_example_in_words(self):
        text = self.yarnsim("threshold", *FOUNDING_BURST, "--vary", "stream.s1.burst").stdout
        self.assert_says(text, "the 5th submission, on queue-am-limit", "the 10,001st submission, on system-max-apps")
        self.assert_fits_page(text)

    def test_json_names_the_interval_the_limit_and_the_setting(self):
        [found] = self.json("threshold", *self.loss_system(), "--until", "rejection_rate>1%")["thresholds"]
        self.assertAlmostEqual(found["value"], 0.446, delta=0.02)
        self.assertTrue(found["low"] < found["value"] < found["high"])
        self.assertEqual(
            [found[key] for key in ("key", "condition", "limit", "queue", "partition", "setting")],
            [
                "load",
                "rejection_rate>1%",
                "queue-max-apps",
                "root.default",
                "",
                PREFIX + "root.default.maximum-applications",
            ],
        )

    def test_without_a_crossing_the_value_is_empty_and_a_note_says_why(self):
        [row] = self.csv("threshold", *self.loss_system(), "--vary", "load=0.01..0.05", "--until", "rejection_rate>50%")
        self.assertEqual([row["value"], row["holds"]], ["", "nowhere"])
        self.assertNotEqual(row["note"], "")

    def too_many_masters(self, condition):
        load = ("--stream", "at=0 burst=200 startup=1min tasks=1 duration=1min")
        vary = ("--vary", "root.default.maximum-am-resource-percent=0.1..1")
        return ("threshold", self.config(), *NODES, *load, *vary, "--until", condition)

    def test_a_key_whose_rise_brings_the_trouble_is_not_to_be_raised(self):
        text = self.yarnsim(*self.too_many_masters("stuck>0")).stdout
        self.assert_says(text, f"Keep {PREFIX}root.default.maximum-am-resource-percent below 0.9")
        self.assertNotIn("Raise", text)

    def test_tasks_never_wait_on_a_limit_for_masters(self):
        [found] = self.json(*self.too_many_masters("task_wait_p95>2min"))["thresholds"]
        self.assertEqual([found["holds"], found["limit"]], ["above", "cluster-full"])

    def test_only_one_key_is_varied(self):
        self.assert_refused(["threshold", LABEL_QUEUE, "--vary", "load", "--vary", "maximum-applications"], "one key")


class Overload(CliTest):
    def sessions(self, stream):
        """Room for 200 AMs."""
        queues = {"root.queues": "etl,adhoc", "root.etl.capacity": 62.5, "root.adhoc.capacity": 37.5}
        config = self.config(queues | {"maximum-am-resource-percent": 0.25})
        return (config, "--nodes", "20x64g/16", "--stream", f"queue=etl {stream}")

    def test_long_sessions_overload_when_they_fill_the_places(self):
        load = self.sessions("rate=2/h duration=8h")
        found = self.json("threshold", *load)["thresholds"][0]
        self.assertEqual([found["holds"], found["limit"]], ["above", "user-am-limit"])
        self.assertAlmostEqual(found["value"], 200 / 16, delta=0.6)
        for factor, grows in (0.85, False), (1.15, True):
            total = self.json("run", *load, "--set", f"load={factor * found['value']}", "--replications", "8")["total"]
            self.assertEqual([total["backlog_growth"] > 0.01, total["backlog_grows"]], [grows, grows])

    def test_a_search_takes_a_length_that_suits_the_durations(self):
        search = ("threshold", *self.sessions("rate=10/d duration=3d"), "--until", "backlog_growth>1%")
        result = self.json(*search)
        self.assertAlmostEqual(result["thresholds"][0]["value"], 200 / 30, delta=0.3)
        self.assertEqual(result["length"], 24 * 86400)
        self.assert_says(self.yarnsim(*search).stdout, "these runs had --set run.length=24d")
        self.assert_says(self.yarnsim(*search, "--set", "run.length=1d").stdout, "too short", "run.length=24d would do")

    def test_a_run_that_is_too_short_names_a_length_that_does(self):
        run = ("run", *self.sessions("rate=40/d duration=3d"))
        self.assert_says(self.yarnsim(*run).stdout, "A run of 24h is too short to tell", "run.length=24d would do")
        longer = self.json(*run, "--set", f"run.length={self.json(*run)['length_needed']}")
        self.assertNotIn("length_needed", longer)

    def test_a_short_trace_on_a_large_cluster_is_no_overload(self):
        subprocess.run([sys.executable, ROOT / "bench" / "enterprise", self.folder / "large", "1"], check=True)
        for load, most in (0.001, 0), (0.1, 0), (1, 0.001):
            self.assertLessEqual(self.json("run", "large", "--set", f"load={load}")["total"]["backlog_growth"], most)
