//! Reads a list as JSON, Python or numpy prints it: a board's rows, or the moves of a guess.
//!
//! ```text
//! ["o.", ".o"]      ('o.', '.o')      ['o.' '.o']                       o./.o
//! [['o' '.']        [array(['o', '.'], dtype=object)
//!  ['.' 'o']]        array(['.', 'o'], dtype=object)]                   o,./.,o
//! ```

use super::forgiving::ascii::prefix_len;
use super::line_end::MAX_LINE;
use crate::table::unescaped;

/// A printed list, or one of its items.
pub enum Printed {
    Null,
    /// A string without its quotes and escapes, or a number.
    Text(Vec<u8>),
    List(Vec<Printed>),
}

impl Printed {
    /// Gives `None` unless the text is one whole list. An object within it spoils it, and so does
    /// the `...` by which numpy shortens a long list.
    pub fn list(mut text: &[u8]) -> Option<Printed> {
        let list = (text.len() <= MAX_LINE).then(|| take_value(&mut text, 8))??;
        (matches!(list, Printed::List(_)) && text.trim_ascii().is_empty()).then_some(list)
    }

    /// Joins the items by the first separator, and those of inner lists by the next.
    pub fn joined(&self, separators: &[u8]) -> Option<Vec<u8>> {
        match (self, separators) {
            (Printed::Text(text), _) => Some(text.trim_ascii().into()),
            (Printed::List(items), [separator, inner @ ..]) => {
                let items: Option<Vec<_>> = items.iter().map(|item| item.joined(inner)).collect();
                Some(items?.join(separator))
            }
            _ => None,
        }
    }
}

/// Takes a value off the start of the text. `depth` is how many more brackets may open.
fn take_value(text: &mut &[u8], depth: u8) -> Option<Printed> {
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || b"._-".contains(&byte);
    let start = text.trim_ascii_start();
    let (word, rest) = start.split_at(prefix_len(start, is_in_word));
    *text = rest.get(1..).unwrap_or_default();
    match (word, rest.first()) {
        ([], Some(b'[' | b'(')) => take_items(text, depth.checked_sub(1)?).map(Printed::List),
        // A call such as `array([…])` or `np.str_('…')` stands for its argument.
        (_, Some(b'(')) => take_items(text, depth.checked_sub(1)?)?.pop(),
        ([] | b"b" | b"u", Some(&quote @ (b'"' | b'\''))) => take_string(text, quote),
        _ => {
            *text = rest;
            match word {
                [b'-' | b'0'..=b'9', ..] => Some(Printed::Text(word.into())),
                b"null" | b"None" | b"NaN" | b"nan" => Some(Printed::Null),
                _ => None,
            }
        }
    }
}

/// Takes the items of a list, and its closing bracket.
fn take_items(text: &mut &[u8], depth: u8) -> Option<Vec<Printed>> {
    let mut items = Vec::new();
    loop {
        *text = &text[prefix_len(text, |byte| byte.is_ascii_whitespace() || byte == b',')..];
        if text.starts_with(b"dtype=") {
            *text = &text[prefix_len(text, |byte| byte != b')')..];
        }
        if let [b']' | b')', rest @ ..] = text {
            *text = rest;
            return Some(items);
        }
        items.push(take_value(text, depth)?);
    }
}

/// Takes the rest of a string. It is spelled as JSON first, since Python differs only a little.
fn take_string(text: &mut &[u8], quote: u8) -> Option<Printed> {
    let mut json = vec![b'"'];
    while *text.first()? != quote {
        let (spelling, len): (&[u8], _) = match text {
            [b'\\', b'\'', ..] => (b"'", 2),
            [b'\\', b'x', ..] => (b"\\u00", 2),
            [b'\\', _, ..] => (&text[..2], 2),
            [b'"', ..] => (b"\\\"", 1),
            _ => (&text[..1], 1),
        };
        json.extend_from_slice(spelling);
        *text = &text[len..];
    }
    *text = &text[1..];
    json.push(b'"');
    Some(Printed::Text(unescaped(&json).into()))
}
