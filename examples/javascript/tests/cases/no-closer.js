if (a) {
    b(c)
