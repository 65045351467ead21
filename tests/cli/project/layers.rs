//! The imports, held against the rules in `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

use crate::support::{Folder, needs, source};

/// The code of each file under `src`, without comments, tests and inner imports, by its module's path.
fn modules() -> BTreeMap<String, String> {
    let files =
        walkdir::WalkDir::new(source("src")).into_iter().map(|entry| entry.unwrap().into_path());
    let module = |file: std::path::PathBuf| {
        let path = file.strip_prefix(source("src")).unwrap().to_str()?.strip_suffix(".rs")?;
        let text = std::fs::read_to_string(&file).unwrap();
        let lines = text.split("#[cfg(test)]\nmod").next()?.lines();
        let code = lines
            .filter(|line| !line.trim_start().starts_with("//") && !line.starts_with("    use"))
            .collect();
        Some((path.trim_end_matches("/mod").replace("lib", "").replace('/', "::"), code))
    };
    let is_product = |name: &str| {
        name != "main" && !name.ends_with("::tests") && !name.ends_with("::standalone")
    };
    files.filter_map(module).filter(|(name, _)| is_product(name)).collect()
}

/// The paths that a module names in `use` lines, from the crate's root.
fn imports(module: &str, code: &str) -> Vec<String> {
    let statement = Regex::new(r"\buse ((?:\w+::)+)\{?([^;]*?)\}?;").unwrap();
    let mut paths = Vec::new();
    for (_, [prefix, names]) in statement.captures_iter(code).map(|found| found.extract()) {
        let parent = module.rsplit_once("::").map_or("", |(parent, _)| parent);
        let prefix = match prefix.split_once("::").unwrap() {
            ("crate", rest) => rest.into(),
            ("super", rest) => format!("{parent}::{rest}"),
            _ => format!("{module}::{prefix}"),
        };
        let path =
            |name: &str| format!("{prefix}{}", name.trim()).trim_start_matches("::").to_owned();
        paths.extend(names.split(',').filter(|name| !name.trim().is_empty()).map(path));
    }
    paths
}

/// For each module, those that define what it imports. Re-exports are followed.
fn dependencies() -> BTreeMap<String, BTreeSet<String>> {
    let imported: BTreeMap<_, _> =
        modules().into_iter().map(|(name, code)| (name.clone(), imports(&name, &code))).collect();
    let unaliased = |path: &String| {
        path.replace("platform::os", "platform::unix").replace("unix::system", "unix::linux")
    };
    let definer = |path: &String| {
        let mut path = unaliased(path);
        while !imported.contains_key(&path) {
            // The course is seen through its one seam, and the other re-exports here are inline.
            if path.starts_with("program::course::") || path.starts_with("strategies::interface") {
                return None;
            }
            let (parent, name) = path.rsplit_once("::").unwrap_or(("", &path));
            let passed_on =
                imported.get(parent)?.iter().find(|other| other.ends_with(&format!("::{name}")));
            path = passed_on.map_or(parent.into(), unaliased);
        }
        Some(path)
    };
    let of = |(name, paths): (&String, &Vec<String>)| {
        (name.clone(), paths.iter().filter_map(definer).filter(|used| used != name).collect())
    };
    imported.iter().map(of).collect()
}

#[test]
fn each_module_uses_only_the_layers_under_it() {
    let page = std::fs::read_to_string(source("docs/architecture.md")).unwrap();
    let row = Regex::new(r"(?m)^\| `(\w+)(?:/|\.rs)` \|").unwrap();
    let top_down: Vec<&str> = row.captures_iter(&page).map(|row| row.extract::<1>().1[0]).collect();
    let depth = |module: &str| {
        let top = module.split("::").next().unwrap();
        top_down.iter().position(|name| *name == top).unwrap_or_else(|| panic!("{top} has no row"))
    };
    let dependencies = dependencies();
    let plan_uses = &dependencies["tournament::plan"];
    assert!(plan_uses.contains("referee::matchup"), "imports are not being read");
    // These only pass names on: the public API, the course's seam, and each game's own strategies.
    let is_exception = |module: &str| ["", "program::course", "strategies"].contains(&module);
    for (module, used) in dependencies.iter().filter(|(module, _)| !is_exception(module)) {
        for used in used.iter().filter(|used| !used.is_empty()) {
            let is_statistics = used.starts_with("results::stats");
            assert!(is_statistics || depth(used) >= depth(module), "{module} uses {used}");
        }
    }
}

#[test]
fn the_games_and_their_strategies_build_with_rustc_alone() {
    needs!("rustc");
    let root = source("src/program/compiled/standalone.rs");
    let rustc = "rustc --edition 2024 --crate-type lib --emit metadata --deny warnings";
    Folder::new().shell(&format!("{rustc} '{}'", root.display())).exits(0);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut rest = dependencies();
    // A game names its solver, its luck and its view, each of which is generic over a game.
    rest.remove("game::rules");
    loop {
        let is_leaf = |used: &BTreeSet<String>| used.iter().all(|used| !rest.contains_key(used));
        let is_root = |name| rest.values().all(|used| !used.contains(name));
        let free = rest.iter().find(|(name, used)| is_leaf(used) || is_root(*name));
        let Some(name) = free.map(|(name, _)| name.clone()) else { break };
        rest.remove(&name);
    }
    assert!(rest.is_empty(), "a circle among {:?}", rest.keys());
}
