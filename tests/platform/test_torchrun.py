"""Two CPU processes under `torchrun`, as two GPUs would be."""

import subprocess
import sys

import pytest

from tests.pictures import photo
from tests.signs import sign_files
from tests.site import Site

pytestmark = pytest.mark.training

TORCHRUN = (sys.executable, "-m", "torch.distributed.run", "--standalone", "--nproc-per-node", "2")
IN_STEP = """
import sys, torch
from pathlib import Path
from mlcore.networks.registry import load_trainable
from mlcore.synth import signs
from mlcore.training import distributed
from mlcore.training.step_runner import StepRunner
from mlcore.training.plan import Plan
from mlcore.training.samples import TrainingLabels, Sample

def train():
    sign = signs.generate(distributed.rank())
    full, weak = Sample(lambda: sign.pixels, sign.lines), Sample(lambda: sign.pixels, None, (sign.keyword,))
    labels, plan = TrainingLabels([full], [weak]), Plan(sys.argv[1], seed=distributed.rank())
    model = load_trainable(sys.argv[1], None)
    model.extend(line.text for seed in range(2) for line in signs.generate(seed).lines)
    with StepRunner(model, distributed.device(), labels, plan, model.reader()) as runner:
        before = torch.nn.utils.parameters_to_vector(one.contiguous() for one in model.parameters())
        stages = model.stages(0.5, new=True, weak=True)
        losses = [runner.step(stage, 0) for stage in stages for _ in range(2)]
    after = torch.nn.utils.parameters_to_vector(one.contiguous() for one in model.parameters()).detach()
    leaders_losses, leaders_weights = distributed.broadcast((losses, after))
    assert after.equal(leaders_weights) and not after.equal(before)
    assert (losses == leaders_losses) == (distributed.rank() == 0)

with distributed.process_group():
    train()
assert not [name for name in Path("/proc/self/task").glob("*/comm") if "gloo" in name.read_text()]
print("in step")
"""


@pytest.mark.parametrize("network", ["ppocr", "csvt"])
def test_processes_that_see_different_photos_keep_the_same_weights(models_folder, tmp_path, network):
    (script := tmp_path / "in_step.py").write_text(IN_STEP)
    done = subprocess.run([*TORCHRUN, script, network], capture_output=True, text=True, timeout=600)
    assert done.stdout.count("in step") == 2, done.stderr


@pytest.mark.parametrize("network", ["ppocr", "csvt"])
def test_the_command_makes_one_version(models_folder, tmp_path, network):
    for name, content in sign_files(full=range(6), weak=range(6, 8)).items():
        (tmp_path / "signs").mkdir(exist_ok=True)
        (tmp_path / "signs" / name).write_bytes(content)
    home = tmp_path / "site"
    Site(home).run(
        "import", "shops", tmp_path / "signs", "--labels", tmp_path / "signs", "--no-blur"
    ).check_returncode()
    done = Site(home, program=(*TORCHRUN, "-m", "streetscribe")).run(
        "train", "shops", "--network", network, "--steps", 4
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("Trained 4 steps on 2 x cpu, on 4 full and 2 weak images") == 1
    assert len(list(home.rglob("model.json"))) == 1


def test_a_refusal_ends_the_other_processes_quietly(tmp_path):
    (tmp_path / "a.jpg").write_bytes(photo())
    Site(tmp_path).run("import", "shops", "a.jpg", "--no-blur").check_returncode()
    done = Site(tmp_path, program=(*TORCHRUN, "-m", "streetscribe")).run("train", "shops")
    assert (done.returncode, "needs labels to validate on" in done.stderr, "[rank1]" in done.stderr) == (
        1,
        True,
        False,
    )
