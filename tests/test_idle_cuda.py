"""Runs the CUDA device over a driver that does nothing. That needs the toolkit, but no GPU."""

import os
import re
import subprocess
from collections.abc import Iterable

from differential.tiers import FAMILIES, HERE
from support import BUILD, WEFT, FolderTest

SEEDS = range(4)
SKIPPED = 77
ARRAYS = """
x = {}(100 * abs(sin((1:300)' * (1:40))));
y = mod(x .* circshift(x, 1) + x(end:-1:1, :), 7) / 3;
y(2:end - 1, :) = max(y(1:end - 2, :), y(3:end, :));
y(x > 50) = 1;
z = exp(1i * double(y)) ./ (double(x) + 2i) + gamma(double(x) / 9) + erf(double(y));
text = num2str(double([sum(y(:)), max(y(:)), cumsum(x(1:3))]));
text = num2str(real(sum(sum(cumsum(z), 2))));
"""


def run(*arguments: str, **settings: str) -> subprocess.CompletedProcess[str]:
    libraries = [str(BUILD / "idle_cuda"), *filter(None, [os.environ.get("LD_LIBRARY_PATH")])]
    settings.setdefault("WEFT_CACHE_DIR", "/dev/null")
    return subprocess.run(
        [WEFT, "--device", "cuda", "--jit", "always", "--explain", *arguments],
        env={**os.environ, "LD_LIBRARY_PATH": ":".join(libraries), **settings},
        capture_output=True,
        text=True,
        errors="replace",
        timeout=300,
    )


def setUpModule() -> None:
    if "Cannot load libnvrtc" in run("-e", "1;").stderr:
        os._exit(SKIPPED)


class SourceTest(FolderTest):
    def check(self, programs: Iterable[str], sign_of_work: str) -> None:
        """No kernel runs, so a program must not index by what one would have computed."""
        code = ""
        for number, program in enumerate(programs):
            (self.folder / f"program{number}.m").write_text(program)
            code += f"attempt('program{number}');"
        done = run("--path", str(HERE / "library"), "--path", str(self.folder), "-e", code)
        self.assertEqual(done.returncode, 0, done.stderr[-2000:])
        self.assertIn(sign_of_work, done.stderr)
        self.assertNotRegex(done.stdout + done.stderr, "NVRTC could not.*")

    def test_loop_nests(self) -> None:
        self.check(map(FAMILIES["exact-nests"].generate, SEEDS), "loop at")

    def test_arrays(self) -> None:
        self.check(map(ARRAYS.format, ["double", "single", "int16", "uint8"]), "kernel on cuda")

    def test_time_steps(self) -> None:
        self.check(map(FAMILIES["steps"].generate, SEEDS), "on cuda")


class PlacementTest(FolderTest):
    def devices(self, code: str) -> set[str]:
        done = run("--device", "auto", "--threads", "2", "-e", code)
        self.assertEqual(done.returncode, 0, done.stderr)
        return set(re.findall(r"kernel on (\w+)", done.stderr))

    def test_a_long_loop_starts_on_the_gpu(self) -> None:
        code = "u = (1:3e6)'; for k = 1:{}, u = u + sin(u); end; tic;"
        self.assertEqual(self.devices(code.format(2000)), {"cuda"})
        self.assertEqual(self.devices(code.format(20)), {"cpu"})

    def test_steps_run_in_place_where_copies_do_not_fit(self) -> None:
        code = """
        p = sin((1:6000)' * (1:6000)); q = cos(p);
        for k = 1:100
            p = p + 0.1 * (circshift(q, 1) - circshift(q, -1, 2));
            q = q + 0.1 * (circshift(p, -1) - circshift(p, 1, 2));
        end
        tic;"""
        explanation = run("-e", code).stderr
        self.assertIn("steps run one at a time", explanation)
        self.assertNotIn("on cpu", explanation)

    def test_work_before_a_loop_is_not_expected_again(self) -> None:
        code = "u = sum(sin((1:3e4)' * (1:3e3))); for k = 1:500, u = sin(u + k); end; tic;"
        self.assertEqual(self.devices(code), {"cpu"})


# Long runs of launches, with uploads, copies and downloads between them.
COLUMNS = """
A = sin((1:3000)' * (1:700));
for pass = 1:3
    for j = 2:700, A(:, j) = A(:, j) + circshift(A(:, j - 1), 1); end
    B = A;
    A(:, 1) = gather(randperm(3000))';
    text = num2str(sum(A(:) - B(:)));
end
"""


class ThreadTest(FolderTest):
    def test_a_second_thread_launches_in_the_same_order(self) -> None:
        settings = {"LIST_WORK": "1", "WEFT_CACHE_DIR": str(self.folder)}
        _, alone, shared = (run("--threads", n, "-e", COLUMNS, **settings).stdout for n in "212")
        self.assertNotIn("other", alone)
        self.assertGreater(shared.count("cuLaunchKernel other"), 1000)
        self.assertNotRegex(shared, "cuMem.* other")
        self.assertEqual(shared.replace("other", "main"), alone)

    def test_helpers_compile_the_same_images(self) -> None:
        caches = []
        for threads in "16":
            folder = self.folder / threads
            done = run("--threads", threads, "-e", COLUMNS, WEFT_CACHE_DIR=str(folder))
            self.assertEqual(done.returncode, 0, done.stderr)
            caches.append({path.name: path.read_bytes() for path in folder.iterdir()})
        self.assertGreater(len(caches[0]), 4)
        self.assertEqual(*caches)

    def test_a_helper_replaces_its_source(self) -> None:
        path = self.folder / "kernel"
        for source, status, start in [
            (b"__global__ void k() {}", 0, b"\x7fELF"),
            (b"bad", 1, b"bad"),
        ]:
            path.write_bytes(source)
            with path.open("r+b") as file:
                done = subprocess.run(["weft-nvrtc", "90"], executable=WEFT, stdin=file)
            self.assertEqual((done.returncode, path.read_bytes()[:4]), (status, start))
