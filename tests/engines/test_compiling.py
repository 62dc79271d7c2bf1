"""Compiled code is kept between processes, and the same source serves other CPUs."""

import os
import platform
import subprocess
import sys

import pytest

from oial_dist.engines.machine import cpu_features
from tests.support.command import oial

PLAY = """
from oial_dist.engines.machine import hardware
from oial_dist.games import CLASSIC
from oial_dist.series import Sampled, Span, play
series = [Sampled(CLASSIC, 1)]
series[0].prepare("auto")
print(hardware()["vector_bits"], play(series, Span(0, 100_003))[0].checksum)
"""


def play_in_new_process(**environment):
    done = subprocess.run([sys.executable, "-c", PLAY], env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_second_process_compiles_nothing():
    play_in_new_process()
    log = play_in_new_process(NUMBA_DEBUG_CACHE="1")
    assert "data loaded" in log
    assert "saved" not in log


def test_a_disabled_compiler_is_named_to_a_program():
    with pytest.raises(AssertionError, match="InputError: NUMBA_DISABLE_JIT is set"):
        play_in_new_process(NUMBA_DISABLE_JIT="1")


def test_the_command_compiles_all_the_same():
    words = ["deals", "--count", "10000"]
    command, environment = [sys.executable, "-m", "oial_dist", *words], os.environ | {"NUMBA_DISABLE_JIT": "1"}
    assert subprocess.check_output(command, env=environment, text=True) == oial(*words).out


@pytest.mark.extended
@pytest.mark.skipif(platform.machine() != "x86_64", reason="names an x86 CPU")
def test_a_cpu_without_avx_gets_narrow_vectors_and_the_same_answer():
    bits, checksum = play_in_new_process(NUMBA_CPU_NAME="x86-64", NUMBA_CPU_FEATURES="+sse2").split()
    assert (bits, checksum) == ("128", play_in_new_process().split()[1])


@pytest.mark.extended
@pytest.mark.skipif("avx512vp2intersect" not in cpu_features(), reason="needs a CPU whose stores stall its logic")
def test_other_cpus_with_avx512_get_the_same_answer():
    others = ",".join(f"+{name}" for name in sorted(cpu_features() - {"avx512vp2intersect"}))
    assert play_in_new_process(NUMBA_CPU_NAME="znver4", NUMBA_CPU_FEATURES=others) == play_in_new_process()
