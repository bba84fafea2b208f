//! The command. Each line of `commands.jsonl` is a run of a release, in the folder `files`:
//!
//! | field | meaning |
//! |---|---|
//! | `args`, `stdin` | what it is given; `OUT` is a new file |
//! | `status` | its exit status |
//! | `answers` | the JSON objects that it prints, to which fields may be added |
//! | `has` | fields of each answer whose values may improve |
//! | `stdout` | what it prints, where programs read that |

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde::Deserialize;
use serde_json::Value;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    args: Vec<String>,
    #[serde(default)]
    stdin: String,
    status: i32,
    answers: Option<Vec<Value>>,
    #[serde(default)]
    has: Vec<String>,
    stdout: Option<String>,
}

impl Case {
    fn run(&self) -> Output {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().join("out");
        let mut child = Command::new(env!("CARGO_BIN_EXE_pregame"))
            .args(self.args.iter().map(|arg| arg.replace("OUT", out.to_str().unwrap())))
            .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/files"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // The command may rightly stop before it reads.
        let _ = child.stdin.take().unwrap().write_all(self.stdin.as_bytes());
        child.wait_with_output().unwrap()
    }

    fn is_met_by(&self, output: &Output) -> bool {
        let stdout = String::from_utf8_lossy(&output.stdout);
        let are_given = |wanted: &Vec<Value>| {
            let found = Vec::from_iter(stdout.lines().map(|line| line.parse().unwrap_or_default()));
            let has_fields = |answer: &Value| self.has.iter().all(|it| answer.get(it).is_some());
            found.iter().all(has_fields) && extends(&found.into(), &wanted.as_slice().into())
        };
        output.status.code() == Some(self.status)
            && (self.status == 0) != stdout.is_empty()
            && self.stdout.as_ref().is_none_or(|wanted| stdout == *wanted)
            && self.answers.as_ref().is_none_or(are_given)
    }
}

/// Whether `found` is `wanted`, but for more fields in its objects.
fn extends(found: &Value, wanted: &Value) -> bool {
    match (found, wanted) {
        (Value::Object(found), Value::Object(wanted)) => wanted
            .iter()
            .all(|(name, wanted)| found.get(name).is_some_and(|it| extends(it, wanted))),
        (Value::Array(found), Value::Array(wanted)) => {
            found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| extends(a, b))
        }
        _ => found == wanted,
    }
}

#[test]
fn runs_answer_as_the_release_did() {
    let broken = Vec::from_iter(include_str!("commands.jsonl").lines().filter_map(|line| {
        let case: Case = serde_json::from_str(line).unwrap();
        let output = case.run();
        (!case.is_met_by(&output)).then(|| format!("{line}\n{output:?}"))
    }));
    assert!(broken.is_empty(), "{}", broken.join("\n\n"));
}
