for (f(), [g()], { a: h() };;) {}
for (let of = 1;;) {}
