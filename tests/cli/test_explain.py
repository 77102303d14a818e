"""explain --submit, --app and --at."""

import unittest

from support import CASES, LABEL_QUEUE, NODES, PREFIX, CliTest, rows

BUSY = CASES / "fits-busy"


class ExplainTest(CliTest):
    def test_verdicts_are_those_that_hadoop_recorded(self):
        recorded = sorted(CASES.glob("*/answers/3.4.apps.csv"))
        self.assertTrue(recorded)
        for path in recorded:
            kinds = {
                (row["outcome"], row["reason"], row["activated"] == row["submitted"]): row
                for row in rows(path.read_text(encoding="utf-8"))
            }
            # A case without a scenario was recorded with periodic heartbeats.
            beats = () if (path.parents[1] / "scenario.ini").exists() else ("--set", "run.heartbeats=periodic")
            for row in kinds.values():
                with self.subTest(case=path.parents[1].name, app=row["app"]):
                    told = self.json("explain", path.parents[1], "--hadoop=3.4", *beats, "--app", row["app"])
                    self.assertEqual(told["outcome"], row["outcome"])
                    for time in ("activated", "started"):
                        self.assertEqual(told[time], float(row[time]) if row[time] else None)
                    if row["reason"]:
                        self.assertEqual(told["limit"], row["reason"])
                    if row["activated"] != row["submitted"]:
                        self.assertTrue(told["limit"] and told["setting"])

    def test_a_deadlock_blames_the_am_percent(self):
        told = self.json("explain", CASES / "ams-fill-cluster", "--app", "1")
        self.assertIn("deadlock", told["answer"])
        self.assertEqual(told["setting"], PREFIX + "maximum-am-resource-percent")

    def test_rounding_of_the_am_is_told(self):
        done = self.yarnsim("explain", CASES / "minimum-allocation-inflates-ams", "--app", "11")
        self.assert_says(done.stdout, "It becomes 4 GB", "larger than it asked for")

    def test_a_task_that_is_too_large_fails(self):
        told = self.json("explain", self.config(), *NODES, "--submit", "tasks=1 task_memory=12g")
        self.assertEqual(told["outcome"], "failed")
        self.assertEqual(told["setting"], "yarn.scheduler.maximum-allocation-mb")

    def test_without_nodes_a_label_is_taken_to_exist(self):
        told = self.json("explain", *LABEL_QUEUE.glob("*.xml"), "--submit", "user=fin")
        self.assertEqual(told["outcome"], "accepted")
        self.assertIn("cannot be told without nodes", told["answer"])

    def test_a_submission_meets_the_load_only_with_a_time(self):
        submit = ("explain", BUSY, "--submit", "user=bob queue=a")
        self.assertIsNone(self.json(*submit)["limit"])
        self.assertEqual(self.json(*submit, "--at", "100s")["limit"], "queue-am-limit")

    def test_a_time_tells_who_waits(self):
        first = self.csv("explain", BUSY, "--at", "100s")[0]
        self.assertEqual((first["app"], first["limit"]), ("4", "queue-am-limit"))
        done = self.yarnsim("explain", BUSY, "--at", "100s", "--app", "4")
        self.assert_says(done.stdout, "At 100s, application 4 waits for its AM")

    def test_csv_leads_with_the_answer(self):
        kinds = [row["kind"] for row in self.csv("explain", BUSY, "--app", "4")]
        self.assertEqual((kinds[0], kinds[1], kinds[-1]), ("answer", "check", "wait"))

    def test_bad_questions_are_refused(self):
        self.assert_refused(("explain", BUSY), "nothing to explain")
        self.assert_refused(("explain", BUSY, "--app", "999"), "no application 999")
        self.assert_refused(("explain", BUSY, "--app=1", "--submit=user=a"), "one question")


if __name__ == "__main__":
    unittest.main()
