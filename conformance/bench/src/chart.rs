//! A bar chart of throughput, as SVG.

const WIDTH: usize = 720;
const LABEL_WIDTH: usize = 150;
const LONGEST_BAR: f64 = 470.0;
const ROW_HEIGHT: usize = 22;

/// One corpus: the MB/s of each parser, ours first.
pub struct Group {
    pub name: String,
    pub bars: Vec<(&'static str, f64)>,
}

pub fn svg(title: &str, groups: &[Group]) -> String {
    let speeds = groups.iter().flat_map(|group| &group.bars).map(|&(_, speed)| speed);
    let fastest = speeds.fold(0.0, f64::max);
    let mut y = 28;
    let mut lines = vec![text(16, y, r#" font-size="15" font-weight="bold""#, title)];
    for group in groups {
        y += ROW_HEIGHT + 10;
        lines.push(text(16, y, r#" font-weight="bold""#, &group.name));
        for (place, &(name, speed)) in group.bars.iter().enumerate() {
            y += ROW_HEIGHT;
            let (top, length) = (y - 13, (speed / fastest * LONGEST_BAR).round() as usize);
            let colour = if place == 0 { "#0969da" } else { "#afb8c1" };
            lines.extend([
                text(LABEL_WIDTH - 8, y, r#" text-anchor="end""#, name),
                format!(
                    r#"<rect x="{LABEL_WIDTH}" y="{top}" width="{length}" height="17" fill="{colour}"/>"#
                ),
                text(LABEL_WIDTH + length + 6, y, "", &format!("{speed:.0} MB/s")),
            ]);
        }
    }
    let (height, body) = (y + 20, lines.join("\n"));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13" fill="#1f2328">
<rect width="100%" height="100%" fill="white"/>
{body}
</svg>
"##
    )
}

fn text(x: usize, y: usize, attributes: &str, content: &str) -> String {
    let content = content.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!(r#"<text x="{x}" y="{y}"{attributes}>{content}</text>"#)
}
