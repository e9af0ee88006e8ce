a => b; (a, { b = 1 }, ...c) => {}; async a => await a; async(a); async function f() {}
