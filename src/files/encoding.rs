//! Detects a text's encoding and line endings, so that it can be read and then saved in the same
//! form.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The byte order mark.
const BOM: &str = "\u{feff}";

/// An encoding, with or without a BOM, and a line ending.
#[derive(Clone, Copy)]
pub struct TextFormat {
    encoding: &'static Encoding,
    has_bom: bool,
    line_end: &'static str,
}

impl TextFormat {
    /// The format of the files that gauntlet creates: UTF-8 with LF, and no BOM.
    pub const PLAIN: Self = Self { encoding: UTF_8, has_bom: false, line_end: "\n" };

    /// Decodes UTF-8, UTF-16 with its BOM, or a legacy encoding, and converts every line ending to LF. Also returns
    /// the format that was found.
    pub fn decode(bytes: &[u8]) -> (String, Self) {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        // A short list of names is too little to tell the legacy encodings apart without a hint.
        let guess = detector.guess(Some(b"fr"), Utf8Detection::Allow);
        // A BOM overrides the guess.
        let (text, encoding, _) = guess.decode(bytes);
        let has_bom = Encoding::for_bom(bytes).is_some();

        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
        // DOS tools end a file with Ctrl-Z, and concatenated files have BOMs in the middle.
        let text = text.trim_end_matches('\x1a').replace(BOM, "");
        (text, Self { encoding, has_bom, line_end })
    }

    /// Encodes text in this format. If the encoding cannot represent some character, the result is
    /// UTF-8 with a BOM instead.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut text = text.replace('\n', self.line_end);
        if self.has_bom {
            text.insert_str(0, BOM);
        }

        // `encoding_rs` can decode UTF-16, but cannot encode it.
        if self.encoding == UTF_16LE {
            return text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        }
        if self.encoding == UTF_16BE {
            return text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        }
        let (bytes, _, lacks_letter) = self.encoding.encode(&text);
        if lacks_letter { [BOM, &text].concat().into() } else { bytes.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_saved_again_as_it_was() {
        let files: [&[u8]; 5] = [
            b"\xc3\xa9\n",
            b"\xef\xbb\xbf\xc3\xa9\r\n",
            b"\xe9\r\n",
            b"\xff\xfe\xe9\0\r\0\n\0",
            b"\xfe\xff\0\xe9\0\n",
        ];
        for bytes in files {
            let (text, format) = TextFormat::decode(bytes);
            assert_eq!((&*text, &*format.encode(&text)), ("é\n", bytes));
        }
    }

    #[test]
    fn a_short_western_list_is_read_as_windows_1252() {
        for name in [
            "é",
            "Müller",
            "Søren Åberg",
            "João",
            "Núñez",
            "Zoë",
            "Straße",
            "Þór",
            "5 €",
            "O’Neil",
            "Šárka",
            "Çelik",
        ] {
            let text = format!("team,total\n{name},5\n");
            assert_eq!(TextFormat::decode(&encoding_rs::WINDOWS_1252.encode(&text).0).0, text);
        }
    }

    #[test]
    fn a_letter_that_the_encoding_lacks_is_not_lost() {
        let (_, windows) = TextFormat::decode(b"\xe9\r\n");
        assert_eq!(windows.encode("é象\n"), "\u{feff}é象\r\n".as_bytes());
    }
}
