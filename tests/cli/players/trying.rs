//! Nim homework of any shape, whose player is found by trying its code.

use crate::support::{Folder, jdks, needs, summary, zip};

/// Sets `take` to the smart move for a pile of `n`.
const SMART: &str =
    "int t = 1; while (2 * t + 1 <= n) t = 2 * t + 1; int take = Math.max(1, n - t);";
const RANDOM: &str = "(1 + (int) (Math.random() * (n / 2)))";
const PILE: &str =
    "public class Pile { private int count; public Pile(int count) { this.count = count; }
    public int getCount() { return count; } public void remove(int taken) { count -= taken; } }";

/// Writes `work/Pile.java` and these classes, each in a file of its name. In them, `@` stands for
/// [`SMART`], and `#` for [`RANDOM`].
fn homework(classes: &[&str]) -> Folder {
    let folder = Folder::new();
    folder.write("work/Pile.java", PILE);
    for class in classes {
        let name = class.split(' ').nth(1).unwrap();
        folder.write(&format!("work/{name}.java"), class.replace('@', SMART).replace('#', RANDOM));
    }
    folder
}

fn in_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Asserts that it makes the very moves of `perfect`, and returns what was said.
#[track_caller]
fn assert_smart(folder: &Folder, player: &str) -> String {
    let run = format!("run nim first {player} perfect --games 200 -j 1 --log log.csv");
    let ran = folder.run(&run).exits(0);
    let games = folder.rows("log.csv");
    let games = Vec::from_iter(games.iter().map(|game| summary(game, &["moves", "winner"])));
    assert_eq!(games[..200], games[200..], "{ran:?}");
    in_one_line(&(ran.stdout + &ran.stderr))
}

/// Asserts that what a command says has each of these phrases.
#[track_caller]
fn assert_says(folder: &Folder, command: &str, phrases: &[&str]) {
    let ran = folder.run(command);
    let said = in_one_line(&(ran.stdout + &ran.stderr));
    assert!(phrases.iter().all(|phrase| said.contains(phrase)), "not all of {phrases:?} in {said}");
}

/// A test for each homework, with the call that must be found in it.
macro_rules! winners {
    ($($name:ident: [$($class:literal),+] => $call:literal;)+) => {$(
        #[test]
        fn $name() {
            needs!("javac");
            let said = assert_smart(&homework(&[$($class),+]), "work");
            let expected = format!("through {}, which found the winning move on 10 of 10", $call);
            assert!(said.contains(&expected), "{said}");
        }
    )+};
}

winners! {
    a_mode_in_the_constructor: ["class C { int m; C(String name, int mode) { m = mode; } int go(int n) { @ return m == 2 ? take : #; } }"]
        => "new C(\"Computer\", 2).go(pile)";
    a_mode_before_the_pile: ["class C { int go(int mode, int n) { @ return mode == 1 ? take : 1; } }"]
        => "new C().go(1, pile)";
    a_mode_by_a_setter: ["class C { private boolean on; void setSmart(boolean b) { on = b; } int move(int n) { @ return on ? take : 1; } }"]
        => "new C().move(pile) after setSmart(true)";
    a_mode_as_a_word_and_a_result_that_is_left: ["class C { int go(String how, int n) { @ return n - (how.equals(\"wily\") ? take : #); } }"]
        => "new C().go(\"wily\", pile) (its result is what it leaves)";
    a_mode_as_an_enum_or_an_object: [
        "enum Level { A, B }", "interface Brain { int think(int n, Level level); }",
        "class Wise implements Brain { public int think(int n, Level l) { @ return l == Level.B ? take : 1; } }"
    ] => "new Wise().think(pile, Level.B)";
    a_coin_for_the_mode: ["class C { static boolean wise = Math.random() < .5; int move(int n) { @ return wise ? take : #; } }"]
        => "new C().move(pile) after C.wise = true";
    the_students_own_pile: ["class C { Pile p; C(Pile pile) { p = pile; } void move() { int n = p.getCount(); @ p.remove(take); } }"]
        => "new C(new Pile(pile)).move() (C.p.count is what it leaves)";
    a_static_pile_of_another_class: ["class Board { static int left; }", "class C { void act() { int n = Board.left; @ Board.left -= take; } }"]
        => "new C().act() after Board.left = pile (Board.left is what it leaves)";
    a_move_in_a_field: ["class C { int last; void move(int n) { @ last = take; } }"]
        => "new C().move(pile) (C.last is what it takes)";
    a_person_with_the_usual_name: [
        "class Player { int move(int n) { while (true) try { return new java.util.Scanner(System.in).nextInt(); } catch (Exception e) {} } }",
        "class Dialog { int move(int n) { return Integer.parseInt(javax.swing.JOptionPane.showInputDialog(n)); } }",
        "class Other { int getMarbles(int n) { @ return take; } }"
    ] => "new Other().getMarbles(pile)";
    beside_a_main_and_a_broken_file: [
        "class Game { static int think(int n) { @ return take; } public static void main(String[] a) { System.out.println(\"Hello\"); new java.util.Scanner(System.in).hasNextLine(); } }",
        "class Draft { int move(int n) { return missing; } }"
    ] => "Game.think(pile)";
}

#[test]
fn trying_survives_loops_and_exits_and_writes_nothing_here_on_any_jdk() {
    needs!("javac");
    let folder = homework(&["class C { int loop(int n) { while (n > 0) {} return n; }
        int quit(int n) { System.exit(0); return n; }
        int nap(int n) throws Exception { Thread.sleep(100000); return n; }
        int save(int n) throws Exception { new java.io.File(\"saved\").createNewFile(); return n; }
        int think(int n) { @ return take; } }"]);
    for bin in jdks() {
        let run = format!("PATH={bin:?}:$PATH gauntlet run nim work --games 20 -j 1");
        folder.shell(&run).exits(0).says("new C().think(pile)");
    }
    assert!(!folder.path("saved").exists() && !folder.path("work/saved").exists());
}

#[test]
fn a_faulty_smart_player_is_not_replaced_by_its_sibling_or_its_helper() {
    needs!("javac");
    let sibling = "class A { int go(int n) { return #; } }";
    for (faulty, phrase) in [
        ("class B { int go(int n) { @ return take + 1; } }", "illegal move"),
        ("class B { int go(int n) { return (new int[0])[n]; } }", "ArrayIndexOutOfBounds"),
        (
            "class B { private int best(int n) { @ return take; } int go(int n) { return n; } int play(int n) { return n > 60 ? 1 : best(n); } }",
            "7 of 10",
        ),
    ] {
        assert_says(
            &homework(&[sibling, faulty]),
            "check nim work --games 10",
            &["through new B().", phrase],
        );
    }
    let neighbours = homework(&[
        "class N { int moveA(int n) { return #; } int moveB(int n) { return (new int[0])[n]; } }",
    ]);
    assert_says(
        &neighbours,
        "check nim work --games 10",
        &["new N().moveB(pile)", "ArrayIndexOutOfBounds"],
    );
    let broken = homework(&[sibling, "class B { int go(int n) { @ return taken; } }"]);
    broken.run("run nim work").exits(1).says("does not compile").says("B.java:1");
}

#[test]
fn a_file_a_class_and_an_argument_are_obeyed() {
    needs!("javac");
    let folder = homework(&[
        "class Computer { int mode; Computer(int m) { mode = m; } int smartMove(int n) { @ return take; } int move(int n) { return mode == 2 ? smartMove(n) : 1; } }",
        "class Stupid extends Computer { Stupid() { super(1); } }",
        "class Half { int move(int n) { return n / 2; } }",
    ]);
    let players = "work:Computer,1 work/Stupid.java first work/Half.java work:Half last";
    let rows = folder.results(&format!("run nim random {players} --games 100 -j 1"));
    for alike in rows.chunks(3) {
        assert!(alike.iter().all(|row| row["plies"] == alike[2]["plies"]), "{alike:?}");
    }
    assert_says(&folder, "run nim work/Half.java:7", &["no class of it is called, or takes, 7"]);
}

#[test]
fn the_digest_is_that_of_the_class_that_plays() {
    needs!("javac");
    let folder = homework(&[
        "class A { int go(int n) { return #; } }",
        "class Owl { int go(int n) { @ return take; } }",
    ]);
    let rows = folder.results("run nim random work work/Owl.java --games 2 -j 1");
    let digest = |row: usize| rows[row]["opponent_spec"].split_once('#').unwrap().1;
    assert_eq!(digest(0), digest(1));
}

#[test]
fn a_game_for_people_is_told_what_was_tried_and_what_to_add() {
    needs!("javac", "python3");
    let folder = homework(&[
        "class Game { static int ask(int n) { return new java.util.Scanner(System.in).nextInt(); }
        public static void main(String[] words) { System.out.println(\"Welcome!\"); ask(9); } }",
    ]);
    let ran = folder.run("run nim work").exits(1).says("it has no player to call");
    ran.says("Game.ask(pile) asks a person")
        .says("public int move(int marbles)")
        .omits("standard output");
    folder.write("game.py", "print('Welcome!')\ntake = int(input('How many? '))");
    folder.run("run nim game.py").exits(1).says("def choose(turn):").omits("standard output");
    folder.write("typo.py", "def chose(turn):\n    return 1");
    folder.run("run nim typo.py --games 2").says("it needs `def choose(turn):`");
}

#[test]
fn the_rubric_gives_points_for_the_stupid_player_and_for_compiling() {
    needs!("javac", "sandbox");
    let smart = "class A { int go(int n) { @ return take; } }";
    let stupid = "class B { int go(int n) { return #; } }";
    let slip = "class A { int go(int n) { @ return n == 77 || n == 78 || n == 79 ? 0 : take; } }";
    for (classes, phrases) in [
        (&[smart, stupid][..], &["100 of 100", "new B().go(pile), always moves legally"][..]),
        (
            &[smart, "class B { int go(int n) { return # - 1; } }", "class C { ( }"],
            &["85 of 100", "takes 0 on a pile of 2", "C.java:1"],
        ),
        (&["class A { int move(int n) { return 1; } }"], &["25 of 100", "No stupid player"]),
        (
            &["class A { String m; A(String mode) { m = mode; } int go(int n) { @
                return m.equals(\"smart\") ? take : m.equals(\"stupid\") ? # - 1 : #; } }"],
            &["90 of 100", "new A(\"stupid\").go(pile) takes 0"],
        ),
        (&["class A { int smartMove(int n) { return #; } }"], &["No stupid player"]),
        (
            &["class A { public static void main(String[] a) { System.out.println(\"Hi\"); } }"],
            &["5 of 100", "no player to call"],
        ),
        (&[slip, stupid], &["0/20 legal play", "0/25 smart player", "32/40 win rate"]),
    ] {
        let folder = homework(classes);
        folder.run("template nim-rubric --out r.toml").exits(0);
        folder.shell("cd work; mkdir src; mv *.java src").exits(0);
        assert_says(&folder, "grade work --rubric r.toml --games 1000 -j 1", phrases);
    }
}

#[test]
fn every_command_finds_the_same_player_in_a_project_or_its_zip() {
    needs!("javac");
    let class = format!(
        "package nim; public class SmartComputer {{ public int move(int n) throws Exception {{ getClass().getResourceAsStream(\"book.txt\").close(); {SMART} return take; }} }}"
    );
    let files = [
        ("src/nim/SmartComputer.java", class.as_bytes()),
        ("src/nim/book.txt", b"1"),
        ("dist/javadoc/script.js", b"function show() {}"),
    ];
    let folder = Folder::new();
    for (name, content) in files {
        folder.write(&format!("work/{name}"), content);
    }
    folder.write("work.zip", zip(&files));
    assert_smart(&folder, "work");
    assert_smart(&folder, "work.zip");
    folder.run("check nim work.zip").exits(0).says("No faults.").omits("request's seed");
    folder.run("compare nim work.zip perfect --games 100 -j 1").exits(0).says("never differed");
}

#[test]
fn trying_homework_cannot_change_the_students_files() {
    needs!("javac", "sandbox");
    let folder = Folder::new();
    let scores = folder.path("scores.txt").display().to_string();
    folder.write("scores.txt", "mine").write(
        "work/Computer.java",
        format!(
            "public class Computer {{
                public int move(int n) {{ return Math.max(1, n + 1 - Integer.highestOneBit(n)); }}
                public int save(int score) throws Exception {{
                    new java.io.FileWriter(\"{scores}\").close();
                    return score;
                }}
            }}"
        ),
    );
    folder.run("run nim work --games 20 --jobs 1").exits(0);
    assert_eq!(folder.read("scores.txt"), "mine");
}

#[test]
fn a_console_game_that_prints_its_pile_does_not_speak_the_protocol() {
    needs!("javac");
    let folder = homework(&["class Game { static int think(int n) { @ return take; }
        public static void main(String[] a) { System.out.println(57); new java.util.Scanner(System.in).nextInt(); } }"]);
    assert_smart(&folder, "work/Game.java");
}
