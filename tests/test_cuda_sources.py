"""Has NVRTC compile the kernels of random programs. That needs the CUDA toolkit, but no GPU."""

import os
import subprocess

from differential.tiers import FAMILIES, HERE
from support import BUILD, WEFT, FolderTest

PROGRAMS = int(os.environ.get("WEFT_PROGRAMS", "4"))
SKIPPED = 77


def run(*arguments: str) -> subprocess.CompletedProcess[str]:
    libraries = [str(BUILD / "idle_cuda"), *filter(None, [os.environ.get("LD_LIBRARY_PATH")])]
    return subprocess.run(
        [WEFT, "--device", "cuda", "--jit", "always", "--explain", *arguments],
        env={**os.environ, "LD_LIBRARY_PATH": ":".join(libraries), "WEFT_CACHE_DIR": "/dev/null"},
        capture_output=True,
        text=True,
        errors="replace",
        timeout=300,
    )


def setUpModule() -> None:
    if "Cannot load libnvrtc" in run("-e", "1;").stderr:
        os._exit(SKIPPED)


class SourceTest(FolderTest):
    def check(self, family: str, sign_of_work: str) -> None:
        """No kernel runs, so what the programs compute means nothing."""
        for seed in range(PROGRAMS):
            (self.folder / f"program{seed}.m").write_text(FAMILIES[family].generate(seed))
        code = "".join(f"attempt('program{seed}');" for seed in range(PROGRAMS))
        done = run("--path", str(HERE / "library"), "--path", str(self.folder), "-e", code)
        self.assertEqual(done.returncode, 0, done.stderr[-2000:])
        self.assertIn(sign_of_work, done.stderr)
        self.assertNotRegex(done.stdout + done.stderr, "NVRTC could not.*")

    def test_loop_nests(self) -> None:
        self.check("exact-nests", "loop at")

    def test_arrays(self) -> None:
        self.check("arrays", "kernel on cuda")

    def test_time_steps(self) -> None:
        self.check("steps", "on cuda")
