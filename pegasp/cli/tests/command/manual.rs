//! The sessions in the manual are real.

use pretty_assertions::assert_eq;

use crate::Project;

const MANUAL: &str = concat!(
    include_str!("../../../../docs/command.md"),
    include_str!("../../../../docs/checking.md")
);

#[test]
fn each_command_prints_what_the_manual_shows() {
    replay(MANUAL);
    replay(include_str!("../../../../docs/bytecode.md"));
    replay(include_str!("../../../../docs/projects.md"));
}

fn replay(page: &str) {
    let project = Project::new(&[]);
    let blocks = page.split("```console").skip(1).filter_map(|rest| rest.split("\n```").next());
    let mut count = 0;
    for step in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
        let (command, shown) = step.split_once('\n').unwrap();
        match command.split_once(' ').unwrap() {
            ("cat", name) => project.write(name, format!("{shown}\n")),
            (_, arguments) => {
                let run = project.run(arguments);
                let printed = run.stdout + &run.stderr;
                let lines: Vec<_> = printed.lines().map(str::trim_end).collect();
                assert_eq!(lines.join("\n"), shown, "{command}");
                count += 1;
            }
        }
    }
    assert!(count >= 5);
}
