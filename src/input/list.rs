//! A list as JSON, Python or numpy prints it: of a board's rows, or of rows of cells.
//!
//! ```text
//! ["o.", ".o"]      ('o.', '.o')      ['o.' '.o']                       o./.o
//! [['o' '.']        [array(['o', '.'], dtype=object)
//!  ['.' 'o']]        array(['.', 'o'], dtype=object)]                   o,./.,o
//! ```

use super::escapes::unescaped;

/// The list's items with `separator` between them, and commas between those of an inner list.
///
/// `None` unless the text is one whole list of strings or numbers. A null is neither, nor is the
/// `...` by which numpy shortens a long list.
pub(super) fn joined(text: &[u8], separator: u8) -> Option<Vec<u8>> {
    let mut rest = text;
    let mut joined = Vec::new();
    // For each open bracket, whether it is a list's.
    let mut brackets = Vec::new();
    let mut depth = 0;
    let mut is_first = true;
    loop {
        let token = take_token(&mut rest)?;
        if matches!(token, Token::List | Token::Item(_)) && !is_first {
            joined.push(*[separator, b','].get(usize::checked_sub(depth, 1)?)?);
        }
        match token {
            Token::List if depth < 2 => {
                brackets.push(true);
                depth += 1;
                is_first = true;
            }
            Token::Item(item) if depth > 0 => {
                joined.extend_from_slice(unescaped(item).trim_ascii());
                is_first = false;
            }
            Token::Call => brackets.push(false),
            Token::Close if brackets.pop()? => {
                depth -= 1;
                is_first = false;
            }
            Token::Close => {}
            Token::End if brackets.is_empty() && !is_first => return Some(joined),
            _ => return None,
        }
    }
}

enum Token<'a> {
    /// The bracket that opens a list or a tuple.
    List,
    /// A name and its bracket, such as `array(`.
    Call,
    Close,
    Item(&'a [u8]),
    End,
}

fn take_token<'a>(text: &mut &'a [u8]) -> Option<Token<'a>> {
    let count = |text: &[u8], test: fn(&u8) -> bool| text.iter().take_while(|it| test(it)).count();
    let mut rest = &text[count(text, |byte| byte.is_ascii_whitespace() || *byte == b',')..];
    if rest.starts_with(b"dtype=") {
        rest = &rest[count(rest, |byte| *byte != b')')..];
    }
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-".contains(byte);
    let (word, rest) = rest.split_at(count(rest, is_in_word));
    let (token, len) = match (word, rest) {
        ([], []) => (Token::End, 0),
        ([], [b'[' | b'(', ..]) => (Token::List, 1),
        ([], [b']' | b')', ..]) => (Token::Close, 1),
        ([b'-' | b'0'..=b'9', ..], _) => (Token::Item(word), 0),
        (_, [b'(', ..]) => (Token::Call, 1),
        ([] | b"b" | b"u", [quote @ (b'"' | b'\''), inner @ ..]) => {
            let len = memchr::memchr(*quote, inner)?;
            (Token::Item(&inner[..len]), len + 2)
        }
        _ => return None,
    };
    *text = &rest[len..];
    Some(token)
}
