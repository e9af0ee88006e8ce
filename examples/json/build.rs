fn main() {
    pegen::build("src/json.gram");
}
