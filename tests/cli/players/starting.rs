//! Players start as their authors start them.

use crate::support::{Folder, needs, python};

#[test]
fn a_script_that_forgets_to_flush_plays() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("bot.py", python("", "").replace(", flush=True", ""));
    folder.run("run nim bot.py --games 20").exits(0).omits("forfeited");
}

#[test]
fn a_working_venv_or_an_executable_scripts_first_line_chooses_the_interpreter() {
    needs!("python3");
    let folder = Folder::new();
    let bot = "import marbles\ndef choose(turn):\n    return 1";
    let run = || folder.run("run nim work/src/bot.py --games 4");
    folder
        .write("work/src/bot.py", bot)
        .write("work/.venv/bin/python", "left over from another machine");
    run().exits(1).says("No module named 'marbles'").says("it ran with /").omits("work/.venv");

    let create = "python3 -m venv --clear --without-pip work/.venv";
    folder
        .shell(&format!("{create}; touch \"$(echo work/.venv/lib/*/site-packages)/marbles.py\""))
        .exits(0);
    run().exits(0).omits("forfeited");

    folder.shell("mv work/.venv elsewhere").exits(0);
    folder.write(
        "work/src/bot.py",
        format!("#!{}\n{bot}", folder.path("elsewhere/bin/python").display()),
    );
    run().exits(1);
    folder.shell("chmod +x work/src/bot.py").exits(0);
    run().exits(0).omits("forfeited");
}

#[test]
fn jars_are_libraries_or_players() {
    needs!("javac", "jar");
    let folder = Folder::new();
    folder.write(
        "Tools.java",
        "package tools; public class Tools { public static int half(int n) { return n / 2; }
        public static void main(String[] words) { for (java.util.Scanner in = new java.util.Scanner(System.in); in.hasNextLine();)
            System.out.println(half(Integer.parseInt(in.nextLine().split(\" \")[2]))); } }",
    );
    let class = "public class Bot { public int move(int n) { return tools.Tools.half(n); } }";
    folder.write("maven/src/main/java/Bot.java", class).write("bluej/Bot.java", class);
    folder
        .shell(
            "javac -d out Tools.java; mkdir maven/lib bluej/+libs built
             jar cf maven/lib/tools.jar -C out .; cp maven/lib/tools.jar bluej/+libs
             jar cfe built/bot.jar tools.Tools -C out .",
        )
        .exits(0);
    let rows =
        folder.results("run nim random last maven bluej built built/bot.jar --games 40 -j 1");
    assert!(rows.iter().all(|row| row["plies"] == rows[0]["plies"]), "{rows:?}");
    folder.run("run nim maven/lib/tools.jar").exits(1).says("no jar with a main class");
}

#[test]
fn every_program_is_told_its_time_and_built_ins_are_not_bound_by_it() {
    let folder = Folder::new();
    folder.write("bot", "while read line; do [ $GAUNTLET_MOVE_SECONDS = 1.5 ] && echo 1; done");
    folder
        .run("run nim 'cmd:sh bot' --games 4 --move-time 1500ms")
        .exits(0)
        .says("random may take");
    folder
        .run("run nim first --games 4 --move-time 1500ms")
        .exits(0)
        .says("--move-time binds only programs");
}
