"""The dependencies between the folders of the source point one way, as docs/architecture.md says."""

import functools
import re
import unittest

from support import ROOT

CHAIN = ["sim/cli", "sim/report", "sim/advice", "sim/study", "sim/engine", "sim/metrics", "sim/scenario"]
BELOW = {"base": set(), "model": {"base"}, "workloads": {"base"}}
BELOW |= {layer: {*CHAIN[index + 1 :], *BELOW} for index, layer in enumerate(CHAIN)}
BELOW["sim/input"] = {"sim/scenario", *BELOW["sim/scenario"]}
BELOW["sim/edit"] = {"sim/input", "sim/study", *BELOW["sim/study"]}
BELOW["sim/fit"] = {"workloads", "base"}
BELOW["sim/report"].add("sim/fit")
BELOW["sim/cli"] |= {"sim/input", "sim/edit", "sim/fit"}
BELOW["sim/masters"] = {"model", "workloads", "base"}

# The engine calls the ApplicationMasters through this header, and they know nothing else of it.
MASTERS_VIEW = "sim/engine/master.h"
INSIDE_MODEL = ("model/state.h", "model/rules.h", "model/shortcuts/")


def sources(folder):
    return [file.relative_to(ROOT).as_posix() for file in (ROOT / folder).rglob("*.[ch]")]


@functools.cache
def includes(file):
    return frozenset(re.findall(r'#\s*include "([^"]+)"', (ROOT / file).read_text(encoding="utf-8")))


def reached_from(file):
    """The headers that a file includes, directly or through others. Generated ones are not followed."""
    reached, unread = set(), [file]
    while unread:
        new = includes(unread.pop()) - reached
        reached |= new
        unread += [header for header in new if (ROOT / header).exists()]
    return reached


def layer_of(file):
    return re.match(r"(sim/)?[^/]*", file).group()


class Layout(unittest.TestCase):
    def test_every_folder_has_a_place_among_the_layers(self):
        self.assertEqual({layer_of(file) for file in sources("sim")} | {"base", "model", "workloads"}, set(BELOW))

    def test_a_file_includes_only_its_own_layer_and_those_below(self):
        for layer, below in BELOW.items():
            for file in sources(layer):
                headers = includes(file) - ({MASTERS_VIEW} if layer == "sim/masters" else set())
                included = {layer_of(header) for header in headers if "/" in header}
                self.assertEqual(included - below - {layer}, set(), file)

    def test_masters_reach_no_more_of_the_engine_through_their_header(self):
        self.assertLessEqual({layer_of(header) for header in reached_from(MASTERS_VIEW)}, BELOW["sim/masters"])

    def test_the_inside_of_the_model_is_hidden_behind_the_scheduler(self):
        self.assertIn("model/state.h", reached_from("model/scheduler.c"))  # only through other headers
        outside = [file for folder in ("base", "workloads", "sim", "bench") for file in sources(folder)]
        for file in [*outside, "model/scheduler.h"]:
            self.assertEqual({header for header in reached_from(file) if header.startswith(INSIDE_MODEL)}, set(), file)
