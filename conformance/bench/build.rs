//! Hands the names of the generator's passes to the benchmark, which need not link the generator.

fn main() {
    let names: Vec<&str> = pegen::Pass::ALL.iter().map(|pass| pass.name()).collect();
    println!("cargo::rustc-env=PEGEN_PASSES={}", names.join(","));
    println!("cargo::rerun-if-changed=build.rs");
}
