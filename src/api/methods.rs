//! What can be done with a [`Board`] or with [`Boards`] that takes more than their own layer.

use std::path::Path;

use super::cells::{read_cells, write_cells};
use crate::board::{Board, Boards, GameState, Grid, Move, Part, step, write_canonical};
use crate::error::Error;
use crate::output::{Destination, format_extension, picture};
use crate::parallel::{Flow, WorkerPool};
use crate::simd::Simd;
use crate::text::shown_path;

impl Board {
    /// A board from its cells, row by row: 0 floor, 1 wall, 2 red, 3 blue, 4 hole, 5 coin.
    /// Rows and columns of 6, below and to the right, are padding and are taken off.
    ///
    /// ```
    /// use tiltmill::Board;
    ///
    /// let board = Board::from_cells(&[5, 0, 1, 0, 5, 0], 2, 3)?;
    /// assert_eq!(board, "o.#/.o.".parse()?);
    /// assert_eq!(board.to_cells(), [5, 0, 1, 0, 5, 0]);
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    ///
    /// # Errors
    /// A count of cells that is not `rows * cols`, or cells that are not a valid board.
    pub fn from_cells(cells: &[u8], rows: usize, cols: usize) -> Result<Board, Error> {
        if rows.checked_mul(cols) != Some(cells.len()) || cells.is_empty() {
            return Err(Error::usage(format!(
                "{} cells are no board of {rows}x{cols}",
                cells.len()
            )));
        }
        read_cells(cells, cols).map(|board| Board::from_unpacked(&board)).map_err(Error::bad_input)
    }

    /// The cells, as [`from_cells`](Board::from_cells) takes them.
    pub fn to_cells(&self) -> Vec<u8> {
        let mut cells = vec![0; self.rows() * self.cols()];
        write_cells(self.grid(), self.cols(), &mut cells);
        cells
    }

    /// The board after one move, and how the game stands. If the move ends the game, the board
    /// comes back as it was.
    ///
    /// ```
    /// use tiltmill::{Board, GameState, Move};
    ///
    /// let board: Board = "#####/#R.B#/#.#.#/#.O.#/#####".parse()?;
    /// let (board, state) = board.step(Move::Down);
    /// assert_eq!((&board, state), (&"#####/#...#/#.#.#/#ROB#/#####".parse()?, GameState::Playing));
    /// assert_eq!(board.step(Move::Right).1, GameState::Won);
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    #[must_use]
    pub fn step(&self, way: Move) -> (Board, GameState) {
        let grid = self.grid();
        let (position, state) = step(grid, grid.start(), way);
        (Board::from_grid(Grid { info: &grid.info.moved_to(position), ..grid }), state)
    }

    /// Of the board's eight turns and mirror images, the one whose rows, joined by `/`, sort
    /// first. It is the same for a board and all its images.
    ///
    /// ```
    /// use tiltmill::Board;
    ///
    /// let board: Board = "o./.o/.#".parse()?;
    /// assert_eq!(board.canonical(), "#./o./.o".parse()?);
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Board {
        let mut text = Vec::new();
        write_canonical(self.grid(), &mut Vec::new(), &mut text);
        String::from_utf8_lossy(&text).parse().expect("an image of a board is a board")
    }

    /// A picture of the board, as one `<svg>` element.
    pub fn to_svg(&self) -> String {
        picture::board_svg(self.grid())
    }
}

impl Boards {
    /// Makes one move on each board, as [`Board::step`] does. `way` gives the move for each index.
    /// A large batch is spread over all cores, and the new boards share their walls with the old.
    ///
    /// ```
    /// use tiltmill::{Batch, GameState, Move, Source};
    ///
    /// let boards = Batch::default().read(Source::texts(&[b".o.o.", b"o.o"]))?;
    /// let (boards, states) = boards.step(|_| Move::Left);
    /// assert_eq!(states, [GameState::Playing, GameState::Won]);
    /// assert_eq!(boards.get(0), Some("o.o..".parse()?));
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    #[must_use]
    pub fn step(&self, way: impl Fn(usize) -> Move + Sync) -> (Boards, Vec<GameState>) {
        let (mut moved, mut states) = (Boards::default(), vec![GameState::Playing; self.len()]);
        let step_part = |part: &Part, states: &mut [GameState]| {
            let mut infos = part.infos().to_vec();
            Simd::best().with_cpu_features(
                #[inline(always)]
                || {
                    let boards = part.grids().zip(part.indices());
                    for ((grid, index), (info, state)) in boards.zip(infos.iter_mut().zip(states)) {
                        let position;
                        (position, *state) = step(grid, grid.start(), way(index));
                        *info = info.moved_to(position);
                    }
                },
            );
            part.with_infos(infos)
        };
        self.for_each_part(&mut states, step_part, |part| moved.append(part));
        (moved, states)
    }

    /// The cells of every board, as [`Source::cells`](crate::Source::cells) takes them. Each board
    /// is padded with 6 to the [`largest`](Boards::largest) rows and columns.
    ///
    /// ```
    /// use tiltmill::{Batch, Source};
    ///
    /// let boards = Batch::default().read(Source::texts(&[b"o#o", b"oo"]))?;
    /// assert_eq!((boards.to_cells(), boards.largest()), (vec![5, 1, 5, 5, 5, 6], (1, 3)));
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    pub fn to_cells(&self) -> Vec<u8> {
        let (rows, cols) = self.largest();
        let mut cells = vec![0; self.len() * rows * cols];
        let write_part = |part: &Part, cells: &mut [u8]| {
            let boards = part.grids().zip(cells.chunks_exact_mut(rows * cols));
            boards.for_each(|(grid, cells)| write_cells(grid, cols, cells));
        };
        self.for_each_part(&mut cells, write_part, drop);
        cells
    }

    /// Writes the boards in the clean form to a file, which is replaced only once it is complete.
    ///
    /// # Errors
    /// A failed write, or an extension such as `.parquet` or `.gz` that promises another format.
    /// An older file is then left as it was.
    pub fn write_file(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        // To a command `-` is standard output, but here it is a name like any other.
        let path = if path.as_ref() == Path::new("-") { Path::new("./-") } else { path.as_ref() };
        if let Some(extension) = format_extension(path) {
            return Err(Error::usage(format!("boards are written as text, not as .{extension}")));
        }
        let out = Destination::open(Some(path), &[])?;
        self.write(&out).map_err(|cause| Error::io("write", &shown_path(path), cause))?;
        out.finish()
    }

    /// Gives `work` each part with its boards' share of `out`, and `take` the results in order.
    fn for_each_part<T: Send, R: Send>(
        &self,
        mut out: &mut [T],
        work: impl Fn(&Part, &mut [T]) -> R + Sync,
        mut take: impl FnMut(R),
    ) {
        /// Fewer boards are done sooner than threads start.
        const PARALLEL_FROM: usize = 1 << 15;
        let (work, per_board) = (&work, out.len() / self.len().max(1));
        let tasks = self.parts().iter().map(|part| {
            let own = out.split_off_mut(..part.indices().len() * per_board).expect("a share");
            move || work(part, own)
        });
        let pool = (self.len() >= PARALLEL_FROM).then(|| WorkerPool::up_to(None));
        match pool {
            Some(Ok(pool)) => {
                _ = pool.in_order(tasks, |result| {
                    take(result);
                    Ok(Flow::Continue)
                });
            }
            None | Some(Err(_)) => tasks.for_each(|mut task| take(task())),
        }
    }
}
