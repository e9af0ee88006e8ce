//! `pegasp compile` and `pegasp dis`. The conformance suite holds the code itself to CPython's.

use std::fs;

use pretty_assertions::assert_eq;

use crate::{Project, piped};

fn read(project: &Project, name: &str) -> Option<Vec<u8>> {
    fs::read(project.0.path().join(name)).ok()
}

fn holds(project: &Project, name: &str, text: &str) -> bool {
    read(project, name).unwrap().windows(text.len()).any(|it| it == text.as_bytes())
}

#[test]
fn only_what_has_changed_is_compiled_again() {
    for mode in ["timestamp", "checked-hash"] {
        let project = Project::new(&[("a.py", "a = 1"), ("p/b.py", "b = 1"), ("c.txt", "")]);
        let summary =
            |more| project.run(&format!("compile . --invalidation-mode {mode} {more}")).stderr;
        assert_eq!(summary(""), "Compiled 2 files: 0 up to date, 0 failed.\n");
        project.write("a.py", "a = 22");
        assert_eq!(summary(""), "Compiled 1 file: 1 up to date, 0 failed.\n");
        assert_eq!(summary("-f"), "Compiled 2 files: 0 up to date, 0 failed.\n");
        assert_eq!(fs::read_dir(project.0.path().join("p/__pycache__")).unwrap().count(), 1);
    }
}

#[test]
fn an_invalid_file_is_reported_and_the_rest_are_written() {
    let project = Project::new(&[("a.py", "break"), ("b.py", "")]);
    let run = project.run("compile -b .");
    assert_eq!((run.status, run.stdout), (1, project.run("check ./a.py").stdout));
    assert!(read(&project, "a.pyc").is_none() && read(&project, "b.pyc").is_some());
    let silent = project.run("compile -qq . missing");
    assert_eq!((silent.status, silent.stdout + &silent.stderr), (2, String::new()));
}

#[test]
fn options_choose_the_files() {
    let project = Project::new(&[
        ("a.py", ""),
        ("skip.py", ""),
        ("p/b.py", ""),
        ("p/q/c.py", ""),
        ("list", "p/q/c.py\r\n"),
    ]);
    let written =
        || ["a.pyc", "skip.pyc", "p/b.pyc", "p/q/c.pyc"].map(|it| read(&project, it).is_some());
    project.run("compile -b -l -x sk.p .");
    assert_eq!(written(), [true, false, false, false]);
    project.run("compile -b -r 1 .");
    assert_eq!(written(), [true, true, true, false]);
    project.run("compile -b -i list");
    assert_eq!(written(), [true; 4]);
}

#[cfg(unix)]
#[test]
fn names_modes_and_links_are_those_of_compileall() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    let project = Project::new(&[("p/q/a.py", "assert a")]);
    let path = |name: &str| project.0.path().join(name);
    project.run("compile -b -d /lib p");
    assert!(holds(&project, "p/q/a.pyc", "/lib/q/a.py"));
    project.run("compile -bf -s p/q -p /opt p");
    assert!(holds(&project, "p/q/a.pyc", "/opt/a.py"));

    fs::set_permissions(path("p/q/a.py"), fs::Permissions::from_mode(0o500)).unwrap();
    project
        .command("compile -o0 -o1 -o2 --hardlink-dupes p")
        .env("SOURCE_DATE_EPOCH", "1")
        .output()
        .unwrap();
    let cached = |level| format!("p/q/__pycache__/a.cpython-315{level}.pyc");
    let files = ["", ".opt-1", ".opt-2"].map(|level| path(&cached(level)).metadata().unwrap());
    assert_eq!(
        files.map(|it| (it.nlink(), it.mode() & 0o777)),
        [(1, 0o600), (2, 0o600), (2, 0o600)]
    );
    assert_eq!(read(&project, &cached("")).unwrap()[4], 3);

    project.command("compile p").env("PYTHONPYCACHEPREFIX", "cache").output().unwrap();
    let mirror =
        format!("cache{}/a.cpython-315.pyc", path("p/q").canonicalize().unwrap().display());
    assert!(read(&project, &mirror).is_some());
}

#[test]
fn a_file_that_cannot_be_written_is_trouble() {
    let run = Project::new(&[("a.py", ""), ("__pycache__", "")]).run("compile .");
    assert!(run.status == 2 && run.stderr.contains("cannot write"), "{run:?}");
}

#[test]
fn a_flow_graph_has_each_way_on() {
    let graph = piped("dis --format dot", "try:\n if a: b('\"')\nfinally: c").stdout;
    for part in ["[color=blue]", "[style=dashed]", r#"('\"')\l"#] {
        assert!(graph.contains(part), "{graph}");
    }
}

#[test]
fn a_file_with_a_hash_follows_the_options() {
    let project = Project::new(&[("p/a.py", "assert wanted")]);
    let run = |more| project.run(&format!("compile -b --invalidation-mode checked-hash {more} p"));
    run("-o -1 -r -1");
    assert!(holds(&project, "p/a.pyc", "wanted"));
    run("-o 1");
    assert!(!holds(&project, "p/a.pyc", "wanted"));
    run("-o 1 -d /lib");
    assert!(holds(&project, "p/a.pyc", "/lib/a.py"));
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_file_and_no_other() {
    let project = Project::new(&[("a.py", "")]);
    project.run("compile -b a.py");
    let before = read(&project, "a.pyc").unwrap();
    project.write("a.py", "a = b\n".repeat(2000));
    let run = std::process::Command::new("sh")
        .args(["-c", "ulimit -f 1; exec \"$0\" compile -b a.py", env!("CARGO_BIN_EXE_pegasp")])
        .current_dir(project.0.path())
        .output()
        .unwrap();
    assert_eq!(run.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&run.stderr).contains("cannot write a.pyc"));
    assert_eq!(read(&project, "a.pyc").unwrap(), before);
    assert_eq!(fs::read_dir(project.0.path()).unwrap().count(), 2);
}

#[test]
fn runs_at_once_leave_whole_files() {
    let project = Project::new(&[("a.py", &"a = b\n".repeat(2000))]);
    project.run("compile -b a.py");
    let whole = read(&project, "a.pyc").unwrap();
    let start = || project.command("compile -bfq a.py").spawn().unwrap();
    for mut run in [start(), start(), start()] {
        while run.try_wait().unwrap().is_none() {
            assert!(read(&project, "a.pyc").unwrap() == whole);
        }
        assert!(run.wait().unwrap().success());
    }
    assert_eq!(fs::read_dir(project.0.path()).unwrap().count(), 2);
}
