//! Questions about which rules call which.

use super::ir::RuleId;

/// By rule, the rules that it calls.
pub struct Graph(pub Vec<Vec<RuleId>>);

impl Graph {
    /// By rule, whether a path from one of `roots` reaches it through no `blocked` rule.
    pub fn reach(&self, roots: &[RuleId], blocked: impl Fn(RuleId) -> bool) -> Vec<bool> {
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
    pub fn is_on_cycle(&self, rule: RuleId, blocked: impl Fn(RuleId) -> bool) -> bool {
        self.reach(&self.0[rule], blocked)[rule]
    }

    /// The groups of rules that can all call each other and themselves.
    pub fn cycles(&self) -> Vec<Vec<RuleId>> {
        let rules = 0..self.0.len();
        let reach: Vec<_> = self.0.iter().map(|callees| self.reach(callees, |_| false)).collect();
        let group = |a: RuleId| rules.clone().filter(|&b| reach[a][b] && reach[b][a]).collect();
        let groups = rules.clone().filter(|&a| reach[a][a]).map(|a| (a, group(a)));
        groups.filter(|(a, group): &(_, Vec<_>)| group[0] == *a).map(|(_, group)| group).collect()
    }

    /// The first rule that is on all the cycles of a group, or else several that are between them.
    pub fn leaders(&self, group: &[RuleId]) -> Vec<RuleId> {
        let still_cyclic = |leaders: &[RuleId]| {
            let blocked = |id| leaders.contains(&id) || !group.contains(&id);
            group.iter().copied().find(|&id| self.is_on_cycle(id, blocked))
        };
        if let Some(&leader) = group.iter().find(|&&id| still_cyclic(&[id]).is_none()) {
            return vec![leader];
        }
        let mut leaders = Vec::new();
        while let Some(leader) = still_cyclic(&leaders) {
            leaders.push(leader);
        }
        leaders
    }
}
