class A extends B.C {
    static #a = 1; b
    static { this.c = #a in this }
    get d() {} set d(e) {}
    static async *[f](g = 1, ...h) { yield* i; yield; await super.j }
    *"k"() { return new.target }
}
