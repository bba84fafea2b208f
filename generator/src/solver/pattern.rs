//! What a search found, for a program and in words.

use std::fmt;
use std::sync::Arc;

use crate::base::Size;
use crate::moves::Subject;
use crate::pattern::outgrows;
use crate::proof::Proved;
use crate::table::fold::Fold;
use crate::table::{Layout, PatternLayout, Repeat};

/// How sure a [`Pattern`] or a formula is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A theorem or a finite check covers every position.
    Proved,
    /// It holds as far as was computed, and may break later.
    Observed,
    /// None was found.
    Unknown,
    /// A claim is wrong at some position. No pattern has this status.
    Refuted,
}

/// The pattern of a game's values, from [`Solver::pattern`](crate::Solver::pattern). `Display` says it in words.
#[derive(Clone)]
pub struct Pattern {
    found: Found,
    searched: Size,
    #[cfg_attr(not(feature = "full"), expect(dead_code))]
    pub(super) origin: Origin,
}

/// What a pattern is about, so that no certificate takes it for something else.
#[derive(Clone)]
#[cfg_attr(not(feature = "full"), expect(dead_code))]
pub(super) struct Origin {
    pub subject: Subject,
    pub rules: String,
}

#[derive(Clone)]
enum Found {
    Proved(Proved<Arc<dyn PatternLayout>>),
    Observed(Arc<dyn PatternLayout>),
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
    pub(super) fn proved(
        layout: Proved<Arc<dyn PatternLayout>>,
        searched: Size,
        origin: Origin,
    ) -> Self {
        Self { found: Found::Proved(layout), searched, origin }
    }

    pub(super) fn observed(layout: Arc<dyn PatternLayout>, searched: Size, origin: Origin) -> Self {
        Self { found: Found::Observed(layout), searched, origin }
    }

    pub(super) fn unknown(searched: Size, largest_constant: u64, origin: Origin) -> Self {
        Self { found: Found::Nothing { largest_constant }, searched, origin }
    }

    pub(super) fn layout(&self) -> Option<&Arc<dyn PatternLayout>> {
        match &self.found {
            Found::Proved(proved) => Some(proved.pattern()),
            Found::Observed(layout) => Some(layout),
            Found::Nothing { .. } => None,
        }
    }

    /// The layout, if it has this form.
    pub(super) fn as_form<T: Layout>(&self) -> Option<&T> {
        <dyn Layout>::as_form(&**self.layout()?)
    }

    /// How sure it is.
    pub fn status(&self) -> Status {
        match self.found {
            Found::Proved(_) => Status::Proved,
            Found::Observed(_) => Status::Observed,
            Found::Nothing { .. } => Status::Unknown,
        }
    }

    /// The size that was solved. An observed pattern holds throughout it.
    pub fn searched(&self) -> &[u64] {
        self.searched.sides()
    }

    /// The period, if the game has one coordinate and a pattern was found.
    pub fn period(&self) -> Option<Period> {
        let (Repeat { start: preperiod, period }, saltus) = self.layout()?.period()?;
        Some(Period { preperiod, period, saltus })
    }

    /// The sectors, from the x axis round to the y axis. There are none unless the game has two
    /// coordinates and a pattern was found.
    pub fn sectors(&self) -> Vec<Sector> {
        let Some(fold) = self.as_form::<Fold>() else {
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
        self.layout().map(|layout| layout.cells())
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = match self.searched() {
            [heaps] => format!("up to heap {}", heaps - 1),
            _ => format!("within {}", self.searched),
        };
        match &self.found {
            Found::Proved(proved) => write!(f, "Proved: {}", proved.pattern().in_words()),
            Found::Observed(layout) => {
                write!(f, "Observed {range}, but not proved: {}", layout.in_words())
            }
            Found::Nothing { .. } if self.searched().len() > 2 => {
                write!(f, "Unknown: no digit automaton was found.")
            }
            &Found::Nothing { largest_constant: far } if !outgrows(self.searched, far) => write!(
                f,
                "Unknown: the game was solved {range}, which is too little for rules whose numbers \
                 reach {far}."
            ),
            Found::Nothing { .. } => write!(f, "Unknown: no pattern was found {range}."),
        }
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|it| it.layout().map(|layout| &**layout as &dyn Layout));
        (self.status(), self.searched, own) == (other.status(), other.searched, others)
    }
}

impl Eq for Pattern {}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pattern").field(&self.to_string()).finish()
    }
}
