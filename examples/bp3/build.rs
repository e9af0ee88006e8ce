fn main() {
    pegen::build("src/bp3.gram");
}
