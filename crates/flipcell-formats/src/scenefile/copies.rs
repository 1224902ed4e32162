//! `copies`, which draws a thing many times, each with its own `i`.

use flipcell_core::animation::Animation;
use flipcell_core::animation::copies::Copies;
use flipcell_core::animation::value::LARGEST_NUMBER;
use flipcell_core::scene::Scene;

use super::cost::Cost;
use super::fields::{Fields, Node};
use super::loader::Loader;
use super::scope::CopyLevel;
use super::values::{constant, number};

type ReadOne<'r, 'a> = &'r dyn Fn(&mut Loader<'a>) -> Option<Animation<Scene>>;

impl<'a> Loader<'a> {
    /// What `read` gives, as many times over as the table says.
    pub fn copied(&mut self, fields: Fields<'a>, read: ReadOne<'_, 'a>) -> Option<Animation<Scene>> {
        let Some(node) = fields.get("copies") else { return read(self) };
        // After a mistake in the count, the rest is still read for its own.
        let count = number(node, 0.0..=LARGEST_NUMBER).unwrap_or(Animation::still(1.0));
        let counted = Copies::whole(node.largest_expected(&count).min(LARGEST_NUMBER));
        let count_varies = constant(&count).is_none();
        self.scope.is_decided_in_play.set(true);

        self.scope.copies.borrow_mut().push(CopyLevel {
            index: 0,
            count: counted,
            count_varies,
            is_read_for_each: false,
        });
        let originals = self.originals(node, counted, read);
        self.scope.copies.borrow_mut().pop();

        let (originals, cost_of_one) = originals?;
        Some(Copies { originals, count, counted, cost_of_one: cost_of_one.share_of_limits() }.into())
    }

    /// What is to be copied, and the cost of one copy. That is read once, unless a number that is settled when it is
    /// read, such as `fps`, differs between the copies.
    fn originals(
        &mut self,
        node: Node<'a>,
        count: usize,
        read: ReadOne<'_, 'a>,
    ) -> Option<(Vec<Animation<Scene>>, Cost)> {
        let mistakes_before = node.report.count();
        let values_before = self.scope.values_read.get();
        let cost_before = self.cost();
        let mut originals = vec![self.nested(node, read)?];
        let cost_after_first = self.cost();
        let cost_of_one = cost_after_first.since(cost_before);
        let rest = count.saturating_sub(1) as u64;
        self.add_cost(node, cost_of_one.times(rest))?;
        if !self.scope.copies.borrow().last()?.is_read_for_each {
            return Some((originals, cost_of_one));
        }

        self.read_again(node, rest * (self.scope.values_read.get() - values_before))?;
        // The rest now count as they are read.
        self.set_cost(cost_after_first);
        for index in 1..count {
            if node.report.count() > mistakes_before {
                return None;
            }
            self.scope.copies.borrow_mut().last_mut()?.index = index;
            originals.push(self.nested(node, read)?);
        }
        Some((originals, cost_of_one))
    }
}
