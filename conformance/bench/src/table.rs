//! Markdown tables, printed a row at a time so that a long run shows its progress.

/// Starts a table whose first column holds names and whose others hold figures.
pub fn heading(title: &str, columns: &[impl AsRef<str>]) {
    let columns: Vec<&str> = columns.iter().map(AsRef::as_ref).collect();
    println!("\n### {title}\n\n| {} |", columns.join(" | "));
    println!("|---|{}", "--:|".repeat(columns.len() - 1));
}

pub fn row(name: &str, figures: &[String]) {
    println!("| {name} | {} |", figures.join(" | "));
}

pub fn ratio(ratio: f64) -> String {
    format!("{ratio:.2}x")
}

pub fn megabytes(bytes: usize) -> String {
    format!("{:.1}", bytes as f64 / 1e6)
}

pub fn speed(bytes: usize, seconds: f64) -> String {
    format!("{:.1}", pegasp_bench::race::throughput(bytes, seconds))
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.0} ns", seconds * 1e9),
        ..1e-3 => format!("{:.2} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}
