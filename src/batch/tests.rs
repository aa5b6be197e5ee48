//! The same result wherever a chunk's border or a read's end falls.

use std::io::{Cursor, Seek, Write};

use proptest::prelude::*;

use super::compare::{ShortReads, assert_chunks_agree};
use crate::Batch;
use crate::board::{Limit, Outcome};
use crate::input::Input;
use crate::input::tests::spelling::{damaged_files, untidy_files};
use crate::parallel::WorkerPool;
use crate::testing::seeded;

fn mapped(text: &[u8]) -> Input {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text).and_then(|()| file.rewind()).unwrap();
    Input::File(file, "<input>")
}

fn utf16(text: &[u8]) -> Vec<u8> {
    let text = format!("\u{feff}{}", String::from_utf8_lossy(text));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn chunks_and_reads_may_end_anywhere(
        text in prop_oneof![damaged_files(), untidy_files(20).prop_map(|(_, text)| text)],
        wide in prop::bool::weighted(0.1),
        (chunk_size, read_size, threads) in (1..300usize, 1..100usize, 1..4usize),
        keep_going: bool,
    ) {
        let (text, pool) = (if wide { utf16(&text) } else { text }, WorkerPool::new(threads).unwrap());
        let piped = Input::Reader(Box::new(ShortReads(Cursor::new(text.clone()), read_size)));
        for input in [mapped(&text), piped] {
            assert_chunks_agree(&pool, &text, input, chunk_size, keep_going);
        }
    }
}

#[test]
fn a_batch_gives_the_outcomes_before_a_bad_board() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(("1 4\n#oo#\n".repeat(50_000) + "1 3\no..\n").as_bytes()).unwrap();
    let mut outcomes = Vec::new();
    let error = Batch::new(Limit::NONE)
        .solve_file(file.path(), |outcome| outcomes.push(outcome))
        .unwrap_err();
    assert_eq!(outcomes, [Outcome::Unsolvable; 50_000]);
    assert!(error.to_string().contains(":100001:1: a coin is missing"));
}
