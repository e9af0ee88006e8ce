a = b ? c : d ?? e, f ||= g && h | i ^ j & k === l < m << n + o * (-p) ** q++;
a?.b?.[c]?.(d), g`e${f}$`, a?.5:1, new new A(...b).c, typeof !void --a;
({ a, b: [c.d] = e, ...f } = { g, h() {}, 1: [, null, true], ...i });
