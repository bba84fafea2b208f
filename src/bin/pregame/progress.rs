//! Progress bars. They are drawn on a terminal only, and are gone before any answer is printed.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar in one of indicatif's templates.
pub fn bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}

/// One that goes on being drawn while a search tells it nothing.
pub fn ticking(template: &str) -> ProgressBar {
    let bar = bar(template);
    if !bar.is_hidden() {
        bar.enable_steady_tick(std::time::Duration::from_millis(400));
    }
    bar
}
