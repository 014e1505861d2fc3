#!/usr/bin/env bash
# Sets up a Debian or Ubuntu machine, then builds, runs or checks weft.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
  cat >&2 <<'END'
usage: ./do COMMAND
  build [CMAKE OPTION...]     install missing packages and build build/weft
  example                     build, then run examples/heat.m
  test [CMAKE OPTION...]      build, then run the tests
  sanitize [CMAKE OPTION...]  run most tests under ASan and UBSan, in build-sanitize/
  lint                        check the C and the Python (needs micromamba)
  peers                       install the benchmark peers in .tools/peers (needs micromamba)
  bench [RUN.PY OPTION...]    time weft beside the best peers, and print the tables
END
  exit 2
}

# Installs what is missing from the named groups of packages.txt.
install_packages() {
  local package group missing=() as_root=()
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu: install the equivalents of packages.txt yourself." >&2
    return
  fi
  while read -r package group; do
    [[ " $* " == *" $group "* ]] || continue
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done <packages.txt
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update
  # Ubuntu has Chromium only as a snap. The test that needs it is then skipped.
  if [[ $(apt-cache policy chromium) != *'Candidate: '[0-9]* ]]; then
    read -ra missing <<<"${missing[*]/chromium/}"
  fi
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install --yes --no-install-recommends "${missing[@]}"
}

# install_environment NAME PACKAGE... puts conda-forge packages in .tools/NAME, once for each list.
install_environment() {
  local folder=$PWD/.tools/$1
  shift
  [[ -f $folder/requested && $(<"$folder/requested") == "$*" ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "This command needs micromamba, the conda-forge client, on the PATH." >&2
    exit 1
  fi
  micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$@" || return
  echo "$*" >"$folder/requested"
}

# The WebGPU device is optional, and Debian has no package of its library.
install_webgpu() {
  if ! command -v micromamba >/dev/null; then
    echo "Put micromamba, the conda-forge client, on the PATH to get the WebGPU device." >&2
  elif ! install_environment webgpu wgpu-native=27 webgpu-headers; then
    echo "Could not install wgpu-native, which the WebGPU device needs." >&2
  fi
}

# configure FOLDER [CMAKE OPTION...]
configure() {
  local generator=()
  [[ -f $1/CMakeCache.txt ]] || generator=(-G Ninja)
  install_webgpu
  cmake "${generator[@]}" -S . -B "$@"
}

build() {
  configure "$@"
  cmake --build "$1" --parallel "$(nproc)"
}

# run_tests FOLDER [CTEST OPTION...]
run_tests() {
  (cd "$1" && ctest --parallel "$(nproc)" --output-on-failure "${@:2}")
}

project_files() {
  git ls-files -z --cached --others --exclude-standard -- "$@"
}

lint() {
  configure build
  project_files '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
  project_files '*.c' | xargs -0 -P "$(nproc)" -n 8 clang-tidy --quiet -p build
  .tools/lint/bin/ruff check
  .tools/lint/bin/ruff format --check
  .tools/lint/bin/mypy
}

(($#)) || usage
command=$1
shift
case $command in
build)
  install_packages build
  build build "$@"
  ;;
example)
  install_packages build
  build build
  build/weft examples/heat.m
  ;;
test)
  install_packages build test
  build build "$@"
  run_tests build
  ;;
sanitize)
  install_packages build test
  build build-sanitize -DWEFT_SANITIZE=ON "$@"
  # These mostly run other programs, or repeat a case in another mode.
  run_tests build-sanitize --exclude-regex \
    'webgpu|idle_cuda|install|python|export|figures|octave|profiling|threads-1|jit-always-threads-2$'
  ;;
lint)
  install_packages build test lint
  install_environment lint python=3.12 ruff=0.16 mypy=1.20 numpy
  lint
  ;;
peers)
  install_environment peers python=3.12 numpy scipy numba jax "jaxlib=*=cpu*" pytorch-cpu
  echo "Run the peers with .tools/peers/bin/python bench/peers/run.py; see bench/README.md."
  ;;
bench)
  build build
  "${WEFT_PYTHON:-.tools/peers/bin/python}" bench/peers/run.py --peer best,weft --size cpu --limits "$@" >build/bench.tsv
  python3 bench/peers/compare.py build/bench.tsv
  ;;
*) usage ;;
esac
