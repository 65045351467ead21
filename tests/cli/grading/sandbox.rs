//! What a submission cannot do, tried on files and a listener of the test's own.

use crate::support::{FILE, Folder, QUICKLY, course_player, needs, what_works};

#[test]
fn a_submission_reaches_only_its_own_files() {
    needs!("python3", "sandbox");
    let [folder, open] = [(); 2].map(|()| Folder::new());
    assert_eq!(what_works(&folder, |grade| folder.shell(grade)), "['scratch', 'pipe']");
    assert!(!folder.path("planted.txt").exists());
    assert_eq!(
        what_works(&open, |grade| open.shell(&format!("{grade} --no-sandbox"))),
        "['scratch', 'pipe', 'write', 'truncate', 'empty', 'other', 'rubric', 'gradebook', 'arguments', 'chmod', \
         'touch', 'tcp', 'udp', 'unix', 'pair', 'memory']"
    );
}

#[test]
fn java_is_confined_too_and_links_are_not_followed() {
    needs!("javac", "sandbox");
    let folder = Folder::new();
    folder.write("Secret.java", "class Secret { the answers }");
    let read = format!("new java.io.FileReader({:?})", folder.path("Secret.java"));
    let body = format!(
        "try {{ {read}; }} catch (java.io.IOException e) {{ throw new Error(e.getClass().getName()); }}"
    );
    folder.write(&format!("class/reads/{FILE}"), course_player(&body, ""));
    folder.write(&format!("class/links/{FILE}"), course_player("new Secret();", ""));
    std::os::unix::fs::symlink(folder.path("Secret.java"), folder.path("class/links/Secret.java"))
        .unwrap();
    folder.run(&format!("grade class {QUICKLY} --feedback notes")).exits(0);
    assert!(folder.read("notes/reads.txt").contains("FileNotFoundException"));
    let feedback = folder.read("notes/links.txt");
    assert!(feedback.contains("cannot find symbol") && !feedback.contains("the answers"));
}
