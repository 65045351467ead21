//! Tokenises a Java source, which is enough to learn what it declares and uses.

use std::ops::Range;

/// The opening and closing delimiters of comments, text blocks, strings and character literals.
const SKIPPED: [(&str, &str); 5] =
    [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];

/// The tokens of a Java source, without its comments, strings and character literals.
#[derive(Clone)]
pub struct Outline {
    tokens: Vec<String>,
    /// The byte offset of each token in the source.
    offsets: Vec<usize>,
}

/// Where a `main` method lies among the tokens.
struct MainMethod {
    /// How many braces enclose the method.
    depth: i32,
    /// The tokens from its opening brace up to its closing brace.
    body: Range<usize>,
}

impl Outline {
    /// Tokenises a source, which need not compile.
    pub fn of(source: &str) -> Self {
        let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
        let mut tokens = Vec::new();
        let mut offsets = Vec::new();
        let mut rest = source.trim_start();
        while let Some(first) = rest.chars().next() {
            if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| rest.starts_with(open)) {
                let is_comment = open.starts_with('/');
                rest = skip_past(&rest[open.len()..], close, !is_comment);
            } else {
                // A token is a whole word, or else a single character.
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

    /// The byte range of the source's `package` statement, if it has one.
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
        let mut types = Vec::new();
        let mut depth = 0;
        let mut is_public = false;
        for pair in self.tokens.windows(2) {
            match &*pair[0] {
                "{" | "(" => depth += 1,
                "}" | ")" => depth -= 1,
                "public" if depth == 0 => is_public = true,
                word if depth == 0 && begins_type(word) && is_name(&pair[1]) => {
                    let place = if is_public { 0 } else { types.len() };
                    types.insert(place, &*pair[1]);
                    is_public = false;
                }
                _ => {}
            }
        }
        types
    }

    /// Whether the source declares a type of this name, at any depth.
    pub fn declares(&self, name: &str) -> bool {
        self.tokens.windows(2).any(|pair| begins_type(&pair[0]) && pair[1] == name)
    }

    /// The names of the concrete classes that the source declares, at any depth.
    pub fn classes(&self) -> impl Iterator<Item = &str> {
        // After a dot, `class` is part of a literal such as `Foo.class`.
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

    /// Whether the source has a method or a constructor with a body.
    pub fn has_code(&self) -> bool {
        self.has_phrase(&[")", "{"]) || self.has_phrase(&[")", "throws"])
    }

    /// Whether the source seems to speak the protocol: it has a `main`, and reads or splits lines.
    pub fn reads_lines(&self) -> bool {
        let signs =
            ["split", "StringTokenizer", "hasNext", "hasNextLine", "readLine", "readln", "lines"];
        self.has_phrase(&["void", "main", "("]) && signs.iter().any(|sign| self.mentions(sign))
    }

    /// Whether this is a compact source file, in which `main` stands outside any class, as Java 25
    /// allows.
    pub fn is_compact(&self) -> bool {
        self.main_methods().iter().any(|main| main.depth == 0)
    }

    /// The bytes between the braces of the first `main` that uses the course's display classes.
    pub fn main_with_display(&self) -> Option<Range<usize>> {
        let uses_display = |body: &Range<usize>| {
            self.tokens[body.clone()].iter().any(|token| token.contains("Swing"))
        };
        let body = self.main_methods().into_iter().map(|main| main.body).find(uses_display)?;
        Some(self.offsets[body.start] + 1..self.offsets[body.end])
    }

    /// Finds every `void main(` that is followed by a complete body.
    fn main_methods(&self) -> Vec<MainMethod> {
        let mut methods = Vec::new();
        for (start, signature) in self.tokens.windows(3).enumerate() {
            if signature == ["void", "main", "("]
                && let Some(body) = self.block_after(start)
            {
                let depth = self.tokens[..start].iter().map(|token| depth_change(token)).sum();
                methods.push(MainMethod { depth, body });
            }
        }
        methods
    }

    /// The tokens from the first `{` after `start` up to, but not including, its matching `}`.
    fn block_after(&self, start: usize) -> Option<Range<usize>> {
        let open = start + self.tokens[start..].iter().position(|token| token == "{")?;
        let mut depth = 0;
        for (index, token) in self.tokens.iter().enumerate().skip(open) {
            depth += depth_change(token);
            if depth == 0 {
                return Some(open..index);
            }
        }
        None
    }

    /// For each statement that begins with `keyword`, the parts of the dotted name that follows.
    fn names_after(&self, keyword: &str) -> impl Iterator<Item = Vec<&str>> {
        self.tokens.split(|token| token == ";").filter_map(move |statement| {
            let (first, rest) = statement.split_first()?;
            let words = rest.iter().map(String::as_str);
            (first == keyword).then(|| words.filter(|w| is_name(w) && *w != "static").collect())
        })
    }
}

/// How a token changes the nesting depth of braces.
fn depth_change(token: &str) -> i32 {
    match token {
        "{" => 1,
        "}" => -1,
        _ => 0,
    }
}

fn begins_type(token: &str) -> bool {
    matches!(token, "class" | "interface" | "enum" | "record")
}

fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$')
}

/// The text after the first `close`. If `has_escapes` is set, a backslash hides the next character.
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
