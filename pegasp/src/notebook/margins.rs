//! What IPython takes off the starts of a cell's lines: indentation, prompts and cell magics.

/// The cell magics whose body IPython runs as a cell.
const RUN_PYTHON: [&str; 5] = ["capture", "debug", "prun", "time", "timeit"];

/// Each of those costs a pass over the cell. What is below more of them is left unchecked.
const MOST_CELL_MAGICS: usize = 16;

/// The end of each line that is left as code.
pub fn python_parts<'s>(lines: &[&'s str]) -> Vec<&'s str> {
    let mut parts = lines.to_vec();
    for _ in 0..MOST_CELL_MAGICS {
        dedent(&mut parts);
        strip_prompts(&mut parts);
        let Some(first) = parts.iter_mut().find(|line| !line.is_empty()) else { return parts };
        let magic = first.strip_prefix("%%").and_then(|rest| rest.split_whitespace().next());
        match magic {
            Some(name) if RUN_PYTHON.contains(&name) => *first = "",
            Some(name) if !name.ends_with('?') => break,
            _ => return parts,
        }
    }
    vec![""; lines.len()]
}

fn unindented(line: &str) -> &str {
    line.trim_start_matches([' ', '\t'])
}

/// Does what `textwrap.dedent` does.
fn dedent(lines: &mut [&str]) {
    lines.iter_mut().filter(|line| line.trim().is_empty()).for_each(|line| *line = "");
    let filled = lines.iter().filter(|line| !line.is_empty());
    let indents = filled.map(|line| &line[..line.len() - unindented(line).len()]);
    let common = indents.reduce(|common, indent| {
        &common[..common.bytes().zip(indent.bytes()).take_while(|(a, b)| a == b).count()]
    });
    let width = common.map_or(0, str::len);
    lines.iter_mut().for_each(|line| *line = line.get(width..).unwrap_or_default());
}

fn strip_prompts(lines: &mut [&str]) {
    let mut open = None;
    let has_python_prompt = lines.iter().any(|line| {
        let is_prompt = open.is_none() && unindented(line).starts_with(">>>");
        open = open_quotes(line, open);
        is_prompt
    });
    if has_python_prompt {
        lines.iter_mut().for_each(|line| *line = after_python_prompt(line).unwrap_or(line));
        dedent(lines);
    }
    let mut first_two = lines.iter().skip_while(|line| line.is_empty()).take(2);
    if first_two.any(|line| after_ipython_prompt(line).is_some()) {
        lines.iter_mut().for_each(|line| *line = after_ipython_prompt(line).unwrap_or(line));
    }
}

/// The triple quotes that are open after a line, given those that are open before it.
fn open_quotes(line: &str, mut open: Option<&'static str>) -> Option<&'static str> {
    const QUOTES: [&str; 4] = ["'''", "\"\"\"", "'", "\""];
    let mut rest = line.as_bytes();
    while let Some(&first) = rest.first() {
        let starts = |quotes: &&str| rest.starts_with(quotes.as_bytes());
        let quotes =
            open.map_or_else(|| QUOTES.into_iter().find(starts), |it| Some(it).filter(starts));
        if quotes.is_some() {
            open = open.xor(quotes);
        } else if first == b'#' && open.is_none() {
            break;
        }
        rest = rest
            .get(quotes.map_or(1 + usize::from(first == b'\\'), str::len)..)
            .unwrap_or_default();
    }
    open.filter(|quotes| quotes.len() == 3)
}

/// After `>>> ` or `... `.
fn after_python_prompt(line: &str) -> Option<&str> {
    let rest = [">>>", "..."].iter().find_map(|prompt| unindented(line).strip_prefix(prompt))?;
    Some(rest.strip_prefix([' ', '\t']).unwrap_or(rest))
}

/// After `In [1]: ` or `   ...: `.
fn after_ipython_prompt(line: &str) -> Option<&str> {
    if let Some(number) = line.strip_prefix("In [") {
        return number.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix("]: ");
    }
    let rest = unindented(line).strip_prefix("...")?.trim_start_matches('.').strip_prefix(':')?;
    Some(rest.strip_prefix(' ').unwrap_or(rest))
}
