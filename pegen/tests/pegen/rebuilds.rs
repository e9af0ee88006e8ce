//! When cargo runs a build script again.

use std::path::PathBuf;
use std::process::Command;
use std::time::SystemTime;
use std::{env, fs};

use tempfile::TempDir;

/// The body of the build script below. That calls this binary, so that cargo has nothing to compile.
#[test]
#[ignore = "the other tests run it"]
fn script() {
    if env::var_os("AS_BUILD_SCRIPT").is_none() {
        return;
    }
    println!();
    pegen::Build::new("a.gram").import_folder("near").import_folder("far").write_all();
    fs::copy(PathBuf::from(env::var_os("OUT_DIR").unwrap()).join("a.rs"), "generated").unwrap();
}

const SCRIPT: &str = r#"fn main() {
    let mut test = std::process::Command::new(env!("TEST_BINARY"));
    test.args(["--exact", "rebuilds::script", "--ignored", "--nocapture"]).env("AS_BUILD_SCRIPT", "1");
    assert!(test.status().unwrap().success());
}"#;

/// A crate whose grammar lies beside its `target`.
struct Project {
    folder: PathBuf,
    temporary: TempDir,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Project {
        let temporary = tempfile::tempdir().unwrap();
        let project = Project { folder: temporary.path().join("project"), temporary };
        project.add("Cargo.toml", "package = { name = 'a', edition = '2024' }\n[workspace]");
        project.add("build.rs", SCRIPT);
        project.add("src/lib.rs", "");
        files.iter().for_each(|(name, text)| project.add(name, text));
        project
    }

    /// As if the file were moved in from elsewhere, with its old time.
    fn add(&self, name: &str, text: &str) {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        let file = fs::File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }

    /// The generated code, if the script was run.
    fn build(&self) -> Option<String> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["check", "--offline", "--target-dir=target"]).current_dir(&self.folder);
        let output = cargo.env("TEST_BINARY", env::current_exe().unwrap()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let code = fs::read_to_string(self.folder.join("generated")).ok()?;
        fs::remove_file(self.folder.join("generated")).unwrap();
        Some(code)
    }

    /// Whether the next build generates this word. The one after it must have nothing to do.
    #[track_caller]
    fn generates(&self, word: &str) -> bool {
        let code = self.build().expect("the script was not run");
        assert!(self.build().is_none(), "the script was run for nothing");
        code.contains(word)
    }
}

#[test]
fn a_schema_is_noticed_when_it_comes_and_when_it_goes() {
    let mut project = Project::new(&[("a.gram", "start: NAME\nNAME: /[a-z]+/")]);
    assert!(!project.generates("Leaf"));
    project.add("a.asdl", "tree = Leaf(int size)");
    assert!(project.generates("Leaf"));
    fs::remove_file(project.folder.join("a.asdl")).unwrap();
    assert!(!project.generates("Leaf"));

    let moved = project.temporary.path().join("moved");
    fs::rename(&project.folder, &moved).unwrap();
    project.folder = moved;
    project.add("a.asdl", "tree = Leaf(int size)");
    assert!(project.generates("Leaf"));
}

#[test]
fn an_import_that_hides_another_is_noticed() {
    let project = Project::new(&[
        ("a.gram", "@import \"b.gram\"\nstart: word"),
        ("a.asdl", "@import \"b.asdl\""),
        ("far/b.gram", "word: FAR\nFAR: /[a-z]+/"),
        ("far/b.asdl", "tree = Leaf(int size)"),
    ]);
    assert!(project.generates("Far"));
    project.add("near/b.gram", "word: NEARER\nNEARER: /[a-z]+/");
    assert!(project.generates("Nearer"));
    project.add("b.asdl", "tree = Twig(int size)");
    assert!(project.generates("Twig"));
}
