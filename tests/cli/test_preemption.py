"""Preemption as users meet it. The conformance tests hold its rules against Hadoop."""

from support import ROOT, CliTest

RECORDED = ROOT / "tests" / "conformance" / "recorded"
KEY = "yarn.resourcemanager.monitor.capacity.preemption."
MONITOR = ("--set", "yarn.resourcemanager.scheduler.monitor.enable=true")
WITHIN = KEY + "intra-queue-preemption."
HALVES = {"root.queues": "hog,owner", "root.hog.capacity": 50, "root.owner.capacity": 50, "root.hog.user-limit-factor": 2}
CLASH = (
    *("--nodes", "4x16g/16"),
    *("--stream", "queue=hog at=0 tasks=63 duration=1h"),
    *("--stream", "queue=owner at=10min tasks=15 duration=1min"),
)


def set_all(keys):
    return [part for key, value in keys.items() for part in ("--set", f"{key}={value}")]


class Preemption(CliTest):
    def clash(self, *options, settings=None):
        return self.json("run", self.config(HALVES | (settings or {})), *CLASH, *options)["queues"]

    def test_without_it_the_owner_waits_for_the_hog(self):
        queues = self.clash()
        self.assertGreater(queues["root.owner"]["wait_max"], 45 * 60)
        self.assertEqual(queues["root.hog"]["preempted"], 0)

    def test_the_owner_gets_its_share_back_and_the_hog_loses_work(self):
        queues = self.clash(*MONITOR)
        self.assertLess(queues["root.owner"]["wait_max"], 30)
        self.assertEqual(queues["root.owner"]["preempted"], 0)
        hog = queues["root.hog"]
        self.assertEqual(hog["finished"], 1)
        self.assertGreater(hog["preempted"], 0)
        self.assertAlmostEqual(hog["lost_work"] / hog["preempted"], 650, delta=100)

    def test_an_exempt_queue_and_an_observer_kill_nothing(self):
        exempt = self.clash(*MONITOR, settings={"root.hog.disable_preemption": "true"})
        self.assertEqual(exempt["root.hog"]["preempted"], 0)
        self.assertEqual(self.clash(*MONITOR, "--set", KEY + "observe_only=true")["root.hog"]["preempted"], 0)

    def test_the_table_counts_what_was_killed(self):
        done = self.yarnsim("run", self.config(HALVES), *CLASH, *MONITOR)
        self.assert_says(done.stdout, "Containers preempted: ", "container-seconds of work lost")

    def test_other_kinds_draw_a_warning(self):
        other = ("--set", KEY + "select_based_on_reserved_containers=true")
        done = self.yarnsim("run", self.config(HALVES), *CLASH, *MONITOR, *other)
        self.assert_says(done.stderr, "preemption for reservations")

    def test_a_run_that_preempts_for_ever_ends_and_says_so(self):
        done = self.yarnsim("run", RECORDED / "preemption-10", "--hadoop", "3.3")
        self.assert_says(done.stderr, "preemption goes on for ever", "disable_preemption")
        self.assert_says(done.stdout, "stuck")

    def test_a_sweep_line_carries_the_counts(self):
        sweep = ("sweep", self.config(HALVES), *CLASH, *MONITOR, "--vary", KEY + "max_wait_before_kill=0,60000")
        results = self.yarnsim(*sweep, "--work", input=self.yarnsim(*sweep, "--plan").stdout).stdout
        local = self.yarnsim(*sweep, "--format", "json").stdout
        self.assertRegex(local, r'"preempted": [1-9]')
        self.assertEqual(self.yarnsim(*sweep, "--collect", "--format", "json", input=results).stdout, local)


class Rounds(CliTest):
    """The cluster has room for 100 containers, and every container and AM takes one place. The first application fills it.
    Others want some of it from 601 s to 619 s. So the round at 603 s marks containers, that at 618 s kills them, and no
    other round kills any."""

    def lost(self, queues, keys, *streams, nodes="10x10g/10", options=()):
        """The containers that each user loses."""
        arguments = set_all(keys)
        arguments += [part for stream in streams for part in ("--stream", stream + " kind=session")]
        users = self.json("run", self.config(queues), "--nodes", nodes, *MONITOR, *arguments, *options)["users"]
        return {name: user["preempted"] for name, user in users.items() if user["preempted"]}


class BetweenQueues(Rounds):
    def hog_loses(self, keys):
        # The owner's ten AMs are active at once, and ask for ten places.
        queues = HALVES | {"maximum-am-resource-percent": 1}
        owners = ["user=owner queue=owner at=601 patience=18 duration=1"] * 10
        return self.lost(queues, keys, "user=hog queue=hog at=0 tasks=99 duration=1h", *owners)

    def test_a_round_takes_a_fifth_of_the_debt(self):
        self.assertEqual(self.hog_loses({}), {"hog": 2})
        self.assertEqual(self.hog_loses({KEY + "natural_termination_factor": 1}), {"hog": 10})

    def test_a_round_keeps_to_its_budget(self):
        keys = {KEY + "natural_termination_factor": 1, KEY + "total_preemption_per_round": 0.0625}
        self.assertEqual(self.hog_loses(keys), {"hog": 6})

    def test_an_excess_that_is_tolerated_stays(self):
        self.assertEqual(self.hog_loses({KEY + "max_ignored_over_capacity": 1}), {})


class WithinAQueue(Rounds):
    SHARED = {"root.default.minimum-user-limit-percent": 25, "maximum-am-resource-percent": 1}
    PRIORITY_FIRST = {WITHIN + "preemption-order-policy": "Priority_First"}
    WHOLE_BUDGET = {KEY + "total_preemption_per_round": 1}
    # Bob's AM starts before Ann's tasks do, and registers at 601 s.
    ANN = "user=ann at=10 tasks=98 duration=1h"
    BOB = "user=bob at=0 startup=601 duration=18"

    def within(self, keys, *streams, queues=None, **more):
        keys = {WITHIN + "enabled": "true", "yarn.cluster.max-application-priority": 9} | keys
        return self.lost(self.SHARED | (queues or {}), keys, *streams, **more)

    def test_it_is_off_by_default(self):
        self.assertEqual(self.lost(self.SHARED, {}, self.ANN, self.BOB + " tasks=7"), {})

    def test_a_user_above_the_limit_yields_what_another_wants(self):
        self.assertEqual(self.within({}, self.ANN, self.BOB + " tasks=7"), {"ann": 7})

    def test_a_round_keeps_to_its_budget_and_to_max_allowable_limit(self):
        streams = (self.ANN, self.BOB + " tasks=90")
        self.assertEqual(self.within({}, *streams), {"ann": 10})
        self.assertEqual(self.within(self.WHOLE_BUDGET, *streams), {"ann": 20})
        self.assertEqual(self.within(self.WHOLE_BUDGET | {WITHIN + "max-allowable-limit": 0.25}, *streams), {"ann": 25})

    def test_a_user_stays_above_the_limit(self):
        # Two users share 100 + 1 places, which makes a limit of 51. Ann goes from 99 down to 52.
        keys = self.WHOLE_BUDGET | {WITHIN + "max-allowable-limit": 1}
        self.assertEqual(self.within(keys, self.ANN, self.BOB + " tasks=90"), {"ann": 47})

    def test_nobody_is_above_the_default_user_limit(self):
        queues = {"root.default.minimum-user-limit-percent": 100}
        self.assertEqual(self.within({}, self.ANN, self.BOB + " tasks=7 priority=5", queues=queues), {})

    def test_with_priority_first_a_higher_priority_takes_from_a_user_within_the_limit(self):
        queues = {"root.default.minimum-user-limit-percent": 100}
        urgent = self.BOB + " tasks=7 priority=5"
        self.assertEqual(self.within(self.PRIORITY_FIRST, self.ANN, urgent, queues=queues), {"ann": 7})

    def test_a_user_takes_from_an_own_application_only_with_a_higher_priority_and_room_below_the_limit(self):
        own = self.BOB.replace("bob", "ann") + " tasks=7"
        room = {"root.default.user-limit-factor": 2}
        self.assertEqual(self.within(self.PRIORITY_FIRST, self.ANN, own + " priority=5", queues=room), {"ann": 7})
        self.assertEqual(self.within(self.PRIORITY_FIRST, self.ANN, own, queues=room), {})
        self.assertEqual(self.within(self.PRIORITY_FIRST, self.ANN, own + " priority=5"), {})

    def test_fifo_takes_from_the_newest_application_and_fair_from_the_largest_user(self):
        # Three users have a limit of 34 each.
        streams = ("user=ann at=10 tasks=55 duration=1h", "user=cy at=100 tasks=42 duration=1h", self.BOB + " tasks=5")
        self.assertEqual(self.within({}, *streams), {"cy": 5})
        self.assertEqual(self.within({}, *streams, queues={"root.default.ordering-policy": "fair"}), {"ann": 5})

    def test_a_queue_below_minimum_threshold_is_left_alone(self):
        self.assertEqual(self.within({WITHIN + "minimum-threshold": 1}, self.ANN, self.BOB + " tasks=7"), {"ann": 7})
        self.assertEqual(self.within({WITHIN + "minimum-threshold": 1.01}, self.ANN, self.BOB + " tasks=7"), {})

    def test_either_switch_exempts_a_queue_and_is_inherited(self):
        streams = (self.ANN, self.BOB + " tasks=7")
        for key in "disable_preemption", "intra-queue-preemption.disable_preemption":
            self.assertEqual(self.within({}, *streams, queues={f"root.{key}": "true"}), {})
            queues = {f"root.{key}": "true", f"root.default.{key}": "false"}
            self.assertEqual(self.within({}, *streams, queues=queues), {"ann": 7})

    def test_conservative_drf_stops_at_a_resource_that_nobody_uses(self):
        queues = {"resource-calculator": "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"}
        streams = (self.ANN, self.BOB + " tasks=7")
        bold = {WITHIN + "conservative-drf": "false"}
        self.assertEqual(self.within({}, *streams, queues=queues), {"ann": 7})
        self.assertEqual(self.within({}, *streams, queues=queues, nodes="10x10g/10/1"), {})
        self.assertEqual(self.within(bold, *streams, queues=queues, nodes="10x10g/10/1"), {"ann": 7})
        self.assertEqual(self.within(bold, *streams, queues=queues, nodes="10x10g/10/1", options=("--hadoop", "3.1")), {})

    def test_a_cycle_within_the_queue_names_its_own_switch(self):
        # Bob's task fits only the labelled node, so what Ann yields goes back to her.
        keys = {WITHIN + "enabled": "true", WITHIN + "minimum-threshold": 0, "yarn.cluster.max-application-priority": 9}
        keys |= self.PRIORITY_FIRST | {"yarn.scheduler.maximum-allocation-mb": 16384}
        done = self.yarnsim(
            *("run", self.config(self.SHARED), "--nodes", "2x10g/10", "--nodes", "1x16g/16@large", *MONITOR, *set_all(keys)),
            *("--stream", "user=ann at=0 tasks=2 duration=10min"),
            *("--stream", "user=bob at=0 tasks=1 task_memory=12g priority=5 duration=1min"),
        )
        self.assert_says(done.stderr, "root.default.intra-queue-preemption.disable_preemption: preemption goes on for ever")

    def test_what_hadoop_refuses_even_while_it_is_off(self):
        bad = {"preemption-order-policy": "priority", "minimum-threshold": "half", "max-allowable-limit": "x"}
        for key, value in bad.items():
            self.assert_refused(["run", self.config(HALVES), *CLASH, *MONITOR, "--set", f"{WITHIN}{key}={value}"], key)
