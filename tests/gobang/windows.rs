//! The window table.

use std::collections::BTreeMap;
use std::fmt::Write;

use pregame::gobang::Colour::{Black, White};
use pregame::gobang::{Cell, Colour, Offsets, Rule, Window};

use crate::oracle::line::{Line, LineOracle};
use crate::support;

fn all_lines() -> impl Iterator<Item = Line> {
    (0..3_usize.pow(10)).map(|mut code| {
        std::array::from_fn(|at| {
            if at == 5 {
                return Cell::Own;
            }
            let cell = [Cell::Empty, Cell::Own, Cell::Blocked][code % 3];
            code /= 3;
            cell
        })
    })
}

fn window(line: Line) -> Window {
    Window::new(*line.first_chunk().unwrap(), *line.last_chunk().unwrap())
}

#[test]
fn every_window_agrees_with_the_definitions() {
    let at_least: [(Rule, Colour); 3] =
        [(Rule::Freestyle, Black), (Rule::Freestyle, White), (Rule::Renju, White)];
    let exactly = [(Rule::Standard, Black), (Rule::Standard, White), (Rule::Renju, Black)];
    for (exactly_five, players) in [(false, at_least), (true, exactly)] {
        let mut oracle = LineOracle::new(exactly_five);
        for line in all_lines() {
            let shape = oracle.shape(line);
            let points = [
                oracle.completions(line, shape),
                oracle.stops(line, shape),
                oracle.fours(line, shape),
            ];
            for (rule, colour) in players {
                let pattern = window(line).pattern(rule, colour);
                let found =
                    [pattern.completions(), pattern.stops(), pattern.fours()].map(Vec::from_iter);
                assert_eq!((pattern.shape(), &found), (shape, &points), "{rule} {colour} {line:?}");
            }
        }
    }
}

#[test]
fn bits_that_are_not_read_change_nothing() {
    let mut rng = fastrand::Rng::with_seed(48);
    for line in all_lines() {
        let mask = |cell| (0..11).map(|at| u32::from(line[at] == cell) << at).sum::<u32>();
        let (own, blocked, unread) = (mask(Cell::Own), mask(Cell::Blocked), !0b111_1101_1111);
        let noisy_own = own & !unread | rng.u32(..) & (unread | blocked);
        assert_eq!(Window::from_bits(noisy_own, blocked | rng.u32(..) & unread), window(line));
    }
}

#[test]
fn offsets_answer_for_any_number() {
    let fours = Window::from_bits(0b11 << 6, 0).pattern(Rule::Freestyle, Black).fours();
    let tried = (-40..40).chain([i32::MIN, i32::MAX]);
    assert_eq!(Vec::from_iter(tried.filter(|&offset| fours.contains(offset))), [-2, -1, 3, 4]);
    assert_eq!((fours.len(), fours.is_empty()), (4, false));
}

#[test]
fn the_table_is_small_and_unchanged() {
    let data = support::generated("gobang_windows.bin");
    assert_eq!(data.len(), 32 << 10);
    insta::assert_snapshot!("accessor", support::generated_source("gobang_windows.rs"));

    let mut counts = BTreeMap::<String, [u32; 2]>::new();
    for line in all_lines() {
        for (column, rule) in [Rule::Freestyle, Rule::Standard].into_iter().enumerate() {
            let shape = window(line).pattern(rule, Black).shape();
            counts.entry(format!("{shape:?}")).or_default()[column] += 1;
        }
    }
    let mut summary =
        format!("digest {}\n\nshape        five or more  exactly five\n", support::digest(data));
    for (shape, [at_least, exactly]) in counts {
        writeln!(summary, "{shape:12} {at_least:12}  {exactly:12}").unwrap();
    }
    insta::assert_snapshot!("summary", summary);
}

/// Every window whose stones all come after the new one, beside open space and beside a block.
#[test]
fn a_corner_of_the_table_reads_as_expected() {
    let list = |offsets: Offsets| format!("{offsets:?}");
    let mut text = "window       rule      shape       completions          stops\n".to_owned();
    for (blocked, own) in
        [0, 1 << 4].into_iter().flat_map(|it| (0..32).map(move |own| (it, own << 6)))
    {
        let window = Window::from_bits(own, blocked);
        let picture = format!("{window:?}").replace("Window(", "").replace(')', "");
        let [at_least, exactly] =
            [Rule::Freestyle, Rule::Standard].map(|rule| window.pattern(rule, Black));
        let rows: &[_] = match at_least == exactly {
            true => &[("any", at_least)],
            false => &[("freestyle", at_least), ("standard", exactly)],
        };
        for (rule, pattern) in rows {
            let shape = format!("{:?}", pattern.shape());
            let (completions, stops) = (list(pattern.completions()), list(pattern.stops()));
            writeln!(text, "{picture:>11}  {rule:9} {shape:11} {completions:20} {stops}").unwrap();
        }
    }
    insta::assert_snapshot!("corner", text);
}
