use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let file =
        asdl::SourceFile { name: "awkward.asdl".into(), text: include_str!("awkward.asdl").into() };
    let config = asdl::Config { implied: vec!["Quiet".into()], ..asdl::Config::default() };
    let schema = asdl::read(file, &config, &mut asdl::load_from_disk)?;
    let folder = PathBuf::from(std::env::var("OUT_DIR")?);
    Ok(std::fs::write(folder.join("nodes.rs"), asdl::emit_source(&schema))?)
}
