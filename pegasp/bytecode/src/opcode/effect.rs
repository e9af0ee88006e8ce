//! How many values an instruction pops and pushes, with no branch on which it is.

use super::{Op, table};

/// A count that is a constant, a multiple of the argument, and a multiple of its lowest bit.
#[derive(Clone, Copy)]
struct Formula([i8; 3]);

impl Formula {
    /// The one that gives these counts for the arguments 0, 1 and 2.
    const fn through(zero: i32, one: i32, two: i32) -> Formula {
        let slope = (two - zero) / 2;
        Formula([zero as i8, slope as i8, (one - zero - slope) as i8])
    }

    #[inline(always)]
    fn at(self, arg: u32) -> i32 {
        let [constant, slope, if_odd] = self.0.map(i32::from);
        constant + slope * arg as i32 + if_odd * (arg & 1) as i32
    }
}

static FORMULAS: [[Formula; 2]; table::ALL.len()] = {
    use table::{pops, pushes};
    let (mut formulas, mut index) = ([[Formula([0; 3]); 2]; table::ALL.len()], 0);
    while index < formulas.len() {
        let op = table::ALL[index];
        formulas[op as usize] = [
            Formula::through(pops(op, 0), pops(op, 1), pops(op, 2)),
            Formula::through(pushes(op, 0), pushes(op, 1), pushes(op, 2)),
        ];
        index += 1;
    }
    formulas
};

impl Op {
    #[inline(always)]
    pub(crate) fn pops(self, arg: u32) -> i32 {
        FORMULAS[self as usize][0].at(arg)
    }

    #[inline(always)]
    pub(crate) fn pushes(self, arg: u32) -> i32 {
        if self == Op::UNPACK_EX {
            return table::pushes(Op::UNPACK_EX, arg as i32);
        }
        FORMULAS[self as usize][1].at(arg)
    }
}

#[cfg(test)]
mod tests {
    use super::table;

    #[test]
    fn the_formulas_give_the_counts_of_the_table() {
        for op in table::ALL {
            for arg in (0..600).chain([65_535, 65_536, 1 << 24]) {
                let counts = (table::pops(op, arg as i32), table::pushes(op, arg as i32));
                assert_eq!((op.pops(arg), op.pushes(arg)), counts, "{op:?} {arg}");
            }
        }
    }
}
