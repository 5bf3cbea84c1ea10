// Package docs tests the manual: its links, the names that it gives, and its commands.
//
// With -commands, each page's sh and console blocks run in order in a folder of their own, which
// testdata/given.sh fills with the files that a reader would bring. A command must exit with 0. In a
// console block it must also print what is shown after it, where … stands for any text.
//
// Words after a block's language, which readers do not see, change that:
//
//	file=NAME      the block is saved as this file
//	exit=N         its last command exits with N
//	varies=WORD    each run prints another word here, which later commands then get
//	skip="REGEXP"  matching commands cannot run in a test; their subcommands, flags and targets must exist
package docs
