//! A state as two numbers of runs, and the set of those that a search has seen.

/// The number that the graph gave a run of floor. The lowest few stand for no run.
pub(super) type RunNumber = u32;

/// Every run's number is below this, since a line has at most 31 runs.
pub(super) const RUN_NUMBERS: usize = 4096;
pub(super) const HOLE: RunNumber = 0;
/// These two take blue's place when it is in red's run, and say which has the lower offset.
pub(super) const RED_FIRST: RunNumber = 1;
pub(super) const BLUE_FIRST: RunNumber = 2;
pub(super) const FIRST_RUN: RunNumber = 3;

/// The runs that the marbles will roll along next.
/// ```text
/// | blue's run: 16 bits | red's run: 16 bits |
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State(u32);

impl State {
    /// The game is over wherever blue is in the hole, so two such states are free to stand for
    /// how it ended.
    pub const LOST: State = State(0);
    pub const WON: State = State(1);

    pub fn new(red: RunNumber, blue: RunNumber) -> State {
        State(blue << 16 | red)
    }

    pub fn red(self) -> RunNumber {
        self.0 & 0xFFF
    }

    pub fn blue(self) -> RunNumber {
        self.0 >> 16 & 0xFFF
    }

    pub fn is_playing(self) -> bool {
        self.blue() != HOLE
    }
}

/// A state with what the search asks about it. Each marble's run gives a part of every field, so
/// the whole is one XOR of two words from the graph.
/// ```text
/// | 2 bits clear | red's run XOR blue's: 12 | its word in `SeenStates`: 18 | the state: 32 |
/// ```
#[derive(Clone, Copy, Default)]
pub(super) struct Successor(u64);

impl Successor {
    /// A part that makes any successor unusual.
    pub const UNUSUAL: Successor = Successor(0b11 << 62);

    #[inline(always)]
    pub fn new(state: State) -> Successor {
        Successor::red_part(state.red()).with(Successor::blue_part(state.blue()))
    }

    #[inline(always)]
    pub fn red_part(run: RunNumber) -> Successor {
        let run = u64::from(run);
        Successor(run << 50 | (run / 64 * RUN_NUMBERS as u64) << 32 | run)
    }

    #[inline(always)]
    pub fn blue_part(run: RunNumber) -> Successor {
        Successor(u64::from(run) * (1 << 50 | 1 << 32 | 1 << 16))
    }

    pub fn with(self, other_part: Successor) -> Successor {
        Successor(self.0 ^ other_part.0)
    }

    pub fn state(self) -> State {
        State(self.0 as u32)
    }

    /// Whether in each of them red is still on the board, and not in blue's run.
    #[inline(always)]
    pub fn are_usual([a, b, c, d]: [Successor; 4]) -> bool {
        // Taking one from a field that is zero sets the clear bits above it.
        let less_one = |successor: Successor| successor.0.wrapping_sub(1 << 50 | 1);
        (less_one(a) | less_one(b) | less_one(c) | less_one(d)) & (1 << 63 | 1 << 15) == 0
    }

    fn word(self) -> usize {
        (self.0 >> 32) as usize % WORDS
    }
}

/// A bit for each state. Those in which the game is over are always there, so none is ever new.
///
/// A word is 64 of red's runs, and the words go by blue's run before they go to red's next 64.
/// Runs are numbered from 0 as they are met, so the words in use lie close together.
pub(super) struct SeenStates(Box<[u64; WORDS]>);

const WORDS: usize = RUN_NUMBERS * RUN_NUMBERS / 64;

impl SeenStates {
    pub fn new() -> SeenStates {
        let mut words = vec![0; WORDS];
        for by_blue in words.chunks_exact_mut(RUN_NUMBERS) {
            by_blue[HOLE as usize] = u64::MAX;
        }
        SeenStates(words.try_into().expect("as long as the array"))
    }

    /// Forgets the states of a graph with this many runs.
    #[inline(always)]
    pub fn clear(&mut self, runs: usize) {
        for by_blue in self.0.chunks_exact_mut(RUN_NUMBERS).take(runs.div_ceil(64)) {
            by_blue[RED_FIRST as usize..runs].fill(0);
        }
    }

    #[inline(always)]
    pub fn contains(&self, state: State) -> bool {
        self.0[Successor::new(state).word()] >> (state.red() % 64) & 1 == 1
    }

    /// A function that adds a state and says whether it is new. It keeps the table's address in a
    /// register.
    #[inline(always)]
    pub fn inserter(&mut self) -> impl FnMut(Successor) -> bool {
        let words = &mut *self.0;
        move |successor| {
            let word = &mut words[successor.word()];
            let bit = 1 << (successor.0 % 64);
            std::mem::replace(word, *word | bit) & bit == 0
        }
    }
}
