// Package jobs tests jobs, archives and links through the real programs.
package jobs
