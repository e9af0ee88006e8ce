fn main() {
    pegen::build("src/lua.gram");
}
