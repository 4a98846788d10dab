import json
import math
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from tables import do, placing, seen

from archsim.files.assets import asset
from archsim.net.art import ToyArt
from archsim.net.scene import SceneCoder
from archsim.table.intents import Take


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_the_page_reads_times_and_frames_the_hosts_scenes(tmp_path):
    table = placing()
    do(table, Take())
    table.advance(0.1)
    coder, moment = SceneCoder(table.game.world.geometry), seen(table)
    bodies = np.vstack([moment.poses.base, moment.poses.blocks, moment.poses.pieces]).tolist()
    sample = {
        "manifest": json.loads(ToyArt(table.game.toy).get("manifest.json")[0]),
        "view": coder.shared(moment) | coder.own(moment, "hold", False, None),
        "poses": [None if math.isnan(x) else (x, y, math.radians(angle_deg)) for x, y, angle_deg in bodies],
        "grip": moment.poses.grip.pose,
    }
    folder = shutil.copytree(asset("page/stage"), tmp_path / "stage")
    shutil.copy(Path(__file__).with_name("stage_checks.js"), folder)
    (folder / "sample.json").write_text(json.dumps(sample), encoding="utf-8")
    (folder / "package.json").write_text('{"type": "module"}', encoding="utf-8")
    run = subprocess.run(["node", "stage_checks.js"], cwd=folder, capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 0, run.stdout + run.stderr
