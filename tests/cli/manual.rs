//! Runs the commands that the manual shows, and compares what they print.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::run::{PROGRAM, Run};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain([root.join("README.md")])
        .collect()
}

/// The commands of a page's `console` blocks, each with what it prints. A line that starts with
/// `> ` goes on with the command before it.
fn shown_commands(page: &str) -> Vec<(String, String)> {
    let mut commands: Vec<(String, String)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| *line != "```") {
            match (line.strip_prefix("$ "), line.strip_prefix("> "), commands.last_mut()) {
                (Some(command), ..) => commands.push((command.to_owned(), String::new())),
                (_, Some(more), Some((command, _))) => *command += &format!("\n{more}"),
                (.., last) => {
                    last.expect("a block starts with a command").1 += &format!("{line}\n")
                }
            }
        }
    }
    commands
}

#[test]
fn every_command_prints_what_the_manual_shows() {
    let installed = Path::new(PROGRAM).parent().unwrap().to_owned();
    let path = env::join_paths(
        [installed].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())),
    );
    let (path, mut count) = (path.unwrap(), 0);
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        for (command, shown) in shown_commands(&fs::read_to_string(&page).unwrap()) {
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &format!("exec 2>&1; {command}")])
                .env("PATH", &path)
                .current_dir(&folder);
            assert_eq!(Run::of(&mut shell, b"").stdout, shown, "{}: {command}", page.display());
            count += 1;
        }
    }
    assert!(count > 25);
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(page.parent().unwrap().join(target).exists(), "{}: {target}", page.display());
        }
    }
}
