fn main() {
    pegen::build("src/javascript.gram");
}
