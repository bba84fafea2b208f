//! The checks are fed wrong patterns, and only true ones may pass.

use super::stretches::{Cycle, Cycles, Subtraction, check_stretches};
use super::{check_climb, *};
use crate::base::Limits;
use crate::game::Game;
use crate::methods::{Question, heaps};
use crate::moves::Shape;

fn solved(rules: &str, heaps: u64) -> (Digits, Vec<Option<u32>>) {
    let game = Game::hexadecimal(rules).or_else(|_| rules.parse()).unwrap();
    let Shape::Heaps(shape) = game.shape() else { panic!("{rules} is a heap game") };
    let question = Question::of(&game, Subject::Values, &[&heaps::METHOD]);
    let grid = question.grid(Size::of(&[heaps]), &mut Limits::DEFAULT.meter()).unwrap();
    (shape.digits(), (0..heaps).map(|heap| grid.value(&[heap])).collect())
}

/// Gives `check` the first `len` heaps of the `truth`.
fn with_prefix<T>(
    truth: &[Option<u32>],
    subject: Subject,
    len: u64,
    check: impl FnOnce(SolvedHeaps<'_>) -> T,
) -> T {
    let at = &|heap| truth[..len as usize][heap as usize].map(|value| subject.of(value));
    check(SolvedHeaps { subject, is_misere: false, len, at })
}

fn repeats_within(most: u64) -> impl Iterator<Item = Repeat> {
    (0..most).flat_map(move |start| (0..most).map(move |period| Repeat { start, period }))
}

#[track_caller]
fn assert_true(claim: &Periodic, truth: &[Option<u32>], subject: Subject, rules: &str) {
    for (heap, value) in (0..).zip(truth) {
        assert_eq!(claim.value(heap), value.map(|it| subject.of(it).into()), "{rules} at {heap}");
    }
}

#[test]
fn a_wrong_repeat_is_refused_however_short_the_prefix() {
    let (meter, mut granted) = (Limits::DEFAULT.meter(), 0);
    let codes =
        ["0.4", "0.07", "0.14", "0.01", "0.101", "0.312", "4.0", "4.3", "0.15", "0.08", "0.1A"];
    for rules in codes.into_iter().chain([
        "grundy",
        "n -> n-s for s in {2,5,7}",
        "where n >= 3; n -> n-2",
        "n -> n-1; n -> n-k for k in 9..=n",
        "n -> n-1; n -> [] if n > 12",
        "n -> n-1 if n < 20; n -> n-2, n-3; n -> 4 if n > 9",
    ]) {
        let (digits, truth) = solved(rules, 300);
        for (len, subject) in
            (1..60).flat_map(|it| [(it, Subject::Values), (it, Subject::Outcomes)])
        {
            for repeat in repeats_within(25) {
                let proved = with_prefix(&truth, subject, len, |it| {
                    check_period(&digits, it, repeat, &meter)
                });
                if let Some(Proved(claim)) = proved.unwrap() {
                    assert_true(&claim, &truth, subject, rules);
                    granted += 1;
                }
            }
        }
    }
    assert!(granted > 1000);
}

/// A solver with a fault may give a sequence that repeats as well as the true one does.
#[test]
fn a_prefix_with_one_wrong_value_is_refused_though_it_repeats() {
    let meter = Limits::DEFAULT.meter();
    let big_set = "n -> n-k for k in 1..=60 if k % 3 != 0";
    for (rules, start, period, saltus) in [
        ("n -> n-s for s in {1, 3, 4}", 20, 7, 0),
        ("where n >= 3; n -> n-2", 20, 4, 0),
        ("n -> n-1; n -> [] if n > 12", 20, 2, 0),
        (big_set, 70, 3, 0),
        ("0.77", 72, 12, 0),
        ("n -> n-k for k in 2..=n", 20, 2, 1),
        ("0.FF", 20, 1, 1),
    ] {
        let ((digits, truth), repeat) = (solved(rules, 400), Repeat { start, period });
        for subject in [Subject::Values, Subject::Outcomes] {
            let is_granted = |values: &[Option<u32>]| {
                let check = |it: SolvedHeaps| match saltus {
                    0 => check_period(&digits, it, repeat, &meter),
                    _ => check_climb(&digits, it, repeat, saltus, &meter),
                };
                with_prefix(values, subject, 400, check).unwrap().is_some()
            };
            assert!(is_granted(&truth) || subject == Subject::Outcomes, "{rules}");
            for heap in 0..start as usize {
                let mut wrong = truth.clone();
                wrong[heap] = Some(u32::from(truth[heap] == Some(0)));
                assert!(!is_granted(&wrong), "{rules} at {heap}");
            }
        }
    }
}

#[test]
fn a_multiple_of_the_period_and_a_late_start_are_reduced() {
    let (digits, truth) = solved("0.77", 400);
    let (offered, meter) = (Repeat { start: 100, period: 36 }, Limits::DEFAULT.meter());
    let proved =
        with_prefix(&truth, Subject::Values, 400, |it| check_period(&digits, it, offered, &meter));
    assert_eq!(proved.unwrap().unwrap().0.repeat, Repeat { start: 71, period: 12 });
}

#[test]
fn a_wrong_climb_is_refused_however_short_the_prefix() {
    let (meter, mut granted) = (Limits::DEFAULT.meter(), 0);
    let codes = (0x01..=0xff).map(|digits| format!("0.{digits:02X}"));
    let all_but = (1..64_u32).map(|set| {
        format!("n -> n-k for k in 1..=n if {}", {
            let barred = (1..=6).filter(|take| set >> (take - 1) & 1 == 1);
            barred.map(|take| format!("k != {}", take * 3 / 2)).collect::<Vec<_>>().join(" && ")
        })
    });
    for rules in codes.chain(all_but) {
        let (digits, truth) = solved(&rules, 700);
        for (len, repeat) in [9, 14, 20, 31, 45, 70, 130, 250]
            .into_iter()
            .flat_map(|len| repeats_within(13).map(move |repeat| (len, repeat)))
        {
            let [first, next] = [repeat.start, repeat.len()].map(|it| truth[it as usize].unwrap());
            let check = |it: SolvedHeaps| {
                check_climb(&digits, it, repeat, next.saturating_sub(first), &meter)
            };
            let proved = with_prefix(&truth, Subject::Values, len, check);
            if let Some(Proved(claim)) = proved.unwrap() {
                assert_true(&claim, &truth, Subject::Values, &rules);
                granted += 1;
            }
        }
    }
    assert!(granted > 1000, "{granted}");
}

/// It has period 43 and saltus 32 from heap 604, until heap 1929 breaks that.
#[test]
fn a_climb_that_breaks_late_is_refused_on_every_prefix() {
    let ((digits, truth), meter) = (solved("0.F6", 2000), Limits::DEFAULT.meter());
    let repeat = Repeat { start: 604, period: 43 };
    assert!(with_prefix(&truth, Subject::Values, 1929, |it| it.shows(repeat, 32)));
    for len in 700..2000 {
        let proved = with_prefix(&truth, Subject::Values, len, |it| {
            check_climb(&digits, it, repeat, 32, &meter)
        });
        assert_eq!(proved.unwrap(), None, "{len}");
    }
}

#[test]
fn stretches_with_one_cell_or_boundary_changed_are_refused() {
    let (digits, _) = solved("n -> n-k for k in {1, 2, 3000}", 1);
    let game = Subtraction {
        least: 0,
        floor: 0,
        takes: &digits.shrinks,
        subject: Subject::Values,
        is_misere: false,
    };
    let mut right = Cycles { list: Vec::new(), cells: [0, 1, 2, 3].map(Some).to_vec() };
    for start in [0, 3001] {
        right.list.push(Cycle { start, first: 0, period: 3 });
        right.list.push(Cycle { start: start + 3000, first: 3, period: 1 });
    }
    let proved = |cycles: &Cycles, start, period| {
        let found =
            check_stretches(&game, cycles, Repeat { start, period }, &mut Limits::DEFAULT.meter());
        found.unwrap().map(|it| it.0.repeat)
    };
    assert_eq!(proved(&right, 1, 3001), Some(Repeat { start: 0, period: 3001 }));
    for period in [0, 3, 3000, 3002] {
        assert_eq!(proved(&right, 1, period), None);
    }
    for at in 0..4 {
        let (mut other_cell, mut other_start) = (right.clone(), right.clone());
        other_cell.cells[at] = Some(4);
        other_start.list[at | 1].start -= 3;
        assert_eq!([proved(&other_cell, 1, 3001), proved(&other_start, 1, 3001)], [None, None]);
    }
}
