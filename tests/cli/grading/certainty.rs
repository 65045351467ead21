//! A Nim homework gets a mark only when it is certain, and by what the assignment asks.

use crate::support::{Folder, Row, all_at_once, needs};

/// Sets `take` to the smart move for a pile of `n`.
const SMART: &str =
    "int t = 1; while (2 * t + 1 <= n) t = 2 * t + 1; int take = Math.max(1, n - t);";
const RANDOM: &str = "(1 + (int) (Math.random() * (n / 2)))";

/// Grades these classes by the template's rubric. In them, `@` stands for [`SMART`], and `#` for
/// [`RANDOM`].
fn graded(classes: &[String]) -> Row {
    let folder = Folder::new();
    for class in classes {
        let name = class.split(' ').nth(1).unwrap();
        let source = class.replace('@', SMART).replace('#', RANDOM);
        folder.write(&format!("work/src/{name}.java"), source);
    }
    folder.run("template nim-rubric --out rubric.toml").exits(0);
    folder.results("grade work --rubric rubric.toml --games 400 -j 1").remove(0)
}

/// The assignment's design, with these members for its two computers.
fn with_interface(smart: &str, stupid: &str) -> Vec<String> {
    vec![
        "interface Player { int move(int n); }".into(),
        format!("class SmartComputer implements Player {{ public int move(int n) {{ {smart} }} }}"),
        format!(
            "class StupidComputer implements Player {{ public int move(int n) {{ {stupid} }} }}"
        ),
    ]
}

#[test]
fn a_declared_player_is_marked_on_every_pile() {
    needs!("javac", "sandbox");
    let forgetful =
        "for (int t : new int[] {15, 7, 3, 1}) if (n > t && n - t <= n / 2) return n - t;";
    for (smart, stupid, lost) in [
        ("@ return take;", "return #;", &[][..]),
        (&format!("{forgetful} return #;"), "return #;", &["smart_player"]),
        (
            "@ return n == 63 && Math.random() < .02 ? 32 : take;",
            "return 1;",
            &["legal_play", "stupid_player"],
        ),
        (
            "best(n); return 1; } int best(int n) { @ return take;",
            "return #;",
            &["smart_player", "win_rate_points"],
        ),
    ] {
        let row = graded(&with_interface(smart, stupid));
        assert_eq!(row["status"], "graded", "{row:?}");
        for part in ["legal_play", "smart_player", "stupid_player", "win_rate_points", "compiles"] {
            assert_eq!(row[part] == "0", lost.contains(&part), "{part} in {row:?}");
        }
        assert_eq!(row["total"] == "100", lost.is_empty());
        assert!(!row["notes"].contains("randomness"), "{row:?}");
    }
}

#[test]
fn a_guess_is_for_review_with_its_cause() {
    needs!("javac", "sandbox");
    let one = |class: &str| vec![class.to_owned()];
    let pause = "try { Thread.sleep(1000); } catch (InterruptedException e) {} @ return take;";
    let dialog = "@ javax.swing.JOptionPane.showMessageDialog(null, take); return take;";
    let mut two_versions = with_interface("@ return take;", "return #;");
    two_versions.push("class Smarter implements Player { public int move(int n) { @ return n > 60 ? 1 : take; } }".into());
    let cases = [
        (with_interface("@ return n - take;", "return #;"), "marbles left"),
        (with_interface(pause, "return #;"), "move(pile) pauses"),
        (with_interface(dialog, "return #;"), "move(pile) shows a dialog"),
        (
            one(
                "class G { int smartMove(int n) { @ return take - 1; } int best(int n) { @ return take; } void play() { smartMove(9); } }",
            ),
            "smartMove(pile) may be",
        ),
        (
            one("class G { int go(char mode, int n) { @ return mode == 'd' ? # : take; } }"),
            "its stupid one",
        ),
        (two_versions, "new Smarter().move(pile) may be"),
        (
            one("class G { int go(int n, int limit) { @ return take <= limit ? take : 1; } }"),
            "made up",
        ),
        (
            one(
                "class G { int move(int n) { best(n); return 1; } int best(int n) { @ return take; } }",
            ),
            "move(pile) may be",
        ),
        (one("class G { int randomMove(int n) { @ return take; } }"), "another player"),
        (one("class G { int wins; void recordWin(int n) { wins++; } }"), "no player to call"),
    ];
    for pair in cases.as_chunks::<2>().0 {
        all_at_once(pair.clone(), |(classes, cause)| {
            let row = graded(&classes);
            assert!(row["status"] == "review" && row["notes"].contains(cause), "{cause}: {row:?}");
        });
    }
}
