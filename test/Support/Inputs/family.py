"""Usage: family.py TEST_FOLDER SCRATCH

Checks what every command of every tool promises: its help, its options, and
what happens when its output cannot be written.
"""

import os
import pty
import re
import resource
import select
import shutil
import signal
import stat
import subprocess
import sys
import unittest
from pathlib import Path

TESTS, SCRATCH = map(Path, sys.argv[1:3])
YAML = TESTS / "BinaryFormat/Inputs/amdgpu/plain.yaml"
MODEL = TESTS / "IR/Inputs/real/model.mlir"
GENERIC = TESTS / "IR/Inputs/good/raw-layout.mlir"
PROFILE = TESTS / "SampleContext/Inputs/recursion.txt"
MATRIX = TESTS / "ExecutionEngine/Inputs/good/symmetric.mtx"
WEIGHTS = SCRATCH / "weights.npy"

# The third word of each is its first input. Some choose a format by the
# output's extension, so each has the extension to use.
COMMANDS = [
    (".yaml", ["quoin-msgpack", "convert", YAML]),
    (".yaml", ["quoin-msgpack", "get", YAML, "/amdhsa.kernels"]),
    (".yaml", ["quoin-msgpack", "merge", YAML, YAML]),
    (".txt", ["quoin-ir", "constants", MODEL]),
    (".npy", ["quoin-ir", "extract", MODEL, "0"]),
    (".mlir", ["quoin-ir", "print", GENERIC]),
    (".mlir", ["quoin-ir", "replace", MODEL, "0", WEIGHTS]),
    (".txt", ["quoin-profdata", "flamegraph", PROFILE, "--folded"]),
    (".afdo", ["quoin-profdata", "merge", PROFILE, "--extbinary"]),
    (".txt", ["quoin-profdata", "overlap", PROFILE, PROFILE]),
    (".txt", ["quoin-profdata", "show", PROFILE]),
    (".mtx", ["quoin-sparse", "convert", MATRIX]),
    (".txt", ["quoin-sparse", "info", MATRIX]),
    (".txt", ["quoin-sparse", "shape", MATRIX]),
    (".svg", ["quoin-sparse", "spy", MATRIX]),
    (".txt", ["quoin-sparse", "verify", MATRIX]),
]
TOOLS = sorted({command[0] for _, command in COMMANDS})


def run(*command, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run(command, check=False, **options)


def for_each_command(test):
    def run_all(self):
        for extension, command in COMMANDS:
            with self.subTest(" ".join(command[:2])):
                folder = SCRATCH / "output"
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                test(self, command, folder / f"out{extension}")

    return run_all


class Family(unittest.TestCase):
    def succeed(self, *command, **options):
        result = run(*command, **options)
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        return result.stdout

    def refuse(self, message, *command, **options):
        result = run(*command, **options)
        self.assertEqual(result.returncode, 1)
        self.assertIn(message, result.stderr.decode())

    def test_tools(self):
        for tool in TOOLS:
            self.assertRegex(self.succeed(tool, "--version").decode(), rf"^{tool} \d+\.\d+\.\d+ ")
            text = self.succeed(tool, "--help").decode()
            self.assertEqual(
                re.findall(r"^  (\w+) +- ", text, re.M),
                [command[1] for _, command in COMMANDS if command[0] == tool],
            )
            self.assertEqual(
                re.findall(r"^  (-[\w-]+)", text, re.M), ["--help", "--help-list", "--version"]
            )
            self.refuse("error: expected a command", tool)

    @for_each_command
    def test_help_starts_with_examples(self, command, _):
        text = self.succeed(*command[:2], "--help").decode()
        self.assertRegex(text, rf"^OVERVIEW: .*\n\nEXAMPLES:\n  {command[0]} {command[1]} ")

    @for_each_command
    def test_every_destination_gets_the_same_bytes(self, command, output):
        expected = self.succeed(*command, "-o", "-", "--threads=1")
        self.assertNotEqual(expected, b"")
        target = output.with_name("target")
        output.symlink_to(target)
        self.succeed(*command, "-o", output, "--threads=3")
        self.assertTrue(output.is_symlink())
        self.assertEqual(target.read_bytes(), expected)

        output.unlink()
        os.mkfifo(output)
        with open(os.open(output, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
            self.succeed(*command, "-o", output)
            self.assertEqual(pipe.read(), expected)

        self.succeed(*command, "-o", os.devnull)
        self.assertTrue(stat.S_ISCHR(os.stat(os.devnull).st_mode))

    @for_each_command
    def test_standard_input(self, command, _):
        piped = self.succeed(*command[:2], "-", *command[3:], input=command[2].read_bytes())
        path, name = (re.escape(str(part)) for part in (command[2], command[2].name))
        names = f"{path}|{name}|<stdin>|&lt;stdin&gt;|(?<=base_profile: )-".encode()
        self.assertEqual(re.sub(names, b"", piped), re.sub(names, b"", self.succeed(*command)))

    @for_each_command
    def test_a_failed_write_keeps_the_old_file(self, command, output):
        output.write_text("old")
        self.refuse(
            "error: cannot write: File too large",
            *command,
            "-o",
            output,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2, 2)),
        )
        self.refuse("error: cannot read", *command[:2], "missing", *command[3:], "-o", output)
        self.refuse("error: cannot write", *command, "-o", output.parent / "no" / output.name)
        self.assertEqual(list(output.parent.iterdir()), [output])
        self.assertEqual(output.read_text(), "old")

    @for_each_command
    def test_a_full_disk_is_an_error(self, command, _):
        with open("/dev/full", "wb") as full:
            self.refuse("error: cannot write: No space left on device", *command, stdout=full)

    @for_each_command
    def test_a_closed_pipe_ends_it_quietly(self, command, _):
        reader, writer = os.pipe()
        os.close(reader)
        result = run(*command, stdout=writer)
        os.close(writer)
        self.assertEqual((result.returncode, result.stderr), (-signal.SIGPIPE, b""))

    def test_a_terminal_shows_progress(self):
        started = []
        for index, (extension, command) in enumerate(COMMANDS):
            screen, terminal = pty.openpty()
            waiting = [*command[:2], "-", *command[3:], "-o", SCRATCH / f"{index}{extension}"]
            process = subprocess.Popen([*waiting, "--threads=1"], stdin=subprocess.PIPE, stderr=terminal)
            started.append((command, process, screen))
        for command, process, screen in started:
            with self.subTest(" ".join(command[:2])), process:
                # The input is held back until the tool has said that it is waiting.
                self.assertTrue(select.select([screen], [], [], 20)[0])
                # Only the thread that puts the output in place may take an interrupt.
                for task in Path(f"/proc/{process.pid}/task").iterdir():
                    blocked = int(re.search(r"SigBlk:\s*(\w+)", (task / "status").read_text())[1], 16)
                    self.assertTrue(blocked >> signal.SIGINT - 1 & 1 or task.name == str(process.pid))
                process.communicate(command[2].read_bytes())
                shown = b""
                while select.select([screen], [], [], 0)[0]:
                    shown += os.read(screen, 4096)
                self.assertRegex(shown, rb"(?s)^\r\w+.* \([\d.]+ s\).*\r\x1b\[K$")


SCRATCH.mkdir(parents=True, exist_ok=True)
subprocess.run(["quoin-ir", "extract", MODEL, "0", "-o", WEIGHTS], check=True)
unittest.main(argv=sys.argv[:1])
