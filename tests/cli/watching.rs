//! Finding a game worth watching, and its page in a real browser.

use crate::support::{Folder, needs, python};

/// Opens `game.html`, runs `script` in it, and returns what that passed to `say`.
fn in_browser(folder: &Folder, script: &str) -> Vec<String> {
    let probe = format!(
        "<script>const said = [], say = (text) => said.push(text), text = (id) => document.getElementById(id).textContent;
        const press = (key) => dispatchEvent(new KeyboardEvent('keydown', {{ key }}));
        {script}; document.title = 'SAID' + said.join('|') + 'DIAS';</script></body>"
    );
    folder.write("probe.html", folder.read("game.html").replace("</body>", &probe));
    // Chromium refuses to start its own sandbox as root.
    let page = folder.shell(
        "chromium --headless $([ $UID = 0 ] && echo --no-sandbox) --disable-background-networking \
         --user-data-dir=profile --window-size=500,800 --dump-dom probe.html",
    );
    let title = page.stdout.split_once("<title>SAID").and_then(|(_, rest)| rest.split_once("DIAS"));
    title.unwrap_or_else(|| panic!("{page:?}")).0.split('|').map(String::from).collect()
}

#[test]
fn the_first_game_of_a_kind_is_found() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("bot.py", python("", "move = 0 if position == '33' else 1"));
    folder.run("run nim bot.py smart --games 200 --log log.csv").exits(0);
    let log = folder.rows("log.csv");
    let first = log.iter().position(|game| !game["forfeit"].is_empty()).unwrap();
    folder.run("replay nim bot.py smart --find forfeit").exits(0).says(&format!("game {first} at"));
    folder.run("replay nim bot.py smart --find blunder").exits(0).says("blunder: ").says(", not ");
    folder
        .run("replay nim smart --find blunder --games 50")
        .exits(0)
        .says("There is no blunder by smart in 50 games");
    let loss = folder.run("replay nim first perfect --find loss").exits(0);
    loss.says("perfect wins as");
}

#[test]
fn the_page_steps_by_keys_buttons_slider_and_graph() {
    needs!("chromium");
    let folder = Folder::new();
    folder
        .run("replay nim '<b>x</script>=random' smart --size 20 --number 0 --out game.html")
        .exits(0);
    let said = in_browser(
        &folder,
        "press('ArrowRight'); say(text('remark')); say(text('board'));
        document.getElementById('last').click(); say(text('board'));
        slider.value = 2; slider.dispatchEvent(new Event('input')); say(text('board'));
        const box = graph.getBoundingClientRect();
        graph.dispatchEvent(new MouseEvent('click', { clientX: box.left + box.width / 2 })); say(slider.value);
        say(document.querySelector('h1 span').textContent.length)",
    );
    assert_eq!(
        said,
        ["Blunder: it left 11, not 15. Playing 5 wins.", "11 left", "1 left", "7 left", "3", "13"]
    );
}

#[test]
fn the_longest_board_scrolls_to_the_move_within_a_narrow_page() {
    needs!("chromium");
    let folder = Folder::new();
    folder.run("replay elephants last perfect --size 10000 --deal contested --find blunder --out game.html").exits(0);
    let said = in_browser(
        &folder,
        "press('b'); const moved = board.querySelector('.moved').getBoundingClientRect();
        say(board.children.length); say(moved.left > 0 && moved.right < innerWidth);
        say(document.documentElement.scrollWidth <= innerWidth); say(board.querySelectorAll('.better').length);
        say(board.querySelectorAll('.gap').length > 0)",
    );
    assert_eq!(said, ["10000", "true", "true", "1", "true"]);
}

#[test]
fn a_plugins_game_is_shown_as_text() {
    needs!("chromium");
    let folder = Folder::with_example("toads_and_frogs");
    let shown = folder.run("replay toads random --number 0").exits(0).stdout;
    folder.run("replay toads random --number 0 --out game.html").exits(0);
    let said = in_browser(&folder, "say(text('board')); press('ArrowRight'); say(text('board'))");
    assert!(said[0] != said[1] && said.iter().all(|position| shown.contains(position)), "{said:?}");
}
