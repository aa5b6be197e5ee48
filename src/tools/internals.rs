//! The entry points of the benches and the fuzz targets. None of it is promised.

use std::io::Cursor;

use crate::board::{Answer, Block, Board, Boards, Judge, Limit, Puzzle};
use crate::engine::EngineSpec;
use crate::engine::planes::{Plane, Selection, WallPlanes};
use crate::input::compare::{assert_cell_agrees, assert_readers_agree};
use crate::input::{ChunkEnd, ReadOptions, ReadRules, Reader, Sink};
use crate::pipeline::compare::{Setup, piped};
use crate::system::WorkerPool;
use crate::system::simd::{BackEnd, Simd, with_back_end};
use crate::tools::check::{AnswerFile, Question};
use crate::tools::generate::Generator;

/// The names of the back ends that can run here.
pub fn back_ends() -> Vec<&'static str> {
    Simd::available().map(Simd::name).collect()
}

/// Each engine's name, and whether it has vector kernels.
pub fn engines() -> Vec<(String, bool)> {
    EngineSpec::all().into_iter().map(|spec| (spec.name, spec.vectorized)).collect()
}

fn back_end(name: &str) -> Simd {
    Simd::capped(name).expect("a back end that can run here")
}

/// The clean form of the first boards of seed 0, made on one thread.
pub fn generated(puzzle: Puzzle, count: u64) -> Vec<u8> {
    let boards = Generator::new(puzzle, count).threads(std::num::NonZeroUsize::MIN).run();
    let mut text = Vec::new();
    boards.expect("room for the boards").write(&mut text).expect("nothing that can fail");
    text
}

/// Gives a closure that reads a text, drops the boards, and counts them.
pub fn reader(simd: &str) -> impl FnMut(&[u8]) -> u64 + use<> {
    struct Discard;
    impl Sink for Discard {
        fn boards(&mut self, block: &Block, _: &[&[u8]]) {
            std::hint::black_box(block);
        }
    }
    let mut reader = Reader::new(ReadRules { simd: back_end(simd), ..ReadRules::default() });
    move |text| reader.read(text, text.len(), ChunkEnd::Last, &mut Discard).boards
}

/// Gives a closure that solves these boards, packed beforehand, and counts the wins.
pub fn solver(engine: &str, simd: &str, boards: &[Board]) -> impl FnMut() -> usize + use<> {
    let mut engine = (EngineSpec::named(engine).expect("an engine").build)(back_end(simd));
    let blocks: Vec<_> = boards.chunks(Block::CAPACITY).map(Block::of).collect();
    move || {
        let answers = blocks.iter().flat_map(|block| engine.answers(block, Limit::JUDGE));
        answers.filter(|&answer| answer != Answer::NO_WIN).count()
    }
}

/// Gives a closure that turns these boards, packed beforehand, into planes.
pub fn transposer(simd: &str, boards: &[Board]) -> impl FnMut() + use<> {
    #[inline(always)]
    fn transpose<B: BackEnd>(_: B, block: &Block, walls: &mut WallPlanes, planes: &mut [Plane]) {
        let selection = Selection::new(block, block.shapes(), |_| true);
        walls.load::<B::Lanes>(block, &selection);
        walls.write_planes::<B::Lanes>(selection.cols, std::hint::black_box(planes));
    }
    let blocks: Vec<_> = boards.chunks(Block::CAPACITY).map(Block::of).collect();
    let (simd, mut walls, mut planes) =
        (back_end(simd), WallPlanes::default(), vec![Plane::EMPTY; 64 * 64]);
    move || {
        for block in &blocks {
            with_back_end!(simd, |back_end| transpose(back_end, block, &mut walls, &mut planes));
        }
    }
}

/// Panics if the strict reader changes how any of this is read.
pub fn fuzz_strict(text: &[u8]) {
    // The strict reader needs some text after a board.
    assert_readers_agree(&[text, &[b'\n'; 130]].concat());
    assert_cell_agrees(text);
}

/// Panics if a board file or a table reads otherwise in small chunks than whole.
pub fn fuzz_forgiving(data: &[u8]) {
    fuzz_chunks(data, ReadOptions::default());
}

/// Panics if boards are extracted otherwise in small chunks than whole.
pub fn fuzz_extract(data: &[u8]) {
    fuzz_chunks(data, ReadOptions { extract: true, ..ReadOptions::default() });
}

/// Panics if a table with guesses, in any format, reads otherwise in small chunks than whole.
pub fn fuzz_tables(data: &[u8]) {
    fuzz_chunks(data, ReadOptions { guess_column: Some("guess".into()), ..ReadOptions::default() });
}

/// Panics if a packed file reads otherwise in small pieces than whole, or if a frame with good
/// checksums gives a board that is not valid. The frame has the data's shape, count and body.
pub fn fuzz_packed(data: &[u8]) {
    let &[size, puzzle, rows, cols, count, ref body @ ..] = data else { return };
    let file =
        crate::board::packed::file_of([puzzle % 4, rows % 66, cols % 66], count.into(), body);
    for board in Boards::from_bytes(&file).unwrap_or_default() {
        assert_eq!(board.to_string().parse::<Board>().ok(), Some(board));
    }
    for file in [file, [&crate::board::packed::MARK[..], data].concat()] {
        fuzz_chunks(&[&[size], &file[..]].concat(), ReadOptions::default());
    }
}

fn fuzz_chunks(data: &[u8], options: ReadOptions) {
    let [size, text @ ..] = data else { return };
    let pool = &WorkerPool::new(1).expect("no thread to start");
    let chunk_size = 1 + usize::from(size / 2);
    let keep_going = size % 2 == 0;
    Setup { pool, options, chunk_size, keep_going }.assert_chunks_agree(text, piped(text, 61));
}

/// Panics if a file of answers never ends, or if a reply with the wrong number passes.
pub fn fuzz_answers(text: &[u8]) {
    static BOARD: std::sync::LazyLock<Board> = std::sync::LazyLock::new(|| {
        "#####/#R.B#/#.#.#/#.O.#/#####".parse().expect("a board won in 2")
    });
    let Ok(mut file) = AnswerFile::new("answers".into(), Cursor::new(text.to_vec())) else {
        return;
    };
    for _ in 0..=text.len() {
        let Ok(Some(reply)) = file.next_reply() else { return };
        let reply = reply.as_bytes();
        for judge in [None, Some(Judge::ALL[2])] {
            let passes =
                Question { judge, limit: Limit::JUDGE }.judge(BOARD.grid(), Some(2), reply).is_ok();
            assert!(
                !passes || reply.contains(&b'2') && (judge.is_none() || reply.ends_with(b"DR"))
            );
        }
    }
    panic!("more replies than bytes");
}
