//! What a search found, for a program and in words.

use std::fmt;

use crate::base::space::{Size, count_of, spell};
use crate::pattern::PASSES;
use crate::proof::Proved;
use crate::table::Layout;
use crate::table::forms::Repeat;

/// How sure a [`Pattern`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A theorem or a finite check covers every position.
    Proved,
    /// It holds as far as was computed, and may break later.
    Observed,
    /// None was found.
    Unknown,
}

/// The pattern of a game's values, from [`Solver::pattern`](crate::Solver::pattern). `Display` says it in words.
#[derive(Clone, PartialEq, Eq)]
pub struct Pattern {
    finding: Finding,
    searched: Size,
}

#[derive(Clone, PartialEq, Eq)]
enum Finding {
    Proved(Proved<Layout>),
    Observed(Layout),
    Nothing { largest_constant: u64 },
}

/// The pattern of one heap: `G(n + period) = G(n) + saltus` for all `n >= preperiod`. The
/// preperiod and the period are the least that hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Period {
    /// The first heap from which it holds.
    pub preperiod: u64,
    /// How many heaps one repetition spans.
    pub period: u64,
    /// What each repetition adds to the values.
    pub saltus: u64,
}

/// The positions `corner + a*rays[0] + b*rays[1]` for whole `a, b >= 0`, whose values repeat in `a`
/// and, separately, in `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sector {
    /// Where the rays start: the least coordinates on the board.
    pub corner: [u64; 2],
    /// The steps `[dx, dy]` along its two edges.
    pub rays: [[u64; 2]; 2],
    /// After how many steps along each ray the values start to repeat.
    pub preperiods: [u64; 2],
    /// Every how many steps along each ray they repeat.
    pub periods: [u64; 2],
}

impl Pattern {
    pub(super) fn proved(layout: Proved<Layout>, searched: Size) -> Self {
        Self { finding: Finding::Proved(layout), searched }
    }

    pub(super) fn observed(layout: Layout, searched: Size) -> Self {
        Self { finding: Finding::Observed(layout), searched }
    }

    pub(super) fn unknown(searched: Size, largest_constant: u64) -> Self {
        Self { finding: Finding::Nothing { largest_constant }, searched }
    }

    pub(super) fn layout(&self) -> Option<&Layout> {
        match &self.finding {
            Finding::Proved(proved) => Some(proved.pattern()),
            Finding::Observed(layout) => Some(layout),
            Finding::Nothing { .. } => None,
        }
    }

    pub(super) fn into_layout(self) -> Option<Layout> {
        match self.finding {
            Finding::Proved(proved) => Some(proved.into_pattern()),
            Finding::Observed(layout) => Some(layout),
            Finding::Nothing { .. } => None,
        }
    }

    /// How sure it is.
    pub fn status(&self) -> Status {
        match self.finding {
            Finding::Proved(_) => Status::Proved,
            Finding::Observed(_) => Status::Observed,
            Finding::Nothing { .. } => Status::Unknown,
        }
    }

    /// The size that was solved. An observed pattern holds throughout it.
    pub fn searched(&self) -> &[u64] {
        self.searched.sides()
    }

    /// The period, if the game has one coordinate and a pattern was found.
    pub fn period(&self) -> Option<Period> {
        let (Repeat { start: preperiod, period }, saltus) = match self.layout()? {
            Layout::Periodic(periodic) => (periodic.repeat, periodic.saltus),
            #[cfg(feature = "full")]
            Layout::Stretches(stretches) => (stretches.repeat, stretches.saltus),
            _ => return None,
        };
        Some(Period { preperiod, period, saltus })
    }

    /// The sectors, from the x axis round to the y axis. There are none unless the game has two
    /// coordinates and a pattern was found.
    pub fn sectors(&self) -> Vec<Sector> {
        let Some(Layout::Fold(fold)) = self.layout() else {
            return Vec::new();
        };
        let sectors = fold.root.leaves().into_iter().map(|(leaf, rays)| Sector {
            corner: fold.corner,
            rays,
            preperiods: leaf.repeats.map(|repeat| repeat.start),
            periods: leaf.repeats.map(|repeat| repeat.period),
        });
        sectors.collect()
    }

    /// How many values a table of the pattern stores, if one was found.
    pub fn cells(&self) -> Option<u64> {
        self.layout().map(Layout::cells)
    }
}

#[cfg(feature = "full")]
impl Pattern {
    /// The digits that the pattern reads, if it is an automaton: `base K`, `zeckendorf`, or
    /// `recurrence A,B` for the places `U(i+1) = A*U(i) + B*U(i-1)` that start 1, `A + 1`.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let pattern = Solver::new(&"wythoff".parse::<Game>()?).outcomes(true).pattern()?;
    /// assert_eq!(pattern.numeration().as_deref(), Some("zeckendorf"));
    /// assert_eq!(pattern.states(), Some(14));
    /// assert!(pattern.dot().unwrap().starts_with("digraph"));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn numeration(&self) -> Option<String> {
        Some(self.automaton()?.numeration.to_string())
    }

    /// How many states it has, if it is an automaton.
    pub fn states(&self) -> Option<u64> {
        Some(self.automaton()?.states() as u64)
    }

    /// A drawing in Graphviz's language, if it is an automaton.
    pub fn dot(&self) -> Option<String> {
        Some(self.automaton()?.dot())
    }

    fn automaton(&self) -> Option<&crate::table::automaton::Automaton> {
        if let Layout::Automaton(automaton) = self.layout()? { Some(automaton) } else { None }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = match self.searched() {
            [heaps] => format!("up to heap {}", heaps - 1),
            _ => format!("within {}", self.searched),
        };
        match self.finding {
            Finding::Proved(_) => write!(f, "Proved: ")?,
            Finding::Observed(_) => write!(f, "Observed {range}, but not proved: ")?,
            Finding::Nothing { .. } if self.searched().len() > 2 => {
                return write!(f, "Unknown: no digit automaton was found.");
            }
            Finding::Nothing { largest_constant }
                if self.searched().iter().any(|side| side / PASSES < largest_constant) =>
            {
                return write!(
                    f,
                    "Unknown: the game was solved {range}, which is too little for moves that \
                     may reach {largest_constant}."
                );
            }
            Finding::Nothing { .. } => return write!(f, "Unknown: no pattern was found {range}."),
        }
        #[cfg(feature = "full")]
        if let Some(automaton) = self.automaton() {
            return write!(f, "{automaton}.");
        }
        if let Some(Period { preperiod, period, saltus }) = self.period() {
            write!(f, "period {period} from heap {preperiod}")?;
            return if saltus > 0 {
                write!(f, ", rising by {saltus} each period.")
            } else {
                write!(f, ".")
            };
        }
        let (sectors, cells) = (self.sectors(), self.cells().unwrap_or(0));
        let (count, stored) = (count_of(sectors.len(), "sector"), count_of(cells, "stored value"));
        write!(f, "periodic in {count}, with {stored}.")?;
        for Sector { rays, preperiods, periods, .. } in &sectors {
            let [first, second] = [0, 1].map(|at| {
                format!(
                    "along {} period {} from step {}",
                    spell(&rays[at]),
                    periods[at],
                    preperiods[at]
                )
            });
            write!(f, "\n  {first}; {second}")?;
        }
        match sectors.first().map(|sector| sector.corner) {
            None | Some([0, 0]) => Ok(()),
            Some(corner) => write!(f, "\nThe rays start at {}.", spell(&corner)),
        }
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pattern").field(&self.to_string()).finish()
    }
}
