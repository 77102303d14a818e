"""The dependencies between the folders of the source point one way, as docs/architecture.md says."""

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


class Layout(unittest.TestCase):
    def test_a_file_includes_only_its_own_layer_and_those_below(self):
        for layer, below in BELOW.items():
            files = list((ROOT / layer).rglob("*.[ch]"))
            self.assertTrue(files, layer)
            for file in files:
                included = set(re.findall(r'#include "((?:sim/)?\w+)/', file.read_text(encoding="utf-8")))
                self.assertEqual(included - below - {layer}, set(), file)
