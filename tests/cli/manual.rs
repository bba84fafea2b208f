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
    let path = path.unwrap();
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        let text = fs::read_to_string(&page).unwrap();
        let commands = shown_commands(&text);
        let prompts = text.lines().filter(|line| line.trim_start().starts_with("$ ")).count();
        assert_eq!(
            commands.len(),
            prompts,
            "{}: a command is not in a console block",
            page.display()
        );
        for (command, shown) in commands {
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &format!("exec 2>&1; {command}")])
                .env("PATH", &path)
                .current_dir(&folder);
            assert_eq!(Run::of(&mut shell, b"").stdout, shown, "{}: {command}", page.display());
        }
    }
}

/// What a link calls each heading of a page.
fn anchors(page: &str) -> Vec<String> {
    let prose = page.split("```").step_by(2).flat_map(str::lines);
    let anchor = |heading: &str| {
        let title = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        title.chars().filter(|&it| it.is_alphanumeric() || matches!(it, '-' | '_')).collect()
    };
    prose.filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_or_a_heading_and_every_page_is_linked() {
    let mut linked = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose = text.split("```").step_by(2);
        let links =
            prose.flat_map(|it| it.split("](").skip(1)).filter_map(|it| it.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor =
                || anchors(&fs::read_to_string(&target).unwrap()).contains(&anchor.into());
            let is_sound = target.exists() && (anchor.is_empty() || has_anchor());
            assert!(is_sound, "{}: {link}", page.display());
            linked.extend((target != page).then(|| target.canonicalize().unwrap()));
        }
    }
    for page in pages().iter().filter(|page| !page.ends_with("README.md")) {
        assert!(linked.contains(&page.canonicalize().unwrap()), "{} has no link", page.display());
    }
}
