//! What a search finds and skips, and the settings in `pyproject.toml`.

use pretty_assertions::assert_eq;

use crate::check::reported;
use crate::{Project, Run};

/// A project of files that each have an error.
fn broken(names: &str) -> Project {
    Project::new(&Vec::from_iter(names.split_whitespace().map(|name| (name, "$"))))
}

#[test]
fn environments_and_caches_are_skipped_unless_named() {
    let project = broken(
        "a.py env/pyvenv.cfg env/lib/b.py c/conda-meta/x c/d.py node_modules/e.py .tox/f.py \
         g/.ipynb_checkpoints/h.ipynb target/CACHEDIR.TAG target/i.py venv/j.py",
    );
    assert_eq!(reported(&project, ""), ["a.py", "venv/j.py"]);
    assert_eq!(
        reported(&project, "env node_modules .tox/f.py"),
        ["env/lib/b.py", "node_modules/e.py", ".tox/f.py"]
    );
}

#[test]
fn scripts_are_known_by_their_shebang() {
    let project = broken("a.pyw b.ipynb Makefile");
    for (name, shebang) in [
        ("-", "/usr/bin/python"),
        ("c", "/usr/bin/python3.12 -u"),
        ("d", "/usr/bin/env python\r"),
        ("e", " /usr/bin/env -S uv run --script"),
        ("sh", "/bin/sh # python"),
        ("f.txt", "/usr/bin/python"),
        ("tool", "/usr/bin/env python-config"),
        ("under", "/opt/python3/bin/perl"),
    ] {
        project.write(name, format!("#!{shebang}\n$"));
    }
    assert_eq!(reported(&project, ""), ["./-", "a.pyw", "b.ipynb", "c", "d", "e"]);
}

#[test]
fn the_private_rules_of_a_repository_count_least() {
    let project = broken("main/src/a.py main/src/b.py main/src/c.py other/a.py other/c.py");
    project.write("main/.git/info/exclude", "a.py\n/src/b.py\nc.py");
    project.write("main/.gitignore", "!c.py");
    project.write("main/.git/worktrees/other/commondir", "../..\n");
    project.write("other/.git", "gitdir: ../main/.git/worktrees/other\n");
    for path in ["", "main other", "main/src"] {
        assert_eq!(reported(&project, path), ["main/src/c.py"], "{path}");
    }
}

#[test]
fn globs_match_names_anywhere_and_paths_from_their_folder() {
    let all = "a.py gen/b.py src/a.py src/gen/c.py src/x_pb2.py";
    let project = broken(all);
    for (glob, left) in [
        ("gen", "a.py src/a.py src/x_pb2.py"),
        ("gen/", "a.py src/a.py src/x_pb2.py"),
        ("./gen", "a.py src/a.py src/gen/c.py src/x_pb2.py"),
        ("src/*.py", "a.py gen/b.py src/gen/c.py"),
        ("src/**", "a.py gen/b.py"),
        ("**/gen/*.py", "a.py src/a.py src/x_pb2.py"),
        ("src/../gen", "a.py src/a.py src/gen/c.py src/x_pb2.py"),
        ("*_pb2.py,a.py", "gen/b.py src/gen/c.py"),
        ("{a,b}.py", "src/gen/c.py src/x_pb2.py"),
        ("a.py,{b,c}.py", "src/x_pb2.py"),
        ("rc", all),
    ] {
        assert_eq!(reported(&project, &format!("--exclude {glob} .")).join(" "), left, "{glob}");
    }
    assert_eq!(reported(&project, "--exclude a.py --exclude gen a.py gen"), ["a.py", "gen/b.py"]);
    assert_eq!(project.run("check --exclude [a").status, 2);
}

#[test]
fn a_flag_replaces_the_settings_globs_or_adds_to_them() {
    let project = broken("[p]/a.py [p]/b.py [p]/src/c.py [p]/src/d.py");
    project.write("[p]/pyproject.toml", "[tool.pegasp]\nexclude = ['a.py', 'src/c.py']");
    let left = |flags| reported(&project, flags).join(" ").replace("[p]/", "");
    assert_eq!(left(""), "b.py src/d.py");
    assert_eq!(left("[p]/src"), "src/d.py");
    assert_eq!(left("--exclude b.py"), "a.py src/c.py src/d.py");
    assert_eq!(left("--extend-exclude b.py"), "src/d.py");
    assert_eq!(left("--isolated"), "a.py b.py src/c.py src/d.py");
}

#[test]
fn a_glob_does_not_match_above_its_project() {
    let project = broken("build/p/a.py build/p/build/b.py");
    project.write("build/p/pyproject.toml", "tool.pegasp.exclude = ['**/build/**']");
    assert_eq!(reported(&project, ""), ["build/p/a.py"]);
}

#[test]
fn exclusion_can_be_extended_and_forced() {
    let project = broken("a.py b.py fix/deep/c.py");
    project.write("pyproject.toml", "[tool.pegasp]\nextend-exclude = ['fix']");
    assert_eq!(reported(&project, "--extend-exclude b.py"), ["a.py"]);
    assert_eq!(reported(&project, "fix/deep/c.py"), ["fix/deep/c.py"]);
    assert_eq!(reported(&project, "--force-exclude a.py fix/deep/c.py fix/deep"), ["a.py"]);
}

#[test]
fn a_named_environment_cannot_hide_itself() {
    let project = broken("env/pyvenv.cfg env/a.py");
    project.write("env/.gitignore", "*");
    assert_eq!(reported(&project, "env"), ["env/a.py"]);
}

#[test]
fn nested_projects_neither_stop_the_run_nor_choose_its_format() {
    let project = broken("a/a.py t/b.py");
    project.write("pyproject.toml", "tool.pegasp.output-format = 'json'");
    project.write("a/pyproject.toml", "tool.pegasp.output-format = 'concise'");
    project.write("t/pyproject.toml", "name = {{ x }}");
    let Run { status, stdout, stderr } = project.run("check");
    assert_eq!((status, stdout.matches(r#"{"path""#).count()), (1, 2));
    assert!(stderr.starts_with("warning: t") && stderr.contains("pyproject.toml:1:"), "{stderr}");
}

#[test]
fn no_target_is_inferred_for_what_ast_parse_does() {
    let settings = "project.requires-python = '>=3.9'";
    let project = Project::new(&[("pyproject.toml", settings), ("a.py", "x[*a]")]);
    for (flag, status) in [("", 1), ("--parse-only", 0), ("--feature-version 3.12", 0)] {
        assert_eq!(project.run(&format!("check {flag}")).status, status, "{flag}");
    }
}

#[test]
fn a_usage_error_shows_the_escapes_in_an_argument() {
    for flag in ["--target-version=", "--feature-version=", "--output-format=", "--"] {
        let Run { status, stderr, .. } =
            broken("").run(&format!("check --color always {flag}\x1b]0;a\x07"));
        assert!(status == 2 && stderr.contains("␛]0;a") && !stderr.contains('\x07'), "{stderr}");
    }
}

#[test]
fn finding_nothing_is_said_aloud() {
    let Run { status, stderr, .. } = broken("a.txt").run("check -q");
    assert_eq!((status, &*stderr), (0, "warning: no Python files were found\n"));
}

#[test]
fn each_key_acts_and_its_flag_wins() {
    for (setting, source, status, flag) in [
        ("deny-warnings = true", "x is 1", 1, "--deny-warnings=false"),
        ("parse-only = true", "return", 0, "--parse-only=false"),
        ("top-level-await = true", "await x", 0, "--top-level-await=false"),
        ("target-version = '3.10'", "x[*a]", 1, "--target-version 3.11"),
        ("target-version = 'py311'", "x[*a]", 0, "--target-version py310"),
        ("feature-version = '3.11'", "type A = B", 1, "--feature-version 3.12"),
    ] {
        let settings = format!("\u{feff}[tool.pegasp]\r\n{setting}");
        let project = Project::new(&[("pyproject.toml", &settings), ("src/a.py", source)]);
        for path in ["", "src", "src/a.py"] {
            assert_eq!(project.run(&format!("check {path}")).status, status, "{setting}");
        }
        assert_eq!(project.run(&format!("check {flag}")).status, 1 - status, "{flag}");
    }
}

#[test]
fn the_target_is_the_lower_bound_of_requires_python() {
    for (requires, target) in [
        (">=3.11", Some("3.11")),
        (" >3.10.2, <4 ", Some("3.10")),
        (">=3.10,", Some("3.10")),
        ("~=3.12.1", Some("3.12")),
        ("==3.13.*", Some("3.13")),
        (">=3.8, >=3.10, !=3.10.*", Some("3.11")),
        (">=2.7", Some("3.9")),
        (">=3", Some("3.9")),
        (">=3.20", None),
        ("<3.12", None),
        ("", None),
    ] {
        let settings = format!("[project]\nrequires-python = '{requires}'");
        let project = Project::new(&[("pyproject.toml", &settings), ("a.py", "lazy import a")]);
        let Run { stdout, status, .. } = project.run("check");
        let named = stdout.split_once("The target is ").and_then(|(_, it)| it.split(',').next());
        assert_eq!((named, status), (target, target.is_some().into()), "{requires}");
        assert_eq!(project.run("check --isolated").status, 0);
    }
}

#[test]
fn only_what_an_inferred_target_causes_says_so() {
    let project = Project::new(&[("pyproject.toml", "project.requires-python = '>=3.11'")]);
    for (source, flags, says_so) in [
        ("type A = B", "", true),
        ("type A = B", "--output-format json", true),
        ("type A = B", "--target-version 3.11", false),
        ("(a := 1)", "--feature-version 3.7", false),
        ("a b", "", false),
        ("type A = B", "--min-version", false),
    ] {
        project.write("a.py", source);
        let stdout = project.run(&format!("check {flags}")).stdout;
        assert_eq!((stdout.contains("a.py"), stdout.contains("requires-python")), (true, says_so));
    }
}

#[test]
fn each_file_has_the_nearest_settings() {
    let project = Project::new(&[
        ("pyproject.toml", "project.requires-python = '>=3.9'\ntool.pegasp.exclude = ['no.py']"),
        ("new/pyproject.toml", "project.requires-python = '>=3.12'"),
        ("other/pyproject.toml", "[tool.ruff]"),
        ("own/pyproject.toml", "[tool.pegasp]"),
    ]);
    for folder in [".", "new", "other", "own"] {
        project.write(&format!("{folder}/a.py"), "x[*a]");
        project.write(&format!("{folder}/no.py"), "$");
    }
    let refused = |paths| {
        let stdout = project.run(&format!("check --output-format concise {paths}")).stdout;
        Vec::from_iter(stdout.lines().map(|it| it.split(':').next().unwrap().replace('\\', "/")))
    };
    assert_eq!(refused(""), ["a.py", "other/a.py", "own/a.py", "own/no.py"]);
    assert_eq!(refused("new/a.py other/a.py own/a.py"), ["other/a.py", "own/a.py"]);
}

#[test]
fn wrong_settings_are_named_with_their_line() {
    for (settings, line, named) in [
        ("[tool.pegasp]\n\nexlude = []", 3, "exlude"),
        ("[tool.pegasp]\nexclude = 'a'", 2, "tool.pegasp.exclude"),
        ("[tool.pegasp]\nexclude = [\n'a',\n1]", 4, "tool.pegasp.exclude"),
        ("[tool.pegasp]\nexclude = ['[a']", 2, "tool.pegasp.exclude"),
        ("[tool.pegasp]\ntarget-version = '3.8'", 2, "target-version: expected a version from"),
        ("[tool.pegasp]\ndeny-warnings = 'yes'", 2, "deny-warnings"),
        ("[tool.pegasp]\noutput-format = 'xml'", 2, "output-format"),
        ("[project]\nrequires-python = '^3.9'\n[tool.pegasp]", 2, "requires-python"),
        ("[tool.pegasp]\nname = {{name}}", 2, ""),
    ] {
        let project = Project::new(&[("p/pyproject.toml", settings), ("p/a.py", "")]);
        let Run { status, stdout, stderr } = project.run("check --output-format json");
        let place = format!("pyproject.toml:{line}:");
        assert!(stderr.contains(&place) && stderr.contains(named), "{stderr}");
        let record: serde_json::Value = serde_json::from_str(&stdout).unwrap();
        assert_eq!((status, &record["start"]["line"]), (2, &line.into()));
        assert_eq!(project.run("check --isolated").status, 0);
        assert_eq!(project.run("check --exclude p").status, 0);
    }
}
