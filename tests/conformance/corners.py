#!/usr/bin/env python3
"""Writes random cases for the rules that reference/generate seldom or never reaches:
corners.py [--on-exit] DIR FIRST_SEED COUNT [FAMILY...] (default: every family)."""

import json
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

base = ModuleType("generate")
sys.modules["generate"] = base
sys.dont_write_bytecode = True
SourceFileLoader("generate", str(Path(__file__).parent / "reference" / "generate")).exec_module(base)

# Each family starts from these features of the reference's generator, and adds the method of its name.
FAMILIES = {
    "namesakes": "acls mistakes",
    "group-mappings": "acls",
    "priority-acls": "acls ordering",
    "user-weights": "tasks crowded",
    "inheritance": "labels tasks timeouts",
    "zero-sums": "labels tasks",
    "amounts": "absolute labels tasks churn",
    "mixed-modes": "tasks",
    "vector-maxima": "vectors labels tasks churn",
    "managed": "auto1 labels acls tasks churn",
    "managed-modes": "auto1 tasks",
    "templates": "weights auto2 labels acls tasks timeouts",
    "custom-rules": "weights auto2 rules acls",
    "reservable": "tasks",
    "held-bursts": "parallel timeouts tasks churn ordering",
    "borrowing": "crowded labels shared tasks churn ordering",
    "spellings": "tasks",
    "preemption-terms": "crowded tasks preemption ordering timeouts",
    "preemption-labels": "crowded tasks preemption labels shared churn",
    "preemption-modes": "crowded tasks preemption",
    "preemption-created": "crowded tasks preemption weights auto2",
    "preemption-everything": "crowded labels churn? ordering? tasks am_labels stages gpus refreshes "
                             "preemption intra_preemption",
    "everything": "crowded labels shared? churn? ordering? parallel? tasks am_labels stages gpus refreshes",
}
base.FAMILIES.clear()
base.FAMILIES.update(FAMILIES)
FLEXIBLE = "auto-queue-creation-v2"


class Corner(base.Case):
    def __init__(self, family: str, seed: int) -> None:
        self.family = family
        super().__init__(family, seed)
        self.parents = [queue for queue in self.root.walk() if queue.children]
        getattr(self, family.replace("-", "_"))()

    def has(self, feature: str) -> bool:
        return feature in self.features or (self.family in ("managed-modes", "preemption-modes") and feature == self.mode())

    def mode(self) -> str:
        if not hasattr(self, "chosen_mode"):
            self.chosen_mode: str = self.pick("absolute", "weights", "vectors")
        return self.chosen_mode

    def vary(self, probability: float, column: str, *options: Any) -> None:
        for row in self.trace:
            if self.chance(probability):
                row[column] = self.pick(*options)

    def add_children(self, path: str, *names: str) -> None:
        self.conf[f"{path}.queues"] = ",".join(names)
        for name in names:
            self.conf[f"{path}.{name}.capacity"] = 100 / len(names)

    def namesakes(self) -> None:
        leaf = self.pick(*[leaf for leaf in self.leaves if leaf.name != "default"])
        twin = self.pick(*self.root.walk()[1:]).name
        self.add_children(leaf.path, twin, "solo")
        self.vary(0.3, "queue", twin, "solo", f"{leaf.path}.{twin}", f"{leaf.name}.solo", leaf.name, "Solo")
        self.maybe(0.7, "queue-mappings", f"u:ann:{leaf.path}.{twin}", "u:%user:%user", f"g:dev:{leaf.name}.solo",
                   f"u:bob:{twin}", "g:ops:solo")
        self.maybe(0.5, "queue-mappings-override.enable", "true")

    def group_mappings(self) -> None:
        parent = self.pick(*self.parents)
        rules = ["u:%user:%primary_group.%user", "u:%user:%secondary_group", "u:bob:%secondary_group", "g:dev:%user",
                 "u:cy:%primary_group", "u:%user:%secondary_group.%user", "u:ann:%user", "u:%user:default",
                 f"u:%user:{parent.path}.%primary_group", f"u:a.b:{self.pick(*self.leaves).name}"]
        self.conf["queue-mappings"] = ",".join(self.rng.sample(rules, 2))
        self.maybe(0.5, "queue-mappings-override.enable", "true")
        names = [f"report:{self.pick(*self.leaves).name}", "%application:%application", "%application:default"]
        self.site["yarn.scheduler.queue-placement-rules.app-name"] = self.pick(*names)
        self.site["yarn.scheduler.queue-placement-rules"] = self.pick("", "app-name", "app-name,user-group",
                                                                      "user-group,app-name")
        self.vary(0.5, "name", "report", "etl", "dev")
        self.vary(0.1, "user", "a.b")

    def priority_acls(self) -> None:
        entries = ["[user=ann group=ops max_priority=3 default_priority=1]", "[user=* max_priority=1 default_priority=0]",
                   "[group=dev max_priority=9 default_priority=4]", "[user=bob,cy max_priority=2 default_priority=7]",
                   "[user=di group=* max_priority=2 default_priority=-1]"]
        for leaf in self.leaves:
            self.maybe(0.7, f"{leaf.path}.acl_application_max_priority", "".join(self.rng.sample(entries, 2)))
        self.vary(0.1, "priority", -1)

    def user_weights(self) -> None:
        self.maybe(0.5, "minimum-user-limit-percent", 20, 40)
        self.maybe(0.5, "user-limit-factor", 3, 0.7)
        self.maybe(0.3, "user-metrics.enable", "true")
        for queue in self.root.walk():
            for user in ("ann", "bob", "cy", "di"):
                self.maybe(0.3, f"{queue.path}.user-settings.{user}.weight", 0, 0.1, 0.3, 0.7, 0.9, 1)
        for leaf in self.leaves:
            self.maybe(0.7, f"{leaf.path}.minimum-user-limit-percent", 10, 25)
            self.maybe(0.2, f"{leaf.path}.user-settings.fay.weight", 1.5, 2.3)

    def inheritance(self) -> None:
        for queue in self.parents:
            self.maybe(0.1, f"{queue.path}.state", "STOPPED")
            self.maybe(0.4, f"{queue.path}.maximum-application-lifetime", 0, 90, 200)
            self.maybe(0.4, f"{queue.path}.default-application-lifetime", 0, 40, 100)
            self.maybe(0.3, f"{queue.path}.maximum-allocation-mb", 1536, 3072)
            self.maybe(0.2, f"{queue.path}.maximum-allocation-vcores", 1)
            self.maybe(0.3, f"{queue.path}.default-node-label-expression", " ", *queue.labels)
        for leaf in self.leaves:
            self.maybe(0.2, f"{leaf.path}.maximum-allocation", "memory-mb=2G,vcores=2", "memory=3072M, vcores=1",
                       "memory-mb=4096", "memory=4096,vcores=2")
            self.maybe(0.05, f"{leaf.path}.state", "RUNNING")
            if self.chance(0.3):
                self.conf.pop(f"{leaf.path}.accessible-node-labels")
        if self.chance(0.3):
            self.site["yarn.resourcemanager.node-labels.am.default-node-label-expression"] = self.labels[0]

    def zero_sums(self) -> None:
        parent = self.pick(*self.parents)
        prefix = self.pick("", *[f"accessible-node-labels.{label}." for label in parent.labels])
        self.maybe(0.7, f"{parent.path}.allow-zero-capacity-sum", "true")
        for child in parent.children:
            self.conf[f"{child.path}.{prefix}capacity"] = 0
        if self.chance(0.3):
            del self.conf[f"root.accessible-node-labels.{self.labels[0]}.capacity"]

    def amounts(self) -> None:
        for queue in self.root.walk()[1:]:
            prefix = self.pick("", "", *[f"accessible-node-labels.{label}." for label in queue.labels])
            self.maybe(0.3, f"{queue.path}.{prefix}maximum-capacity", "[memory=200Gi,vcores=100]", 50,
                       "[memory=65536,vcores=40]", "[memory=90G,vcores=64]")

    def mixed_modes(self) -> None:
        forms = ["2w", "0w", "[memory=8Gi,vcores=4]", "[memory=0,vcores=0]", "[memory=2w,vcores=2w]", "[memory=4096]",
                 "[memory=50%,vcores=2]", 0]
        for parent in self.parents:
            form = self.pick(*forms)
            for child in parent.children:
                self.maybe(0.3 if len(self.parents) > 1 else 0.7, f"{child.path}.capacity", form)
        self.maybe(0.4, "legacy-queue-mode.enabled", "false")

    def vector_maxima(self) -> None:
        for queue in self.root.walk()[1:]:
            self.maybe(0.4, f"{queue.path}.maximum-capacity", 60, "[memory=70%,vcores=50%]", "[memory=20Gi,vcores=80%]",
                       "[memory=16384,vcores=6]")
            self.maybe(0.2, f"{queue.path}.capacity", 30, "2w", "[memory=9000,vcores=3]", "[memory=40%]")

    def managed_parent(self) -> str:
        return next(key for key in self.conf if key.endswith("child-queue.enabled")).rsplit(".", 2)[0]

    def managed(self) -> None:
        path = self.managed_parent()
        template = f"{path}.leaf-queue-template."
        self.maybe(0.3, f"{path}.auto-create-child-queue.max-queues", 2)
        self.maybe(0.3, f"{path}.auto-create-child-queue.fail-on-exceeding-parent-capacity", "true")
        self.maybe(0.3, template + "maximum-capacity", 60)
        self.maybe(0.3, template + "ordering-policy", "fair")
        self.maybe(0.4, template + "acl_submit_applications", "*", "ann,di")
        self.maybe(0.3, template + "maximum-application-lifetime", 40)
        self.maybe(0.3, template + "max-parallel-apps", 2)
        for label in next(queue for queue in self.leaves if queue.path == path).labels:
            self.maybe(0.7, f"{template}accessible-node-labels.{label}.capacity", 40, 100)
            self.maybe(0.3, template + "default-node-label-expression", label)
        self.maybe(0.3, "queue-mappings", f"u:%user:{path}.%primary_group", f"u:ann:{path}.fixed")
        self.maybe(0.3, "queue-mappings-override.enable", "true")
        self.vary(0.1, "queue", f"{path}.di", f"{path}.new")

    def managed_modes(self) -> None:
        forms = {"absolute": ["[memory=2048,vcores=1]", "[memory=6Gi,vcores=3]"], "weights": ["1w", 30],
                 "vectors": [30, "2w", "[memory=4096,vcores=20%]"]}
        self.conf[f"{self.managed_parent()}.leaf-queue-template.capacity"] = self.pick(*forms[self.mode()])

    def templates(self) -> None:
        path = self.dynamic_path
        wild = f"{path.rpartition('.')[0]}.*"
        for scope in (path, wild, f"{path}.*"):
            kind = self.pick("template", "leaf-template")
            self.maybe(0.3, f"{scope}.{FLEXIBLE}.{kind}.acl_submit_applications", "*", "ann,di", " ops")
            self.maybe(0.3, f"{scope}.{FLEXIBLE}.{kind}.user-limit-factor", 1, 3)
            self.maybe(0.3, f"{scope}.{FLEXIBLE}.{kind}.maximum-am-resource-percent", 0.3)
            self.maybe(0.2, f"{scope}.{FLEXIBLE}.{kind}.maximum-application-lifetime", 40)
            self.maybe(0.2, f"{scope}.{FLEXIBLE}.parent-template.capacity", "4w")
            self.maybe(0.2, f"{scope}.{FLEXIBLE}.parent-template.acl_administer_queue", "bob,cy")
        for label in next(queue for queue in self.leaves if queue.path == path).labels:
            self.maybe(0.6, f"{path}.{FLEXIBLE}.template.accessible-node-labels.{label}.capacity", "2w")
            self.maybe(0.3, f"{path}.{FLEXIBLE}.leaf-template.default-node-label-expression", label)
        self.maybe(0.3, self.pick("", f"{path}.") + f"{FLEXIBLE}.maximum-queue-depth", 1, 3)
        self.maybe(0.2, f"root.{FLEXIBLE}.enabled", "true")
        self.maybe(0.2, "legacy-queue-mode.enabled", "false")
        self.vary(0.15, "queue", f"{path}.a.b.c", f"{path}.team", f"{path}.x.y", "root.fresh", "x", f"{path}..x")

    def custom_rules(self) -> None:
        path = self.dynamic_path
        extras = [{"policy": "custom", "customPlacement": f"{path}.%primary_group.%application"},
                  {"policy": "setDefaultQueue", "value": self.pick(self.pick(*self.leaves).path, "root.nosuch")},
                  {"policy": "secondaryGroupUser", "parentQueue": path}, {"policy": "secondaryGroup"},
                  {"policy": "user", "fallbackResult": "placeDefault"}, {"policy": "primaryGroup", "parentQueue": "root"}]
        rules = json.loads(str(self.conf["mapping-rule-json"]))["rules"]
        for extra in self.rng.sample(extras, 2):
            match = self.pick(("user", "*"), ("group", "ops"), ("user", "a.b"), ("application", "%user"))
            rules.insert(self.rng.randint(0, 1), {"type": match[0], "matches": match[1]} | extra)
        self.conf["mapping-rule-json"] = json.dumps({"rules": rules})
        self.vary(0.1, "user", "a.b")
        self.vary(0.1, "name", "ann")

    def reservable(self) -> None:
        leaf = self.pick(*self.leaves)
        self.conf[f"{leaf.path}.reservable"] = "true"
        self.vary(0.2, "queue", leaf.name, leaf.path, f"{leaf.name}-default")

    def held_bursts(self) -> None:
        for row in self.trace:
            row["submit"] = int(float(row["submit"])) // 10 * 10
        self.maybe(0.8, "user.max-parallel-apps", 1, 2, 3)
        self.maybe(0.6, "max-parallel-apps", 3, 5)

    def borrowing(self) -> None:
        self.maybe(0.3, "per-node-heartbeat.maximum-offswitch-assignments", 4, 100)
        self.maybe(0.3, "per-node-heartbeat.maximum-container-assignments", 2, -1)
        self.maybe(0.1, "per-node-heartbeat.multiple-assignments-enabled", "false")
        if self.chance(0.4):
            self.site["yarn.resourcemanager.node-labels.am.allow-non-exclusive-allocation"] = "true"
        self.nodes.append({"count": 2, "memory_mb": self.pick(512, 3000, 5000), "vcores": self.pick(1, 2)})

    def spellings(self) -> None:
        leaf = self.pick(*self.leaves)
        self.conf["share"] = self.pick("0.3", " 0.4f ", "4e-1", "${env.YARNSIM_UNSET:-0.2}", "${yarn.nosuch}")
        self.conf[f"{leaf.path}.maximum-am-resource-percent"] = "${yarn.scheduler.capacity.share}"
        self.maybe(0.5, f"{leaf.path}.maximum-applications", "+7", "0X0A", "-0x1", "007")
        self.maybe(0.3, f"{leaf.path}.max-parallel-apps", "3", " 3", "0")
        self.maybe(0.3, "reservations-continue-look-all-nodes", " FALSE ", "no")
        self.conf["root.queues"] = self.pick(" , ", ",", ",,").join(child.name for child in self.root.children)
        self.site["yarn.scheduler.minimum-allocation-mb"] = self.pick(384, 1000, 1024)
        self.site["yarn.scheduler.minimum-allocation-vcores"] = self.pick(1, 2, 3)
        self.site[f"yarn.scheduler.capacity.{leaf.path}.user-limit-factor"] = 3
        if self.chance(0.3):
            self.site["yarn.resource-types.memory-mb.maximum-allocation"] = 3000

    def preemption_terms(self) -> None:
        choices: dict[str, list[Any]] = {
            "monitoring_interval": [1000, 2500, 10000], "max_wait_before_kill": [0, 5000],
            "max_ignored_over_capacity": [0, 0.3], "natural_termination_factor": [0.5, 1],
            "total_preemption_per_round": [0.3, 1], "conservative-drf": ["true"],
            "additional_res_balance_based_on_reserved_containers": ["true"]}
        for key, values in choices.items():
            if self.chance(0.5):
                self.site[f"yarn.resourcemanager.monitor.capacity.preemption.{key}"] = self.pick(*values)
        for queue in self.root.walk()[1:]:
            self.maybe(0.15, f"{queue.path}.disable_preemption", "true", "false")
            self.maybe(0.3, f"{queue.path}.user-limit-factor", 1, 2)

    preemption_labels = preemption_modes = preemption_created = preemption_terms

    def everything(self) -> None:
        """Its features do it all."""

    def preemption_everything(self) -> None:
        """Preemption within a queue shortens the trace after the stages were made."""
        self.stages = [stage for stage in self.stages if stage["app"] <= len(self.trace)]


if __name__ == "__main__":
    base.Case = Corner
    base.__doc__ = __doc__
    base.main()
