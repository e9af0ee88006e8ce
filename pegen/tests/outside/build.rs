fn main() {
    pegen::build("src/sums.gram");
}
