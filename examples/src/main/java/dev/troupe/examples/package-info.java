/** Small complete programs, each run by a test. Read {@code BoxOffice} first. */
@NullMarked
package dev.troupe.examples;

import org.jspecify.annotations.NullMarked;
