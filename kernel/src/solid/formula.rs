//! Whether a point is in the result, given the operands that hold it.

use alloc::vec;
use alloc::vec::Vec;

use smallvec::SmallVec;

use crate::overlay::{NONE, Operation};

/// A step of an expression in postfix order.
#[derive(Clone, Copy, Debug)]
pub(super) enum Term {
    /// The next operand.
    Operand,
    /// An operation on so many of the latest values.
    Apply(Operation, usize),
}

/// A place among the arguments of a node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Argument {
    node: u32,
    is_first: bool,
}

struct Node {
    operation: Operation,
    arguments: usize,
    parent: Argument,
}

/// An expression as a tree whose children come before their parents. No operation makes something
/// of nothing, so evaluating it takes time only for the operands that hold the point.
pub(super) struct Formula {
    leaves: Vec<Argument>,
    nodes: Vec<Node>,
}

const ROOT: Argument = Argument { node: NONE, is_first: true };

impl Formula {
    pub(super) fn new(terms: &[Term]) -> Self {
        let (mut leaves, mut nodes) = (vec![], Vec::<Node>::new());
        // Whether each value is a node, and its number.
        let mut values = Vec::new();
        for &term in terms {
            let Term::Apply(operation, arguments) = term else {
                values.push((false, leaves.len()));
                leaves.push(ROOT);
                continue;
            };
            for (place, (is_node, number)) in values.drain(values.len() - arguments..).enumerate() {
                let argument = Argument { node: nodes.len() as u32, is_first: place == 0 };
                *(if is_node { &mut nodes[number].parent } else { &mut leaves[number] }) = argument;
            }
            values.push((true, nodes.len()));
            nodes.push(Node { operation, arguments, parent: ROOT });
        }
        Self { leaves, nodes }
    }

    /// Whether the result holds a point that is in just these operands.
    pub(super) fn holds(&self, operands: impl Iterator<Item = u32>) -> bool {
        let mut pending: SmallVec<_, 8> = operands.map(|at| self.leaves[at as usize]).collect();
        pending.sort_unstable_by(|a, b| b.cmp(a));
        while let Some(&Argument { node: number, .. }) = pending.last() {
            let Some(node) = self.nodes.get(number as usize) else { return true };
            let start = pending.partition_point(|argument| argument.node > number);
            let (count, has_first) = (pending.len() - start, pending[start].is_first);
            pending.truncate(start);
            let holds = match node.operation {
                Operation::Union => true,
                Operation::Intersection => count == node.arguments,
                Operation::Difference => has_first && count == 1,
                Operation::Xor => count % 2 == 1,
            };
            if holds {
                pending.insert(pending.partition_point(|&other| other > node.parent), node.parent);
            }
        }
        false
    }

    /// For each operand, whether the result is the same throughout it, whatever the others do.
    pub(super) fn deciders(&self) -> Vec<bool> {
        // For each node, whether its being false decides the result, and whether its being true does.
        let mut decides = vec![[false; 2]; self.nodes.len()];
        let of_argument = |decides: &[[bool; 2]], argument: Argument| {
            let Some(node) = self.nodes.get(argument.node as usize) else { return [true; 2] };
            let [if_false, if_true] = decides[argument.node as usize];
            match node.operation {
                Operation::Union => [false, if_true],
                Operation::Intersection => [if_false, false],
                Operation::Difference if argument.is_first => [if_false, false],
                Operation::Difference => [false, if_false],
                Operation::Xor => [false; 2],
            }
        };
        for (number, node) in self.nodes.iter().enumerate().rev() {
            decides[number] = of_argument(&decides, node.parent);
        }
        self.leaves.iter().map(|&leaf| of_argument(&decides, leaf)[1]).collect()
    }
}
