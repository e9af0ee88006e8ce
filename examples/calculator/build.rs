fn main() {
    pegen::build("src/calculator.gram");
}
