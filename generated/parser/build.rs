//! Generates the parser from the grammar of Python, or from that of a dialect.

fn main() {
    pegen::Build::embedded("grammar/python.gram", pegasp_grammar::GRAMMAR)
        .extended_by(pegasp_grammar::dialect())
        .nodes(pegasp_grammar::schema())
        .coverage(cfg!(feature = "coverage"))
        .trace(cfg!(feature = "trace"))
        .write_parser();
}
