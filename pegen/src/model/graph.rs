//! Questions about which rules call which.

/// By rule, the rules that it calls.
pub struct Graph(pub Vec<Vec<usize>>);

impl Graph {
    /// By rule, whether a path from one of `roots` reaches it through no `blocked` rule.
    pub fn reach(&self, roots: &[usize], blocked: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut reached = vec![false; self.0.len()];
        let mut pending = roots.to_vec();
        while let Some(rule) = pending.pop() {
            if !blocked(rule) && !std::mem::replace(&mut reached[rule], true) {
                pending.extend(&self.0[rule]);
            }
        }
        reached
    }

    /// Whether `rule` can call itself through no `blocked` rule.
    pub fn is_on_cycle(&self, rule: usize, blocked: impl Fn(usize) -> bool) -> bool {
        self.reach(&self.0[rule], blocked)[rule]
    }

    /// The rules, each after those that it calls, as far as cycles allow.
    pub fn callees_first(&self) -> Vec<usize> {
        let (mut order, mut is_seen) = (Vec::new(), vec![false; self.0.len()]);
        let mut pending: Vec<_> = (0..self.0.len()).rev().map(|rule| (rule, false)).collect();
        while let Some((rule, is_done)) = pending.pop() {
            if is_done {
                order.push(rule);
            } else if !std::mem::replace(&mut is_seen[rule], true) {
                pending.push((rule, true));
                pending.extend(self.0[rule].iter().map(|&callee| (callee, false)));
            }
        }
        order
    }

    /// The groups of rules that can all call each other and themselves, each in order.
    pub fn cycles(&self) -> Vec<Vec<usize>> {
        let mut callers = vec![Vec::new(); self.0.len()];
        for (caller, callees) in self.0.iter().enumerate() {
            callees.iter().for_each(|&callee| callers[callee].push(caller));
        }
        let (mut cycles, mut is_placed) = (Vec::new(), vec![false; self.0.len()]);
        for root in self.callees_first().into_iter().rev() {
            let (mut group, mut pending) = (Vec::new(), vec![root]);
            while let Some(rule) = pending.pop() {
                if !std::mem::replace(&mut is_placed[rule], true) {
                    group.push(rule);
                    pending.extend(&callers[rule]);
                }
            }
            if group.len() > 1 || group.len() == 1 && self.0[root].contains(&root) {
                group.sort_unstable();
                cycles.push(group);
            }
        }
        cycles.sort();
        cycles
    }
}
