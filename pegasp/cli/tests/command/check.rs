//! Which files `check` takes, in which order, and how it ends.

use pretty_assertions::assert_eq;

use crate::{Project, Run};

/// The paths that are reported, in order.
pub fn reported(project: &Project, arguments: &str) -> Vec<String> {
    let run = project.run(&format!("check --parse-only --output-format concise {arguments}"));
    run.stdout.lines().map(|line| line.split(':').next().unwrap().replace('\\', "/")).collect()
}

#[test]
fn a_folder_is_searched_for_python_files_that_are_not_ignored() {
    let project = Project::new(&[(".gitignore", "build/\n*_pb2.py\n"), ("b/.gitignore", "!*.py")]);
    for name in ["a.py", "a.txt", "a_pb2.py", "b/c.pyi", "b/c_pb2.py", "build/d.py", ".e/f.py"] {
        project.write(name, "$");
    }
    assert_eq!(reported(&project, "."), [".e/f.py", "a.py", "b/c.pyi", "b/c_pb2.py"]);
    assert_eq!(
        reported(&project, "build/d.py a.txt a_pb2.py"),
        ["build/d.py", "a.txt", "a_pb2.py"]
    );
}

#[test]
fn in_a_repository_the_rules_above_the_folder_count() {
    let project = Project::new(&[(".git/hook.py", "$"), (".gitignore", "b.py")]);
    project.write("src/a.py", "$");
    project.write("src/b.py", "$");
    assert_eq!(reported(&project, "src"), ["src/a.py"]);
    assert_eq!(reported(&project, ". src/a.py"), ["src/a.py"]);
}

#[test]
fn the_order_does_not_depend_on_the_threads() {
    let project = Project::new(&[]);
    let names: Vec<_> = (0..60).map(|number| format!("{}/{number:02}.py", number / 10)).collect();
    for (number, name) in names.iter().enumerate() {
        project.write(name, "a = 1\n".repeat(if number % 7 == 0 { 500 } else { 1 }) + "$");
    }
    for jobs in [1, 8] {
        assert_eq!(reported(&project, &format!("-j {jobs} .")), names);
    }
}

#[test]
fn the_status_and_the_summary_tell_the_worst() {
    let project = Project::new(&[("clean.py", "a"), ("warned.py", r"'\d'"), ("bad.py", "$")]);
    for (paths, status, summary) in [
        ("clean.py", 0, "Checked 1 file: 0 errors.\n"),
        ("clean.py warned.py", 0, "Checked 2 files: 0 errors, 1 warning.\n"),
        (".", 1, "Checked 3 files: 1 error, 1 warning.\n"),
        ("missing.py bad.py", 2, "Checked 1 file: 1 error, 1 unreadable path.\n"),
    ] {
        let run = project.run(&format!("check --parse-only {paths}"));
        assert_eq!(run.status, status, "{paths}");
        assert!(run.stderr.ends_with(summary), "{run:?}");
    }
}

#[test]
fn an_unreadable_file_does_not_stop_the_others() {
    let Run { stdout, stderr, .. } = Project::new(&[("b.py", "$")]).run("check a.py b.py");
    assert!(stderr.starts_with("error: cannot read a.py: ") && stdout.starts_with("b.py:1:1: "));
}

#[test]
fn a_closed_pipe_does_not_change_the_status() {
    let project = Project::new(&[("a.py", &"x is 1\n".repeat(2000)), ("z.py", "$")]);
    for (paths, status) in [("a.py", 0), ("a.py z.py", 1), ("a.py z.py missing.py", 2)] {
        let mut child = project.command(&format!("check -j 1 {paths}")).spawn().unwrap();
        drop(child.stdout.take());
        assert_eq!(Run::from(child.wait_with_output().unwrap()).status, status, "{paths}");
    }
}

#[test]
fn a_gitignore_counts_however_it_was_saved() {
    let project = Project::new(&[("a.py", "$"), ("b.py", "$"), ("c.py", "$")]);
    project.write(".gitignore", b"\xef\xbb\xbf*.py\r\n# caf\xe9\r\n[z-a]\r\n!b.py\r\n");
    assert_eq!(reported(&project, "."), ["b.py"]);
}

#[test]
fn rules_are_anchored_at_their_folder_and_stop_at_a_repository() {
    let project = Project::new(&[(".git/HEAD", ""), (".gitignore", "/src/a.py\nb.py")]);
    project.write("src/.gitignore", "/c.py");
    project.write("src/own/.git", "");
    for name in ["src/a.py", "src/c.py", "src/d/a.py", "src/d/b.py", "src/d/c.py", "src/own/b.py"] {
        project.write(name, "$");
    }
    for path in [".", "src", "./src/"] {
        assert_eq!(reported(&project, path), ["src/d/a.py", "src/d/c.py", "src/own/b.py"]);
    }
}

#[test]
fn a_file_may_start_with_a_dash() {
    for name in ["-a.py", "-h.py", "-j2.py", "--b.py", "--parse-only.py", "-c/d.py", "-hello"] {
        let project = Project::new(&[(name, "$"), ("-j2", "$"), ("--deny", "$"), ("z.py", "$")]);
        assert_eq!(reported(&project, &format!("-j2 --deny {name} z.py")), [name, "z.py"]);
    }
    assert_eq!(Project::new(&[("a.py", "")]).run("check a.py -b.py").status, 2);
}

#[test]
fn braces_in_a_gitignore_stand_for_themselves() {
    let rules = "*.{py,pyc}\n{{name}}/\n\\{b\\}.py\nc{.py\n[{]d.py\n";
    let project = Project::new(&[(".gitignore", rules)]);
    for name in ["a.py", "name/a.py", "{{name}}/a.py", "{b}.py", "c{.py", "{d.py"] {
        project.write(name, "$");
    }
    assert_eq!(reported(&project, "."), ["a.py", "name/a.py"]);
}

#[test]
fn a_rule_with_an_unclosed_bracket_excludes_nothing() {
    let project = Project::new(&[(".gitignore", "[a.py\nb.py"), ("[a.py", "$"), ("b.py", "$")]);
    assert_eq!(reported(&project, "."), ["[a.py"]);
}
