//! The pictures, read back.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;

use crate::run::pregame;

const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];
const BLUE: [u8; 3] = [0, 114, 178];
const SKY: [u8; 3] = [86, 180, 233];

struct Picture {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

fn plot(args: &[&str]) -> Picture {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("plot.png");
    assert_eq!(pregame(&[&["plot", "-o", file.to_str().unwrap()], args].concat()).answer(), "");
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(file).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    Picture { width, pixels: bytes.as_chunks().0.to_vec() }
}

impl Picture {
    /// The colour so many pixels right of the y axis and above the x axis.
    fn plotted(&self) -> impl Fn(usize, usize) -> [u8; 3] {
        let rows = Vec::from_iter(self.pixels.chunks(self.width));
        let axis = |row: &[[u8; 3]]| row.windows(120).position(|run| run == [BLACK; 120]);
        let bottom = rows.iter().rposition(|row| axis(row).is_some()).unwrap();
        let left = axis(rows[bottom]).unwrap();
        move |x, y| rows[bottom - 1 - y][left + 1 + x]
    }
}

#[test]
fn each_value_has_its_own_colour_in_its_place() {
    let picture = plot(&["hyper-knights", "--size", "100x50"]);
    let (at, mut colours) = (picture.plotted(), HashMap::new());
    for (x, y) in (0..100).flat_map(|x| (0..50).map(move |y| (x, y))) {
        let value = pregame::knights::lookup(x, y).unwrap();
        assert_eq!(*colours.entry(at(10 * x + 5, 10 * y + 5)).or_insert(value), value);
    }
    assert_eq!((colours.len(), colours[&BLACK]), (7, 0));
    assert_ne!(picture.pixels, plot(&["hyper-knights", "--size", "100x50", "--rays"]).pixels);
}

#[test]
fn the_losses_of_wythoffs_game_stand_out() {
    let picture = plot(&["wythoff", "--size", "500x500"]);
    let at = picture.plotted();
    assert_eq!([at(2 * 144, 2 * 233), at(2 * 233, 2 * 144)], [BLACK; 2]);
    assert!(at(2 * 150, 2 * 233)[1] > 200, "they lie on a light ground");
}

#[test]
fn each_heap_is_a_dot_at_its_value() {
    // Kayles, whose values are below 5 here.
    let picture = plot(&["kayles", "--size", "10"]);
    let at = picture.plotted();
    for (heap, value) in [0, 1, 2, 3, 1, 4, 3, 2, 1, 4].into_iter().enumerate() {
        let mut expected = [WHITE; 5];
        expected[value] = if value == 0 { BLACK } else { BLUE };
        assert_eq!([50, 150, 250, 350, 450].map(|y| at(100 * heap + 50, y)), expected, "{heap}");
    }
}

#[test]
fn any_shape_of_table_can_be_drawn() {
    // Each has the colours of some pixels, counted from the axes.
    let shows = |args: &[&str], pixels: &[([usize; 2], [u8; 3])]| {
        let picture = plot(args);
        let at = picture.plotted();
        assert_eq!(Vec::from_iter(pixels.iter().map(|&([x, y], _)| ([x, y], at(x, y)))), pixels);
    };
    shows(&["kayles", "--size", "1"], &[([500, 250], BLACK), ([400, 250], WHITE)]);
    shows(&["nim", "--size", "1e5"], &[([800, 400], BLUE), ([800, 300], WHITE)]);
    let outcomes = [([15, 50], BLACK), ([15, 150], WHITE), ([25, 50], WHITE), ([25, 150], BLUE)];
    shows(&["0.07", "--size", "100", "--outcomes"], &outcomes);
    shows(&["where n > 9; n -> n-1", "--size", "5"], &[([100, 250], WHITE), ([900, 250], WHITE)]);
    shows(&["hyper-knights", "--size", "1x1", "--rays"], &[([10, 100], BLACK)]);
    shows(&["(x,y) -> (x-1,y)", "--size", "3x5000"], &[([20, 500], BLACK), ([60, 500], SKY)]);
    shows(&["nim", "--misere", "--size", "4"], &[([125, 150], BLUE), ([375, 50], BLACK)]);
    let excluded = "where x > 4 && y > 0; (x,y) -> (x-1,y-1)";
    shows(&[excluded, "--size", "2x2", "--rays"], &[([30, 90], WHITE), ([90, 90], WHITE)]);
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    pregame(&["plot", "(x,y,z) -> (x-1,y,z)", "--size", "2x2x2", "-o", "-"])
        .refused(2, &["one or two"]);
    pregame(&["plot", "(a,b,c,d) -> (a-1,b,c,d)", "--size", "2x2x2x2", "-o", "-"])
        .refused(2, &["one or two"]);
    pregame(&["plot", "nim", "--size", "9", "--rays", "-o", "-"]).refused(2, &["--rays"]);
}
