"""Ctrl-C and SIGTERM end a command wherever they find it."""

import signal
import time

import pytest
from llvmlite import binding as llvm

from tests.support.command import oial


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_that_comes_while_machine_code_is_made_is_not_lost(monkeypatch, number):
    """Python meets such a signal in the callback by which LLVM hands the code to Numba's cache."""
    handed_over = []

    def keep(_module, code):
        signal.raise_signal(number)
        handed_over.append(code)

    def compile_and_play(_words):
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        machine = llvm.Target.from_default_triple().create_target_machine()
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly("define void @nothing() { ret void }"), machine)
        engine.set_object_cache(keep)
        engine.finalize_object()
        for _ in range(100):
            time.sleep(0.05)
        return 0

    monkeypatch.setattr("oial_dist.cli.main._dispatch", compile_and_play)
    assert oial("run") == (130, "", "Interrupted.\n")
    assert handed_over
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
