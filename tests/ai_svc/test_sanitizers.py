"""The tests of both kernels again, under AddressSanitizer and UndefinedBehaviorSanitizer."""

import os
import subprocess
import sys

import nanobind
import pytest

from tests.support.tools import ROOT, require_program

# The library's assertions also catch an index that overruns an array into the next field.
FLAGS = "-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"


def run(*command, **variables):
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout[-5000:] + done.stderr[-5000:]
    return done.stdout.strip()


@pytest.mark.heavy
@pytest.mark.timeout(1800)
def test_the_kernels_pass_their_tests_under_the_sanitizers(tmp_path):
    cmake, compiler = require_program("cmake"), require_program("g++")
    settings = {
        "CMAKE_CXX_COMPILER": compiler,
        "CMAKE_BUILD_TYPE": "Debug",
        "CMAKE_CXX_FLAGS_DEBUG": FLAGS,
        "Python_EXECUTABLE": sys.executable,
        "nanobind_DIR": nanobind.cmake_dir(),
    }
    run(cmake, "-B", tmp_path, *(f"-D{name}={value}" for name, value in settings.items()))
    run(cmake, "--build", tmp_path, "--parallel", "2")

    # Python itself is not sanitized, so the runtime must be loaded first, and C++'s for its throws.
    runtimes = [
        run(compiler, f"-print-file-name={name}") for name in ("libasan.so", "libstdc++.so")
    ]
    run(
        *(sys.executable, "-m", "pytest", "-p", "tests.ai_svc.sanitized", "--capture=sys", "-q"),
        *("tests/ai_svc/crossword", "tests/ai_svc/letterpress"),
        SANITIZED_KERNELS=str(tmp_path),
        LD_PRELOAD=" ".join(runtimes),
        ASAN_OPTIONS="detect_leaks=0",  # Python frees little as it exits.
    )
