import os
import subprocess
import sys

READ = """
import sys
sys.addaudithook(lambda event, args: event in ("socket.connect", "socket.getaddrinfo") and sys.exit(event))
import mlcore.matching, mlcore.training.samples
from mlcore.networks.registry import load_reader
assert "openvino" not in sys.modules
from mlcore.synth.signs import generate
sign = generate(1)
assert sign.keyword.text in [line.text for line in load_reader(None, cpu_only=True).read(sign.pixels)]
assert "torch" not in sys.modules
"""


def test_reading_loads_neither_torch_nor_the_telemetry_client(models_folder, tmp_path):
    # A decoy stands in for the real client, so that not even a failing test sends anything.
    (tmp_path / "openvino_telemetry.py").write_text("print('telemetry loaded'); raise ImportError")

    def output(script):
        env = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", script], env=env, text=True)

    assert "telemetry loaded" in output("import openvino")
    assert output(READ) == ""
