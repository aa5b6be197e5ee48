//! An input gives the same result wherever a chunk's border or a read's end falls.

mod extract;
#[cfg(feature = "tables")]
mod tables;

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::UNIX_EPOCH;

use proptest::prelude::*;

use super::compare::{Setup, piped};
use super::{Collect, Source};
use crate::board::{Board, Boards, Limit, Outcome};
use crate::input::compare::{Reading, read_whole};
use crate::input::tests::spelling::{damaged_files, untidy_files};
use crate::input::{Input, ReadOptions};
use crate::system::{Flow, Monitor, WorkerPool};
use crate::testing::seeded;
use crate::{Batch, ErrorKind};

fn mapped(text: &[u8]) -> Input {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text).and_then(|()| file.rewind()).unwrap();
    Input::File(file, "<input>")
}

fn utf16(text: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(text);
    let text = format!("\u{feff}{}", text.strip_prefix('\u{feff}').unwrap_or(&text));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

impl Setup<'_> {
    /// Panics unless the pipeline reads a board file as the forgiving reader alone does.
    fn assert_reads_as_a_board_file(&self, text: &[u8], input: Input) {
        let whole = read_whole(
            text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text),
            None,
            self.keep_going,
        );
        let mut read = self.read(input);
        if read.messages.pop_if(|last| last.contains("but no board")).is_some() {
            assert!(whole.text_lines > 0);
        } else if whole.messages.is_empty() {
            assert_eq!(read.text_lines, whole.text_lines);
        }
        assert_eq!((read.boards, read.messages), (whole.boards, whole.messages));
    }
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
        let text = if wide { String::from_utf8_lossy(&text).into_owned().into() } else { text };
        let bytes = if wide { utf16(&text) } else { text.clone() };
        let pool = WorkerPool::new(threads).unwrap();
        let setup = Setup { pool: &pool, options: Default::default(), chunk_size, keep_going };
        for input in [mapped(&bytes), piped(&bytes, read_size)] {
            setup.assert_reads_as_a_board_file(&text, input);
        }
    }
}

#[test]
fn a_packed_file_is_read_whole_or_ends_in_an_error() {
    let boards = Board::parse_all("o./.o\n#####/#RBO#/#####\n").unwrap();
    let file = boards.iter().cloned().collect::<Boards>().to_bytes();
    let pool = WorkerPool::new(1).unwrap();
    let setup = Setup { pool: &pool, options: Default::default(), chunk_size: 9, keep_going: true };
    let twice = file.repeat(2);
    for input in [mapped(&twice), piped(&twice, 1)] {
        let read = setup.read(input);
        assert!(read.boards.iter().flatten().eq(boards.iter().chain(&boards)));
        assert_eq!(read.messages, [""; 0]);
    }
    for at in 1..file.len() {
        let mut changed = file.clone();
        changed[at] ^= 1;
        for input in [mapped(&changed), piped(&file[..at], 7)] {
            assert_eq!(setup.read(input).messages.len(), 1, "{at}");
        }
    }
}

/// Streams the source with no limit, and calls `each` with every outcome.
fn stream(source: Source<'_>, mut each: impl FnMut(Outcome)) -> Result<(), crate::Error> {
    Batch::new(Limit::NONE).stream(source, |results| {
        results.outcomes().flatten().for_each(&mut each);
        Ok(std::ops::ControlFlow::Continue(()))
    })
}

#[test]
fn a_batch_gives_the_outcomes_before_a_bad_board() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(("1 4\n#oo#\n".repeat(50_000) + "1 3\no..\n").as_bytes()).unwrap();
    let mut outcomes = Vec::new();
    let error = stream(Source::file(file.path()), |outcome| outcomes.push(outcome)).unwrap_err();
    assert_eq!(outcomes, [Outcome::Unsolvable; 50_000]);
    assert!(error.to_string().contains(":100001:1: a coin is missing"));
}

/// A reader whose every read ends as the function says.
struct Failing(fn() -> io::Error);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(self.0())
    }
}

/// Two boards, and the start of a third that would pass for one too.
const CUT_OFF: &[&str] =
    &["1 2\noo\n1 2\noo\n\no.o\n", "o./.o\no./.o\n\no./.o", "id,board\n0,oo\n1,oo\n2,o./.o"];

#[test]
fn a_reader_that_fails_midway_gives_the_whole_boards_and_then_its_error() {
    for text in CUT_OFF {
        let mut count = 0;
        let failing = Failing(|| io::Error::other("the line went down"));
        let reader = text.as_bytes().chain(failing);
        let error = stream(Source::reader(reader), |_| count += 1).unwrap_err();
        assert_eq!((count, error.kind()), (2, ErrorKind::Io), "{text}");
        assert_eq!(error.to_string(), "cannot read <input>: the line went down");
    }
}

#[test]
fn a_stream_with_no_bytes_is_an_error_and_an_empty_file_is_not() {
    let pool = &WorkerPool::new(1).unwrap();
    let setup = Setup { pool, options: Default::default(), chunk_size: 9, keep_going: true };
    assert!(setup.read(piped(b"", 1)).messages[0].contains("ended with no bytes"));
    for input in [mapped(b""), piped(b"\n", 1), piped(&Boards::default().to_bytes(), 1)] {
        assert_eq!(setup.read(input), Reading::default());
    }
}

#[test]
fn a_file_that_changes_while_it_is_read_is_an_error() {
    let packed = Board::parse_all("oo").unwrap().into_iter().collect::<Boards>().to_bytes();
    let changes: [fn(&File) -> io::Result<()>; 2] =
        [|file| file.set_modified(UNIX_EPOCH), |mut file| file.write_all(b"\n")];
    let pool = &WorkerPool::new(1).unwrap();
    for bytes in [b"1 2\noo\n".repeat(100), packed.repeat(100)] {
        for (change, no_mapping) in changes.iter().flat_map(|it| [(it, false), (it, true)]) {
            let named = tempfile::NamedTempFile::new().unwrap();
            let mut file = File::options().append(true).open(&named).unwrap();
            file.write_all(&bytes).unwrap();
            let options = ReadOptions { no_mapping, ..ReadOptions::default() };
            let mut source = Source::inputs(vec![Input::Path(named.path().into())], options);
            source.settings.chunk_size = 9;
            let mut change = Some(change);
            let mut consumer = |_, _| {
                change.take().inspect(|change| change(&file).unwrap());
                Ok(Flow::Continue)
            };
            let error = source
                .run(&Collect::<Reading>::default(), pool, &Monitor::new(), &mut consumer)
                .unwrap_err();
            assert!(error.to_string().ends_with("changed while it was being read"), "{error}");
        }
    }
}

#[test]
fn a_readers_panic_reaches_the_caller() {
    for (text, boards) in CUT_OFF.iter().map(|&text| (text, 2)).chain([("", 0), ("oo\n\n", 1)]) {
        let mut count = 0;
        let reader = text.as_bytes().chain(Failing(|| panic!("on purpose")));
        let run = AssertUnwindSafe(|| stream(Source::reader(reader), |_| count += 1));
        let panic = catch_unwind(run).unwrap_err();
        assert_eq!((count, panic.downcast_ref()), (boards, Some(&"on purpose")), "{text}");
    }
}
