//! Asking Linux for huge pages under large buffers. Many systems give them only on request, and
//! with small ones a large model spends a third of its time in page faults.
#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};

use rustix::mm::{Advice, madvise};

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

struct HugePages;

// SAFETY: each call goes to `System` as it is, and so does its result.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

fn advised(block: *mut u8, size: usize) -> *mut u8 {
    // On a system with larger pages the call may fail, which loses nothing but the speed.
    const PAGE: usize = 4096;
    if size >= 4 << 20 && !block.is_null() {
        let before = block.addr() % PAGE;
        // SAFETY: this advice changes no byte, neither of the block nor of what shares its pages.
        let _ = unsafe {
            madvise(block.wrapping_sub(before).cast(), before + size, Advice::LinuxHugepage)
        };
    }
    block
}
