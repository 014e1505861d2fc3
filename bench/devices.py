#!/usr/bin/env python3
"""Times whole runs under --device cpu, cuda and auto, with a warm kernel cache."""

import argparse
import subprocess
import time

STEP = "u = u + 0.2 * (circshift(u, 1) + circshift(u, -1) - 2 * u) + 0.01 * sin(u);"
START = "u = sin((1:n)' / 50);"
# name: (code, the exponents of its sizes)
PROGRAMS = {
    "One formula and its sum": (
        "x = (1:n)' / n; disp(sum(exp(-x.^2) .* sin(9 * x)))",
        (1, 5, 7, 8, 9),
    ),
    "400 steps of a `for` loop": (
        f"{START} for k = 1:400, {STEP} end; disp(sum(u))",
        (1, 5, 6, 7, 8),
    ),
    "200 steps of a `while` loop": (
        f"{START} k = 0; while k < 200 && max(u) < 9, {STEP} k = k + 1; end; disp(sum(u))",
        (1, 5, 6, 7, 8),
    ),
}
DEVICES = ("cpu", "cuda", "auto")


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def best_time(command: list[str], runs: int) -> float:
    """Of the runs after the one that fills the cache. A slow command gets only one."""
    first = seconds(command)
    return min(seconds(command) for _ in range(runs if first < 2 else 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weft", metavar="PATH", default="build/weft")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    print("| Program | Elements |", " | ".join(f"`{device}`" for device in DEVICES), "| Ratio |")
    print("|---" * (len(DEVICES) + 3) + "|")
    for name, (code, exponents) in PROGRAMS.items():
        for exponent in exponents:
            times = [
                best_time(
                    [args.weft, "--device", device, "-e", f"n = 1e{exponent}; {code}"], args.runs
                )
                for device in DEVICES
            ]
            figures = [*(f"{t:.3f}" for t in times), f"{times[-1] / min(times[:-1]):.2f}"]
            label = name if exponent == exponents[0] else ""
            print(f"| {label} | 1e{exponent} |", " | ".join(figures), "|", flush=True)


if __name__ == "__main__":
    main()
