//! The imports, held against the layers in `docs/architecture.md`.

use crate::support::source;

#[test]
fn each_module_uses_only_the_layers_under_it() {
    let page = std::fs::read_to_string(source("docs/architecture.md")).unwrap();
    let table = page.split("## Layers").nth(1).unwrap().split("\n## ").next().unwrap();
    let rows = table.lines().filter_map(|line| line.strip_prefix("| ")?.split_once(" | `"));
    let layers: Vec<(u32, &str)> = rows
        .map(|(layer, rest)| (layer.parse().unwrap(), rest.split(['`', '/', '.']).next().unwrap()))
        .collect();
    let layer_of = |module: &str| {
        // The crate's root passes on the public items.
        let module = match module {
            "Cli" => "cli",
            "Nim" | "Elephants" => "games",
            "Strategy" | "Choice" => "strategy",
            "NoMove" => "failure",
            "Dice" | "Density" => "dice",
            public if public.starts_with(char::is_uppercase) => "game",
            module => module,
        };
        layers
            .iter()
            .find(|(_, name)| *name == module)
            .unwrap_or_else(|| panic!("{module} has no layer"))
            .0
    };
    for file in
        walkdir::WalkDir::new(source("src")).into_iter().map(|entry| entry.unwrap().into_path())
    {
        let path = file.strip_prefix(source("src")).unwrap().to_str().unwrap();
        let module = path.split(['/', '.']).next().unwrap();
        if !path.ends_with(".rs") || ["lib", "main"].contains(&module) {
            continue;
        }
        let text = std::fs::read_to_string(&file).unwrap();
        for import in text.split("#[cfg(test)]\nmod").next().unwrap().split("crate::").skip(1) {
            let names = import
                .strip_prefix('{')
                .map_or(import.split([':', ';', ')']).next(), |list| list.split('}').next());
            for used in names
                .unwrap()
                .split(',')
                .map(str::trim)
                .filter(|used| *used != module && !used.is_empty())
            {
                assert!(layer_of(used) < layer_of(module), "{path} uses {used}");
            }
        }
    }
}
