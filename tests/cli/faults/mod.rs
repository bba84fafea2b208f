//! Full disks, signals, closed pipes, and input that is untidy or oversized.

mod limits;
mod sets;
mod tables;

use std::fs;
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::run::{PROGRAM, Run, pregame, pregame_with};

/// Runs `script` beside a file `out` that holds "old", with the command as `$0`.
fn shell(script: &str) -> (Run, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out"), "old").unwrap();
    (Run::of(Command::new("sh").args(["-c", script, PROGRAM]).current_dir(&folder), b""), folder)
}

#[track_caller]
fn assert_untouched(folder: &Path) {
    assert_eq!(fs::read_to_string(folder.join("out")).unwrap(), "old");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1, "no draft is left");
}

#[test]
fn a_failure_leaves_the_old_file() {
    let failures = [
        // A limit on file size fails the write as a full disk does.
        ("trap '' XFSZ; ulimit -f 1; $0 emit nim --size 9999 --lang cpp -o out", 1),
        ("trap '' XFSZ; ulimit -f 1; $0 plot nim --size 9999 -o out", 1),
        ("ulimit -f 1; $0 emit nim --size 9999 --lang cpp -o out", 1),
        ("$0 emit nim --lang cpp -o out/file", 1),
        ("$0 emit nim --lang cpp -o missing/file", 1),
        ("$0 emit nim --lang cpp -o .", 1),
        ("$0 emit nim --lang cpp --name class -o out", 2),
        ("$0 emit nim --lang cpp --json -o -", 2),
        ("$0 emit wythoff --lang cpp --max-work 1e8 -o out", 3),
    ];
    for (script, status) in failures {
        let (run, folder) = shell(script);
        run.refused(status, &["error: "]);
        assert_untouched(folder.path());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_leaves_the_old_file() {
    let slow = "'n -> n-1 for k in 0..1e15 if gcd(k*k+n, 77) == 3' --max-work 1e18 --size 2";
    let (run, folder) = shell(&format!("timeout -s INT 0.5 $0 emit {slow} --lang cpp -o out"));
    assert_eq!(run.status, 124);
    assert_untouched(folder.path());
}

#[test]
fn a_signal_during_the_write_leaves_no_draft() {
    for signal in ["INT", "TERM", "HUP"] {
        let (_, folder) = shell("");
        // It waits for its input, so that it can send the signal within the moment of the write.
        let mut sender = Command::new("sh");
        sender.args(["-c", &format!("read id; kill -{signal} $id")]).stdin(Stdio::piped());
        let mut sender = sender.spawn().unwrap();
        let args = ["emit", "nim", "--size", "1e6", "--lang", "cpp", "-o", "out"];
        let mut child = Command::new(PROGRAM).args(args).current_dir(&folder).spawn().unwrap();
        let files = || fs::read_dir(&folder).unwrap().count();
        let is_old = || fs::metadata(folder.path().join("out")).unwrap().len() == 3;
        let start = Instant::now();
        while files() == 1 && is_old() && start.elapsed().as_secs() < 60 {}
        writeln!(sender.stdin.take().unwrap(), "{}", child.id()).unwrap();
        sender.wait().unwrap();
        let status = child.wait().unwrap();
        assert_eq!(files(), 1, "{signal}");
        assert_eq!(status.success(), !is_old(), "{signal}");
    }
}

#[test]
fn a_file_that_the_shell_opened_is_added_to() {
    let source = pregame(&["emit", "nim", "--lang", "python"]).answer();
    for destination in ["/dev/stdout >> out", "/dev/stderr 2>> out", "/dev/fd/5 5>> out"] {
        let (run, folder) = shell(&format!("$0 emit nim --lang python -o {destination}"));
        assert_eq!(run.answer(), "");
        assert_eq!(fs::read_to_string(folder.path().join("out")).unwrap(), format!("old{source}"));
    }
    let script = "{ echo a; $0 emit nim --lang python -o /dev/stdout; echo b; } > out; cat out";
    assert_eq!(shell(script).0.answer(), format!("a\n{source}b\n"));
}

#[test]
fn the_rules_are_not_replaced_by_their_own_table() {
    let (run, folder) = shell("echo 'n -> n-1' > out; $0 emit ./out --lang cpp -o out");
    run.refused(2, &["would replace the rules"]);
    assert_eq!(fs::read_to_string(folder.path().join("out")).unwrap(), "n -> n-1\n");
}

#[test]
fn a_hexadecimal_code_is_a_game_unless_a_file_has_its_name() {
    let table = |game| pregame(&["table", game, "--size", "9"]).answer();
    assert_eq!(table("0.8"), table("n -> a, b, n-1-a-b for a in 1..n for b in 1..n-1-a"));
    assert_eq!(table("0.3f"), table("0.3F"));
    let (run, _) = shell("echo 'n -> n-1' > 0.3F; $0 table 0.3F --size 9");
    assert_eq!(run.answer(), table("n -> n-1"));
}

#[test]
fn replacing_a_file_keeps_its_links_and_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o750)).unwrap();
    symlink("file", &link).unwrap();
    let args = ["emit", "nim", "--lang", "python", "-o"];
    pregame(&[&args[..], &[link.to_str().unwrap()]].concat()).answer();
    assert_eq!(
        fs::read_to_string(&file).unwrap(),
        pregame(&[&args[..], &["/dev/stdout"]].concat()).answer()
    );
    assert!(
        link.is_symlink() && fs::metadata(&file).unwrap().permissions().mode() & 0o777 == 0o750
    );
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    for args in
        [&["table", "nim", "--size", "1e6", "--json"][..], &["table", "nim", "--size", "1e6"]]
    {
        let mut command = Command::new(PROGRAM);
        let mut child =
            command.args(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn full_output_and_endless_input_are_errors() {
    shell("$0 games > /dev/full").0.refused(1, &["standard output"]);
    for command in ["knights", "gobang verdict", "gobang show", "value nim --file", "period -"] {
        shell(&format!("ulimit -v 1000000; $0 {command} < /dev/zero")).0.refused(3, &["128 MiB"]);
    }
    pregame_with(&["knights"], vec![0xfd; 1 << 18]).refused(2, &["not text"]);
}
