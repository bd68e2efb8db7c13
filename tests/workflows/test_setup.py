"""./run on a machine with no conda of any kind, against a local stand-in for micromamba's release page."""

import functools
import hashlib
import http.server
import shutil
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

RUN = Path(__file__).resolve().parents[2] / "run"
TOOLS = "bash cat chmod curl cut dirname flock head ln mkdir mv rm sha256sum touch".split()
# Notes its arguments, and makes an environment that holds one program.
INSTALLER = b"""#!/bin/bash
echo "$@" >>"$CATHLENS_CACHE/calls"
while [[ $1 != --prefix ]]; do shift; done
mkdir -p "$2/bin" && ln -s "$(command -v cat)" "$2/bin/installed"
"""


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_arguments):
        pass


class Setup(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="set up ")))
        for name in ("bin", "release"):
            (self.folder / name).mkdir()
        for tool in TOOLS:
            (self.folder / "bin" / tool).symlink_to(shutil.which(tool))
        self.publish(INSTALLER)
        handler = functools.partial(QuietFiles, directory=self.folder / "release")
        self.server = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=self.server.serve_forever).start()
        self.addCleanup(self.server.shutdown)

    def publish(self, download):
        (self.folder / "release/micromamba-linux-64").write_bytes(download)
        (self.folder / "release/micromamba-linux-64.sha256").write_text(hashlib.sha256(INSTALLER).hexdigest() + "\n")

    def start(self, gpu="0", arguments=("exec", "installed")):
        environment = {
            "CATHLENS_GPU": gpu,
            "CATHLENS_BUILD": str(self.folder / "build"),
            "PATH": str(self.folder / "bin"),
            "CATHLENS_CACHE": str(self.folder / "cache"),
            "CATHLENS_MICROMAMBA_RELEASE": f"http://127.0.0.1:{self.server.server_port}",
        }
        command = [RUN, *arguments]
        return subprocess.run(command, env=environment, input="ran", capture_output=True, text=True, check=False)

    def test_downloads_micromamba_and_installs_once(self):
        self.assertEqual(self.start().stdout, "ran")
        again = self.start()
        self.assertEqual((again.stdout, again.stderr), ("ran", ""))
        (call,) = (self.folder / "cache/calls").read_text().splitlines()
        self.assertTrue(call.endswith("environment.yml"))

    def test_installs_the_cuda_build_beside_the_other_for_a_gpu(self):
        self.assertEqual(self.start("1").stdout, "ran", "the tools come with the CPU's build")
        for gpu in "010":
            self.assertIn("Configuring", self.start(gpu, ["--version"]).stderr)
        for_cpu, for_gpu = (
            Path(call.split("--file ")[1]).read_text()
            for call in (self.folder / "cache/calls").read_text().splitlines()
        )
        self.assertNotIn("cuda", for_cpu)
        self.assertIn("\n  - libtorch=2.10.0=cuda129", for_gpu)
        self.assertIn("\n  - gtest\n  - cuda-version=12.9\n", for_gpu)

    def test_never_runs_a_download_that_fails_its_checksum(self):
        self.publish(INSTALLER + b"# altered\n")
        done = self.start()
        self.assertEqual(done.returncode, 1)
        self.assertIn("does not match its published checksum", done.stderr)
        self.assertEqual([file.name for file in (self.folder / "cache").iterdir()], ["lock"])

    def test_uses_a_conda_that_is_already_there(self):
        (self.folder / "bin/conda").write_bytes(INSTALLER)
        (self.folder / "bin/conda").chmod(0o755)
        self.assertEqual(self.start().stdout, "ran")
        self.assertFalse((self.folder / "cache/micromamba").exists())


if __name__ == "__main__":
    unittest.main()
