//! Each stage of the way from file to answer: `cargo bench`.

#![allow(missing_docs)]

use std::num::NonZeroUsize;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main};
use tiltmill::internals::{back_ends, engines, generated, reader, solver, transposer};
use tiltmill::{Batch, Board, Generator, Puzzle, Source};

const PUZZLES: [Puzzle; 2] = [Puzzle::Marbles, Puzzle::Coins];
/// These are too many boards for the branch predictor to learn.
const BOARDS: u64 = 20_000;

fn group<'a>(
    criterion: &'a mut Criterion,
    stage: &str,
    puzzle: Puzzle,
    boards: u64,
) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(format!("{stage}/{puzzle}"));
    group.throughput(Throughput::Elements(boards));
    group
}

fn reading(criterion: &mut Criterion) {
    for puzzle in PUZZLES {
        let mut group = group(criterion, "read", puzzle, BOARDS);
        let clean = generated(puzzle, BOARDS);
        for simd in back_ends() {
            let mut read = reader(simd);
            group.bench_function(format!("strict/{simd}"), |bencher| bencher.iter(|| read(&clean)));
        }
        let untidy = String::from_utf8_lossy(&clean).replace('\n', " \n");
        let mut read = reader("auto");
        group.bench_function("forgiving", |bencher| bencher.iter(|| read(untidy.as_bytes())));
    }
}

fn solving(criterion: &mut Criterion) {
    for puzzle in PUZZLES {
        let boards =
            Board::parse_all(generated(puzzle, BOARDS)).expect("generated boards are good");
        let mut group = group(criterion, "solve", puzzle, BOARDS);
        for (engine, has_kernels) in engines() {
            for simd in if has_kernels { back_ends() } else { vec!["auto"] } {
                let name = if has_kernels { format!("{engine}/{simd}") } else { engine.clone() };
                let mut solve = solver(&engine, simd, &boards);
                group.bench_function(name, |bencher| bencher.iter(&mut solve));
            }
        }
    }
}

/// Times the transposition, and the two kernels that work on planes, at one size and at mixed
/// sizes.
fn planes(criterion: &mut Criterion) {
    let marbles = ["12", "24", "11..25x11..25"].map(|size| (Puzzle::Marbles, size));
    let coins = ["10", "20", "2..20x2..20"].map(|size| (Puzzle::Coins, size));
    for (puzzle, size) in marbles.into_iter().chain(coins) {
        let generator = Generator::new(puzzle, BOARDS).size(size.parse().expect("a size"));
        let boards: Vec<_> = generator.run().expect("room for the boards").iter().collect();
        let mut group = group(criterion, "planes", puzzle, BOARDS);
        for simd in back_ends() {
            let mut transpose = transposer(simd, &boards);
            group.bench_function(format!("{size}/transpose/{simd}"), |bencher| {
                bencher.iter(&mut transpose)
            });
            let mut solve = solver("auto", simd, &boards);
            group
                .bench_function(format!("{size}/solve/{simd}"), |bencher| bencher.iter(&mut solve));
        }
    }
}

fn whole_pipeline(criterion: &mut Criterion) {
    const BOARDS: u64 = 500_000;
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    for puzzle in PUZZLES {
        let file = tempfile::NamedTempFile::new().expect("a temporary file");
        std::fs::write(&file, generated(puzzle, BOARDS)).expect("room for the boards");
        let mut group = group(criterion, "pipeline", puzzle, BOARDS);
        for (name, threads) in [("one-core", NonZeroUsize::MIN), ("all-cores", cores)] {
            let batch = Batch::default().threads(threads);
            group.bench_function(name, |bencher| {
                bencher.iter(|| batch.solve(Source::file(file.path())).expect("a good file"))
            });
        }
    }
}

criterion_group! {
    name = stages;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2));
    targets = reading, solving, planes, whole_pipeline
}
criterion_main!(stages);
