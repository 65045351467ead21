//! Players that take arguments.

use crate::support::{FILE, Folder, course_player, needs, python};

#[test]
fn they_reach_a_program_and_a_whole_path_comes_first() {
    needs!("python3");
    let folder = Folder::new();
    folder
        .write("bot.py", python("assert sys.argv[1:] == ['1.5', 'a=b', '-2']", ""))
        .write("odd:1/bot.py", python("assert not sys.argv[1:]", ""))
        .write("odd/bot.py", "");
    let rows = folder.results("run nim bot.py:1.5,a=b,-2 odd:1 new=bot.py:1.5,a=b,-2 --games 4");
    assert_eq!(
        [&*rows[0]["player"], &rows[0]["opponent"], &rows[1]["opponent"]],
        ["bot.py:1.5,a=b,-2", "odd:1", "new"]
    );
    folder.run("check nim bot.py:1.5,a=b,-2").exits(0);
    folder.run("run nim 'bot.py 1.5 2'").exits(1).says("write bot.py:1.5,2");
    folder.run("run nim 'mcts 20'").exits(2).says("write mcts:20");
    folder.run("run nim 'python3 bot.py'").exits(1).says("write 'cmd:python3 bot.py'");
    folder.run("run nim gone.py:1").exits(1).says("no file or folder 'gone.py'");
}

#[test]
fn they_reach_a_java_constructor_or_main() {
    needs!("javac");
    let folder = Folder::new();
    let members =
        "ElephantsAndRhinosPlayer(double x, int n, String s) { throw new Error(x + n + s); }";
    folder
        .write(FILE, course_player("", members))
        .run(&format!("replay elephants {FILE}:1.5,2,! --number 0"))
        .says("3.5!");
    folder.write("Bot.java", "class Bot { public static void main(String[] a) { new java.util.Scanner(System.in).nextLine().split(\" \"); System.out.println(\"error \" + a[1]); } }");
    folder.run("replay nim Bot.java:a,b --number 0").says("failed: b");
}
