//! Numbers for vnodes, so that a point on the circle takes only eight bytes.
//!
//! A server gets its numbers in whole blocks, so one small table leads from a number to its server.

use std::sync::Arc;

use super::Vnode;

const BLOCK: u32 = 128;

#[derive(Debug, Clone, Default)]
pub struct Roster {
    blocks: Vec<Block>,
    /// Blocks that removed servers left behind.
    vacant: Vec<u32>,
}

#[derive(Debug, Clone)]
struct Block {
    server: Arc<str>,
    first_index: u32,
}

impl Roster {
    #[inline]
    pub fn vnode(&self, number: u32) -> Vnode<'_> {
        let block = &self.blocks[(number / BLOCK) as usize];
        Vnode { server: &block.server, index: block.first_index + number % BLOCK }
    }

    /// Numbers the vnodes `0..count` of `server`, and yields each one's index and number, block by block.
    pub fn enrol(
        &mut self,
        server: &Arc<str>,
        count: u32,
    ) -> impl Iterator<Item = impl Iterator<Item = (u32, u32)>> {
        (0..count).step_by(BLOCK as usize).map(move |first_index| {
            let first_number = self.claim(Block { server: server.clone(), first_index });
            (0..BLOCK.min(count - first_index))
                .map(move |offset| (first_index + offset, first_number + offset))
        })
    }

    /// Frees all the numbers of one server, given in the order of `enrol`.
    pub fn release(&mut self, numbers: impl Iterator<Item = u32>) {
        self.vacant.extend(numbers.step_by(BLOCK as usize).map(|number| number / BLOCK));
    }

    /// Finds a place for `block`, and returns its first number.
    fn claim(&mut self, block: Block) -> u32 {
        let place = self.vacant.pop().unwrap_or(self.blocks.len() as u32);
        // This also keeps `u32::MAX` free, to mark the end of the points.
        assert!(place < u32::MAX / BLOCK, "the ring has run out of vnode numbers");
        match self.blocks.get_mut(place as usize) {
            Some(vacancy) => *vacancy = block,
            None => self.blocks.push(block),
        }
        place * BLOCK
    }
}
