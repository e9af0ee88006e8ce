fn main() {
    lalrpop::process_src().expect("the LALRPOP grammar is valid");
}
