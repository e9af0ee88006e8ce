//! The examples in the manual are true.
//!
//! A `gram` block is a file, named on its first line. A `console` block is commands and all that
//! they print; `cat` makes a file.

use std::fs;
use std::path::Path;

use pretty_assertions::assert_eq;

use crate::pegen_in;

fn check_page(name: &str) {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs").join(name);
    let (page, folder) = (fs::read_to_string(page).unwrap(), tempfile::tempdir().unwrap());
    let folder = folder.path();
    let mut runs = 0;
    for block in page.split("```").skip(1).step_by(2) {
        if let Some((name, _)) = block.strip_prefix("gram\n# ").and_then(|it| it.split_once('\n')) {
            fs::write(folder.join(name), &block["gram\n".len()..]).unwrap();
            let has_mistakes = page.contains(&format!("$ pegen check {name}"));
            let found = pegen_in(folder, &format!("check {name}")).stderr;
            assert_eq!(has_mistakes, !found.is_empty(), "{found}");
        }
        let session = block.strip_prefix("console").unwrap_or_default();
        for step in session.trim_end().split("\n$ ").skip(1) {
            let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
            if let Some(name) = command.strip_prefix("cat ") {
                fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
                fs::write(folder.join(name), format!("{expected}\n")).unwrap();
            } else {
                let found = pegen_in(folder, command.strip_prefix("pegen ").unwrap());
                assert_eq!(expected, (found.stdout + &found.stderr).trim_end(), "{command}");
                runs += 1;
            }
        }
    }
    assert!(runs > 0);
}

#[test]
fn the_reference_of_the_notation() {
    check_page("notation.md");
}

#[test]
fn the_page_on_the_command() {
    check_page("pegen.md");
}
