var a = 1, b; let [c, , d = 2, ...e] = f, { g, h: [i], j = 3, ...k } = l
using m = n
outer: for (var o = 0; o < 1; o++) for (const p in q) for await (r.s of t) continue outer
for ([a, b] of c); for (;;) break
if (a) {} else function u() {}
do debugger; while (a) with (b) throw c
while (a) switch (b) { case 1: default: }
try {} catch ({ v }) {} finally {}
try {} finally {}
