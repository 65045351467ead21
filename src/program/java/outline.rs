//! As much of a Java source as it takes to know what it declares and uses.

use std::ops::Range;

/// How comments, strings and characters open and close.
const SKIPPED: [(&str, &str); 5] =
    [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];

/// The words and symbols of a source, without comments, strings and characters.
pub struct Outline {
    tokens: Vec<String>,
    /// Where each begins in the source.
    offsets: Vec<usize>,
}

impl Outline {
    /// Splits a source. It need not compile.
    pub fn of(source: &str) -> Self {
        let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
        let (mut tokens, mut rest) = (Vec::new(), source.trim_start());
        let mut offsets = Vec::new();
        while let Some(first) = rest.chars().next() {
            if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| rest.starts_with(open)) {
                rest = skip_past(&rest[open.len()..], close, !open.starts_with('/'));
            } else {
                let end = rest.find(|c| !is_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
                tokens.push(rest[..end].to_owned());
                offsets.push(source.len() - rest.len());
                rest = &rest[end..];
            }
            rest = rest.trim_start();
        }
        Self { tokens, offsets }
    }

    /// Whether this word occurs.
    pub fn mentions(&self, name: &str) -> bool {
        self.tokens.iter().any(|token| token == name)
    }

    /// The parts of the package's name.
    pub fn package(&self) -> Vec<&str> {
        self.names_after("package").next().unwrap_or_default()
    }

    /// The bytes of its `package` statement.
    pub fn package_statement(&self) -> Option<Range<usize>> {
        let end = self.tokens.iter().position(|token| token == ";")?;
        (self.tokens[0] == "package").then(|| self.offsets[0]..self.offsets[end] + 1)
    }

    /// The parts of each imported name.
    pub fn imports(&self) -> impl Iterator<Item = Vec<&str>> {
        self.names_after("import")
    }

    /// The top-level types, with a public one first.
    pub fn types(&self) -> Vec<&str> {
        let (mut types, mut depth, mut is_public) = (Vec::new(), 0, false);
        for pair in self.tokens.windows(2) {
            match &*pair[0] {
                "{" | "(" => depth += 1,
                "}" | ")" => depth -= 1,
                "public" if depth == 0 => is_public = true,
                word if depth == 0 && begins_type(word) && is_name(&pair[1]) => {
                    let place = if std::mem::take(&mut is_public) { 0 } else { types.len() };
                    types.insert(place, &*pair[1]);
                }
                _ => {}
            }
        }
        types
    }

    /// Whether it declares a type of this name, at any depth.
    pub fn declares(&self, name: &str) -> bool {
        self.tokens.windows(2).any(|pair| begins_type(&pair[0]) && pair[1] == name)
    }

    /// Its classes at any depth: not its interfaces, nor those that are abstract.
    pub fn classes(&self) -> impl Iterator<Item = &str> {
        let declares = |at: &usize| {
            self.tokens[*at] == "class"
                && (*at == 0 || !["abstract", "."].contains(&&*self.tokens[at - 1]))
        };
        (0..self.tokens.len().saturating_sub(1)).filter(declares).map(|at| &*self.tokens[at + 1])
    }

    /// Whether these words occur in a row.
    pub fn has_phrase(&self, words: &[&str]) -> bool {
        self.tokens.windows(words.len()).any(|window| window == words)
    }

    /// The names of the methods that it declares to return a number or nothing.
    pub fn methods(&self) -> impl Iterator<Item = &str> {
        let declares = |three: &&[String]| {
            ["int", "Integer", "long", "void"].contains(&&*three[0]) && three[2] == "("
        };
        self.tokens.windows(3).filter(declares).map(|three| &*three[1])
    }

    /// Whether it seems to speak the protocol: it has a `main`, and takes lines apart.
    pub fn reads_lines(&self) -> bool {
        let signs =
            ["split", "StringTokenizer", "hasNext", "hasNextLine", "readLine", "readln", "lines"];
        self.has_phrase(&["void", "main", "("]) && signs.iter().any(|sign| self.mentions(sign))
    }

    /// Whether `main` stands outside any class, as Java 25 allows.
    pub fn is_compact(&self) -> bool {
        self.main_bodies().any(|(depth, _)| depth == 0)
    }

    /// The bytes between the braces of the first `main` that uses the course's display classes.
    pub fn main_with_display(&self) -> Option<Range<usize>> {
        let uses_display = |body: &Range<usize>| {
            self.tokens[body.clone()].iter().any(|token| token.contains("Swing"))
        };
        let body = self.main_bodies().map(|(_, body)| body).find(uses_display)?;
        Some(self.offsets[body.start] + 1..self.offsets[body.end])
    }

    /// How deep each `main` lies in braces, and the tokens from its own opening one to its last.
    fn main_bodies(&self) -> impl Iterator<Item = (i32, Range<usize>)> {
        let step = |token: &String| i32::from(token == "{") - i32::from(token == "}");
        let names =
            self.tokens.windows(3).enumerate().filter(|(_, three)| *three == ["void", "main", "("]);
        names.filter_map(move |(name, _)| {
            let open = name + self.tokens[name..].iter().position(|token| token == "{")?;
            let mut depth = 0;
            let length = self.tokens[open..].iter().position(|token| {
                depth += step(token);
                depth == 0
            })?;
            Some((self.tokens[..name].iter().map(step).sum(), open..open + length))
        })
    }

    fn names_after(&self, keyword: &str) -> impl Iterator<Item = Vec<&str>> {
        self.tokens.split(|token| token == ";").filter_map(move |statement| {
            let (first, rest) = statement.split_first()?;
            let words = rest.iter().map(String::as_str);
            (first == keyword).then(|| words.filter(|w| is_name(w) && *w != "static").collect())
        })
    }
}

fn begins_type(token: &str) -> bool {
    matches!(token, "class" | "interface" | "enum" | "record")
}

fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$')
}

fn skip_past<'a>(text: &'a str, close: &str, has_escapes: bool) -> &'a str {
    let mut characters = text.char_indices();
    while let Some((index, character)) = characters.next() {
        if let Some(rest) = text[index..].strip_prefix(close) {
            return rest;
        }
        if character == '\\' && has_escapes {
            characters.next();
        }
    }
    ""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_hide_nothing_and_declare_nothing() {
        let outline = Outline::of(
            r#"/* class A { */ package a.b; import static c.D.*; // it's class B {
            class Helper { char c = '\''; String s = "\"class C {"; class Inner {} }
            public final class Main { Other other; }"#,
        );
        assert_eq!(outline.package(), ["a", "b"]);
        assert_eq!(outline.imports().collect::<Vec<_>>(), [["c", "D"]]);
        assert_eq!(outline.types(), ["Main", "Helper"]);
        assert!(outline.declares("Inner") && outline.mentions("Other") && !outline.mentions("C"));
    }
}
