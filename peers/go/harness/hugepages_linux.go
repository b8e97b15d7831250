package harness

import "syscall"

// A kernel without transparent huge pages refuses, and then the JVM has none either.
func adviseHugePages(pages []byte) {
	_ = syscall.Madvise(pages, syscall.MADV_HUGEPAGE)
}
