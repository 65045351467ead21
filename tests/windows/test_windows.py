"""`gauntlet` on Windows. It must be on the PATH, with Python, Node.js, a JDK and `bot.exe`."""

from __future__ import annotations

import csv
import ctypes
import io
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parents[2]
TEAM = REPOSITORY / "examples" / "class" / "team-first-piece"
NIM_RUBRIC = 'game = "nim"\ngames = 40\nsize = "4..9"\ntiers = [{ win_rate = 5, points = 5 }]\n'
# It starts a grandchild, which holds a file open for as long as it lives.
SPAWNS = """\
code = "import os, time; held = open('held', 'w'); open('up', 'w').close(); time.sleep(600)"
subprocess.Popen([sys.executable, "-c", code], creationflags=subprocess.DETACHED_PROCESS)
while not os.path.exists("up"): time.sleep(0.05)
"""


def player(prelude: str = "", body: str = "") -> str:
    """A Nim player that runs `body` before it takes one marble."""
    return (
        f"import os, subprocess, sys, time\n{prelude}\nfor line in sys.stdin:\n"
        f"    pile = int(line.split()[2])\n    {body}\n    print(1, flush=True)\n"
    )


def write(name: str, text: str, encoding: str = "utf-8") -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding)


def start(arguments: str, **options: Any) -> subprocess.Popen[str]:
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen(f"gauntlet {arguments}", encoding="utf-8", **pipes, **options)


def is_removed(name: str) -> bool:
    try:
        os.remove(name)
    except PermissionError:
        return False
    return True


class Windows(unittest.TestCase):
    def setUp(self) -> None:
        os.chdir(self.enterContext(tempfile.TemporaryDirectory(prefix="my bots é ")))
        self.addCleanup(os.chdir, REPOSITORY)

    def gauntlet(self, arguments: str, status: int = 0, typed: str = "", **options: Any) -> str:
        """Runs a command that must end with `status`, and returns all that it said."""
        process = start(arguments, **options)
        said = "".join(process.communicate(typed, timeout=600))
        self.assertEqual(process.returncode, status, said)
        return said

    def results(self, arguments: str, **options: Any) -> list[dict[str, str]]:
        said = self.gauntlet(f"{arguments} --quiet --out -", **options)
        return list(csv.DictReader(io.StringIO(said)))

    def eventually(self, holds: Callable[[], bool]) -> None:
        deadline = time.monotonic() + 60
        while not holds():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def test_the_default_tournament_has_the_bytes_that_linux_gives(self) -> None:
        self.gauntlet("tournament --out results.csv")
        expected = (REPOSITORY / "results" / "tournament.csv").read_bytes()
        self.assertEqual(Path("results.csv").read_bytes(), expected)
        self.assertEqual(os.listdir(), ["results.csv"])

    def test_a_function_plays_the_games_of_the_protocols_template(self) -> None:
        self.gauntlet("template player --out function.py")
        self.gauntlet("template python --out script.py")
        compare = "compare elephants function.py script.py --size 1..70 --games 40"
        self.assertIn("never differed", self.gauntlet(compare))

    def test_a_function_plays_through_a_shim(self) -> None:
        self.gauntlet("template player --out bot.py")
        write("shims/python.bat", f'@echo used> used.txt\n@"{sys.executable}" %*\n')
        path = os.pathsep.join([os.path.abspath("shims"), os.environ["PATH"]])
        rows = self.results("run nim bot.py --games 20", env={**os.environ, "PATH": path})
        self.assertEqual(rows[0]["forfeits"], "0")
        self.assertTrue(os.path.exists("used.txt"))

    def test_every_template_plays_many_games_at_once(self) -> None:
        for name, file in [("python", "bot.py"), ("javascript", "bot.js"), ("java", "Bot.java")]:
            self.gauntlet(f"template {name} --out {file}")
        shutil.copy(shutil.which("bot.exe") or "bot.exe is missing", "bot.exe")
        rows = self.results("run elephants random bot.py bot.js Bot.java bot.exe --games 200")
        counts = [(row["games"], row["opponent_forfeits"]) for row in rows]
        self.assertEqual(counts, [("200", "0")] * 4)

    def test_a_course_player_plays_and_is_graded(self) -> None:
        course, first = self.results(f'run elephants random "{TEAM}" first --games 100')
        self.assertEqual((course["wins"], course["plies"]), (first["wins"], first["plies"]))
        self.gauntlet("template course --out work")
        shutil.copy(TEAM / "ElephantsAndRhinosPlayer.java", "work")
        said = self.gauntlet("grade work --games 100", status=1)
        command = "grade work --games 100 --no-sandbox"
        self.assertIn(
            f"if the code is your own, run it with all of your rights: gauntlet {command}", said
        )
        self.assertIn("20/20  legal play", self.gauntlet(command))

    def test_a_class_is_graded_from_its_zip_and_resumed(self) -> None:
        write("class/aaa_1_2_bot.py", player("import util"))
        write("class/aaa_1_3_util.py", "")
        write("class/bbb_4_5_bot.py", "1 / 0")
        write("rubric.toml", NIM_RUBRIC)
        shutil.make_archive("class", "zip", "class")
        grade = (
            "grade class.zip --rubric rubric.toml --no-sandbox --out grades.csv --feedback notes"
        )
        self.gauntlet(grade)
        write("grades.csv", Path("grades.csv").read_text().replace("bbb,0", "bbb,2"))
        self.gauntlet(f"{grade} --resume --canvas import.csv")
        self.assertEqual(Path("import.csv").read_text().split()[1:], ["aaa,1,,5", "bbb,4,,2"])

    def test_a_path_with_a_drive_and_spaces_takes_arguments_and_is_pasted_back(self) -> None:
        write("bot.py", player("assert sys.argv[1:] == ['1', '2']", "if pile == 5: sys.exit(3)"))
        said = self.gauntlet(f'run nim "{Path("bot.py").resolve()}:1,2" --size 5 --games 4')
        self.assertIn("crashed or quit (exit code: 3)", said)
        command = said.split("see it: ")[1].splitlines()[0]
        pasted = subprocess.run(command, shell=True, input=b"", capture_output=True, check=True)
        self.assertIn(b"forfeits (crash)", pasted.stdout)
        self.assertIn(
            r"no file or folder 'C:\gone\bot.py'", self.gauntlet(r"run nim C:\gone\bot.py:1", 1)
        )

    def test_a_command_keeps_its_backslashes(self) -> None:
        write("mine/bot.py", player())
        rows = self.results(r'run nim "cmd:python mine\bot.py" --games 4')
        self.assertEqual(rows[0]["forfeits"], "0")

    def test_a_hung_player_and_a_crashing_one_forfeit(self) -> None:
        write("hangs.py", player(body="if pile == 4: time.sleep(600)"))
        write("crashes.py", player(body="if pile == 4: raise ValueError('last words')"))
        said = self.gauntlet("run nim first hangs.py crashes.py --size 5 --games 4 --start-time 5s")
        self.assertIn("gave no reply within", said)
        self.assertIn("ValueError: last words", said)

    def test_a_grandchild_ends_with_the_run(self) -> None:
        write("bot.py", player(SPAWNS))
        self.gauntlet("run nim bot.py --games 2 --jobs 1 --start-time 1m")
        self.eventually(lambda: is_removed("held"))

    def test_a_grandchild_ends_when_gauntlet_is_killed(self) -> None:
        write("bot.py", player(SPAWNS + "time.sleep(600)"))
        with start("run nim bot.py --jobs 1 --start-time 10m --out out.csv") as process:
            self.eventually(Path("up").exists)
            self.assertFalse(is_removed("held"))
            self.assertIn(
                "another gauntlet is writing it", self.gauntlet("run nim first --out out.csv", 1)
            )
            process.kill()
        self.eventually(lambda: is_removed("held"))
        self.gauntlet("run nim first --out out.csv")

    def test_an_interrupted_run_resumes_to_the_same_bytes(self) -> None:
        waits = "count += 1\n    while count > 400 and not os.path.exists('go'): open('up', 'w').close(); time.sleep(0.1)"
        write("bot.py", player("count = 0", waits))
        run = "run nim bot.py --size 5 --games 1000 --jobs 1 --move-time 10m"
        with start(
            f"{run} --out out.csv --log log.csv", creationflags=subprocess.CREATE_NEW_CONSOLE
        ) as process:
            self.eventually(Path("up").exists)
            presses_ctrl_c = (
                "import ctypes; k = ctypes.windll.kernel32; k.FreeConsole(); "
                f"assert k.AttachConsole({process.pid}); k.SetConsoleCtrlHandler(None, True); "
                "assert k.GenerateConsoleCtrlEvent(0, 0)"
            )
            subprocess.run([sys.executable, "-c", presses_ctrl_c], check=True)
            self.assertIn("add --resume", process.communicate(timeout=60)[1])
        self.assertEqual(process.returncode, 130)
        write("go", "")
        self.gauntlet(f"{run} --out out.csv --log log.csv --resume")
        self.gauntlet(f"{run} --out whole.csv --log whole-log.csv")
        self.assertEqual(Path("out.csv").read_bytes(), Path("whole.csv").read_bytes())
        self.assertEqual(Path("log.csv").read_bytes(), Path("whole-log.csv").read_bytes())

    def test_results_are_kept_beside_a_file_that_excel_holds(self) -> None:
        write("out.csv", "old")
        read_and_write, share_reading, existing = 0xC0000000, 1, 3
        kernel = ctypes.windll.kernel32
        held = kernel.CreateFileW("out.csv", read_and_write, share_reading, None, existing, 0, None)
        said = self.gauntlet("run nim first --out out.csv", status=1)
        kernel.CloseHandle(held)
        self.assertIn("it is open in another program", said)
        self.assertIn("as out.new.csv", said)
        self.assertEqual(Path("out.csv").read_text(), "old")
        self.assertEqual(
            Path("out.new.csv").read_text(), self.gauntlet("run nim first --quiet --out -")
        )

    def test_a_file_that_a_scanner_holds_for_a_moment_is_replaced(self) -> None:
        write("bot.py", player("open('up', 'w').close()\nwhile not os.path.exists('go'): pass"))
        write("out.csv", "old")
        read, share_reading, existing = 0x80000000, 1, 3
        kernel = ctypes.windll.kernel32
        with start("run nim bot.py --games 2 --start-time 10m --out out.csv") as process:
            self.eventually(Path("up").exists)
            held = kernel.CreateFileW("out.csv", read, share_reading, None, existing, 0, None)
            write("go", "")
            self.eventually(lambda: any(Path().glob(".gauntlet-*.tmp")))
            time.sleep(0.2)
            kernel.CloseHandle(held)
            said = "".join(process.communicate(timeout=60))
        self.assertEqual(process.returncode, 0, said)
        self.assertIn("wins", Path("out.csv").read_text())

    def test_names_that_differ_in_letter_case_are_one_file(self) -> None:
        write("piles.csv", "9\n")
        said = self.gauntlet("run nim first --starts piles.csv --out Piles.csv", status=2)
        self.assertIn("is an input", said)
        said = self.gauntlet("run nim first --out new.csv --log NEW.csv", status=2)
        self.assertIn("two options write", said)

    def test_utf_16_is_named_as_the_cause(self) -> None:
        write("bot.py", player(), "utf-16")
        self.assertIn("bot.py is saved as UTF-16", self.gauntlet("run nim bot.py", status=1))

    def test_the_stores_placeholder_is_passed_over_for_the_launcher(self) -> None:
        write("WindowsApps/python.bat", "@exit /b 9009")
        write("launcher/py.bat", f'@"{sys.executable}" %*')
        write("bot.py", player())
        store, launcher = (Path(name).resolve() for name in ["WindowsApps", "launcher"])
        said = self.gauntlet("run nim bot.py", status=1, env={**os.environ, "PATH": str(store)})
        self.assertIn("it needs Python 3", said)
        rows = self.results(
            "run nim bot.py --games 4", env={**os.environ, "PATH": f"{store};{launcher}"}
        )
        self.assertEqual(rows[0]["forfeits"], "0")

    def test_play_takes_piped_input(self) -> None:
        said = self.gauntlet(
            "play nim --size 2 --opponent first --name Me --first", typed="1\nno\n"
        )
        self.assertIn("Me wins", said)

    def test_check_finds_the_smallest_fault(self) -> None:
        write("bot.py", player(body="if pile >= 7: print(0, flush=True); continue"))
        self.assertIn("on `7` played 0", self.gauntlet("check nim bot.py", status=1))

    def test_the_other_commands_work(self) -> None:
        for shard in "12":
            self.gauntlet(rf"run nim first --shard {shard}/2 --out shards\{shard}.csv --log NUL")
        self.assertEqual(
            self.results("run nim first"),
            list(csv.DictReader(self.gauntlet(r"merge shards\*.csv").splitlines())),
        )
        for arguments, words in [
            (r"report shards\1.csv --out -", "<svg"),
            ("compare nim smart first --games 200", "smart is better"),
            ("tune nim sloppy --param chance=0..1 --games 2e4", "The tuned player"),
            ("solve nim 9", "2"),
            ("replay nim first --find blunder --out -", "<canvas"),
            ("list", "elephants"),
            ("completions powershell", "'gauntlet'"),
        ]:
            self.assertIn(words, self.gauntlet(arguments))
