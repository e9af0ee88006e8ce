//! Pipes, limits and other things that a Unix system puts in the command's way.

use std::process::Command;

use crate::{Project, Run};

/// Runs a script in the project's folder. `$0` is the command.
fn shell(project: &Project, script: &str) -> Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_pegasp")]).current_dir(&project.0);
    shell.output().unwrap().into()
}

#[test]
fn a_folder_that_cannot_be_searched_is_trouble() {
    // A path past the system's limit keeps out the superuser too, as no mode does.
    let project = Project::new(&[("deep/bad.py", "$")]);
    let name = "n".repeat(250);
    let bury = format!("for _ in $(seq 20); do mkdir up; mv deep up/{name}; mv up deep; done");
    let run = shell(&project, &format!(r#"{bury}; "$0" check ."#));
    assert!(run.stderr.starts_with("error: cannot read deep/nnn"), "{run:?}");
    assert_eq!(run.status, 2);
}

#[test]
fn a_gitignore_that_is_no_file_is_not_opened() {
    let project = Project::new(&[(".git/HEAD", ""), ("a/b/bad.py", "$")]);
    let script =
        r#"mkfifo .gitignore a/.gitignore; ln -s ../.gitignore a/b/.gitignore; "$0" check a"#;
    let run = shell(&project, script);
    assert_eq!((run.status, &*run.stderr), (1, "Checked 1 file: 1 error.\n"));
}

#[test]
fn a_file_name_cannot_control_the_terminal() {
    let name = "\x1b[2J\u{9b}\u{202e}\u{200f}.py";
    let project = Project::new(&[(name, "$"), (&format!("valid{name}"), "")]);
    for format in ["full", "concise", "github", "json"] {
        let stdout = project.run(&format!("check --min-version --output-format {format} .")).stdout;
        assert_eq!(stdout.matches("[2J").count(), 2, "{stdout}");
        assert!(!stdout.contains(['\x1b', '\u{9b}', '\u{202e}', '\u{200f}']), "{stdout:?}");
        if format == "json" {
            let first = serde_json::from_str::<serde_json::Value>(stdout.lines().next().unwrap());
            assert_eq!(first.unwrap()["path"], name);
        }
    }
}

#[test]
fn a_file_name_cannot_be_a_command_to_github() {
    let run =
        Project::new(&[("::error::a.py", "")]).run("check --min-version --output-format github .");
    assert_eq!(run.stdout, "./::error::a.py: 3.9\nOverall: 3.9\n");
}

#[cfg(target_os = "linux")]
#[test]
fn little_memory_gives_a_result_or_a_message() {
    let project = Project::new(&[("long.txt", &"a,".repeat(8 << 20))]);
    for number in 0..100 {
        project.write(&format!("{number}/a.py"), "a");
    }
    let limited = |script: &str| shell(&project, &format!("ulimit -v 200000; {script}"));
    let run = limited(r#""$0" check -j 256 ."#);
    assert_eq!((run.status, &*run.stderr), (0, "Checked 100 files: 0 errors.\n"));

    // The first has no room for its tokens, and the second none for its nodes.
    project.write("shorter.txt", "a,".repeat(2 << 20));
    for file in ["long.txt", "shorter.txt"] {
        let run = limited(&format!(r#""$0" dump {file}"#));
        let starts = ["memory allocation of ", "error: out of memory\n"];
        assert!(starts.iter().any(|start| run.stderr.starts_with(start)), "{run:?}");
        assert_eq!((run.status, &*run.stdout), (2, ""));
    }

    let run = limited(r#"truncate -s 1G huge.py; "$0" check huge.py 0"#);
    let stderr = "error: cannot read huge.py: out of memory\n\
                  Checked 1 file: 0 errors, 1 unreadable path.\n";
    assert_eq!((run.status, &*run.stderr), (2, stderr));
}
