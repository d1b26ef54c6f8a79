// Package findings drives real Hudi into each state that `hudigen inspect` reports, and holds it against a healthy twin.
package findings
