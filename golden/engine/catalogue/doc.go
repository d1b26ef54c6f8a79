// Package catalogue holds the tests of --schema with the URL of a real PostgreSQL or MySQL. They start no JVM.
package catalogue
