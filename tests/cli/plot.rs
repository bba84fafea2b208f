//! The pictures, read back.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;

use crate::run::pregame;

const BLACK: [u8; 3] = [0; 3];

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
        let bottom = rows
            .iter()
            .rposition(|row| row.iter().filter(|&&it| it == BLACK).count() > 900)
            .unwrap();
        let left = rows[bottom].windows(900).position(|run| run == [BLACK; 900]).unwrap();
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
fn any_shape_of_table_can_be_drawn() {
    let questions: [&[&str]; 7] = [
        &["kayles", "--size", "1"],
        &["nim", "--size", "1e5"],
        &["0.07", "--size", "100", "--outcomes"],
        &["where n > 9; n -> n-1", "--size", "5"],
        &["hyper-knights", "--size", "1x1", "--rays"],
        &["hyper-knights", "--size", "3x5000", "--rays"],
        &["where x > 4 && y > 0; (x,y) -> (x-1,y-1)", "--size", "2x2", "--rays"],
    ];
    questions.iter().for_each(|args| assert!(plot(args).pixels.contains(&BLACK), "{args:?}"));
    pregame(&["plot", "(x,y,z) -> (x-1,y,z)", "--size", "2x2x2", "-o", "-"])
        .refused(2, &["one or two"]);
    pregame(&["plot", "nim", "--size", "9", "--rays", "-o", "-"]).refused(2, &["--rays"]);
}
