//! Text for people: users' bytes made safe for a terminal, and counted nouns.

use std::path::Path;

use itertools::Itertools;

/// Gives each character in a form that is safe to show. Control characters, invisible ones and bytes that are
/// not UTF-8 come as escapes, so that nothing in a file or a name can drive the terminal.
pub(crate) fn shown_characters(bytes: &[u8]) -> impl Iterator<Item = String> {
    bytes.utf8_chunks().flat_map(|chunk| {
        let valid = chunk.valid().chars().map(|character| match character {
            '\\' | '\'' | '"' => character.to_string(),
            _ => character.escape_debug().to_string(),
        });
        valid.chain(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")))
    })
}

pub(crate) fn shown(bytes: &[u8]) -> String {
    shown_characters(bytes).collect()
}

pub(crate) fn shown_path(path: &Path) -> String {
    shown(path.as_os_str().as_encoded_bytes())
}

/// Counts a noun: `1 row`, `2 rows`, `1,000,000 boards`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    let digits = count.to_string();
    let digits = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",");
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_what_could_drive_a_terminal() {
        assert_eq!(shown(b"\x1b[2J\t\xff'a'"), r"\u{1b}[2J\t\xff'a'");
        assert_eq!(shown("예제\u{202e}\u{9b}".as_bytes()), r"예제\u{202e}\u{9b}");
    }

    #[test]
    fn counts_nouns() {
        assert_eq!([counted(1, "row"), counted(1_234_567, "row")], ["1 row", "1,234,567 rows"]);
    }
}
