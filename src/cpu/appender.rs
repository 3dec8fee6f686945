//! Fills a list without checking its capacity for every item.

use std::mem::ManuallyDrop;
use std::ops::Range;

use crate::board::Word;

/// Writes to the end of a list, which takes its new length when this is dropped. Held in a local
/// variable, its cursor stays in a register.
pub(crate) struct Appender<'a, T: Copy> {
    list: &'a mut Vec<T>,
    /// Both point into the list's buffer, which is written up to `next`.
    next: *mut T,
    end: *mut T,
}

impl<'a, T: Copy> Appender<'a, T> {
    #[inline(always)]
    pub fn new(list: &'a mut Vec<T>) -> Self {
        const { assert!(size_of::<T>() > 0) };
        let (next, end) = spare_room(list);
        Appender { list, next, end }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        (self.next.addr() - self.list.as_ptr().addr()) / size_of::<T>()
    }

    /// Adds a changed copy of each item in a range.
    #[inline(always)]
    pub fn extend_from_within(&mut self, range: Range<usize>, change: impl Fn(T) -> T) {
        assert!(range.end <= self.len());
        self.reserve(range.len());
        for index in range {
            // SAFETY: the item has been written, and there is room for its copy.
            unsafe {
                self.next.write(change(self.list.as_ptr().add(index).read()));
                self.next = self.next.add(1);
            }
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, range: Range<usize>) {
        self.settle();
        self.list.drain(range);
        (self.next, self.end) = spare_room(self.list);
    }

    /// Lends out a copy, so that this one's address is never taken and it can stay in registers.
    #[inline(always)]
    pub fn lend<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        // SAFETY: `self` is not used until the copy is written back, which happens even on a panic,
        // and the copy is never dropped.
        let copy = ManuallyDrop::new(unsafe { std::ptr::read(self) });
        let mut loan = Loan { owner: self, copy };
        work(&mut loan.copy)
    }

    /// Adds an item for each square.
    #[inline(always)]
    pub fn extend<W: Word>(&mut self, squares: W, item: impl Fn(usize) -> T) {
        if squares.none() {
            return;
        }
        self.reserve(64 * W::LIMBS);
        let mut next = self.next;
        for index in 0..W::LIMBS {
            let mut limb = squares.limb(index);
            while limb != 0 {
                // SAFETY: each limb gives at most 64 items, and there is room for that many.
                unsafe {
                    next.write(item(64 * index + limb.trailing_zeros() as usize));
                    next = next.add(1);
                }
                limb &= limb - 1;
            }
        }
        self.next = next;
    }

    #[inline(always)]
    fn reserve(&mut self, room: usize) {
        if self.end.addr() - self.next.addr() < room * size_of::<T>() {
            self.settle();
            (self.next, self.end) = grow(self.list, room);
        }
    }

    #[inline(always)]
    fn settle(&mut self) {
        let len = self.len();
        // SAFETY: `next` lies within the buffer, and every item before it has been written.
        unsafe { self.list.set_len(len) };
    }
}

struct Loan<'a, 'b, T: Copy> {
    owner: &'b mut Appender<'a, T>,
    copy: ManuallyDrop<Appender<'a, T>>,
}

impl<T: Copy> Drop for Loan<'_, '_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: see `lend`.
        unsafe { std::ptr::write(self.owner, ManuallyDrop::take(&mut self.copy)) };
    }
}

#[cold]
fn grow<T>(list: &mut Vec<T>, room: usize) -> (*mut T, *mut T) {
    list.reserve(2 * room);
    spare_room(list)
}

#[inline(always)]
fn spare_room<T>(list: &mut Vec<T>) -> (*mut T, *mut T) {
    let start = list.as_mut_ptr();
    (start.wrapping_add(list.len()), start.wrapping_add(list.capacity()))
}

impl<T: Copy> Drop for Appender<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.settle();
    }
}
